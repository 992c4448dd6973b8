"""How a top face looks, in a form that can be compared with another however the two are turned.

This takes nothing from the networks but their aim, so it is an opinion of its own, and outlasts new weights.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from models.faces import Floats, Opinion
from models.shapes import CROP_FACE_PX, CROP_PX

PORTRAIT_PX = 32
_RINGS, _SPOKES = 8, 32
_RADII = (np.arange(_RINGS)[:, None] + 0.5) / _RINGS * 0.4 * CROP_FACE_PX
_WEB = _RADII * np.exp(2j * np.pi * np.arange(_SPOKES) / _SPOKES)
_WEB_X, _WEB_Y = ((part + (PORTRAIT_PX - 1) / 2).astype(np.float32) for part in (_WEB.real, _WEB.imag))
_AREAS = np.sqrt(np.abs(_WEB)).ravel()
# Light that is even, or falls off to one side, says nothing of a face.
_LIGHTING = np.linalg.qr((np.stack([_WEB.real**0, _WEB.real, _WEB.imag]).reshape(3, -1) * _AREAS).T)[0]
_MOST_HUE_APART = 0.3


@dataclass(frozen=True, eq=False)
class Appearance:
    portrait: MatLike
    """The face as if seen from straight above: BGR, PORTRAIT_PX square."""

    @classmethod
    def of(cls, opinion: Opinion) -> Self:
        right, down, growth = opinion.place.tolist()
        x, y = opinion.lean.tolist()
        zoom, squeeze = math.exp(growth), 1 / (1 + math.sqrt(max(1 - x * x - y * y, 0.3)))
        across, skew, along = (
            zoom * part for part in (1 - squeeze * x * x, -squeeze * x * y, 1 - squeeze * y * y)
        )
        middle, own_middle = (CROP_PX - 1) / 2, (PORTRAIT_PX - 1) / 2
        left = middle + right * CROP_FACE_PX - (across + skew) * own_middle
        top = middle + down * CROP_FACE_PX - (skew + along) * own_middle
        to_crop = np.array([[across, skew, left], [skew, along, top]])
        size, flags = (PORTRAIT_PX, PORTRAIT_PX), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cls(cv2.warpAffine(opinion.crop, to_crop, size, flags=flags, borderMode=cv2.BORDER_REPLICATE))

    @cached_property
    def _rings(self) -> Floats:
        smooth = cv2.GaussianBlur(self.portrait, (3, 3), 0.6)
        return np.asarray(cv2.remap(smooth, _WEB_X, _WEB_Y, cv2.INTER_LINEAR), np.float32)

    @cached_property
    def pattern(self) -> NDArray[np.complex64]:
        """The spectrum of each ring round the face's middle, in which turning the die only shifts phases."""
        greys = self._rings.sum(2).ravel() * _AREAS
        greys -= _LIGHTING @ (greys @ _LIGHTING)
        rings = (greys / (np.linalg.norm(greys) + 1e-6)).reshape(_RINGS, _SPOKES)
        return np.fft.rfft(rings).astype(np.complex64)

    @cached_property
    def hue(self) -> Floats:
        """The face's colour, whatever its brightness."""
        levels = self._rings[_RINGS // 2 :].mean((0, 1)) + 1
        return np.asarray(levels / levels.mean(), np.float32)

    @property
    def level(self) -> float:
        """The grey level of the face's brighter parts, from 0 to 255."""
        return float(np.percentile(self._rings[2:] @ (0.114, 0.587, 0.299), 70))


class Gallery:
    """Many appearances, ready to be compared with another."""

    def __init__(self, appearances: Sequence[Appearance]) -> None:
        self._patterns = np.stack([each.pattern for each in appearances])
        self._hues = np.stack([each.hue for each in appearances])

    def likeness(self, other: Appearance) -> Floats:
        """The correlation with each at the best angle: 1 at most, and 0 for a die of another colour."""
        by_angle = np.fft.irfft((self._patterns * other.pattern.conj()).sum(1), 2 * _SPOKES)
        same_colour = np.abs(self._hues - other.hue).max(1) < _MOST_HUE_APART
        return np.asarray(np.clip(2 * by_angle.max(1), 0, 1) * same_colour, np.float32)
