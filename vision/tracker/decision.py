"""Which of the dice in the tray make a roll, and whether to score it, ask about it or offer it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import fmean

from vision.tracker.tracks import Track, TrackState

ROLL_ODDS, ASK_ODDS = 4.2, 1.0
"""The log odds of a throw from which it is scored, and from which it is asked about and not just offered."""

_PLAINLY_THROWN = 3.5
"""The log odds from which a die is never passed over, even if it cannot be read or has no full set."""
_TOGETHER_S = 0.8
"""Dice that rest within this of each other came by the same act."""
_JUST_TAKEN_S = _ONE_RELEASE_S = 0.4
_BRIEFEST_REST_S = 0.25
_LONG_FLIGHT_S = 0.55
_MOST_ODDS = 8.0


class Decision(Enum):
    ROLL = auto()
    ASK = auto()
    OFFER = auto()


@dataclass(frozen=True)
class Candidate:
    """Dice that may be a roll. There can be too few, or too many."""

    tracks: tuple[Track, ...]
    decision: Decision

    @property
    def fresh(self) -> list[Track]:
        """Without the dice that stay from a bad throw."""
        return [track for track in self.tracks if track.state is TrackState.FRESH]

    @property
    def rested_s(self) -> float:
        return max(track.rested_s for track in self.tracks)

    @property
    def started_s(self) -> float:
        """The mean estimate for the first dice to leave the hand."""
        starts_s = [track.started_s for track in self.fresh]
        return fmean(at_s for at_s in starts_s if at_s - min(starts_s) < _ONE_RELEASE_S)

    def is_overtaken_by(self, new: "Candidate | None") -> bool:
        """Whether these dice lay for all to see, have gone, and would now be forgotten."""
        dice = [track for track in self.tracks if track.is_a_die]
        lain = all(track.is_plain and track.seen_s - track.rested_s > _BRIEFEST_REST_S for track in dice)
        if not dice or not lain or any(track.present for track in dice):
            return False
        if new is None:
            return True
        later = [track for track in new.tracks if track.rested_s > self.rested_s]
        joined = len(new.tracks) > len(self.tracks) and not any(track.face_kept for track in later)
        return bool(later) and not (joined and len(later) < len(new.tracks))


def decide(tracks: Sequence[Track], dice: int, cup: bool) -> Candidate | None:
    fresh = [track for track in tracks if track.state is TrackState.FRESH and _may_be_a_die(track)]
    if not fresh:
        return None
    last_s = max(track.rested_s for track in [track for track in fresh if track.is_a_die] or fresh)
    chosen = _choose(tracks, fresh, last_s, dice, cup)
    new = [track for track in chosen if track.state is TrackState.FRESH]
    if all(track.face_kept for track in new):
        # Slid dice keep their faces, and so, now and then, do dice that are tossed in the tray.
        tossed = len(new) == dice and any(track.evidence.thrown > 0.5 for track in new)
        return Candidate(chosen, Decision.OFFER) if tossed else None
    odds = [_shared_odds(track, new, cup) for track in new]
    if len(chosen) < dice:
        return _too_few(tracks, chosen, max(odds), dice)
    all_seen = all(track.seen_s >= last_s for track in chosen)
    if max(odds) >= ROLL_ODDS and min(odds) >= 0 and all_seen:
        return Candidate(chosen, Decision.ROLL)
    nudged = any(_was_shifted(track) and shared < 0 for track, shared in zip(new, odds, strict=True))
    return Candidate(chosen, Decision.ASK if fmean(odds) >= ASK_ODDS and not nudged else Decision.OFFER)


def _too_few(tracks: Sequence[Track], chosen: tuple[Track, ...], odds: float, dice: int) -> Candidate | None:
    last_s = max(track.rested_s for track in chosen)
    lying = [track for track in tracks if track.state is TrackState.SPENT and track.seen_s >= last_s]
    scored = [track for track in lying if track.is_plain and track.reported]
    seen = any(track.is_a_die for track in chosen)
    if len(scored) % dice == 0:
        return Candidate(chosen, Decision.ASK) if odds >= 0 and (seen or not scored) else None
    if odds < _PLAINLY_THROWN or not seen:
        return None
    # A die may have been played with, or a toss may have left the rest of a scored roll as it lay.
    whole = len(chosen) + len(scored) == dice
    return Candidate((*chosen, *scored), Decision.OFFER) if whole else Candidate(chosen, Decision.ASK)


def _choose(
    tracks: Sequence[Track], fresh: Sequence[Track], last_s: float, dice: int, cup: bool
) -> tuple[Track, ...]:
    """Every die that plainly belongs to the roll, and as many of the likeliest others as it lacks."""
    lately = [track for track in fresh if track.seen_s >= last_s - _JUST_TAKEN_S]
    plain = [
        track
        for track in lately
        if track.seen_s == max(other.seen_s for other in lately if other.is_a_die or other is track)
        and track.is_a_die
        and not _was_shifted(track)
        and (last_s - track.rested_s < _TOGETHER_S or _odds(track, cup) > 0)
    ]
    doubted = [track for track in tracks if track.state is TrackState.DOUBTED and track.seen_s >= last_s]
    others = sorted(
        (track for track in lately if track not in plain and _is_apart(track, plain)),
        key=lambda track: (not track.is_a_die, not track.present, -_odds(track, cup)),
    )
    if len(plain) < dice and (plain or len(others) < dice):
        plain += doubted
    return (*plain, *others[: max(0, dice - len(plain))])


def _may_be_a_die(track: Track) -> bool:
    """Lint and fingertips can look a little like dice, but they neither roll nor stay."""
    return (
        track.is_a_die
        or (track.sighting is not None and track.present)
        or _odds(track, cup=False) >= _PLAINLY_THROWN
    )


def _was_shifted(track: Track) -> bool:
    return track.evidence.shifted > 0.5


def _is_apart(track: Track, others: Sequence[Track]) -> bool:
    """Whether it can be another die than these, and not one of them caught before its last turn."""
    return track.present or all(track.seen_s >= other.started_s for other in others)


def _odds(track: Track, cup: bool) -> float:
    """The log odds that this die came as the dice of a roll do."""
    chance = 1 - track.evidence.shifted if cup else track.evidence.thrown
    return max(-_MOST_ODDS, min(_MOST_ODDS, math.log((chance + 1e-9) / (1 - chance + 1e-9))))


def _shared_odds(track: Track, new: Sequence[Track], cup: bool) -> float:
    """A die that was seen to roll speaks for one that the hand hid."""
    together = [_odds(other, cup) for other in new if abs(other.rested_s - track.rested_s) < _TOGETHER_S]
    # Dice that roll for long seldom stop in the very same frame. One hand may have uncovered them all.
    at_once = len({other.rested_s for other in new}) == 1
    if at_once and not cup and fmean(other.evidence.flight_s for other in new) > _LONG_FLIGHT_S:
        return fmean(together)
    return sum(together) / math.sqrt(len(together))
