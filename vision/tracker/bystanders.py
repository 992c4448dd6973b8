"""Dice of earlier rolls that still lie in the tray. One that is struck rolls on just as a thrown die does."""

from collections import Counter
from collections.abc import Sequence

from vision.tracker.decision import Candidate
from vision.tracker.tracks import Track, TrackState

_COVERED_BEFORE_S = 1.0
"""For how long before a throw the hand may hide dice that still lie there."""
_QUICKEST_GATHER_S = 0.2
"""A die that was seen this shortly before a throw is not one of those thrown."""


class Bystanders:
    def __init__(self) -> None:
        self._crowded = False
        """Other dice lay beside the latest roll, so the players may each have their own."""
        self._latest_roll_s: float | None = None

    def note_roll(self, tracks: Sequence[Track], roll: Candidate) -> None:
        self._crowded = any(track not in roll.tracks for track in _earlier(tracks, roll.in_flight_s))
        self._latest_roll_s = roll.rested_s

    def may_mingle(self, tracks: Sequence[Track], roll: Candidate, dice: int, counted: bool) -> bool:
        """Whether one of these dice may be another player's. `counted` means that the tray hides no die."""
        others = [t for t in _earlier(tracks, roll.started_s - _COVERED_BEFORE_S) if t not in roll.tracks]
        lying = Counter(track.roll_s for track in others if track.seen_s >= roll.rested_s)
        missed = {self._latest_roll_s, *(track.roll_s for track in others if track.seen_s < roll.rested_s)}
        strayed = any(0 < lying[roll_s] < dice for roll_s in missed)
        if strayed or any(track.moved_on and track.evidence.thrown < 0.5 for track in roll.fresh):
            return True
        if lying[self._latest_roll_s] or (counted and all(track.present for track in roll.tracks)):
            return False
        return self._crowded or bool(_earlier(tracks, roll.started_s - _QUICKEST_GATHER_S))


def _earlier(tracks: Sequence[Track], since_s: float) -> list[Track]:
    """The dice of earlier throws that were still seen at this moment or later, even if they have slid."""
    return [
        track
        for track in tracks
        if track.is_plain
        and track.seen_s >= since_s
        and (track.state is not TrackState.FRESH or (track.moved_on and track.face_kept))
    ]
