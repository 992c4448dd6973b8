from models.arrivals import Evidence
from tests.vision.tracker.sketches import place, rolling_to, tray, watched
from tests.vision.tracker.test_decision import PUT_DOWN, SHIFTED, THROWN, PlainDie
from vision.tracker.rest import Likeness, first_still
from vision.tracker.tracks import Tracks, TrackState

HERE, THERE = 200 + 90j, 230 + 100j


def followed(scenes, arrivals):
    """`arrivals` gives, by frame, where a die is found and what the network would make of it."""
    history, evidence = watched(scenes), iter(each for _, each in arrivals.values())
    tracks = Tracks(lambda *_: next(evidence))
    for index, now in enumerate(history):
        tracks.follow(now)
        if index in arrivals:
            past, where = history[: index + 1], place(arrivals[index][0])
            tracks.add(past, where, first_still(past, where), PlainDie())
        if index == 27:
            tracks.close(tracks.all, now.at_s, mendable=False)
    return tracks.present


def test_a_die_that_lay_there_from_the_start_is_spent():
    (track,) = followed([{"dice": [HERE]}] * 8, {6: (HERE, THROWN)})
    assert track.state is TrackState.SPENT


def test_a_die_that_is_taken_away_is_absent():
    assert followed(rolling_to(HERE) + [{}] * 2, {25: (HERE, THROWN)}) == []


def test_a_scored_die_that_is_covered_and_shows_again_is_still_spent():
    scenes = rolling_to(HERE) + [{"arm": HERE}] * 40 + [{"dice": [HERE]}] * 8
    (track,) = followed(scenes, {25: (HERE, THROWN), 74: (HERE, PUT_DOWN)})
    assert track.state is TrackState.SPENT


def test_a_die_that_a_finger_made_look_different_is_not_counted_twice():
    history = watched(rolling_to(HERE, still=14))
    tracks = Tracks(lambda *_: THROWN)
    tracks.add(history[:26], place(HERE), 20, PlainDie())
    (first,) = tracks.all
    first.likeness, first.present = Likeness(tray(arm=HERE - 30), place(HERE)), False
    tracks.add(history, place(HERE), 20, PlainDie())
    assert len(tracks.all) == 1


def test_a_die_that_is_pushed_is_known_to_have_kept_its_face():
    scenes = rolling_to(HERE) + [{"dice": [THERE]}] * 8
    (track,) = followed(scenes, {25: (HERE, THROWN), 34: (THERE, SHIFTED)})
    assert track.face_kept


def test_a_die_that_is_thrown_again_on_to_the_same_face_and_place_is_fresh():
    scenes = rolling_to(HERE) + [{}] * 30 + rolling_to(HERE)
    (track,) = followed(scenes, {25: (HERE, THROWN), 84: (HERE, THROWN)})
    assert (track.state, track.face_kept) == (TrackState.FRESH, False)


def test_a_shift_is_believed_only_of_a_die_that_has_just_left_another_place():
    unclear = Evidence(thrown=0.5, put_down=0, shifted=0.5, flight_s=0.2)
    (newcomer,) = followed(rolling_to(HERE), {25: (HERE, unclear)})
    scenes = rolling_to(HERE) + [{"dice": [THERE]}] * 8
    (pushed,) = followed(scenes, {25: (HERE, THROWN), 34: (THERE, unclear)})
    assert newcomer.evidence.shifted < 0.5 < pushed.evidence.shifted
    assert pushed.moved_on


def test_a_die_that_was_gathered_two_seconds_ago_has_not_been_shifted():
    unclear = Evidence(thrown=0.4, put_down=0, shifted=0.6, flight_s=0.2)
    scenes = rolling_to(HERE) + [{}] * 40 + rolling_to(THERE)
    (track,) = followed(scenes, {25: (HERE, THROWN), 94: (THERE, unclear)})
    assert not track.moved_on
