import math
from dataclasses import replace

import pytest

from models.arrivals import Arrival
from tests.vision.tracker.episodes import HIDDEN, PUT_DOWN, SHIFTED, THROWN, Face, Tray
from vision.expected import Expected
from vision.reading import Reason
from vision.tracker.association import accounts
from vision.tracker.parameters import Parameters


def after_a_roll(*faces, **options):
    tray = Tray(**{"counts": [len(faces)], **options})
    numbers = tray.land(faces)
    assert tray.reports.pop() == ("SCORE", sorted(faces))
    return tray, numbers


def after_a_keeper_was_taken_out(pause_s):
    """The other five dice are gathered after this pause."""
    tray, numbers = after_a_roll(1, 5, 2, 3, 4, 6, counts=ANY_NUMBER)
    tray.wait(0.3, calm=False)
    tray.lift(numbers[:1], wait_s=0.6)
    tray.wait(pause_s)
    tray.lift(wait_s=1.5)
    return tray


def late_in_a_tidy_evening(*last_faces):
    tray = Tray(counts=[len(last_faces)])
    for faces in [[2] * len(last_faces)] * 25 + [last_faces]:
        tray.gather()
        tray.land(faces)
    assert {action for action, _ in tray.reports} == {"SCORE"}
    tray.reports.clear()
    return tray


@pytest.mark.parametrize(
    ("arrival", "cup", "action"),
    [(THROWN, False, "SCORE"), (HIDDEN, False, "ASK"), (PUT_DOWN, False, "OFFER"), (PUT_DOWN, True, "SCORE")],
)
def test_a_full_set_of_new_dice_never_goes_unmentioned(arrival, cup, action):
    tray = Tray(cup=cup)
    tray.land([2, 5], arrival)
    assert tray.reports == [(action, [2, 5])]


def test_the_same_faces_thrown_again_are_a_roll():
    tray, _ = after_a_roll(4, 4)
    tray.gather()
    tray.land([4, 4])
    assert tray.reports == [("SCORE", [4, 4])]


@pytest.mark.parametrize("cup", [False, True])
@pytest.mark.parametrize("arrival", [SHIFTED, HIDDEN])
def test_dice_slid_one_after_the_other_are_nothing(cup, arrival):
    tray, numbers = after_a_roll(1, 4, 6, cup=cup)
    for number, face in zip(numbers, (1, 4, 6), strict=True):
        tray.lift([number], wait_s=0.5)
        tray.land([face], arrival, wait_s=0)
    tray.wait(4)
    assert tray.reports == []


def test_dice_slid_by_a_hand_as_grey_as_the_tray_are_not_scored():
    tray = late_in_a_tidy_evening(3, 5, 6)
    tray.lift(by_hand=False, wait_s=0.2)
    tray.wait(0.3)
    tray.wait(0.8, calm=False)
    tray.land([3, 5, 6], Arrival(0.25, 0.05, 0.7, 0.45))
    assert tray.reports == [("ASK", [3, 5, 6])]


def test_dice_that_lie_on_an_open_palm_before_their_throw_are_not_scored():
    tray = late_in_a_tidy_evening(1, 1)
    tray.gather()
    tray.land([2, 4], Arrival(0.6, 0.1, 0.3, 0.4), wait_s=0)
    tray.wait(0.2, calm=False)
    tray.lift(wait_s=0.9)
    tray.land([3, 3])
    assert tray.reports == [("SCORE", [3, 3])]


def test_fingertips_do_not_hide_that_another_die_may_be_the_struck_one():
    tray, (struck, *_) = after_a_roll(3, 3, 1)
    tray.lift([struck], wait_s=0.1)
    fingertip = Arrival(0.05, 0.9, 0.05, 0.3)
    fingertips = [tray.land([None], fingertip, at=x + 160j, wait_s=0)[0] for x in range(100, 220, 20)]
    tray.wait(0.3, calm=False)
    tray.land([1], Arrival(0.92, 0.001, 0.08, 0.3), at=65 + 45j, wait_s=0)
    tray.land([4], at=45 + 65j, wait_s=0)
    tray.lift(fingertips, wait_s=0.4)
    tray.land([3], at=130 + 110j, wait_s=0)
    tray.land([3], at=160 + 60j)
    assert [action for action, _ in tray.reports] == ["ASK"]
    found = accounts(tray.decisions[-1].explanation.situation, Parameters())
    for faces in (1, 3, 4), (3, 3, 4):
        assert sum(each.chance for each in found if each.explanation.faces == faces) > 0.05


