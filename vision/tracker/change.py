"""Telling a real change between two pictures from flicker, soft shadows, noise and a trembling camera.

A mask is uint8, 255 where it holds and 0 elsewhere.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

SHRINK = 2
"""A sketch is this many times smaller than the frame's small picture."""

# On a logarithmic scale a change of light adds the same to dark and bright. A tenth more is six levels.
TONES = np.round(64 * np.log1p(np.arange(256) / 16)).astype(np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_TREMBLE_SHARE = 0.4


@dataclass(frozen=True)
class Sketch:
    """A frame's small picture, made as coarse as watching allows."""

    small: MatLike
    tone: MatLike
    edge: MatLike
    """How much each pixel's tone changes when the camera trembles."""

    @classmethod
    def of(cls, small: MatLike) -> "Sketch":
        height, width = small.shape
        size = max(1, width // SHRINK), max(1, height // SHRINK)
        tone = cv2.LUT(cv2.resize(small, size, interpolation=cv2.INTER_AREA), TONES)
        contrast = cv2.morphologyEx(tone, cv2.MORPH_GRADIENT, _NEIGHBOURS)
        return cls(small, tone, cv2.convertScaleAbs(contrast, alpha=_TREMBLE_SHARE))


class Blob(NamedTuple):
    """A connected part of a mask, in a sketch's pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> complex:
        return complex(self.left + self.width / 2, self.top + self.height / 2)

    @property
    def length(self) -> int:
        return max(self.width, self.height)

    def widened(self, margin_px: int) -> "Blob":
        left, top = max(0, self.left - margin_px), max(0, self.top - margin_px)
        right, bottom = self.left + self.width + margin_px, self.top + self.height + margin_px
        return Blob(left, top, right - left, bottom - top)

    def within(self, picture: MatLike) -> MatLike:
        return picture[self.top : self.top + self.height, self.left : self.left + self.width]


def difference(now: Sketch, before: Sketch, surroundings_px: int = 9) -> MatLike:
    """How much each pixel changed, beyond what both its surroundings and the whole picture did."""
    step = cv2.subtract(now.tone, before.tone, dtype=cv2.CV_16S)
    local = cv2.convertScaleAbs(cv2.subtract(step, cv2.blur(step, (surroundings_px, surroundings_px))))
    return cv2.min(local, cv2.convertScaleAbs(step, beta=-cv2.mean(step)[0]))


def excess(now: Sketch, before: Sketch, steps: MatLike | None = None) -> MatLike:
    """Their `difference`, which may be given as `steps`, less what a trembling camera explains."""
    steps = difference(now, before) if steps is None else steps
    return cv2.subtract(steps, cv2.min(now.edge, before.edge))


def above(levels: MatLike, threshold: float) -> MatLike:
    return cv2.threshold(levels, threshold, 255, cv2.THRESH_BINARY)[1]


def has_a_pair(mask: MatLike) -> bool:
    """Whether any two of its pixels touch. Noise, which is worst in the dark, makes only specks."""
    return cv2.minMaxLoc(cv2.blur(mask, (2, 2)))[1] > 255 / 3


def grown(mask: MatLike, reach_px: int) -> MatLike:
    return cv2.dilate(mask, _NEIGHBOURS, iterations=reach_px)


def blobs(mask: MatLike) -> list[Blob]:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [Blob._make(cv2.boundingRect(outline)) for outline in outlines]


def shift(picture: MatLike, x_px: float, y_px: float) -> MatLike:
    move = np.array([[1, 0, x_px], [0, 1, y_px]], np.float32)
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
