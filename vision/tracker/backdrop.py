"""The tray as it usually looks. Against it an arm shows whole, however quickly or slowly it moves."""

import math
from collections import deque
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.tracker.change import SHRINK, Blob, above, grown
from vision.tracker.rest import Place
from vision.tracker.watcher import Glance

_CELL_PX = 2 * SHRINK
_SAMPLES, _SAMPLE_EVERY_S = 9, 1.0
_LEAST_SHADE, _LEAST_GRAIN = 0.07, 1.5
_SHAKEN_SHADE, _SHAKEN_GRAIN = 0.3, 0.4
_BLACK = 4
_NEIGHBOURS = np.ones((3, 3), np.uint8)

# Areas are in squares of a die's size, with its shadow and the blur of the cells.
_AREA_A_DIE, _LEAST_ARM_AREA = 9, 18


class Company(IntEnum):
    """Whether a hand is at a die."""

    NONE = 0
    UNLIKELY = 1
    """What reaches in from the edge is no larger than dice at the wall, but fingertips are not either."""
    LIKELY = 2
    """Also the answer when the whole view is strange, as under a drifting camera."""


@dataclass(frozen=True)
class _View:
    """A picture so coarse that a shake hardly changes it. A hand differs from a tray in shade or in grain."""

    shade: MatLike
    """1 where it is as bright as most of the picture."""
    grain: MatLike
    black: float

    @classmethod
    def of(cls, glance: Glance) -> "_View":
        height, width = glance.small.shape
        size = max(1, width // _CELL_PX), max(1, height // _CELL_PX)
        grey, grain = (
            cv2.boxFilter(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), cv2.CV_32F, (3, 3))
            for picture in (glance.small, glance.sketch.edge)
        )
        light = max(_middle(grey), 1)
        return cls(cv2.multiply(grey, (1 / light,)), grain, _BLACK / light)

    def unlike(self, other: "_View") -> MatLike:
        """A mask of where the other differs by more than light and shaking explain."""
        black = max(self.black, other.black)
        light = _middle((other.shade + 1e-3) / (self.shade + 1e-3))
        shade = cv2.absdiff(
            cv2.log(cv2.multiply(other.shade, (1 / light,)) + black), cv2.log(self.shade + black)
        )
        grain = cv2.absdiff(other.grain, self.grain)
        shade_slack, grain_slack = self._slack
        return above(cv2.max(shade - shade_slack, grain - grain_slack), 0).astype(np.uint8)

    @cached_property
    def _slack(self) -> tuple[MatLike, MatLike]:
        contrast = cv2.morphologyEx(cv2.log(self.shade + self.black), cv2.MORPH_GRADIENT, _NEIGHBOURS)
        roughest = cv2.dilate(self.grain, _NEIGHBOURS)
        return _LEAST_SHADE + _SHAKEN_SHADE * contrast, _LEAST_GRAIN + _SHAKEN_GRAIN * roughest


class Backdrop:
    def __init__(self) -> None:
        self._samples: deque[_View] = deque(maxlen=_SAMPLES)
        self._median: _View | None = None
        self._sampled_s = -math.inf

    def see(self, glance: Glance) -> None:
        if glance.at_s - self._sampled_s >= _SAMPLE_EVERY_S:
            self._samples.append(_View.of(glance))
            self._sampled_s, self._median = glance.at_s, None

    def company(self, glance: Glance, place: Place, dice: int) -> Company:
        things = _at(self._usual.unlike(_View.of(glance)), place)
        if any(area > _AREA_A_DIE * (dice + 1) for area, _ in things):
            return Company.LIKELY
        return Company.UNLIKELY if any(reaches_in for _, reaches_in in things) else Company.NONE

    def is_covered(self, glance: Glance, later: Glance, place: Place, dice: int) -> bool:
        """Whether an arm was over this place, and has moved on by `later`, as a new shadow would not."""
        view = _View.of(glance)
        strange = cv2.bitwise_and(self._usual.unlike(view), _View.of(later).unlike(view))
        return any(area > _LEAST_ARM_AREA + _AREA_A_DIE * dice / 2 for area, _ in _at(strange, place))

    @property
    def _usual(self) -> _View:
        if self._median is None:
            shade = _middle_picture([view.shade for view in self._samples])
            grain = _middle_picture([view.grain for view in self._samples])
            self._median = _View(shade, grain, self._samples[-1].black)
        return self._median


def _at(mask: MatLike, place: Place) -> list[tuple[float, bool]]:
    """The things in the mask that touch a die: each one's area, and whether it reaches the edge."""
    size = place.size_px / _CELL_PX
    centre = place.centre.real / _CELL_PX - 0.5, place.centre.imag / _CELL_PX - 0.5
    # Of a hand as grey as the tray only a broken outline shows.
    outlines = cv2.findContours(grown(mask, 1), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [
        (cv2.contourArea(hull) / size**2, Blob._make(cv2.boundingRect(hull)).touches_edge(mask))
        for hull in map(cv2.convexHull, outlines)
        if cv2.pointPolygonTest(hull, centre, True) > -0.5 * size
    ]


def _middle(picture: MatLike) -> float:
    some = np.sort(picture[::3, ::3], axis=None)
    return float(some[len(some) // 2])


def _middle_picture(pictures: list[MatLike]) -> MatLike:
    """The median of each pixel. Sorting whole pictures is several times quicker than `np.median`."""
    for end in range(len(pictures) - 1, len(pictures) // 2 - 1, -1):
        for index in range(end):
            one, other = pictures[index : index + 2]
            pictures[index : index + 2] = cv2.min(one, other), cv2.max(one, other)
    return pictures[len(pictures) // 2]
