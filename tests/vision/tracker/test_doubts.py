from dataclasses import replace
from itertools import count

import pytest

from hardware.virtual import Style
from tests.vision.tracker.bench import Bench
from vision.events import Judged
from vision.reading import Die, Reading, Reason

LOST, COCKED = Style(lost=True, lies_s=2.3), Style(cocked=True, lies_s=1.2)


@pytest.fixture
def bench():
    return Bench()


def glaring(reading):
    return Reading(tuple(replace(die, doubt=Reason.GLARE) for die in reading.dice), Reason.GLARE)


def test_a_missing_die_is_asked_about_after_two_seconds_and_presses_wait(bench):
    throw = bench.table.throw(style=LOST)
    assert bench.play(until_s=throw.rested_s + 1.8) == []
    judged_s = max(event.up_to_s for event in bench.events if isinstance(event, Judged))
    (thrown,) = bench.play()
    assert (thrown.reading.faces, thrown.reading.reason) == (throw.faces, Reason.MISSING)
    assert judged_s <= thrown.rested_s == pytest.approx(throw.rested_s, abs=0.1)
    assert thrown.decided_s - thrown.rested_s == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(("style", "reason"), [(LOST, Reason.MISSING), (COCKED, Reason.COCKED)])
@pytest.mark.parametrize("mend", ["throw_again", "throw"])
def test_a_bad_throw_is_mended_with_one_die_or_all(bench, style, reason, mend):
    bench.table.throw(style=style)
    assert [thrown.reading.reason for thrown in bench.play()] == [reason]
    bench.table.hover()
    assert bench.play(wait_s=3) == []
    bench.scores(getattr(bench.table, mend)())


def test_a_bad_throw_that_the_host_has_settled_cannot_be_mended(bench):
    bench.table.throw(style=LOST)
    assert len(bench.play()) == 1
    bench.tracker.judge.start_afresh()
    bench.table.throw_again()
    assert bench.play(wait_s=2) == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_die_too_many(seed):
    bench = Bench(seed=seed)
    bench.table.throw([1, 2, 3])
    assert [thrown.reading.reason for thrown in bench.play(wait_s=0.5)] == [Reason.EXTRA]
    bench.table.gather(pause_s=0.5)
    assert bench.play(wait_s=2) == []


def test_an_unsure_camera_asks_once_with_its_best_guess(bench):
    bench.alter = glaring
    throw = bench.table.throw()
    (thrown,) = bench.play(wait_s=3)
    assert (thrown.reading.faces, thrown.reading.reason) == (throw.faces, Reason.GLARE)
    assert thrown.rested_s == pytest.approx(throw.rested_s, abs=0.1)


def test_an_unsure_roll_is_not_dropped_when_the_dice_are_snatched_up(bench):
    bench.alter = glaring
    throws = [bench.table.throw(style=Style(lies_s=0.2)), bench.table.throw()]
    reported = bench.play(wait_s=0.5)
    assert [thrown.reading.faces for thrown in reported] == [throw.faces for throw in throws]
    assert reported[0].rested_s == pytest.approx(throws[0].rested_s, abs=0.1)


def test_an_unsure_roll_is_not_dropped_when_the_table_is_bumped_and_the_dice_snatched_up(bench):
    bench.alter = glaring
    throw = bench.table.throw(style=Style(lies_s=0.3))
    bench.table.bump()
    bench.table.gather()
    (thrown,) = bench.play(wait_s=1)
    assert (thrown.reading.faces, thrown.reading.reason) == (throw.faces, Reason.GLARE)
    assert thrown.rested_s == pytest.approx(throw.rested_s, abs=0.1)


def test_a_cocked_throw_is_reported_although_it_is_snatched_up(bench):
    bench.table.throw(style=replace(COCKED, lies_s=0.2))
    bench.table.gather()
    assert [thrown.reading.reason for thrown in bench.play(wait_s=1)] == [Reason.COCKED]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_bump_does_not_mend_a_cocked_throw(seed):
    bench = Bench(seed=seed)
    bench.table.throw(style=COCKED)
    assert [thrown.reading.reason.is_bad_throw for thrown in bench.play()] == [True]
    # After the bump the die seems to lie flat.
    bench.alter = all_flat
    bench.table.bump()
    assert bench.play(wait_s=1.5) == []
    bench.scores(bench.table.throw_again())


def all_flat(reading):
    return Reading(tuple(replace(die, doubt=None) for die in reading.dice))


def test_a_die_that_one_picture_passes_as_flat_is_cocked_against_earlier_throws(bench):
    for _ in range(2):
        bench.scores(bench.table.throw())
    bench.alter = all_flat
    bench.table.throw(style=COCKED)
    assert [thrown.reading.reason for thrown in bench.play()] == [Reason.COCKED]
    bench.scores(bench.table.throw_again())


def test_a_camera_set_at_another_slant_makes_no_die_cocked(bench):
    for _ in range(2):
        bench.scores(bench.table.throw())
    bench.alter = lambda read: replace(read, dice=tuple(replace(d, lean=d.lean - 0.4j) for d in read.dice))
    for _ in range(4):
        bench.scores(bench.table.throw())


def test_a_die_that_rolls_in_and_that_the_reader_overlooks_is_asked_about(bench):
    bench.alter = lambda reading: Reading(reading.dice[:1], Reason.MISSING)
    bench.table.throw(style=Style(lies_s=1))
    bench.table.gather()
    assert [thrown.reading.sure for thrown in bench.play(wait_s=1)] == [False]


def test_a_throw_that_the_reader_cannot_see_at_all_is_asked_about(bench):
    bench.alter = lambda _: Reading((), Reason.DARK)
    bench.table.throw()
    assert [thrown.reading.reason for thrown in bench.play(wait_s=2)] == [Reason.DARK]
    bench.table.gather()
    assert bench.play(wait_s=2.5) == []


def test_one_unsure_frame_is_outvoted(bench):
    turn = count()
    bench.alter = lambda reading: glaring(reading) if next(turn) == 0 else reading
    bench.scores(bench.table.throw())


def test_frames_that_disagree_are_never_sure(bench):
    turn = count()

    def wavering(reading):
        face = 2 + next(turn) % 2
        return replace(reading, dice=tuple(replace(die, face=face, confidence=0.93) for die in reading.dice))

    bench.alter = wavering
    bench.table.throw()
    assert [thrown.reading.reason for thrown in bench.play(wait_s=1)] == [Reason.UNCLEAR]


def test_lint_that_never_moved_neither_spoils_a_throw_nor_stands_in_for_a_lost_die(bench):
    def with_lint(reading):
        dice = (*reading.dice, Die(1, 0.7, 12, 12, 33, Reason.UNCLEAR))
        return Reading(dice, Reason.EXTRA if len(dice) > 2 else Reason.UNCLEAR)

    bench.alter = with_lint
    bench.scores(bench.table.throw())
    bench.table.throw(style=LOST)
    assert [thrown.reading.reason for thrown in bench.play()] == [Reason.MISSING]
