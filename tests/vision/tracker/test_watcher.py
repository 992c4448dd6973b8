from models.frame import Frame
from tests.vision.tracker.sketches import place, rolling_to, tray, watched
from vision.tracker import Watcher
from vision.tracker.change import SHRINK
from vision.tracker.cover import covered_points, lies_alone

HERE = 200 + 90j


def test_noise_and_changing_light_are_no_motion():
    history = watched({"dice": [HERE], "light": light} for light in (1, 1, 0.9, 1.05, 0.7, 0.7))
    assert [each.motion for each in history] == [None] * 6


def test_a_die_flies_and_an_arm_does_not():
    (blob,) = watched(rolling_to(HERE))[19].flying
    assert abs(blob.centre * SHRINK - (HERE - 13)) < 10
    reaching = watched([{}, {}, {"arm": HERE}])[-1]
    assert reaching.motion is not None
    assert reaching.flying == ()


def test_the_place_where_a_die_stops_is_reported_once():
    stopped = [each for each in watched(rolling_to(HERE))[20:] if each.stopped is not None]
    (last,) = [each for each in stopped if place(HERE + 5).within(each.stopped)[:, -6:-2].any()]
    assert last.at_s - 20 / 30 < 0.14
    assert place(HERE).sizes_from(covered_points(last, last.stopped)[0]) < 1


def test_a_die_that_has_left_covers_nothing():
    assert covered_points(watched([{"dice": [HERE]}] * 12 + [{}] * 2)[-1]) == []


def test_a_die_beside_an_arm_does_not_lie_alone():
    assert lies_alone(watched(rolling_to(HERE))[-1], place(HERE))
    assert not lies_alone(watched([{}] * 12 + [{"dice": [HERE], "arm": HERE - 35}])[-1], place(HERE))


def test_repeated_frames_prove_less_stillness():
    watcher, pictures = Watcher(), [tray(seed=min(n, 5)) for n in range(10)]
    history = [watcher.see(Frame(n / 30, small, small.copy)) for n, small in enumerate(pictures)]
    assert [each.repeated for each in history] == [False] * 6 + [True] * 4
    assert history[9].seen_s - history[5].seen_s < 0.6 * (history[9].at_s - history[5].at_s)


def test_a_hand_is_seen_while_it_keeps_still_and_the_tray_is_clear_only_without_it():
    history = watched([{}] * 12 + [{"arm": HERE}] * 20 + [{"dice": [HERE]}] * 7)
    assert history[31].has_hand_at(HERE)
    assert history[31].clear_s == history[11].at_s
    assert (history[-1].hands, history[-1].clear_s) == ((), history[-1].at_s)


def test_a_hand_in_the_very_first_frame_leaves_no_ghost():
    assert watched([{"arm": HERE}] * 2 + [{}] * 14)[-1].hands == ()


def test_specks_of_noise_are_no_motion():
    watcher, pictures = Watcher(), [tray(seed=n) for n in range(6)]
    for x in range(40, 280, 40):
        pictures[-1][10:12, x : x + 2] = 100
    assert [watcher.see(Frame(n / 30, small, small.copy)) for n, small in enumerate(pictures)][
        -1
    ].motion is None
