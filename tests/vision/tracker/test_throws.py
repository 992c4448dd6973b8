import numpy as np
import pytest

from hardware.virtual import Flaws, Style
from hardware.virtual.untidy import DISTURBANCES
from tests.vision.tracker.bench import Bench
from vision.events import Abandoned, CaughtUp, Started, Thrown
from vision.expected import Expected
from vision.reading import Reading, Reason, Tray


@pytest.fixture
def bench():
    return Bench()


@pytest.mark.parametrize(
    "style",
    [Style(), Style(shaken_s=0.6), Style(spins_s=1), Style(staggered_s=1.3), Style(hand_stays_s=1.5)],
    ids=["plain", "shaken in view", "spins on", "one after the other", "hand stays"],
)
def test_a_throw_is_reported_once_soon_after_its_rest(bench, style):
    throw = bench.table.throw(style=style)
    thrown = bench.scores(throw)
    assert thrown.decided_s - throw.rested_s <= 0.3
    assert thrown.started_s == pytest.approx(throw.started_s, abs=0.2)


@pytest.mark.parametrize("frames_per_s", [8, 60])
def test_a_flawed_camera_at_any_frame_rate(frames_per_s):
    flaws = Flaws(noise=5, flicker=0.05, exposure_drift=0.15, jitter=0.015, dropped=0.1, repeated=0.1)
    bench = Bench(3, frames_per_s, flaws)
    for _ in range(2):
        bench.scores(bench.table.throw(style=Style(lies_s=0.9)))


def test_the_same_faces_gathered_and_at_once_thrown_again_are_two_rolls(bench):
    for _ in range(2):
        bench.scores(bench.table.throw([4, 4], Style(lies_s=0.4)))


def test_dice_that_land_where_the_last_ones_lay_are_a_roll():
    bench = Bench(seed=0)
    throws, places = [], []
    for faces in (None, (2, 5), (2, 3)):
        throws.append(bench.table.throw(faces))
        places.append([cube.place for cube in bench.table.scene(throws[-1].rested_s).cubes])
        bench.scores(throws[-1])
    assert all(min(abs(new - old) for old in places[1]) < 2 for new in places[2])


def test_dice_put_down_are_offered(bench):
    bench.scores(bench.table.throw())
    bench.table.put_down([2, 6])
    (offer,) = bench.play(wait_s=2.5)
    assert (offer.reading.faces, offer.reading.reason) == ((2, 6), Reason.PUT_DOWN)


def test_in_cup_play_dice_put_down_are_a_roll_and_dice_bumped_are_not():
    bench = Bench(cup=True)
    bench.table.put_down([2, 6])
    (thrown,) = bench.play(wait_s=1)
    assert (thrown.reading.faces, thrown.reading.sure) == ((2, 6), True)
    bench.table.bump()
    bench.table.hover()
    assert bench.play(wait_s=2.5) == []


@pytest.mark.parametrize("name", [name for name in DISTURBANCES if name != "put down"])
def test_no_roll_and_no_question(bench, name):
    bench.scores(bench.table.throw())
    DISTURBANCES[name](bench.table, np.random.default_rng(0))
    assert bench.play(wait_s=2.5) == []


def test_nudging_each_die_on_to_another_face_is_no_roll(bench):
    bench.scores(bench.table.throw())
    for _ in range(4):
        bench.table.nudge(turn_over=True)
        bench.table.wait(0.3)
    assert {thrown.reading.reason for thrown in bench.play(wait_s=1)} <= {Reason.PUT_DOWN}


def test_a_nudge_and_then_a_bump_are_no_roll(bench):
    bench.scores(bench.table.throw())
    bench.table.nudge(turn_over=True)
    bench.table.wait(0.5)
    bench.table.bump()
    assert bench.play(wait_s=1) == []


def test_one_die_thrown_again_beside_a_scored_one_is_only_offered(bench):
    bench.scores(bench.table.throw())
    bench.table.throw_again()
    assert [thrown.reading.reason for thrown in bench.play(wait_s=2.5)] == [Reason.PUT_DOWN]


def test_dice_lying_at_start_up_are_no_roll_even_when_bumped(bench):
    bench.table.throw()
    list(bench.table.frames())
    bench.table.wait(0.5)
    bench.table.bump()
    assert bench.play(wait_s=1) == []
    bench.scores(bench.table.throw())


def test_a_tray_slid_aside_with_its_dice_is_no_roll():
    bench = Bench()
    bench.scores(bench.table.throw())
    for way in (3, -3j):
        bench.table.knock_camera(way)
        bench.play(wait_s=0.3)
        bench.table.knock_camera(-way)
        bench.play(wait_s=0.3)
    assert sum(isinstance(event, Thrown) for event in bench.events) == 1


