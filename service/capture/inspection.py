"""For the Camera screen: advice on the picture, and the size of the dice from trial throws."""

from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.events import Thrown
from vision.reading import Reading, Reason, Tray

_DARK_LEVEL = 70
_BURNT_LEVEL, _BURNT_SHARE = 252, 0.02
_SMALLEST_DIE_PX = 28
_LARGEST_DIE_SHARE = 1 / 6
_SIZE_SPREAD = 0.2


class PictureAdvice(NamedTuple):
    topic: str
    text: str


@dataclass(frozen=True)
class Inspection:
    picture: MatLike
    """As it was read."""
    reading: Reading
    advice: tuple[PictureAdvice, ...]
    """Empty when all is well."""


def advise(picture_bgr: MatLike, reading: Reading, tray: Tray) -> tuple[PictureAdvice, ...]:
    """What would make the dice in this picture easier to read."""
    levels = _levels_inside(picture_bgr, tray)
    doubts = {reading.reason, *(die.doubt for die in reading.dice)}
    advice = []
    # Dark felt is no fault if the dice on it are bright, so look at the brightest thousandth.
    if Reason.DARK in doubts or np.quantile(levels, 0.999) < _DARK_LEVEL:
        advice.append(PictureAdvice("light", "The tray is too dark. Add a lamp, or lengthen the exposure."))
    if Reason.GLARE in doubts or np.mean(levels >= _BURNT_LEVEL) > _BURNT_SHARE:
        advice.append(
            PictureAdvice("glare", "Part of the tray is burnt out. Move the lamp aside, or soften it.")
        )
    if Reason.BLURRED in doubts:
        advice.append(PictureAdvice("focus", "The dice are blurred. Focus again with dice in the tray."))
    if reading.dice:
        size_px = median(die.size_px for die in reading.dice)
        if size_px < _SMALLEST_DIE_PX:
            text = (
                f"The dice are {size_px:.0f} pixels wide, and should be {_SMALLEST_DIE_PX}. Lower the camera."
            )
            advice.append(PictureAdvice("distance", text))
        elif size_px > _LARGEST_DIE_SHARE * min(picture_bgr.shape[:2]):
            advice.append(
                PictureAdvice("distance", "The dice have little room to roll in view. Raise the camera.")
            )
    return tuple(advice)


def _levels_inside(picture_bgr: MatLike, tray: Tray) -> MatLike:
    grey = cv2.cvtColor(picture_bgr[::2, ::2], cv2.COLOR_BGR2GRAY)
    inside = np.zeros_like(grey)
    if tray.outline:
        cv2.fillPoly(inside, [(np.array(tray.outline) * grey.shape[::-1]).astype(np.int32)], (1,))
    return grey[inside > 0] if inside.any() else grey


class Trial:
    """Learns the size of the dice from a few sure throws in a row that agree on it."""

    needed = 3

    def __init__(self) -> None:
        self._sizes: list[float] = []

    @property
    def throws(self) -> int:
        """How many of the `needed` throws are made."""
        return len(self._sizes)

    @property
    def die_size(self) -> float | None:
        """As in `Tray`; None until there are enough throws."""
        return median(self._sizes) if self.throws >= self.needed else None

    def add(self, thrown: Thrown) -> None:
        if not thrown.reading.sure or thrown.frame is None:
            return
        size = median(die.size_px for die in thrown.reading.dice) / thrown.frame.picture().shape[1]
        # Other dice, or a camera moved meanwhile, start the count again.
        agreeing = [earlier for earlier in self._sizes if abs(earlier / size - 1) <= _SIZE_SPREAD]
        self._sizes = [*agreeing, size][-self.needed :]
