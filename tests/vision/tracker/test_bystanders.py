import pytest

from tests.vision.tracker.test_decision import HIDDEN, THROWN, lying, scored
from vision.tracker.bystanders import Bystanders
from vision.tracker.decision import decide


def may_mingle(tracks, counted=True, earlier=None):
    """`earlier` is what lay in the tray at the roll before."""
    bystanders = Bystanders()
    if earlier:
        bystanders.note_roll(earlier, decide(earlier, 2, cup=False), counted=True)
    return bystanders.may_mingle(tracks, decide(tracks, 2, cup=False), 2, counted)


@pytest.mark.parametrize(("others", "mingled"), [(0, False), (1, True), (2, False), (3, True), (4, False)])
def test_a_roll_is_in_doubt_while_half_of_another_players_pair_is_unaccounted_for(others, mingled):
    assert may_mingle(scored(others) + lying(THROWN, THROWN)) is mingled


def test_a_spare_die_that_lay_beside_the_last_roll_too_raises_no_doubt():
    tracks = scored(1) + lying(THROWN, THROWN)
    assert not may_mingle(tracks, earlier=tracks)


def test_a_die_that_vanishes_as_others_fly_raises_a_doubt_although_as_many_are_left_as_last_time():
    tracks = scored(1) + lying(THROWN, THROWN)
    assert may_mingle(scored(1, seen_s=9.7, present=False) + tracks, earlier=tracks)


def test_a_new_die_too_many_raises_a_doubt_although_a_hand_now_hides_it():
    hidden = lying(THROWN, seen_s=10.1, present=False)
    assert may_mingle(hidden + lying(THROWN, THROWN))


def test_a_scored_die_that_was_knocked_on_raises_a_doubt():
    assert may_mingle(lying(THROWN) + lying(HIDDEN, moved_on=True))


@pytest.mark.parametrize("counted", [False, True])
def test_dice_that_vanish_as_others_fly_raise_a_doubt_until_the_tray_is_counted(counted):
    tracks = scored(2, seen_s=9.7, present=False) + lying(THROWN, THROWN)
    assert may_mingle(tracks, counted) is not counted


def test_dice_that_were_gathered_before_the_throw_need_no_count():
    assert not may_mingle(scored(2, seen_s=7, present=False) + lying(THROWN, THROWN), counted=False)


def test_where_players_have_their_own_pairs_every_roll_needs_a_count():
    assert may_mingle(lying(THROWN, THROWN), counted=False, earlier=scored(2) + lying(THROWN, THROWN))
