"""Tracker and referee at a few tables of the physics stage, as benchmarks/throws.py plays many."""

from dataclasses import replace

import pytest

from stage.camera import StageCamera
from stage.evening import Family, play_evening
from stage.farkle import play_farkle
from stage.game import STYLES, turn
from stage.room import TICKS_PER_S, Room
from stage.script import Script
from stage.tables import family_table
from stage.timeline import Speed
from stage.trial import Outcomes, staged, try_out, virtual
from tests.vision.tracker.bench import reader
from vision.reading import Reason
from vision.tracker import Tracker


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES, 200_000)))
def test_every_way_of_throwing_is_scored_and_nothing_else_is(seed, style):
    outcomes = Outcomes()
    try_out(staged(seed, style, throws=4), reader(), outcomes, Speed())
    assert outcomes.faults == {}, outcomes.notes
    assert outcomes.counts["scored"] >= 3, outcomes.notes


@pytest.mark.parametrize(("seed", "delay_s"), [(1, 0), (20, 0), (18, 0.4), (21, 0.4)])
def test_every_press_keeps_its_order_however_slow_the_reader(seed, delay_s):
    outcomes = Outcomes()
    try_out(virtual(seed, throws=5), reader(), outcomes, Speed(delay_s=delay_s))
    assert outcomes.faults == {}, outcomes.notes
    assert outcomes.counts["BANK in order"] >= 2
    assert min(outcomes.report_s) > delay_s


def test_a_die_beside_the_marked_tray_makes_no_roll():
    outcomes = Outcomes()
    try_out(staged(51_032, "flicked", throws=7), reader(), outcomes, Speed())
    assert outcomes.faults == {}, outcomes.notes
    assert outcomes.counts["bad, asked"]


def end_of_an_evening(seed, throws, filmed):
    """The faces that were reported of its last throws, and their true faces."""
    room = Room.as_built(seed)
    script, truths = play_evening(room, Family.of(seed), throws)
    ticks = range(0, round(truths[-1].until_s * TICKS_PER_S), TICKS_PER_S // room.frames_per_s)
    frames = StageCamera(script).frames(ticks[round(truths[-filmed].started_s * room.frames_per_s) - 10 :])
    reported = Tracker(reader(), room.dice, room.tray).throws(frames)
    return [thrown.reading.faces for thrown in reported], [truth.faces for truth in truths[-filmed:]]


def test_a_3_with_one_pip_under_the_hand_is_read_again_when_the_hand_has_gone():
    reported, true = end_of_an_evening(733_009, throws=70, filmed=3)
    assert reported[-1] == true[-1] == (3, 4)


def test_a_throw_with_an_overlooked_die_is_reported_although_the_next_player_throws_at_once():
    reported, true = end_of_an_evening(739_023, throws=23, filmed=4)
    assert true[1:] == [(4, 6), (1, 6), (2, 2)]
    assert reported[1:] in ([(4, 6), (6,), (2, 2)], true[1:])


def test_a_dark_die_on_a_speckled_tray_is_not_taken_to_have_lain_there_all_along():
    reported, true = end_of_an_evening(740_010, throws=3, filmed=3)
    assert reported == true


def test_dice_beyond_the_outline_of_a_tray_that_was_moved_are_asked_about():
    room = Room.as_built(200_100)
    script, dice = Script(room), range(room.dice)
    script.wait(1.6)
    script.upsets.shifts.append((script.now_s, 6))
    script.wait(1.8)
    truths = [turn(script, "along", dice, dice, {}) for _ in range(5)]
    script.wait(2.5)
    throws = list(Tracker(reader(), room.dice, room.tray).throws(StageCamera(script).frames()))
    assert [thrown.reading.faces for thrown in throws] == [truth.faces for truth in truths]
    assert {thrown.reading.reason for thrown in throws} == {None, Reason.UNSEEN}


def test_a_die_on_the_rim_of_a_tray_that_was_pushed_makes_no_roll():
    room = Room.as_built(742_017)
    script, truths = play_evening(room, Family.of(room.seed), 53)
    assert (truths[-1].faces, truths[-1].bad) == ((4,), True)
    spans_s = (0, truths[0].until_s), (truths[-2].started_s, truths[-1].until_s)
    ticks = [tick for span_s in spans_s for tick in range(*(round(s * TICKS_PER_S) for s in span_s), 4)]
    *_, last = Tracker(reader(), room.dice, room.tray).throws(StageCamera(script).frames(ticks))
    assert (last.rested_s, last.reading.sure) == (pytest.approx(truths[-1].rested_s, abs=0.1), False)


def test_a_4_whose_side_shows_two_more_pips_is_no_sure_6():
    table = family_table(310_057, 4).recording
    *_, last = Tracker(reader(), table.dice, table.tray).throws(table.frames)
    assert table.truths[-1].faces == (1, 4, 6)
    assert last.rested_s > table.truths[-1].let_go_s
    assert last.reading.faces == (1, 4, 6) or not last.reading.sure


def end_of_a_farkle_game(seed, throws):
    """The truth about its last throw, and the last report, when three throws are filmed."""
    room = replace(Room.as_built(seed), dice=6)
    game = play_farkle(room, 10_000, most_throws=throws)
    ticks = range(int(game.throws[-3].truth.started_s - 1) * TICKS_PER_S, len(game.script.scenes), 4)
    *_, last = Tracker(reader(), range(1, 7), room.tray).throws(StageCamera(game.script).frames(ticks))
    return game.throws[-1].truth, last


def test_a_faint_keeper_is_found_again_when_the_die_beside_it_has_been_gathered():
    truth, last = end_of_a_farkle_game(758_006, throws=41)
    assert (last.reading.faces, len(last.stayed)) == (truth.faces, 1)


def test_a_die_that_was_struck_on_to_another_face_under_the_hand_is_not_scored_as_thrown():
    room = Room.as_built(744_003)
    script, truths = play_evening(room, Family.of(room.seed), 12)
    *_, last = Tracker(reader(), room.dice, room.tray).throws(StageCamera(script).frames())
    assert (truths[-1].faces, last.rested_s > truths[-1].let_go_s) == ((5, 5), True)
    assert last.reading.faces == (5, 5) or not last.reading.sure


def test_a_keeper_that_is_struck_from_under_the_throwing_hand_is_not_scored_as_a_sixth_die():
    truth, last = end_of_a_farkle_game(759_009, throws=60)
    assert (truth.faces, last.rested_s > truth.let_go_s) == ((1, 3, 4, 6, 6), True)
    assert last.reading.faces == truth.faces or not last.reading.sure
