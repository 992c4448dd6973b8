import pytest

from tests.service.link.club import Club


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as opened:
        yield opened


@pytest.fixture
def party(club):
    """Round 1 is being played. The head reads table 1, and the other station is table 2."""
    club.link_up()
    club.start_party()
    return club
