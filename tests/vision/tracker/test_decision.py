import pytest

from models.arrivals import Evidence
from tests.vision.tracker.sketches import place
from vision.tracker.decision import Candidate, Decision, decide
from vision.tracker.tracks import Track, TrackState

THROWN, LIKELY = Evidence(0.9999, 0.0001, 0, 0.6), Evidence(0.75, 0.25, 0, 0.3)
HIDDEN, PUT_DOWN = Evidence(0.4, 0.6, 0, 0.3), Evidence(0.001, 0.999, 0, 0)
SHIFTED = Evidence(0.001, 0.001, 0.998, 0)


class PlainDie:
    face, presence, confidence, is_legible = 3, 1.0, 1.0, True


def lying(*evidence, rested_s=10.0, seen_s=10.2, **fields):
    return [
        Track(None, place(40 * n + 9j * rested_s), PlainDie(), each, rested_s, seen_s, **fields)
        for n, each in enumerate(evidence)
    ]


def scored(count, **fields):
    return lying(*[THROWN] * count, rested_s=4, state=TrackState.SPENT, reported=True, **fields)


@pytest.mark.parametrize(
    ("evidence", "cup", "decision"),
    [
        ((THROWN, THROWN), False, Decision.ROLL),
        ((THROWN, HIDDEN), False, Decision.ROLL),
        ((LIKELY, LIKELY), False, Decision.ASK),
        ((PUT_DOWN, PUT_DOWN), False, Decision.OFFER),
        ((PUT_DOWN, PUT_DOWN), True, Decision.ROLL),
    ],
)
def test_a_full_set_of_new_dice_never_goes_unmentioned(evidence, cup, decision):
    assert decide(lying(*evidence), 2, cup).decision is decision


@pytest.mark.parametrize("cup", [False, True])
def test_shifted_dice_with_their_faces_kept_are_nothing(cup):
    assert decide(lying(SHIFTED, SHIFTED, face_kept=True), 2, cup) is None


def test_a_pair_thrown_beside_a_scored_pair_is_the_roll():
    old, new = scored(2), lying(THROWN, THROWN)
    candidate = decide(old + new, 2, cup=False)
    assert (list(candidate.tracks), candidate.decision) == (new, Decision.ROLL)


def test_a_thrown_die_does_not_speak_for_one_put_down_earlier():
    assert decide(lying(PUT_DOWN, rested_s=8) + lying(THROWN), 2, cup=False).decision is Decision.OFFER


def test_one_die_is_a_bad_throw_alone_and_nothing_beside_a_scored_die_unless_plainly_thrown():
    assert len(decide(lying(THROWN), 2, cup=False).tracks) == 1
    assert decide(scored(1) + lying(LIKELY), 2, cup=False) is None


def test_one_die_mends_a_bad_throw():
    tracks = lying(THROWN, rested_s=4, state=TrackState.DOUBTED) + lying(THROWN)
    candidate = decide(tracks, 2, cup=False)
    assert (set(candidate.tracks), candidate.decision) == (set(tracks), Decision.ROLL)
    assert candidate.started_s == pytest.approx(9.4)


def test_one_die_tossed_beside_the_rest_of_a_scored_roll_is_offered_with_them():
    tracks = scored(1) + lying(THROWN)
    candidate = decide(tracks, 2, cup=False)
    assert (set(candidate.tracks), candidate.decision) == (set(tracks), Decision.OFFER)


def test_too_few_thrown_dice_are_asked_about_whatever_lies_beside_them():
    assert decide(scored(2) + lying(THROWN, THROWN), 3, cup=False).decision is Decision.ASK


def test_dice_tossed_on_to_the_same_faces_are_offered():
    assert decide(lying(THROWN, LIKELY, face_kept=True), 2, cup=False).decision is Decision.OFFER


@pytest.mark.parametrize(
    ("seen_s", "present", "overtaken"), [(9.0, False, True), (9.0, True, False), (8.1, False, False)]
)
def test_a_new_throw_overtakes_only_dice_that_lay_for_a_while_and_have_gone(seen_s, present, overtaken):
    old = lying(LIKELY, LIKELY, rested_s=8, seen_s=seen_s, present=present)
    new = decide(lying(THROWN, THROWN), 2, cup=False)
    assert Candidate(tuple(old), Decision.ASK).is_overtaken_by(new) is overtaken


def test_the_late_die_of_a_roll_does_not_overtake_the_first():
    first = lying(THROWN, rested_s=9, seen_s=9.8, present=False)
    whole = Candidate((*first, *lying(THROWN)), Decision.ASK)
    assert not Candidate(tuple(first), Decision.ASK).is_overtaken_by(whole)


@pytest.mark.parametrize(
    ("apart_s", "flight_s", "decision"),
    [(0, 0.9, Decision.ASK), (0.1, 0.9, Decision.ROLL), (0, 0.3, Decision.ROLL)],
)
def test_dice_that_show_at_once_after_a_long_time_unseen_are_one_witness(apart_s, flight_s, decision):
    fairly_sure = Evidence(0.97, 0.03, 0, flight_s)
    tracks = lying(fairly_sure, rested_s=10 - apart_s) + lying(fairly_sure)
    assert decide(tracks, 2, cup=False).decision is decision