def test_a_die_that_is_glimpsed_between_the_gathering_fingers_keeps_its_reading():
    tray = Tray(counts=[2, 3, 6])
    tray.land([6], at=100 + 60j, wait_s=0)
    tray.land([6, 4], wait_s=0)
    tray.wait(0.9, calm=False)
    tray.lift(wait_s=0.3)
    (glimpse,) = tray.land([4], SHIFTED, at=100 + 60j, wait_s=0)
    tray.tracks[glimpse] = replace(tray.tracks[glimpse], sighting=Face(4, 0.8, 0.04), freed_s=math.inf)
    tray.wait(0.1, calm=False)
    tray.gather()
    tray.wait(2)
    assert tray.reports == [("SCORE", [4, 6, 6])]


def test_presses_wait_from_the_rest_of_the_dice_that_were_read():
    tray = Tray(counts=[3])
    rested_s = tray.now_s
    tray.land([3, 4], wait_s=0.2)
    tray.land([None], wait_s=0.2)
    explanation = tray.episodes.pending[0].explanation
    assert explanation.earliest_rest_s == rested_s < explanation.rested_s


def test_too_few_dice_are_asked_about_if_they_were_more_likely_thrown_than_not():
    tray = Tray(counts=[3])
    tray.land([1, 2], Arrival(0.33, 0.39, 0.28, 0.4))
    assert tray.reports == [("ASK", [1, 2])]
    assert tray.decisions[0].chance_rolled < 0.7


def test_dice_with_other_faces_under_a_hand_that_never_left_are_not_taken_for_slid():
    tray, _ = after_a_roll(1, 4)
    tray.lift(wait_s=1.2)
    tray.land([2, 6], HIDDEN)
    assert [faces for _, faces in tray.reports] == [[2, 6]]


def test_dice_that_roll_on_just_after_a_hand_covered_them_are_not_scored():
    tray, _ = after_a_roll(2, 5, 6)
    tray.lift(wait_s=0.4)
    tray.land([2, 5, 4])
    assert "SCORE" not in [action for action, _ in tray.reports]


def test_a_pair_thrown_beside_a_scored_pair_is_the_roll():
    tray, _ = after_a_roll(1, 2)
    tray.land([5, 6])
    assert tray.reports == [("SCORE", [5, 6])]
    assert [track.face for track in tray.decisions[-1].explanation.stayed] == [1, 2]


def test_another_players_die_that_is_struck_is_never_scored_with_the_roll():
    tray, (struck, _) = after_a_roll(1, 2)
    tray.lift([struck], by_hand=False, wait_s=0.3)
    tray.land([3], at=55 + 55j, wait_s=0)
    tray.land([5], wait_s=0.3)
    tray.land([6])
    assert len(tray.reports) == 1
    assert tray.reports[0][0] == "ASK" or tray.reports[0] == ("SCORE", [5, 6])


@pytest.mark.parametrize(("seen_gone", "action"), [(False, "ASK"), (True, "SCORE")])
def test_a_die_that_lay_under_the_throwing_hand_may_have_been_struck_into_the_roll(seen_gone, action):
    tray, (hidden, *_) = after_a_roll(2, 1, 3)
    for _ in range(5):
        own = tray.land([4, 4, 6])
        tray.lift(own, wait_s=0.6)
        tray.wait(0.6)
    tray.lift([hidden], wait_s=0.8)
    tray.wait(0.2, calm=seen_gone)
    tray.wait(0.7, calm=False)
    tray.land([5], at=55 + 50j, wait_s=0)
    tray.land([6], at=140 + 140j, wait_s=0)
    tray.land([4], at=200 + 150j)
    assert tray.reports[-1] == (action, [4, 5, 6])


def test_a_roll_that_waits_for_the_hand_to_leave_is_not_mixed_with_the_next_players():
    tray, first = after_a_roll(2, 3)
    second = tray.land([3, 2])
    tray.lift(first, wait_s=1.4)
    tray.land([2], Arrival(0.96, 0.001, 0.04, 0.3), at=55 + 60j, wait_s=0)
    tray.land([5], at=150 + 150j, wait_s=0)
    tray.wait(0.7, calm=False)
    tray.lift(second, wait_s=1.1)
    tray.land([1], at=220 + 60j, wait_s=0)
    tray.wait(0.1, calm=False)
    tray.land([5], at=250 + 100j, wait_s=3)
    assert [faces for _, faces in tray.reports] == [[2, 3], [2, 5], [1, 5]]


