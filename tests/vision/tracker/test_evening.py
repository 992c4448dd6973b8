"""A short run of benchmarks/throws.py: tracker and referee at untidy tables."""

import pytest

from benchmarks.throws import Tally, play
from hardware.virtual.untidy import untidy_table
from tests.vision.tracker.bench import reader


@pytest.mark.parametrize(("seed", "delay_s"), [(1, 0), (20, 0), (18, 1), (21, 1)])
def test_every_throw_once_and_every_press_in_its_order(seed, delay_s):
    tally = Tally()
    play(seed, 5, reader(), tally, delay_s)
    assert tally.faults == {}, tally.notes
    assert tally.counts["presses"] >= 2
    assert min(tally.decision_s) > delay_s


@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        pytest.param(3004, 18, id="one die lands unseen where a die of a bad throw lay"),
        pytest.param(3017, 7, id="only one die is seen to travel"),
        pytest.param(3018, 19, id="fingertips settle like dice, and then dice are put down there"),
        pytest.param(3070, 2, id="a short throw ends with the same face where it lay"),
        pytest.param(5068, 11, id="a hand waits in view between the dice of one throw"),
        pytest.param(7135, 14, id="a scored die is nudged just after something else has moved"),
        pytest.param(7167, 3, id="dice come out from under a hand that passes for one rolling"),
        pytest.param(40029, 13, id="one die is uncovered, and the leaving hand passes for the others"),
    ],
)
def test_no_throw_is_missed_or_invented_at_a_deceptive_table(seed, throws):
    tally = Tally()
    play(seed, throws, reader(), tally)
    assert tally.faults == {}, tally.notes


@pytest.mark.parametrize(("seed", "throws"), [(20086, 7), (20092, 16)])
def test_dice_that_a_quick_search_can_overlook_are_found(seed, throws):
    tally, table = Tally(), untidy_table(seed)
    table.frames_per_s = 12
    play(seed, throws, reader(), tally, table=table)
    assert tally.faults == {}, tally.notes
