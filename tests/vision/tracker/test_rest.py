import cv2
import pytest

from models.arrivals import MOMENTS_S, SIDE_PX
from tests.vision.tracker.sketches import place, rolling_to, watched
from vision.tracker.arrival import cut_clip
from vision.tracker.rest import first_still, has_changed

HERE = 200 + 90j


def test_the_rest_is_the_first_frame_in_which_the_die_lies_as_it_does_now():
    assert first_still(watched(rolling_to(HERE)), place(HERE)) == 20


def test_a_die_that_has_only_just_stopped_is_not_yet_at_rest():
    assert first_still(watched(rolling_to(HERE, still=2)), place(HERE)) is None


def test_a_change_of_light_moves_no_rest():
    history = watched(rolling_to(HERE) + [{"dice": [HERE], "light": 0.7}] * 6)
    assert first_still(history, place(HERE)) == 20


@pytest.mark.parametrize("frames", [6, 30])
def test_a_brief_cover_moves_no_rest(frames):
    history = watched(rolling_to(HERE) + [{"arm": HERE}] * frames + [{"dice": [HERE]}] * 6)
    assert first_still(history, place(HERE)) == 20


def test_the_edge_of_a_hands_shadow_moves_no_rest():
    shaded = [{"dice": [HERE], "shadow": HERE + step} for step in range(4, -4, -1)]
    history = watched(rolling_to(HERE, still=0) + shaded + [{"dice": [HERE]}] * 6)
    assert first_still(history, place(HERE)) == 20


def test_a_cover_moves_no_rest_of_a_die_that_was_seen_only_beside_the_arm():
    beside = [{"dice": [HERE], "arm": HERE - 37}] * 6
    history = watched(rolling_to(HERE, still=0) + beside + [{"arm": HERE}] * 6 + [{"dice": [HERE]}] * 6)
    assert first_still(history, place(HERE)) == 20


def test_a_die_beside_a_bold_rim_is_not_taken_to_have_lain_there_all_along():
    history = watched([{}] * 16 + [{"arm": HERE}] * 4 + [{"dice": [HERE]}] * 8)
    for observation in history[:16] + history[20:]:
        observation.small[:] = observation.small // 6 + 60
        observation.small[:, 207:] = 5
    assert first_still(history, place(HERE)) == 20


def test_only_a_die_that_was_not_there_when_the_tray_was_calm_has_come():
    there = 90 + 60j
    scenes = [{"dice": [there]}] * 15 + [{"arm": there}] * 6 + [{"dice": [there, HERE], "light": 0.8}] * 6
    history = watched(scenes)
    assert has_changed(history[-1], place(HERE), [history[21]], 0.5)
    assert not has_changed(history[-1], place(there), [history[21]], 0.03)


def test_a_clip_shows_the_die_in_its_middle_from_the_rest_on():
    clip = cut_clip(watched(rolling_to(HERE)), place(HERE), 20).astype(int)
    middle = slice(SIDE_PX // 2 - 1, SIDE_PX // 2 + 1)
    bare, *moments = clip[:, middle, middle].mean((1, 2))
    assert [tone > bare + 15 for tone in moments[:-4]] == [False] * (len(MOMENTS_S) - 4)
    assert all(tone > bare + 15 for tone in moments[MOMENTS_S.index(0) :])


def test_a_shadow_too_small_for_a_hand_moves_no_rest():
    history = watched(rolling_to(HERE, still=14))
    for observation in history[20:27]:
        observation.small[78:103, 188:199] //= 3
    assert first_still(history, place(HERE)) == 20


def test_a_die_that_spins_on_the_spot_is_not_at_rest():
    history, middle = watched(rolling_to(HERE, still=14)), (HERE.real, HERE.imag)
    for left, observation in enumerate(history[26:19:-1], 1):
        turn = cv2.getRotationMatrix2D(middle, 8 * left, 1)
        observation.small[:] = cv2.warpAffine(observation.small, turn, (320, 180))
    assert first_still(history, place(HERE)) == 27
