import pytest

from harness.stepped import stepped
from tests.service.store.disk import disk

__all__ = ["disk", "table"]


@pytest.fixture
def table(tmp_path):
    with stepped(tmp_path) as station:
        yield station
