"""Dice of earlier rolls that still lie in the tray. One that is struck rolls on just as a thrown die does."""

from collections.abc import Sequence

from vision.tracker.decision import Candidate
from vision.tracker.tracks import Track, TrackState

_QUICKEST_GATHER_S = 0.2
"""A die that was seen this shortly before a throw is not one of those thrown."""


class Bystanders:
    """`counted` means that a search of the tray has found the roll's dice, and no more that are new."""

    def __init__(self) -> None:
        self.crowded = False
        """Other dice lay beside the latest roll, so the players may each have their own."""
        self._spare = 0
        """How many lay beside the latest roll that could be counted."""

    def note_roll(self, tracks: Sequence[Track], roll: Candidate, counted: bool) -> None:
        earlier = _earlier(tracks)
        self.crowded = bool(_others(earlier, roll, min(track.in_flight_s for track in roll.fresh)))
        if counted:
            self._spare = len(_others(earlier, roll, roll.rested_s))

    def may_mingle(self, tracks: Sequence[Track], roll: Candidate, dice: int, counted: bool) -> bool:
        """Whether one of these dice may be another player's."""
        earlier = _earlier(tracks)
        surplus = any(track not in earlier for track in _others(tracks, roll, roll.rested_s))
        if surplus or any(track.moved_on and track.evidence.thrown < 0.5 for track in roll.fresh):
            return True
        lay = len(_others(earlier, roll, roll.started_s - _QUICKEST_GATHER_S))
        if lying := len(_others(earlier, roll, roll.rested_s)):
            return lying < lay or (lying % dice != 0 and lying != self._spare)
        mended = len(roll.fresh) < len(roll.tracks)
        return (self.crowded or lay > 0 or mended) and not counted


def _others(tracks: Sequence[Track], roll: Candidate, since_s: float) -> list[Track]:
    """The dice outside the roll that were still seen at this moment or later."""
    return [t for t in tracks if t.is_plain and t not in roll.tracks and t.seen_s >= since_s]


def _earlier(tracks: Sequence[Track]) -> list[Track]:
    """Those of earlier throws, even if they have slid."""
    return [t for t in tracks if t.state is not TrackState.FRESH or (t.moved_on and t.face_kept)]