def test_starting_afresh_voids_dice_in_the_air_but_not_the_next_throw(bench):
    bench.play(until_s=bench.table.throw().rested_s - 0.1)
    assert [type(event) for event in bench.tracker.detector.start_afresh()] == [Abandoned]
    assert bench.play(wait_s=1) == []
    throw = bench.table.throw()
    bench.play(until_s=throw.started_s - 0.2)
    bench.tracker.detector.start_afresh()
    bench.scores(throw)


def test_a_throw_made_while_the_camera_was_long_out_is_asked_about_and_not_scored(bench):
    bench.scores(bench.table.throw())
    bench.table.throw(style=Style(lies_s=2))
    list(bench.table.frames())
    assert [thrown.reading for thrown in bench.play(wait_s=1)] == [Reading((), Reason.BEHIND)]
    bench.scores(bench.table.throw())


def test_an_outage_too_brief_to_be_shown_is_asked_about_if_the_dice_have_moved(bench):
    bench.scores(bench.table.throw())
    bench.table.wait(1.5)
    list(bench.table.frames())
    assert bench.play(wait_s=1) == []
    throw = bench.table.throw()
    list(bench.table.frames())
    (thrown,) = bench.play(wait_s=1)
    assert thrown.reading == Reading((), Reason.BEHIND)
    assert thrown.rested_s <= throw.rested_s
    bench.scores(bench.table.throw())


@pytest.mark.parametrize("after_s", [-0.1, 0.02, 0.1])
def test_slapped_buttons_move_no_moment_of_rest(after_s):
    bench = Bench(frames_per_s=30)
    throw = bench.table.throw(style=Style(lies_s=0.9))
    bench.table.shake(throw.rested_s + after_s, reach=0.2)
    bench.scores(throw)


def test_events_keep_their_order_and_their_promise(bench):
    bench.table.throw(style=Style(staggered_s=0.8))
    bench.table.hover()
    bench.table.wait(0.5)
    bench.table.throw()
    bench.play(wait_s=0.5)
    kinds = [type(event) for event in bench.events if not isinstance(event, CaughtUp)]
    assert set(kinds[::2]) == {Started}
    assert set(kinds[1::2]) == {Thrown, Abandoned}
    caught_up_s = -1.0
    for event in bench.events:
        if isinstance(event, CaughtUp):
            assert event.up_to_s > caught_up_s
            caught_up_s = event.up_to_s
        elif isinstance(event, Thrown):
            assert event.rested_s > caught_up_s
    assert caught_up_s == pytest.approx(bench.table.planned_s, abs=0.06)


def test_no_network_runs_once_a_resting_scene_is_judged():
    bench = Bench(flaws=Flaws(noise=5, flicker=0.05, exposure_drift=0.15, jitter=0.01))
    bench.scores(bench.table.throw())
    searches = bench.searches
    bench.play(wait_s=10)
    assert 0 < bench.searches == searches <= 5


def test_nothing_is_read_while_no_dice_are_expected(bench):
    bench.tracker.detector.expect(Expected())
    bench.table.throw()
    assert bench.play() == []
    assert bench.searches == 0
    assert {type(event) for event in bench.events} == {CaughtUp}


def test_the_size_of_the_dice_is_learnt_from_sure_throws(bench):
    for _ in range(3):
        bench.scores(bench.table.throw())
    assert bench.trays[0].die_size is None
    assert bench.trays[-1].die_size == pytest.approx(1 / 24, rel=0.2)


def test_what_happens_outside_the_outline_is_ignored():
    bench = Bench(tray=Tray(outline=((0, 0), (0.02, 0), (0.02, 0.02), (0, 0.02))))
    bench.table.throw()
    assert bench.play(wait_s=1) == []
    assert bench.searches == 1


def test_a_knocked_camera_is_noticed_and_is_no_roll(bench):
    bench.scores(bench.table.throw(style=Style(lies_s=1.2)))
    bench.table.hover(span_s=1.5)
    bench.table.change_light(0.6)
    bench.table.bump()
    bench.play(wait_s=1.2)
    assert not bench.tracker.detector.knocked
    bench.table.knock_camera(1.5 + 1j)
    assert bench.play(wait_s=1.2) == []
    assert bench.tracker.detector.knocked
    bench.table.knock_camera(-1.5 - 1j)
    bench.play(wait_s=1.2)
    assert not bench.tracker.detector.knocked
