from dataclasses import replace

from models.arrivals import Arrival
from tests.vision.tracker.episodes import HIDDEN, PUT_DOWN, SHIFTED, THROWN, Face, Tray


def play(tray, *arrivals):
    """What is made of the last of these pairs. No pair has a face of the one before."""
    for arrival in arrivals:
        tray.gather()
        tray.land([[1, 2], [3, 4], [5, 6]][len(tray.reports) % 3], arrival)
    return tray.reports[-1][0]


def answer(tray, was_roll):
    rested_s = tray.decisions[-1].explanation.rested_s
    tray.episodes.habits = tray.episodes.habits.after_answer(rested_s, was_roll)


def test_a_hidden_throw_is_scored_at_a_table_that_never_sets_dice_down():
    assert play(Tray(), *[THROWN] * 20, HIDDEN) == "SCORE"


def test_dice_set_down_are_never_scored_and_make_the_tracker_careful():
    tray = Tray()
    assert play(tray, *[THROWN] * 20, PUT_DOWN) != "SCORE"
    assert play(tray, THROWN, HIDDEN) != "SCORE"


def test_a_table_learns_whether_dice_that_were_set_down_are_thrown_next():
    always, not_always = Tray(), Tray()
    play(always, *[THROWN, PUT_DOWN] * 15)
    play(not_always, *[THROWN, PUT_DOWN, THROWN, PUT_DOWN, PUT_DOWN] * 6)
    assert always.episodes.habits.sets_down < 0.03 < 0.1 < not_always.episodes.habits.sets_down


def test_an_undone_roll_makes_the_tracker_careful():
    tray = Tray()
    assert play(tray, *[THROWN] * 20, HIDDEN) == "SCORE"
    answer(tray, was_roll=False)
    assert play(tray, THROWN, HIDDEN) != "SCORE"


def test_three_counted_offers_start_cup_play_and_an_undo_ends_it():
    tray = Tray()
    for _ in range(3):
        assert play(tray, PUT_DOWN) != "SCORE"
        answer(tray, was_roll=True)
    assert play(tray, PUT_DOWN, PUT_DOWN) == "SCORE"
    answer(tray, was_roll=False)
    assert play(tray, PUT_DOWN) != "SCORE"


def test_offers_that_nobody_counts_never_start_cup_play():
    tray = Tray()
    play(tray, *[PUT_DOWN] * 12)
    assert "SCORE" not in [action for action, _ in tray.reports]


def test_an_answer_about_no_known_throw_changes_nothing():
    tray = Tray()
    play(tray, THROWN)
    assert tray.episodes.habits.after_answer(0, was_roll=False).throws == tray.episodes.habits.throws


def test_it_learns_that_dice_are_slid_and_left_lying():
    tray = Tray()
    before = tray.episodes.habits
    first, _ = tray.land([1, 2])
    tray.lift([first], wait_s=0.5)
    tray.land([1], SHIFTED, wait_s=4)
    tray.land([5, 6])
    assert tray.episodes.habits.slides > before.slides
    assert tray.episodes.habits.leaves_lying > before.leaves_lying


def test_where_dice_are_slid_the_same_faces_are_never_scored_unless_the_tray_was_clear():
    tray = Tray()
    tray.land([1, 2])
    tray.lift(wait_s=1)
    tray.land([1, 2], SHIFTED, wait_s=4)
    tray.lift(wait_s=2.5)
    tray.land([1, 2], THROWN)
    assert [action for action, _ in tray.reports].count("SCORE") == 1
    tray.gather()
    tray.land([1, 2], THROWN)
    assert tray.reports[-1] == ("SCORE", [1, 2])


def test_slides_that_are_too_unclear_to_pass_in_silence_still_teach_the_habit():
    tray = Tray()
    for faces in ([1, 2], [3, 4], [5, 6]):
        tray.gather()
        tray.land(faces)
        tray.lift(wait_s=2.9)
        tray.land(faces, PUT_DOWN)
    assert [action for action, _ in tray.reports] == ["SCORE", "OFFER"] * 3
    assert tray.episodes.habits.slides > 0.5


def test_the_same_faces_thrown_again_and_again_teach_no_slides():
    tray = Tray()
    for _ in range(10):
        tray.lift(wait_s=2.4)
        tray.land([3, 6])
    assert tray.reports == [("SCORE", [3, 6])] * 10


def test_slides_do_not_pass_for_dice_set_down():
    tray = Tray()
    for faces in ([1, 2], [3, 4], [5, 6]) * 3:
        tray.gather()
        tray.land(faces)
        tray.lift(wait_s=2)
        tray.land(faces, PUT_DOWN, wait_s=4)
    assert tray.episodes.habits.sets_down < 0.02


def test_hidden_throws_that_are_confirmed_start_no_cup_play():
    tray = Tray()
    for _ in range(4):
        play(tray, Arrival(0.4, 0.55, 0.05, 0.3))
        answer(tray, was_roll=True)
    assert play(tray, PUT_DOWN) != "SCORE"


def test_where_dice_are_slid_a_glimpse_of_one_under_the_fingers_does_not_make_them_a_roll():
    tray = Tray(counts=[3])
    tray.land([1, 2, 3])
    tray.lift(wait_s=1)
    tray.land([1, 2, 3], SHIFTED, wait_s=4)
    place = tray.tracks[-1].place.centre
    tray.lift(wait_s=0.1)
    tray.land([3], PUT_DOWN, at=place, wait_s=0)
    tray.tracks[-1] = replace(tray.tracks[-1], sighting=Face(3, confidence=0.1))
    tray.wait(0.5, calm=False)
    tray.lift(wait_s=1.5)
    tray.land([1, 2, 3], THROWN)
    assert [action for action, _ in tray.reports].count("SCORE") == 1
