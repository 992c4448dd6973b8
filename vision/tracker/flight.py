"""How a die got where it lies: by rolling there, or under a hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
from cv2.typing import MatLike

from vision.tracker.change import SHRINK, Sketch, above, blobs, difference, drift, excess, grown
from vision.tracker.rest import Place
from vision.tracker.watcher import Glance

# Lengths are in die sizes.
_ROLL = 1.5
_REACH, _TOP_SPEED_PER_S = 1.5, 30
_LONGEST_BLOB = 4.0
_SURROUNDINGS = 3.0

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
    def loose(self) -> bool:
        """It moved by itself, if only on the spot."""
        return self.sightings >= 2

    @property
    def rolled(self) -> bool:
        return self.loose and self.sizes >= _ROLL


class Flights:
    """Follows dice backwards through a history that ends with them at rest."""

    def __init__(self, history: Sequence[Glance]) -> None:
        self._history = history
        self._loose: dict[int, list[complex]] = {}

    def to(self, place: Place, first_still: int) -> Flight:
        """Dice cross and collide, so the trail takes in every loose thing within reach."""
        history = self._history
        flight = Flight(history[first_still].at_s)
        trail, unseen_s, later = [place.centre], 0.0, history[first_still]
        for index in range(first_still - 1, 0, -1):
            glance = history[index]
            if later.at_s - glance.at_s < _STEP_S or glance.repeated:
                continue
            unseen_s, later = unseen_s + later.seen_s - glance.seen_s, glance
            if index not in self._loose:
                self._loose[index] = _loose_things(glance, history[-1], place.size_px / SHRINK)
            reach_px = place.size_px * (_REACH + _TOP_SPEED_PER_S * min(flight.started_s - glance.at_s, 0.15))
            near = [seen for seen in self._loose[index] if any(abs(seen - end) <= reach_px for end in trail)]
            if near:
                trail, unseen_s = near, 0
                flight = Flight(
                    glance.at_s, max(flight.sizes, *map(place.sizes_from, near)), flight.sightings + 1
                )
            elif unseen_s > _LONGEST_UNSEEN_S:
                break
        return flight


def _loose_things(glance: Glance, at_rest: Glance, size_px: float) -> list[complex]:
    """Where something is as large as a die, moves, and is no part of anything larger, such as a hand."""
    if glance.motion is None:
        return []

    def unlike(sketch: Sketch) -> MatLike:
        steps = difference(glance.sketch, sketch, round(_SURROUNDINGS * size_px) | 1)
        return above(excess(glance.sketch, sketch, steps), glance.threshold)

    other = unlike(at_rest.sketch)
    if cv2.countNonZero(other) > _DRIFTED_SHARE * other.size:
        aligned = at_rest.sketch.shifted(*drift(glance.sketch, at_rest.sketch))
        other = min(other, unlike(aligned), key=cv2.countNonZero)
    moving = cv2.bitwise_and(other, grown(glance.motion, 1))
    reach_px = max(1, round(size_px / 4))
    places = []
    for blob in blobs(grown(other, reach_px)):
        part = cv2.moments(blob.within(moving), binaryImage=True)
        if (
            blob.length - 2 * reach_px <= _LONGEST_BLOB * size_px
            and min(blob.width, blob.height) - 2 * reach_px >= 0.7 * size_px
            and part["m00"] >= 0.2 * size_px**2
        ):
            middle = complex(part["m10"], part["m01"]) / part["m00"]
            places.append((complex(blob.left + 0.5, blob.top + 0.5) + middle) * SHRINK)
    return places
