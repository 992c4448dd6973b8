import pytest

from harness.running import running


@pytest.fixture
def station(tmp_path):
    with running(tmp_path, camera="none") as started:
        yield started


@pytest.fixture
def host(station):
    return station.host