def test_a_die_that_the_next_one_knocks_on_counts_as_it_lies_in_the_end():
    tray = Tray()
    first = tray.land([3], at=100 + 100j, wait_s=1)
    tray.lift(first, by_hand=False, wait_s=0.3)
    tray.land([2], at=140 + 110j, wait_s=0)
    tray.land([5])
    assert tray.reports == [("SCORE", [2, 5])]


def test_a_thrown_die_does_not_speak_for_one_put_down_earlier():
    tray = Tray()
    tray.land([3], PUT_DOWN, wait_s=1.5)
    tray.land([5])
    assert "SCORE" not in [action for action, _ in tray.reports]


def test_dice_that_a_faint_hand_shoves_along_in_turn_are_not_scored():
    tray, (first, second) = after_a_roll(1, 1)
    tray.lift([first], by_hand=False, wait_s=0.2)
    tray.land([1], wait_s=0)
    tray.wait(0.7, calm=False)
    tray.lift([second], by_hand=False, wait_s=0.4)
    tray.land([2], wait_s=4)
    assert "SCORE" not in [action for action, _ in tray.reports]


def test_a_roll_whose_last_die_is_found_late_is_not_mixed_with_the_next():
    tray, _ = after_a_roll(1, 2)
    tray.land([3], wait_s=0)
    tray.land([4], wait_s=0)
    overlooked = tray.tracks.pop()
    tray.wait(1.4)
    tray.tracks.append(overlooked)
    tray.wait(0.1, calm=False)
    tray.land([5], wait_s=0)
    tray.wait(0.4, calm=False)
    tray.land([6], wait_s=4)
    assert [faces for _, faces in tray.reports] == [[3, 4], [5, 6]]


def test_one_die_is_a_bad_throw_and_another_mends_it():
    tray, _ = after_a_roll(1, 2)
    tray.gather()
    tray.land([3], wait_s=5)
    tray.land([5])
    assert tray.reports == [("ASK", [3]), ("SCORE", [3, 5])]


def test_the_first_die_of_another_players_pair_does_not_complete_a_bad_throw():
    tray, others = after_a_roll(1, 2)
    tray.land([3], wait_s=5)
    tray.reports.clear()
    tray.lift(others, wait_s=0.5)
    tray.wait(1)
    tray.land([5])
    assert [action for action, _ in tray.reports] == ["ASK"]


def test_one_die_thrown_beside_the_rest_of_a_scored_roll_is_offered_with_them():
    tray, (_, second) = after_a_roll(1, 2)
    tray.lift([second], wait_s=0.5)
    tray.wait(1)
    tray.land([6])
    assert tray.reports == [("OFFER", [1, 6])]


def test_too_few_thrown_dice_are_asked_about_whatever_lies_beside_them():
    tray, _ = after_a_roll(1, 2, 3)
    tray.land([5, 6])
    assert tray.reports == [("ASK", [5, 6])]


def test_dice_tossed_on_to_the_same_faces_are_mentioned():
    tray, _ = after_a_roll(2, 5)
    tray.lift(by_hand=False, wait_s=0.6)
    tray.land([2, 5])
    assert [faces for _, faces in tray.reports] == [[2, 5]]


def test_a_doubtful_roll_that_is_snatched_up_is_reported_before_the_next():
    tray = Tray()
    tray.land([1, 2], HIDDEN, wait_s=0.4)
    tray.lift(wait_s=0.9)
    tray.land([5, 6])
    assert [faces for _, faces in tray.reports] == [[1, 2], [5, 6]]


def test_things_that_roll_in_are_asked_about_although_the_reader_sees_no_die():
    tray = Tray()
    tray.land([None, None])
    assert [faces for _, faces in tray.reports] == [[0, 0]]
    assert tray.decisions[0].action.name != "OFFER"


def test_where_any_number_may_be_thrown_kept_dice_are_no_part_of_the_next_roll():
    tray, numbers = after_a_roll(1, 5, 2, 3, 4, 6, counts=range(1, 7))
    tray.lift(numbers[2:], wait_s=0.6)
    tray.wait(1.5)
    tray.land([2, 2, 3, 6])
    assert tray.reports == [("SCORE", [2, 2, 3, 6])]


ANY_NUMBER = range(1, 7)


def test_a_last_die_is_reported_although_six_are_thrown_as_soon_as_it_is_gathered():
    tray = Tray(counts=[1, 6])
    tray.land([1], wait_s=0.5)
    tray.wait(0.4, calm=False)
    tray.lift(wait_s=0.9)
    tray.land([5, 1, 1, 3, 4, 3])
    assert [faces for _, faces in tray.reports] == [[1], [1, 1, 3, 3, 4, 5]]


