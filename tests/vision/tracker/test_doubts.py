from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from hardware.virtual import Style
from tests.vision.tracker.bench import Bench
from vision.events import CaughtUp, Thrown
from vision.reading import Die, Reading, Reason
from vision.tracker.lean import LeanModel

LOST, COCKED = Style(lost=True, lies_s=2.3), Style(cocked=True, lies_s=1.2)


@pytest.fixture
def bench():
    return Bench()


def in_each_view(change):
    """A reader each of whose opinions has these fields replaced."""
    return lambda sightings: [
        replace(each, opinions=tuple(replace(view, **change(view)) for view in each.opinions))
        for each in sightings
    ]


hazy = in_each_view(lambda view: {"faces": 0.4 * view.faces + 0.1})
all_flat = in_each_view(lambda view: {"lean": 0 * view.lean})


def test_a_missing_die_is_asked_about_after_two_seconds_and_presses_wait(bench):
    throw = bench.table.throw(style=LOST)
    assert bench.play(until_s=throw.rested_s + 1.8) == []
    caught_up_s = max(event.up_to_s for event in bench.events if isinstance(event, CaughtUp))
    (thrown,) = bench.play()
    assert (thrown.reading.faces, thrown.reading.reason) == (throw.faces, Reason.MISSING)
    assert caught_up_s <= thrown.rested_s == pytest.approx(throw.rested_s, abs=0.1)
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
    bench.tracker.detector.end_bad_throw()
    bench.table.throw_again()
    assert [thrown.reading.reason for thrown in bench.play(wait_s=2.5)] == [Reason.PUT_DOWN]


def test_a_new_throw_is_scored_although_the_bad_one_is_answered_as_it_lands(bench):
    bench.table.throw(style=LOST)
    assert len(bench.play()) == 1
    again, answered, reports = bench.table.throw(), False, []
    bench.table.wait(1)
    for frame in bench.table.frames():
        if frame.at_s >= again.rested_s and not answered:
            answered = True
            bench.tracker.detector.end_bad_throw()
        reports += [event for event in bench.tracker.see(frame) if isinstance(event, Thrown)]
    assert [(each.reading.faces, each.reading.sure) for each in reports] == [(again.faces, True)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_one_die_too_many(seed):
    bench = Bench(seed=seed)
    bench.table.throw([1, 2, 3])
    assert [thrown.reading.reason for thrown in bench.play(wait_s=0.5)] == [Reason.EXTRA]
    bench.table.gather(pause_s=0.5)
    assert bench.play(wait_s=2) == []


def test_an_unsure_camera_asks_once_with_its_best_guess(bench):
    bench.alter = hazy
    throw = bench.table.throw()
    (thrown,) = bench.play(wait_s=3)
    assert (thrown.reading.faces, thrown.reading.reason) == (throw.faces, Reason.UNCLEAR)
    assert thrown.rested_s == pytest.approx(throw.rested_s, abs=0.1)


def test_an_unsure_roll_is_not_dropped_when_the_dice_are_snatched_up(bench):
    bench.alter = hazy
    throws = [bench.table.throw(style=Style(lies_s=0.2)), bench.table.throw()]
    reported = bench.play(wait_s=0.5)
    assert [thrown.reading.faces for thrown in reported] == [throw.faces for throw in throws]
    assert reported[0].rested_s == pytest.approx(throws[0].rested_s, abs=0.1)


def test_an_unsure_roll_is_not_dropped_when_the_table_is_bumped_and_the_dice_snatched_up(bench):
    bench.alter = hazy
    throw = bench.table.throw(style=Style(lies_s=0.3))
    bench.table.bump()
    bench.table.gather()
    (thrown,) = bench.play(wait_s=1)
    assert thrown.reading.faces == throw.faces
    assert thrown.reading.reason in (Reason.UNCLEAR, Reason.GLARE)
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


def test_a_camera_set_at_another_slant_makes_no_die_cocked(bench):
    for _ in range(2):
        bench.scores(bench.table.throw())
    bench.alter = in_each_view(lambda view: {"lean": view.lean - (0, 0.4)})
    for _ in range(4):
        bench.scores(bench.table.throw())


def test_a_die_that_rolls_in_and_that_the_reader_overlooks_is_asked_about(bench):
    bench.alter = lambda sightings: [each for each in sightings if each.face != 4]
    bench.table.throw([3, 4], Style(lies_s=1))
    bench.table.gather()
    assert [thrown.reading.sure for thrown in bench.play(wait_s=1)] == [False]


def test_a_throw_that_the_reader_cannot_see_at_all_is_asked_about(bench):
    bench.alter = lambda _: []
    bench.table.throw()
    assert [thrown.reading.sure for thrown in bench.play(wait_s=2)] == [False]
    bench.table.gather()
    assert bench.play(wait_s=2.5) == []


@pytest.mark.parametrize(("faces", "sure"), [([1, 4], False), ([3, 4], True)])
def test_a_1_that_the_network_doubts_is_asked_about_since_it_may_be_half_of_a_2(bench, faces, sure):
    detector = bench.tracker.detector
    for number in range(3):
        reading = bench.scores(bench.table.throw(faces)).reading
        detector.memory = detector.memory.learn((number,), reading, reading.faces)
    doubted = in_each_view(lambda view: {"kinds": np.float32([0, 0.89, 0.11, 0])})
    bench.alter = lambda sightings: [each if each.face == 4 else doubted([each])[0] for each in sightings]
    bench.table.throw(faces)
    assert [thrown.reading.sure for thrown in bench.play(wait_s=2)] == [sure]


def test_one_unsure_frame_is_outvoted(bench):
    turn = count()
    bench.alter = lambda sightings: hazy(sightings) if next(turn) == 0 else sightings
    bench.scores(bench.table.throw())


def test_frames_that_disagree_are_never_sure(bench):
    def wavering(sightings):
        by = len(bench.events) % 5
        faces = in_each_view(lambda view: {"faces": np.roll(0.93 * view.faces + 0.01, by)})
        return faces(sightings)

    bench.alter = wavering
    bench.table.throw()
    assert [thrown.reading.reason for thrown in bench.play(wait_s=1)] == [Reason.UNCLEAR]


def test_the_question_about_a_symbol_hides_no_other_doubt():
    """Its answer scores every throw that waits with the same question."""
    bench = Bench(symbol=1)
    bench.table.throw([1, 4])
    assert [thrown.reading.reason for thrown in bench.play(wait_s=1)] == [Reason.SYMBOL]
    bench.table.put_down([1, 5])
    assert [thrown.reading.reason for thrown in bench.play(wait_s=2.5)] == [Reason.UNSEEN]


def test_a_symbol_that_leans_otherwise_than_the_floor_is_cocked():
    floor = LeanModel()
    flat = [Die(2, 1, 100 * index, 50 * index, 40, lean=(2 + 1j) * index / 16) for index in range(4)]
    floor.learn(flat, 800)
    leaning = replace(flat[1], doubt=Reason.SYMBOL, symbol=True, lean=0.6j)
    assert floor.check(Reading((flat[0], leaning), Reason.SYMBOL), 800).reason is Reason.COCKED
