"""One track for each die that has come to rest: where it lies, how it came, and its part in the game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np

from models.arrivals import Evidence
from vision.sighting import Sighting
from vision.tracker.evidence import Weigh
from vision.tracker.rest import Likeness, Place, moment_of_rest_s
from vision.tracker.watcher import Observation

STAGGER_S = 3.0
"""How long the dice of a roll wait for the next one."""

# Lengths are in die edges.
_SAME_DIE, _SAME_PLACE, _FURTHEST_SHIFT = 0.75, 0.25, 10
_MOST_UNLIKE, _MOST_UNLIKE_AFTER_BLINK = 0.12, 0.06
_BLINK_S = 0.45
"""No hand can swap a die for its double in so short a time, but a jerk of the tray can turn it over."""
_QUICKEST_TOSS_S, _QUICKEST_ROLL_S = 0.3, 1.5
_CHECK_EVERY_S = 0.25
_KEPT_S = 10.0
_A_DIE, _PLAINLY = 0.75, 0.9
_SINCE_ORIGIN_S, _SHIFT_LOG_ODDS = (1.2, 2.2), (0.7, -3.0)
"""What is added to the log odds of a shift falls with the time since a die with that face left its place."""


class TrackState(Enum):
    FRESH = auto()
    """Has come since the last roll."""
    DOUBTED = auto()
    """Was reported in a bad throw, and counts if that throw is mended."""
    SPENT = auto()
    """Has been reported, or was never part of a roll."""


@dataclass(eq=False)
class Track:
    likeness: Likeness
    place: Place
    sighting: Sighting | None
    """None for a thing in which the reader sees no die."""
    evidence: Evidence
    rested_s: float
    seen_s: float
    """When it was last known to lie there."""
    state: TrackState = TrackState.FRESH
    present: bool = True
    looks: int = 1
    rough: bool = False
    """It was read from a small picture, which proves no face."""
    face_kept: bool = False
    """A die with this face lay here or hereabouts just before."""
    moved_on: bool = False
    """It seems to be a die of an earlier roll, which was shifted."""
    reported: bool = False

    @property
    def face(self) -> int | None:
        return self.sighting.face if self.sighting else None

    @property
    def is_plain(self) -> bool:
        """A pattern on the tray can pass for a die, but seldom for a whole and readable one."""
        return self.sighting is not None and self.sighting.confidence > _PLAINLY

    @property
    def is_a_die(self) -> bool:
        return self.sighting is not None and self.sighting.presence > _A_DIE

    @property
    def is_uncovered(self) -> bool:
        return self.is_a_die and self.state is TrackState.FRESH and self.evidence.put_down > 0.5

    @property
    def started_s(self) -> float:
        return self.rested_s - self.evidence.flight_s

    @property
    def in_flight_s(self) -> float:
        """A moment when it was surely on its way: the start is only an estimate."""
        return self.rested_s - self.evidence.flight_s / 2


class Tracks:
    def __init__(self, weigh: Weigh) -> None:
        self.all: list[Track] = []
        self._weigh = weigh
        self._spent_s = self._void_s = self._checked_s = -math.inf

    @property
    def present(self) -> list[Track]:
        return [track for track in self.all if track.present]

    def at(self, place: Place) -> Track | None:
        return next((track for track in self.present if track.place.is_at(place, _SAME_DIE)), None)

    def follow(self, now: Observation, check_all: bool = False) -> None:
        """See which dice still lie as they did."""
        if check_all or (now.motion is not None and now.at_s - self._checked_s >= _CHECK_EVERY_S):
            check_all, self._checked_s = True, now.at_s
        for track in self.all:
            touched = now.motion is not None and cv2.countNonZero(track.place.within(now.motion))
            due = touched or check_all
            if track.present and not (due or track.state is TrackState.FRESH):
                track.seen_s = now.at_s
            elif track.present or now.at_s - track.seen_s < _BLINK_S or (due and self._may_show_again(track)):
                unlike, centre = track.likeness.find(now.small, track.place.centre)
                place = replace(track.place, centre=centre)
                is_back = unlike <= _MOST_UNLIKE_AFTER_BLINK and self.at(place) is None
                track.present = unlike <= _MOST_UNLIKE if track.present else is_back
                if track.present:
                    track.seen_s, track.place = now.at_s, place
        self._stop_waiting(now.at_s)
        self.all = [track for track in self.all if now.at_s - track.seen_s < _KEPT_S]

    def add(
        self, history: Sequence[Observation], place: Place, first: int, sighting: Sighting | None
    ) -> None:
        """Take in a die that has lain still since the observation at index `first`."""
        now, likeness = history[-1], Likeness(history[-1].small, place)
        evidence = self._weigh(history, place, first)
        new = Track(likeness, place, sighting, evidence, moment_of_rest_s(history, first), now.at_s)
        new.rough = now.frame is None
        new.evidence = self._with_origin(new)
        if first == 0 or new.rested_s <= self._spent_s or new.in_flight_s <= self._void_s:
            new.state = TrackState.SPENT
        if former := self._former(new, now):
            self.all.remove(former)
            _succeed(new, former, now)
        self.all.append(new)

    def close(self, tracks: Sequence[Track], rested_s: float, mendable: bool) -> None:
        """These dice are reported. Unless they can be mended, nothing that lay by then is part of a roll."""
        self._spent_s = self._spent_s if mendable else rested_s
        for track in tracks:
            track.reported = True
        for track in self.all:
            if track in tracks or (track.rested_s <= rested_s and track.state is not TrackState.SPENT):
                track.state = TrackState.DOUBTED if mendable and track in tracks else TrackState.SPENT

    def void(self, up_to_s: float) -> None:
        """No die that lay there or was well on its way by this moment is part of a roll."""
        self._void_s = up_to_s
        for track in self.all:
            track.state = TrackState.SPENT

    def _may_show_again(self, track: Track) -> bool:
        """A scored die that is gone while others lie there is most likely under a hand."""
        return track.state is TrackState.SPENT and track.reported and any(t.reported for t in self.present)

    def _stop_waiting(self, now_s: float) -> None:
        fresh = [track for track in self.all if track.state is TrackState.FRESH]
        rests_s = [track.rested_s for track in fresh if track.is_a_die and not track.face_kept]
        for track in fresh:
            if now_s - max([track.rested_s, *rests_s]) > STAGGER_S:
                track.state = TrackState.SPENT

    def _origins(self) -> list[Track]:
        """Dice that may have been shifted. Those that had gone before the latest roll were thrown in it."""
        return [track for track in self.all if not track.present and track.seen_s >= self._spent_s]

    def _with_origin(self, new: Track) -> Evidence:
        """A shifted die has just left another place, and has seldom changed its face."""
        left_s = [old.seen_s for old in self._origins() if old.face == new.face]
        since_s = new.rested_s - max(left_s, default=-math.inf)
        return new.evidence.weighted(math.exp(np.interp(since_s, _SINCE_ORIGIN_S, _SHIFT_LOG_ODDS)))

    def _former(self, new: Track, now: Observation) -> Track | None:
        """The track of this same die, if it was only covered or shifted."""
        absent = [track for track in self.all if not track.present]
        same = next((track for track in absent if _lies_as_before(new, track, now)), None)
        if same and (new.evidence.thrown < _PLAINLY or new.rested_s - same.rested_s < _QUICKEST_ROLL_S):
            return same
        near = [
            track
            for track in self._origins()
            if track.sighting
            and new.rested_s - track.seen_s < STAGGER_S
            and track.place.is_at(new.place, _FURTHEST_SHIFT)
        ]
        return min(
            (track for track in near if new.evidence.shifted >= 0.5 or _only_slid(new, track)),
            key=lambda track: (track.face != new.face, track.place.sizes_from(new.place.centre)),
            default=None,
        )


def _only_slid(new: Track, old: Track) -> bool:
    """It shows the same face, and has had no time to be thrown or has hardly moved."""
    soon = 0 < new.rested_s - old.seen_s < _QUICKEST_TOSS_S
    near = new.place.is_at(old.place, _SAME_DIE) and new.evidence.shifted > new.evidence.put_down
    return (soon or near) and new.face == old.face and new.evidence.thrown < _PLAINLY


def _lies_as_before(new: Track, old: Track, now: Observation) -> bool:
    if new.rested_s < old.seen_s and old.place.is_at(new.place, _SAME_PLACE):
        return True  # Two dice cannot lie in one place at one time, however unlike a finger made them look.
    same_face = new.face == old.face or not all(
        each and each.is_legible for each in (new.sighting, old.sighting)
    )
    return (
        same_face
        and old.place.is_at(new.place, _SAME_PLACE)
        and old.likeness.find(now.small, old.place.centre)[0] <= _MOST_UNLIKE
    )


def _succeed(new: Track, old: Track, now: Observation) -> None:
    """A die that was only covered or shifted keeps its part in the game."""
    untouched = _lies_as_before(new, old, now)
    new.reported = old.reported
    new.face_kept = old.face_kept if untouched else new.face == old.face
    new.moved_on = old.moved_on or (old.is_a_die and old.state is TrackState.SPENT and not untouched)
    if untouched or (new.face_kept and old.state is not TrackState.SPENT):
        new.state, new.evidence, new.rested_s = old.state, old.evidence, old.rested_s
        new.face_kept = old.face_kept
    elif old.state is TrackState.FRESH and old.evidence.thrown > 0.5:
        # It was knocked on by the next die of its roll.
        new.evidence = replace(old.evidence, flight_s=new.rested_s - old.started_s)