def test_a_completed_bad_throw_keeps_the_face_of_a_keeper_that_is_then_pushed_over():
    tray = Tray(counts=[6])
    keeper, *_ = tray.land([1, 2, 3, 5, 5], wait_s=5)
    tray.land([2], at=200 + 160j, wait_s=0)
    tray.wait(0.8, calm=False)
    tray.lift([keeper], wait_s=0.4)
    tray.land([4], SHIFTED, at=55 + 55j)
    assert [faces for _, faces in tray.reports] == [[1, 2, 3, 5, 5], [1, 2, 2, 3, 5, 5]]


def test_a_throw_is_asked_about_if_its_first_die_was_in_the_air_when_the_tracker_started_afresh():
    tray = Tray(counts=ANY_NUMBER)
    tray.wait(1)
    tray.wait(0.5, calm=False)
    tray.episodes.void(tray.now_s - 0.1)
    for face in (4, 6, 6):
        tray.land([face], wait_s=0)
        tray.wait(0.8, calm=False)
    tray.wait(2)
    assert tray.reports == [("ASK", [6, 6])]


@pytest.mark.parametrize(("pause_s", "gathered"), [(0.6, 5), (0, 0)], ids=["after the keeper", "with it"])
def test_the_dice_that_are_picked_up_after_a_keeper_was_taken_out_are_counted(pause_s, gathered):
    tray = after_a_keeper_was_taken_out(pause_s)
    tray.land([2, 2, 3, 6])
    assert tray.decisions[-1].explanation.picked_up == gathered


def test_where_any_number_may_be_thrown_dice_that_come_one_at_a_time_are_one_roll():
    tray = Tray(ANY_NUMBER)
    for face in (1, 2, 3, 4):
        tray.land([face], wait_s=1.4)
    tray.wait(1)
    assert tray.reports == [("SCORE", [1, 2, 3, 4])]


def test_where_any_number_may_be_thrown_a_keeper_may_be_slid_aside_at_once():
    tray = Tray(ANY_NUMBER)
    keeper, *_ = tray.land([1, 3, 4], wait_s=0.4)
    tray.lift([keeper], wait_s=0.4)
    tray.land([1], SHIFTED, at=70 + 110j, wait_s=3)
    assert tray.reports == [("SCORE", [1, 3, 4])]


def test_where_any_number_may_be_thrown_dice_beside_a_hand_that_stays_are_asked_about():
    tray = Tray(ANY_NUMBER)
    tray.wait(0.5, calm=False)
    tray.land([1, 3, 4], wait_s=0)
    tray.wait(5.5, calm=False)
    assert tray.reports == [("ASK", [1, 3, 4])]


def test_where_any_number_may_be_thrown_a_die_that_the_next_one_strikes_does_not_end_the_roll():
    tray = Tray(ANY_NUMBER)
    tray.wait(0.5, calm=False)
    first = tray.land([4], at=100 + 100j, wait_s=0)
    tray.wait(1.2, calm=False)
    tray.lift(first, wait_s=0.3)
    tray.land([4], SHIFTED, at=108 + 104j, wait_s=0)
    tray.wait(0.2, calm=False)
    tray.land([1], at=125 + 95j, wait_s=3)
    assert tray.reports == [("SCORE", [1, 4])]


def test_where_any_number_may_be_thrown_a_roll_that_is_snatched_up_is_reported_before_the_next():
    tray = Tray(ANY_NUMBER)
    tray.land([3], wait_s=0.5)
    tray.lift(wait_s=1.2)
    for face in (2, 4, 5, 5, 6, 6):
        tray.land([face], wait_s=0)
        tray.wait(0.1, calm=False)
    tray.wait(3)
    assert [faces for _, faces in tray.reports] == [[3], [2, 4, 5, 5, 6, 6]]


def test_where_any_number_may_be_thrown_a_die_that_is_found_after_its_roll_is_asked_about():
    tray = Tray(ANY_NUMBER)
    tray.land([1, 3, 4, 5], wait_s=0)
    overlooked = tray.tracks.pop()
    tray.wait(1.2)
    tray.tracks.append(overlooked)
    tray.wait(3)
    assert tray.reports == [("SCORE", [1, 3, 4]), ("ASK", [5])]


