"""Counts the pips on a pip map, and checks that they lie as a face's pips must."""

import math
from statistics import median_low

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from models.shapes import PIP_SPREAD_PX

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LEAST_PEAK = 0.2
_OFF_CENTRE_PX, _ASKEW_PX = 4.4, 3.2
_ONE_PIP = 2 * np.pi * PIP_SPREAD_PX**2


def face_by_pips(pip_map: NDArray[np.float32]) -> int | None:
    """The face that the pips form, or None."""
    pips = _peaks(pip_map)
    counted = len(pips) if _lie_as_on_a_die(pips, len(pip_map)) else None
    # The pips of a six can run together into two bars, but there is as much of them as ever.
    run_together = len(pips) < 6 and counted != 5 and 5.3 < pip_map.sum() / _ONE_PIP < 7
    return 6 if run_together else counted


def evenness(pip_map: NDArray[np.float32], crop_bgr: MatLike) -> float:
    """How much the middling pip stands out from the face, as a share of the one that stands out most."""
    levels, inner = cv2.GaussianBlur(crop_bgr.astype(np.float32), (3, 3), 0.8), len(crop_bgr) // 4 + 2
    body = np.median(levels[inner:-inner, inner:-inner], (0, 1))
    contrasts = [math.dist(levels[int(pip.imag), int(pip.real)], body) + 1e-6 for pip in _peaks(pip_map)]
    return median_low(contrasts) / max(contrasts) if contrasts else 1


def _lie_as_on_a_die(pips: list[complex], map_px: int) -> bool:
    """Every face looks the same turned half round its middle, from any angle of view."""
    if not 1 <= len(pips) <= 6:
        return False
    middle = sum(pips) / len(pips)
    centred = abs(middle - (map_px - 1) / 2 * (1 + 1j)) < _OFF_CENTRE_PX
    return centred and all(min(abs(pip + other - 2 * middle) for other in pips) < _ASKEW_PX for pip in pips)


def _peaks(pip_map: NDArray[np.float32]) -> list[complex]:
    """Each pip's place as x + iy."""
    smooth = cv2.GaussianBlur(pip_map, (3, 3), 0.6)
    # The far pips of a clear die show too, but more faintly than the near ones.
    least = max(_LEAST_PEAK, 0.45 * float(smooth.max()))
    peaks = np.flatnonzero(smooth >= np.maximum(cv2.dilate(smooth, _NEIGHBOURS), least)).tolist()
    return [complex(index % len(smooth), index // len(smooth)) for index in peaks]
