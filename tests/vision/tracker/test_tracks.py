import math

from tests.vision.tracker.episodes import PUT_DOWN, THROWN, Face
from tests.vision.tracker.sketches import place, rolling_to, watched
from vision.tracker.rest import first_still
from vision.tracker.tracks import Tracks

HERE, THERE = 200 + 90j, 230 + 100j


def followed(scenes, arrivals, other_face=False):
    """`arrivals` gives, by frame, where a die is found and what the network would make of it."""
    history, weighed = watched(scenes), iter(each for _, each in arrivals.values())
    tracks = Tracks(lambda *_: next(weighed), lambda *_: other_face)
    for index, now in enumerate(history):
        tracks.follow(now, history[max(0, index - 1)].at_s, check_all=False)
        if index in arrivals:
            past, where = history[: index + 1], place(arrivals[index][0])
            tracks.add(past, where, first_still(past, where), Face(3))
    return tracks.all


def put_down_tracks():
    return Tracks(lambda *_: PUT_DOWN, lambda *_: False)


def test_a_die_that_lay_there_from_the_start_has_no_moment_of_rest():
    (track,) = followed([{"dice": [HERE]}] * 8, {6: (HERE, THROWN)})
    assert track.rested_s == -math.inf


def test_a_die_that_goes_is_known_to_have_gone_by_itself_or_under_a_hand():
    (struck,) = followed(rolling_to(HERE) + [{}] * 3, {25: (HERE, THROWN)})
    (taken,) = followed(rolling_to(HERE) + [{"arm": HERE}] * 3, {25: (HERE, THROWN)})
    assert [(track.present, track.covered) for track in (struck, taken)] == [(False, False), (False, True)]


def test_a_die_that_is_covered_and_shows_again_keeps_its_track():
    scenes = rolling_to(HERE) + [{"arm": HERE}] * 25 + [{"dice": [HERE]}] * 8
    (track,) = followed(scenes, {25: (HERE, THROWN)})
    assert track.present


def test_a_die_that_looks_like_one_that_was_long_covered_is_not_that_one_if_it_has_another_face():
    scenes = rolling_to(HERE) + [{"arm": HERE}] * 25 + [{"dice": [HERE]}] * 8
    (track,) = followed(scenes, {25: (HERE, THROWN)}, other_face=True)
    assert not track.present


def test_a_die_that_strikes_another_and_takes_its_place_is_not_that_one():
    scenes = rolling_to(HERE) + [{}] * 3 + [{"dice": [HERE]}] * 8
    assert [followed(scenes, {25: (HERE, THROWN)}, other)[0].present for other in (False, True)] == [
        True,
        False,
    ]


def test_a_die_that_is_found_again_where_it_lay_all_along_is_not_counted_twice():
    history, tracks = watched(rolling_to(HERE, still=14)), put_down_tracks()
    tracks.add(history[:26], place(HERE), 20, Face(3))
    tracks.change(tracks.all[0], left_s=history[28].at_s)
    tracks.add(history, place(HERE), 20, Face(3))
    assert [track.present for track in tracks.all] == [True]


def test_a_die_that_is_thrown_again_on_to_the_same_face_and_place_has_a_new_track():
    scenes = rolling_to(HERE) + [{}] * 30 + rolling_to(HERE)
    old, new = followed(scenes, {25: (HERE, THROWN), 84: (HERE, THROWN)})
    assert (old.present, new.present) == (False, True)
    assert new.clear_s > old.left_s


def test_the_tray_is_not_clear_while_a_hand_slides_a_die():
    scenes = rolling_to(HERE) + [{"arm": HERE}] * 15 + [{"arm": THERE}] * 15 + [{"dice": [THERE]}] * 8
    old, new = followed(scenes, {25: (HERE, THROWN), 64: (THERE, PUT_DOWN)})
    assert new.clear_s <= old.left_s


def test_the_bare_place_that_a_die_has_left_does_not_bring_it_back():
    history, tracks = watched(rolling_to(HERE) + [{"arm": HERE}] * 8 + [{}] * 6), put_down_tracks()
    tracks.add(history[:26], place(HERE), 20, Face(3))
    tracks.change(tracks.all[0], left_s=history[27].at_s, covered=True)
    tracks.add(history, place(HERE), 36, None)
    assert tracks.present == []


def test_a_die_is_missed_only_once_its_place_shows_without_it():
    covered = rolling_to(HERE) + [{"arm": HERE + step} for step in range(20)]
    (hidden,) = followed(covered, {25: (HERE, THROWN)})
    (taken,) = followed(covered + [{"arm": HERE - 100 - step} for step in range(12)], {25: (HERE, THROWN)})
    assert hidden.missed_s == math.inf
    assert len(covered) / 30 <= taken.missed_s < math.inf


def test_a_die_shows_again_from_under_a_still_hand_that_passed_for_the_bare_tray():
    waving = [{"arm": 60 + 150j + 3 * step} for step in range(25)]
    scenes = rolling_to(HERE) + waving + [{"dice": [HERE], **scene} for scene in waving[::-1]]
    (missed,) = followed(scenes[:-25], {25: (HERE, THROWN)})
    (back,) = followed(scenes, {25: (HERE, THROWN)})
    assert (missed.missed_s < math.inf, back.present) == (True, True)


def test_a_die_that_lands_under_the_hand_where_a_speck_was_has_a_new_track():
    history, tracks = (
        watched(rolling_to(HERE) + [{"arm": HERE}] * 8 + [{"dice": [HERE]}] * 6),
        put_down_tracks(),
    )
    tracks.add(history[:26], place(HERE), 20, Face(3, confidence=0.1))
    tracks.change(tracks.all[0], left_s=history[27].at_s, covered=True)
    tracks.add(history, place(HERE), 36, Face(5))
    assert [(track.face, track.present) for track in tracks.all] == [(3, False), (5, True)]


def test_a_die_that_shows_a_third_of_an_edge_from_where_one_was_struck_is_not_taken_for_that_one():
    scenes = rolling_to(HERE) + [{}] * 3 + [{"dice": [HERE + 3 + 3j]}] * 8
    (track,) = followed(scenes, {25: (HERE, THROWN)})
    assert not track.present
