"""Follows each die from when it comes to rest until it leaves its place."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from models.arrivals import Arrival
from vision.sighting import Sighting
from vision.tracker.arrival import Weigh
from vision.tracker.rest import Likeness, Place, moment_of_rest_s
from vision.tracker.watcher import Observation

SAME_PLACE, SAME_DIE = 0.25, 0.75
"""In die edges."""
_MOST_UNLIKE, _MOST_UNLIKE_WHEN_BACK, _QUITE_UNLIKE = 0.12, 0.06, 0.4
_LEAST_THROWN_IF_UNREAD = 0.1
_FLIGHT_S, _REACH_S, _CHECK_EVERY_S, _JUST_RESTED_S, _KEPT_S = 0.25, 0.25, 0.25, 0.45, 10.0
QUICKEST_RETHROW_S = 0.55
"""From when a hand takes a die until it lies in the tray again."""


@dataclass(frozen=True, eq=False)
class Track:
    """One stay of a die, or of something like a die, at one place."""

    number: int
    place: Place
    sighting: Sighting | None
    """None if the reader sees no die there."""
    arrival: Arrival
    rested_s: float
    """Minus infinity if it has lain there for longer than the tracker can look back."""
    clear_s: float
    """When the tray was last clear before it came."""
    freed_s: float = math.inf
    """From when no hand was on it."""
    left_s: float = math.inf
    """When it was last seen, if it is now gone or hidden."""
    missed_s: float = math.inf
    """When its place was first seen without it. Until then it may only be hidden."""
    covered: bool = False
    """A hand was on it when it left."""
    looks: int = 1
    rough: bool = False
    """It was read from a small picture, which proves no face."""
    read_under_hand: bool = False
    """A hand was on it when it was read, and may have hidden a pip."""
    reached_s: float = -math.inf
    """When the tray was last clear before it left."""

    @property
    def present(self) -> bool:
        return self.left_s == math.inf

    @property
    def was_free(self) -> bool:
        """Whether it has been seen with no hand on it."""
        return self.freed_s < math.inf

    @property
    def stopped_free(self) -> bool:
        """Whether no hand was near when it came to rest."""
        return self.freed_s < self.rested_s - 0.15

    @property
    def face(self) -> int | None:
        return self.sighting.face if self.sighting else None

    @property
    def is_a_die(self) -> bool:
        return self.sighting is not None and self.sighting.presence > 0.75

    @property
    def is_surely_a_die(self) -> bool:
        """Whether or not its face is clear."""
        return self.is_readable or (self.sighting is not None and self.sighting.presence > 0.97)

    @property
    def is_readable(self) -> bool:
        return self.sighting is not None and self.sighting.confidence > 0.9

    @property
    def started_s(self) -> float:
        return self.rested_s - self.arrival.flight_s


class Tracks:
    def __init__(self, weigh: Weigh, shows_other_face: Callable[[Observation, Track, Place], bool]) -> None:
        self.all: tuple[Track, ...] = ()
        self._weigh, self._shows_other_face, self._numbers = weigh, shows_other_face, count()
        self._likenesses: dict[int, Likeness] = {}
        self._checked_s = -math.inf

    @property
    def present(self) -> list[Track]:
        return [track for track in self.all if track.present]

    def at(self, place: Place) -> Track | None:
        return next((track for track in self.present if track.place.is_at(place, SAME_DIE)), None)

    def change(self, old: Track, **fields: Any) -> Track:
        new = replace(old, **fields)
        self.all = tuple(new if each.number == old.number else each for each in self.all)
        return new

    def follow(self, now: Observation, last_s: float, check_all: bool) -> None:
        """Checks which dice still lie as they did, and which show again from under a hand."""
        if check_all or (now.motion is not None and now.at_s - self._checked_s >= _CHECK_EVERY_S):
            check_all, self._checked_s = True, now.at_s
        for track in self.all:
            if not track.present:
                # A still hand can pass for the bare tray. Only a clear tray proves that a die has gone.
                may_be_back = track.missed_s == math.inf or now.clear_s - track.left_s < QUICKEST_RETHROW_S
                if may_be_back and (check_all or track.place.is_in(now.stopped)):
                    self._look_for(track, now)
            elif check_all or track.place.is_in(now.motion) or now.at_s - track.rested_s < _JUST_RESTED_S:
                self._check(track, now, last_s)
        for track in self.all:
            if track.present and not track.was_free and not now.has_hand_at(track.place.centre):
                self.change(track, freed_s=now.at_s)
            # Fingers reach a die a moment before the hand does.
            elif (
                0 < now.at_s - track.left_s < _REACH_S
                and not track.covered
                and now.has_hand_at(track.place.centre)
            ):
                self.change(track, covered=True)
        if any(now.at_s - track.left_s > _KEPT_S for track in self.all):
            self.all = tuple(track for track in self.all if now.at_s - track.left_s <= _KEPT_S)
            self._likenesses = {track.number: self._likenesses[track.number] for track in self.all}

    def add(self, history: Sequence[Observation], place: Place, first: int, seen: Sighting | None) -> None:
        """Takes in a die that has lain still since the observation at index `first`."""
        now, rested_s = history[-1], moment_of_rest_s(history, first) if first else -math.inf
        covered_s = next((past.at_s for past in history[::-1] if past.has_hand_at(place.centre)), -math.inf)
        new = Track(
            next(self._numbers),
            place,
            seen,
            self._weigh(history, place, first),
            rested_s,
            next((past.clear_s for past in history[::-1] if past.at_s < rested_s - _FLIGHT_S), -math.inf),
            freed_s=math.inf if covered_s == now.at_s else covered_s,
            rough=now.frame is None,
            read_under_hand=seen is not None and covered_s == now.at_s,
        )
        if old := next((old for old in reversed(self.all) if self._shows_again(old, new)), None):
            best = seen if seen and not old.is_readable else old.sighting
            new = self.change(old, place=place, sighting=best, left_s=math.inf, missed_s=math.inf)
        elif seen or (first and new.arrival.thrown > _LEAST_THROWN_IF_UNREAD):
            self.all += (new,)
        self._likenesses[new.number] = Likeness(now.small, place)

    def _shows_again(self, old: Track, new: Track) -> bool:
        """Whether it lay there all along, and a finger or the light only made it look different."""
        if old.present or (old.face != new.face and old.is_readable and (new.is_readable or not new.face)):
            return False
        at_once = old.left_s > new.rested_s and old.place.is_at(new.place, SAME_DIE)
        return at_once and not self._has_been_away(old)

    def _has_been_away(self, old: Track) -> bool:
        """Whether it may have lain elsewhere since. Then the association must say what came back."""
        return any(
            t.face == old.face and t.is_readable and old.left_s < t.rested_s and not t.present
            for t in self.all
        )

    def _check(self, track: Track, now: Observation, last_s: float) -> None:
        unlike, centre = self._likenesses[track.number].find(now.small, track.place.centre)
        if unlike > _MOST_UNLIKE:
            self.change(track, left_s=last_s, covered=False, reached_s=now.clear_s)
        elif abs(centre - track.place.centre) > 0.5:
            self.change(track, place=Place(centre, track.place.size_px))

    def _look_for(self, track: Track, now: Observation) -> None:
        unlike, centre = self._likenesses[track.number].find(now.small, track.place.centre)
        place = Place(centre, track.place.size_px)
        in_view = not now.has_hand_at(track.place.centre) and not track.place.is_in(now.motion)
        if unlike <= _MOST_UNLIKE_WHEN_BACK and self._is_back(track, place, now):
            self.change(track, place=place, left_s=math.inf, missed_s=math.inf)
        elif track.missed_s == math.inf and (
            (in_view and unlike > _QUITE_UNLIKE) or now.clear_s > track.left_s + _JUST_RESTED_S
        ):
            self.change(track, missed_s=now.at_s)

    def _is_back(self, track: Track, place: Place, now: Observation) -> bool:
        # If it lies elsewhere, the association must say whether it is the same die.
        if self.at(place) or self._has_been_away(track) or not place.is_at(track.place, SAME_PLACE):
            return False
        # In the small picture faces look alike, and a die that strikes another often takes its place.
        only_covered = track.covered and now.at_s - track.left_s < QUICKEST_RETHROW_S
        return only_covered or not self._shows_other_face(now, track, place)


@dataclass(frozen=True)
class TrayView:
    """All that the scanner knows of the tray at one frame."""

    at_s: float
    tracks: tuple[Track, ...]
    clear_s: float
    landing: bool
    """Another die is in the air, or has stopped and is not yet read."""
    calm: bool
    """No hand is in the tray, nothing has moved for a while, and everything has been read."""
