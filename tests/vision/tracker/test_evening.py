"""A short run of benchmarks/throws.py: tracker and referee at untidy tables."""

import pytest

from benchmarks.throws import Tally, play
from tests.vision.tracker.bench import reader


@pytest.mark.parametrize(("seed", "delay_s"), [(1, 0), (20, 0), (18, 1), (21, 1)])
def test_every_throw_once_and_every_press_in_its_order(seed, delay_s):
    tally = Tally()
    play(seed, 5, reader(), tally, delay_s)
    assert tally.faults == {}, tally.notes
    assert tally.counts["presses"] >= 2
