"""What moved from frame to frame in the last seconds, told apart into hands and loose things."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.tracker.change import SHRINK, Blob, Sketch, above, blobs, difference, drift, excess, grown
from vision.tracker.watcher import HISTORY_S, Glance

# Lengths are in die sizes, and areas in their squares.
_SURROUNDINGS = 3.0
_LEAST_AREA = 0.12
_MOST_SWEPT_AREA, _MOST_SWEPT_AREA_A_DIE = 18, 8
_ONE_STEP_SHARE_PER_S = 8

_STEP_S = 0.045
_PREPARED_S = 0.5
_SHAKEN_SHARE, _LEAST_SHAKE_PX = 0.04, 0.1
_FAINT_SHARE = 0.4
_SAME_SIZE_SHARE = 0.2


@dataclass(frozen=True)
class Moves:
    """What moves in one frame."""

    hands: MatLike
    stirring: MatLike
    """A mask of what is about to change, clear of any hand."""
    passing: list[complex]
    """Things clear of any hand that are there now, and were not just before, nor are just after."""


@dataclass
class Step:
    """A frame, and what has been worked out about it for dice of one size."""

    glance: Glance
    change: MatLike | None = None
    moves: Moves | None = None


@dataclass
class Steps:
    """Keeps its results, since the next die and the next reading will ask about the same frames."""

    _steps: deque[Step] = field(default_factory=deque)
    _size_px: float = 0
    _dice: int = 0

    def see(self, glance: Glance) -> None:
        steps = self._steps
        if not steps or (glance.at_s - steps[-1].glance.at_s >= _STEP_S and not glance.repeated):
            steps.append(Step(glance))
        while len(steps) > 1 and glance.at_s - steps[0].glance.at_s > HISTORY_S:
            steps.popleft()

    def prepare(self, size_px: float, dice: int) -> None:
        """Work while the dice still roll, so that less is left to do once they rest."""
        now_s = self._steps[-1].glance.at_s
        deque(self.back(now_s, now_s - _PREPARED_S, size_px, dice), maxlen=0)

    def back(
        self, from_s: float, to_s: float, size_px: float, dice: int
    ) -> Iterator[tuple[Glance, float, Moves]]:
        """The frames between two moments, last first: each with how long it was seen, and what moved."""
        size_px /= SHRINK
        if dice != self._dice or abs(size_px - self._size_px) > _SAME_SIZE_SHARE * size_px:
            self._size_px, self._dice = size_px, dice
            self._steps = deque(Step(step.glance) for step in self._steps)
        steps = list(self._steps)
        for later, step, earlier in zip(steps[::-1], steps[-2::-1], steps[-3::-1], strict=False):
            if to_s <= step.glance.at_s < from_s:
                step.moves = step.moves or self._moves(earlier, step, later)
                yield step.glance, later.glance.seen_s - step.glance.seen_s, step.moves

    def _moves(self, earlier: Step, step: Step, later: Step) -> Moves:
        threshold, size_px = step.glance.threshold, self._size_px
        came, went = self._change(earlier, step), self._change(step, later)
        most_px = (_MOST_SWEPT_AREA + _MOST_SWEPT_AREA_A_DIE * self._dice) * size_px**2
        share = min(max(_ONE_STEP_SHARE_PER_S * (later.glance.at_s - step.glance.at_s), 0.55), 1)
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
        return Moves(hands, stirring, things)

    def _change(self, earlier: Step, step: Step) -> MatLike:
        if step.change is None:
            step.change = _change(step.glance, earlier.glance.sketch, self._size_px)
        return step.change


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
    way = drift(glance.sketch, other)
    if math.hypot(*way) < _LEAST_SHAKE_PX:
        return levels
    return min(levels, against(other.shifted(*way)), key=area_px)


def _dense(mask: MatLike, span_px: float, least_share: float) -> MatLike:
    """The mask with its gaps closed and its specks gone."""
    side_px = max(3, round(span_px) | 1)
    return above(cv2.blur(mask, (side_px, side_px)), 255 * least_share)
