"""Names what is wrong with a picture that could not be read."""

import cv2
import numpy as np
from cv2.typing import MatLike

from models.faces import cut
from models.finder import Spot
from vision.reading import Reason

_DARK = 50
_BLOWN_OUT = 250
_SOFT_EDGES = 0.2


def fault_of_face(picture_bgr: MatLike, spot: Spot) -> Reason:
    grey = cv2.cvtColor(cut(picture_bgr, spot, 1.0, 24), cv2.COLOR_BGR2GRAY).astype(np.float32)
    darkest, brightest = np.percentile(grey, (2, 98))
    if brightest < _DARK:
        return Reason.DARK
    if np.mean(grey > _BLOWN_OUT) > 0.25:
        return Reason.GLARE
    steepest = np.percentile(np.hypot(*np.gradient(grey)), 97)
    return Reason.BLURRED if steepest < _SOFT_EDGES * (brightest - darkest) else Reason.UNCLEAR


def fault_of_scene(picture_bgr: MatLike) -> Reason | None:
    """What would hide even dice that are there, if anything."""
    step = max(1, max(picture_bgr.shape[:2]) // 200)
    light = np.asarray(picture_bgr[::step, ::step]).max(2)
    if np.mean(light > _DARK) < 0.0005:
        return Reason.DARK
    return (
        Reason.GLARE if np.mean(np.asarray(picture_bgr[::step, ::step]).min(2) > _BLOWN_OUT) > 0.5 else None
    )