def test_dice_set_down_are_not_scored_because_the_next_throw_lands_near_them():
    tray = Tray()
    tray.land([4], PUT_DOWN, at=100 + 100j, wait_s=0)
    tray.land([1], PUT_DOWN, at=125 + 100j, wait_s=0.6)
    tray.lift(wait_s=1.2)
    tray.land([4], at=90 + 125j, wait_s=0)
    tray.land([1], at=140 + 90j, wait_s=3)
    assert (tray.reports[0][0], tray.decisions[-1].explanation.rested_s > 11) == ("OFFER", True)


def test_a_die_that_was_read_under_a_hand_is_not_scored_at_once():
    tray = Tray()
    tray.land([2, 4], wait_s=0)
    tray.tracks[0] = replace(tray.tracks[0], read_under_hand=True)
    tray.wait(0.6, calm=False)
    assert tray.reports == []
    tray.wait(0.4, calm=False)
    assert tray.reports == [("SCORE", [2, 4])]


def test_fingertips_that_come_to_rest_are_not_offered():
    tray = Tray()
    tray.land([None, None], PUT_DOWN, wait_s=4)
    assert tray.reports == []


def test_a_die_that_shows_where_a_finger_lay_completes_the_roll():
    tray = Tray()
    tray.land([3], wait_s=0)
    finger = tray.land([None], PUT_DOWN, at=200 + 60j, wait_s=0.4)
    tray.lift(finger, wait_s=0.3)
    tray.land([4], HIDDEN, at=210 + 60j)
    assert tray.reports == [("SCORE", [3, 4])]


def test_a_doubtful_roll_is_reported_although_something_of_it_stays_beside_the_next():
    tray = Tray(counts=[3])
    dice = tray.land([2, 3], wait_s=0)
    tray.land([None], wait_s=0)
    tray.wait(0.7, calm=False)
    tray.lift(dice, wait_s=0.8)
    tray.land([1, 4], wait_s=0)
    tray.land([5])
    assert tray.reports[0][1] == [0, 2, 3]


def test_a_toss_is_scored_although_one_of_its_dice_lay_out_of_sight_before():
    tray = Tray()
    tray.land([3], PUT_DOWN, wait_s=5)
    tray.lift(by_hand=False, wait_s=0.3)
    tray.land([2, 2])
    assert tray.reports == [("SCORE", [2, 2])]


def test_an_old_speck_does_not_make_a_roll_of_a_die_that_came_alone():
    tray = Tray()
    tray.land([None], Arrival(0.15, 0.06, 0.79, 0.5), wait_s=1.2)
    tray.land([3], wait_s=1.5)
    tray.land([5])
    assert tray.reports == [("SCORE", [3, 5])]


def test_a_keeper_that_was_glimpsed_under_a_hand_is_still_known_when_the_next_throw_strikes_it():
    tray, (keeper, *rest) = after_a_roll(5, 2, 2, 3, 6, 6, counts=(5, 6))
    lay = tray.tracks[0]
    tray.lift(rest, wait_s=0.2)
    (glimpse,) = tray.land([5], SHIFTED, at=lay.place.centre, wait_s=0)
    tray.tracks[-1] = replace(tray.tracks[-1], sighting=Face(5, presence=0.5, confidence=0.02))
    tray.wait(0.3, calm=False)
    tray.lift([glimpse], wait_s=1)
    tray.wait(1.2)
    tray.lift([keeper], by_hand=False, wait_s=0.6)
    tray.land([5], HIDDEN, at=lay.place.centre + 20, wait_s=0)
    tray.land([1, 2, 2, 5, 6])
    assert [len(faces) for _, faces in tray.reports] == [5]


def test_a_bad_throw_that_may_hold_a_struck_die_is_not_completed_without_a_question():
    tray, (struck, *_) = after_a_roll(1, 2, 3, 3, 2)
    at = tray.tracks[0].place.centre
    tray.wait(0.6, calm=False)
    tray.lift([struck], by_hand=False, wait_s=0.3)
    tray.land([4], at=at + 25, wait_s=0)
    tray.land([5], at=at + 25j, wait_s=0)
    tray.land([6], at=220 + 160j, wait_s=5)
    assert tray.decisions[-1].explanation.is_short
    assert tray.reasons[1:] == [Reason.UNSEEN]


def test_a_die_whose_face_is_unclear_is_no_fingertip():
    tray = Tray(counts=ANY_NUMBER)
    tray.wait(1)
    tray.wait(0.5, calm=False)
    tray.land([3, 4, 6], wait_s=0)
    tray.land([2], HIDDEN, wait_s=0)
    tray.tracks[-1] = replace(tray.tracks[-1], sighting=Face(2, presence=0.995, confidence=0.6))
    tray.wait(2.2)
    assert tray.reports == [("SCORE", [2, 3, 4, 6])]


