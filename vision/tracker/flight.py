"""How a die got where it lies: by rolling there, or under a hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.tracker.change import SHRINK, Blob, Sketch, above, blobs, difference, drift, excess, grown
from vision.tracker.rest import Place
from vision.tracker.watcher import Glance

# Lengths are in die sizes, and areas in their squares.
_SOME_WAY, _FAR = 1.5, 2.5
_REACH, _TOP_SPEED_PER_S = 1.5, 30
_SURROUNDINGS = 3.0
_LEAST_AREA = 0.12
_MOST_SWEPT_AREA, _MOST_SWEPT_AREA_A_DIE = 18, 8
_ONE_STEP_SHARE_PER_S = 8

_LONGEST_UNSEEN_S = 0.2
_STEP_S = 0.045
_PLAIN_SIGHTINGS = 4
_SHAKEN_SHARE = 0.04
_FAINT_SHARE = 0.4


@dataclass(frozen=True)
class Flight:
    """The last part of a die's way, on which no hand was near it."""

    started_s: float
    sightings: int = 0
    sizes: float = 0
    """How far from its place of rest it was seen, in die sizes."""

    @property
    def loose(self) -> bool:
        """It plainly moved by itself, if only on the spot."""
        return self.sightings >= 2

    @property
    def travelled(self) -> bool:
        return self.loose and self.sizes >= _SOME_WAY

    @property
    def far(self) -> bool:
        """Further than a bump or a nudge sends a die."""
        return self.loose and self.sizes >= _FAR


@dataclass(frozen=True)
class _Step:
    """What moves in one frame."""

    hands: MatLike
    stirring: MatLike
    """A mask of what is about to change, clear of any hand."""
    passing: list[complex]
    """Things clear of any hand that are there now, and were not just before, nor are just after."""


class Flights:
    """Follows dice backwards through a history that ends with them lying at `places`."""

    def __init__(self, history: Sequence[Glance], places: Sequence[Place], dice: int) -> None:
        self._places, self._dice = places, dice
        self._glances = [history[-1]]
        for glance in reversed(history):
            if self._glances[-1].at_s - glance.at_s >= _STEP_S and not glance.repeated:
                self._glances.append(glance)
        self._changes: dict[int, MatLike] = {}
        self._steps: dict[int, _Step] = {}

    def to(self, place: Place, rested_s: float) -> Flight:
        """Dice cross and collide, so the trail takes in every passing thing within reach."""
        flight, trail, unseen_s, handled = Flight(rested_s), [place.centre], 0.0, False
        for index in range(1, len(self._glances) - 1):
            later, glance = self._glances[index - 1 : index + 1]
            if glance.at_s >= rested_s:
                continue
            step = self._step(index, place.size_px / SHRINK)
            handled |= not flight.loose and cv2.countNonZero(place.within(step.hands)) > 0
            reach_px = place.size_px * (_REACH + _TOP_SPEED_PER_S * min(flight.started_s - glance.at_s, 0.15))
            near = [seen for seen in step.passing if any(abs(seen - end) <= reach_px for end in trail)]
            if not near and not flight.sizes and cv2.countNonZero(place.within(step.stirring)) >= 2:
                near = [place.centre]
            unseen_s += later.seen_s - glance.seen_s
            if near:
                trail, unseen_s = near, 0
                sizes = max(place.sizes_from(seen) * self._is_under_way(seen) for seen in near)
                flight = Flight(glance.at_s, flight.sightings + 1, max(flight.sizes, sizes))
            elif unseen_s > _LONGEST_UNSEEN_S:
                break
        # A hand was there as it came to rest, so it was put there, unless it had plainly been rolling.
        return Flight(rested_s) if handled and flight.sightings < _PLAIN_SIGHTINGS else flight

    def another_rolls(self) -> bool:
        """Whether something more than the dice at `places` is still rolling."""
        size_px = self._places[0].size_px / SHRINK
        return len(self._glances) > 3 and all(
            any(self._is_under_way(seen) for seen in self._step(index, size_px).passing) for index in (1, 2)
        )

    def _is_under_way(self, seen: complex) -> bool:
        """Dice that rattle side by side have not travelled from one to the other."""
        return all(place.sizes_from(seen) >= 1 for place in self._places)

    def _step(self, index: int, size_px: float) -> _Step:
        if index not in self._steps:
            threshold = self._glances[index].threshold
            came, went = self._change(index, size_px), self._change(index - 1, size_px)
            most_px = (_MOST_SWEPT_AREA + _MOST_SWEPT_AREA_A_DIE * self._dice) * size_px**2
            step_s = self._glances[index - 1].at_s - self._glances[index].at_s
            share = min(max(_ONE_STEP_SHARE_PER_S * step_s, 0.55), 1)
            hands = _hands(above(went, _FAINT_SHARE * threshold), size_px, share * most_px)
            stirring = cv2.subtract(above(went, threshold), hands)
            # A slow hand shows better over two steps.
            slow_hands = _hands(above(cv2.max(came, went), _FAINT_SHARE * threshold), size_px, most_px)
            passing = cv2.bitwise_and(stirring, cv2.subtract(above(came, threshold), slow_hands))
            things = [
                blob.centre * SHRINK
                for blob in blobs(_dense(passing, size_px, _LEAST_AREA))
                if not blob.touches_edge(passing)
                and cv2.countNonZero(blob.within(passing)) >= max(2, _LEAST_AREA * size_px**2)
            ]
            self._steps[index] = _Step(hands, stirring, things)
        return self._steps[index]

    def _change(self, index: int, size_px: float) -> MatLike:
        if index not in self._changes:
            self._changes[index] = _change(self._glances[index], self._glances[index + 1].sketch, size_px)
        return self._changes[index]


def _hands(swept: MatLike, size_px: float, most_px: float) -> MatLike:
    """A hand can be as grey as the tray, but its scraps of faint change cover more than dice can sweep."""
    hands = np.zeros_like(swept)
    outlines = cv2.findContours(
        _dense(swept, 1.5 * size_px, 0.2), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )[0]
    for outline in outlines:
        reaches_in = Blob._make(cv2.boundingRect(outline)).touches_edge(swept)
        if cv2.contourArea(cv2.convexHull(outline)) > most_px * (0.85 if reaches_in else 1.35):
            cv2.fillPoly(hands, [outline], (255,))
    return grown(hands, 1)


def _change(glance: Glance, other: Sketch, size_px: float) -> MatLike:
    """What differs between two frames, allowing for a shake of the whole view."""

    def against(sketch: Sketch) -> MatLike:
        steps = difference(glance.sketch, sketch, round(_SURROUNDINGS * size_px) | 1)
        return excess(glance.sketch, sketch, steps)

    def area_px(levels: MatLike) -> int:
        return cv2.countNonZero(above(levels, _FAINT_SHARE * glance.threshold))

    levels = against(other)
    if area_px(levels) <= _SHAKEN_SHARE * levels.size:
        return levels
    return min(levels, against(other.shifted(*drift(glance.sketch, other))), key=area_px)


def _dense(mask: MatLike, span_px: float, least_share: float) -> MatLike:
    """The mask with its gaps closed and its specks gone."""
    side_px = max(3, round(span_px) | 1)
    return above(cv2.blur(mask, (side_px, side_px)), 255 * least_share)
