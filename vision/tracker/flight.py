"""How a die got where it lies: by rolling there, or under a hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from vision.tracker.change import SHRINK, Blob, blobs, changed, drift, grown
from vision.tracker.rest import Place
from vision.tracker.watcher import Glance

# Lengths are in die sizes.
_ROLL = 1.5
_REACH, _TOP_SPEED_PER_S = 1.5, 40
_LONGEST_BLOB = 4.0
_LONGEST_UNSEEN_S = 0.2
_STEP_S = 0.03
_DRIFTED_SHARE = 0.04


@dataclass(frozen=True)
class Flight:
    """The part of a die's way on which nothing held it."""

    started_s: float
    sizes: float = 0
    """How far from its place of rest it was seen, in die sizes."""
    sightings: int = 0

    @property
    def rolled(self) -> bool:
        return self.sizes >= _ROLL and self.sightings >= 2


class Flights:
    """Follows dice backwards through a history that ends with them at rest."""

    def __init__(self, history: Sequence[Glance]) -> None:
        self._history = history
        self._loose: dict[int, list[Blob]] = {}

    def to(self, place: Place, first_still: int) -> Flight:
        history = self._history
        flight = Flight(history[first_still].at_s)
        centre, unseen_s, later = place.centre, 0.0, history[first_still]
        for index in range(first_still - 1, 0, -1):
            glance = history[index]
            if later.at_s - glance.at_s < _STEP_S or glance.repeated:
                continue
            unseen_s, later = unseen_s + later.seen_s - glance.seen_s, glance
            reach_px = place.size_px * (_REACH + _TOP_SPEED_PER_S * min(flight.started_s - glance.at_s, 0.15))
            loose = [blob.centre * SHRINK for blob in self._loose_things(index, place.size_px / SHRINK)]
            if near := [seen for seen in loose if abs(seen - centre) <= reach_px]:
                centre, unseen_s = near[min(range(len(near)), key=lambda i: abs(near[i] - centre))], 0
                flight = Flight(
                    glance.at_s, max(flight.sizes, place.sizes_from(centre)), flight.sightings + 1
                )
            elif unseen_s > _LONGEST_UNSEEN_S:
                break
        return flight

    def _loose_things(self, index: int, size_px: float) -> list[Blob]:
        """What is about as large as a die, moves, and is no part of anything larger, such as a hand."""
        if index not in self._loose:
            self._loose[index] = _loose_things(self._history[index], self._history[-1], size_px)
        return self._loose[index]


def _loose_things(glance: Glance, at_rest: Glance, size_px: float) -> list[Blob]:
    if glance.motion is None:
        return []
    other = changed(glance.sketch, at_rest.sketch, glance.threshold)
    if cv2.countNonZero(other) > _DRIFTED_SHARE * other.size:
        aligned = at_rest.sketch.shifted(*drift(glance.sketch, at_rest.sketch))
        other = min(other, changed(glance.sketch, aligned, glance.threshold), key=cv2.countNonZero)
    moving = cv2.bitwise_and(other, grown(glance.motion, 1))
    reach_px = max(1, round(size_px / 4))
    return [
        blob
        for blob in blobs(grown(other, reach_px))
        if blob.length - 2 * reach_px <= _LONGEST_BLOB * size_px
        and min(blob.width, blob.height) - 2 * reach_px >= 0.7 * size_px
        and cv2.countNonZero(blob.within(moving)) >= 0.2 * size_px**2
    ]