@pytest.mark.parametrize(("pause_s", "gathered"), [(0.6, 6), (0, 0)], ids=["first", "with the rest"])
def test_all_that_one_reach_gathers_must_land_at_a_table_that_takes_keepers_out_first(pause_s, gathered):
    tray = after_a_keeper_was_taken_out(pause_s)
    tray.land([2, 2, 3, 4, 6])
    tray.gather()
    tray.land([1, 1, 1, 3, 5, 6])
    tray.gather()
    tray.land([3, 4, 5, 5])
    assert tray.decisions[-1].explanation.picked_up == gathered


def test_one_die_is_not_offered_with_an_old_one_while_a_third_may_lie_there():
    tray, _ = after_a_roll(4, 6)
    tray.tracks[1] = replace(tray.tracks[1], sighting=Face(6, presence=0.92, confidence=0.88))
    tray.land([6], wait_s=5)
    assert tray.reports == [("ASK", [6])]


def test_a_keeper_that_the_sliding_hand_hides_until_the_throw_is_not_scored_with_it():
    tray, numbers = after_a_roll(1, 1, 1, 2, 2, 4, counts=ANY_NUMBER)
    tray.wait(0.5, calm=False)
    tray.lift(numbers[:1], wait_s=2.3)
    tray.lift(numbers[3:], wait_s=2)
    tray.land([1], Arrival(0.4, 0.599, 0.001, 0.4), at=207 + 142j, wait_s=0)
    tray.land([3, 4, 5])
    assert [action for action, _ in tray.reports] == ["ASK"]


@pytest.mark.parametrize(("keepers", "action"), [(None, "ASK"), ((1, 4), "ASK"), ((1,), "SCORE")])
def test_a_die_that_the_throwing_hand_hid_brings_a_question_only_if_it_could_be_kept(keepers, action):
    tray, numbers = after_a_roll(4, 1, 2, 2, 3, 6, counts=ANY_NUMBER)
    tray.allow_keepers(keepers)
    tray.lift(numbers[1:], wait_s=0.6)
    tray.wait(0.3)
    tray.lift(wait_s=1.5)
    tray.land([2, 3, 3, 5, 6])
    assert tray.reports == [(action, [2, 3, 3, 5, 6])]


def test_a_die_that_nobody_gathered_is_not_scored_when_it_is_struck_although_it_cannot_be_kept():
    tray, (keeper, *rest) = after_a_roll(4, 1, 2, 2, 3, 6, counts=ANY_NUMBER)
    tray.allow_keepers((1, 5))
    at = tray.tracks[0].place.centre
    tray.lift(rest, wait_s=0.6)
    tray.wait(1.2)
    tray.lift([keeper], by_hand=False, wait_s=0.2)
    tray.land([4], HIDDEN, at=at + 15, wait_s=0)
    tray.land([2, 3, 3, 6])
    assert [faces for _, faces in tray.reports] == [[2, 3, 3, 6]]


def test_a_keeper_that_was_shoved_on_to_another_face_may_still_be_among_the_next_dice():
    tray, (keeper, *rest) = after_a_roll(5, 2, 3, 3, 4, 6, counts=(5, 6))
    tray.allow_keepers((5,))
    tray.lift([keeper], wait_s=0.3)
    tray.land([3], SHIFTED, at=tray.tracks[0].place.centre + 15, wait_s=3.5)
    tray.lift(rest, wait_s=0.6)
    tray.wait(1.2)
    tray.lift(wait_s=1)
    tray.land([2, 2, 3, 5, 5, 5])
    assert tray.reports == [("ASK", [2, 2, 3, 5, 5, 5])]


def test_dice_that_a_still_hand_hid_are_no_new_roll_once_their_throw_has_been_typed():
    tray, _ = after_a_roll(1, 3, 3, 3, 4, 6, counts=[6])
    tray.gather()
    tray.land([1, 1, 4], wait_s=2.5)
    assert tray.reasons[-1] is Reason.MISSING
    tray.episodes.end_bad_throw()
    tray.episodes.expected = Expected(frozenset({3, 4, 5, 6}), keepers=(1, 1, 5))
    tray.wait(0.5, calm=False)
    tray.land([4, 5, 6], wait_s=3)
    assert tray.reports[-1] == ("ASK", [4, 5, 6])
