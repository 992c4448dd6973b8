import pytest

from vision.reading import Die, Reading, Reason
from vision.tracker.lean import LeanModel

WIDTH_PX = 1000


def die(x_px, y_px, tilt=0j, confidence=1):
    """As a wide lens sees it from a little to one side."""
    return Die(
        3, confidence, x_px, y_px, 40, lean=0.8 * complex(x_px - 500, y_px - 300) / WIDTH_PX + 0.1 + tilt
    )


@pytest.fixture
def floor():
    floor = LeanModel()
    floor.learn([die(100, 100), die(900, 150), die(400, 500), die(700, 400)], WIDTH_PX)
    return floor


def test_flat_dice_pass_wherever_they_lie(floor):
    assert floor.check(Reading((die(20, 580), die(980, 20)), None), WIDTH_PX).sure


def test_a_die_that_leans_otherwise_than_earlier_ones_is_cocked(floor):
    reading = floor.check(Reading((die(200, 300), die(950, 300, tilt=-0.45)), None), WIDTH_PX)
    assert (reading.reason, [each.doubt for each in reading.dice]) == (Reason.COCKED, [None, Reason.COCKED])


@pytest.mark.parametrize(("confidence", "reason"), [(0.9999, None), (0.996, Reason.UNCLEAR)])
def test_a_die_that_leans_a_little_otherwise_must_be_very_clear(floor, confidence, reason):
    dice = die(200, 300, confidence=0.99), die(950, 300, tilt=-0.28, confidence=confidence)
    assert floor.check(Reading(dice, None), WIDTH_PX).reason is reason


def test_nothing_is_called_cocked_before_flat_dice_have_been_seen():
    assert LeanModel().check(Reading((die(200, 300), die(950, 300, tilt=-0.45)), None), WIDTH_PX).sure
