import pytest

from models.arrivals import Evidence
from tests.vision.tracker.sketches import place
from vision.tracker.decision import Decision, decide
from vision.tracker.tracks import Track, TrackState

THROWN, LIKELY = Evidence(0.9999, 0.0001, 0, 0.6), Evidence(0.75, 0.25, 0, 0.3)
HIDDEN, PUT_DOWN = Evidence(0.4, 0.6, 0, 0.3), Evidence(0.001, 0.999, 0, 0)
SHIFTED = Evidence(0.001, 0.001, 0.998, 0)


class PlainDie:
    face, presence, is_legible = 3, 1.0, True


def lying(*evidence, rested_s=10.0, **fields):
    return [
        Track(None, place(40 * n + 9j * rested_s), PlainDie(), each, rested_s, 10.2, **fields)
        for n, each in enumerate(evidence)
    ]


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
    old, new = lying(THROWN, THROWN, rested_s=4, state=TrackState.SPENT), lying(THROWN, THROWN)
    candidate = decide(old + new, 2, cup=False)
    assert (list(candidate.tracks), candidate.decision) == (new, Decision.ROLL)


def test_a_thrown_die_does_not_speak_for_one_put_down_earlier():
    assert decide(lying(PUT_DOWN, rested_s=8) + lying(THROWN), 2, cup=False).decision is Decision.OFFER


def test_one_die_is_a_bad_throw_alone_and_nothing_beside_a_scored_die():
    assert len(decide(lying(THROWN), 2, cup=False).tracks) == 1
    assert decide(lying(THROWN, rested_s=4, state=TrackState.SPENT) + lying(THROWN), 2, cup=False) is None


def test_one_die_mends_a_bad_throw():
    tracks = lying(THROWN, rested_s=4, state=TrackState.DOUBTED) + lying(THROWN)
    candidate = decide(tracks, 2, cup=False)
    assert (set(candidate.tracks), candidate.decision) == (set(tracks), Decision.ROLL)
    assert candidate.started_s == pytest.approx(9.4)


def test_a_scored_die_that_a_thrown_one_has_knocked_on_makes_no_sure_roll():
    assert decide(lying(THROWN) + lying(HIDDEN, moved_on=True), 2, cup=False).decision is Decision.ASK


@pytest.mark.parametrize(("gone", "decision"), [(0, Decision.ROLL), (1, Decision.ASK), (2, Decision.ROLL)])
def test_a_roll_is_not_sure_while_half_of_another_players_pair_is_unaccounted_for(gone, decision):
    old = lying(THROWN, THROWN, rested_s=4, state=TrackState.SPENT, roll_s=4)
    for track in old[:gone]:
        track.present, track.seen_s = False, 9.8
    assert decide(old + lying(THROWN, THROWN), 2, cup=False).decision is decision
