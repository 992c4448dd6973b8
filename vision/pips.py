"""The second opinion: count the pips, and see whether they lie as that face's pips must."""

import itertools

import cv2
import numpy as np

from models.faces import Floats
from models.shapes import PIP_SPREAD

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LEAST_PEAK = 0.25
_ONE_PIP = 2 * np.pi * PIP_SPREAD**2


def face_by_pips(pip_map: Floats) -> int | None:
    """The face that the pips spell, or None if they spell none."""
    pips = _peaks(pip_map)
    spelt = len(pips) if _lie_as_on_a_die(pips, len(pip_map)) else None
    # The pips of a six can run together into two bars, but there is as much of them as ever.
    run_together = len(pips) < 6 and spelt != 5 and 5.4 < pip_map.sum() / _ONE_PIP < 6.8
    return 6 if run_together else spelt


def _lie_as_on_a_die(pips: list[complex], map_px: int) -> bool:
    """Every face looks the same turned half round its middle, from any angle of view."""
    if not 1 <= len(pips) <= 6:
        return False
    middle = sum(pips) / len(pips)
    centred = abs(middle - (map_px - 1) / 2 * (1 + 1j)) < 2.2
    return centred and all(min(abs(pip + other - 2 * middle) for other in pips) < 1.6 for pip in pips)


def _peaks(pip_map: Floats) -> list[complex]:
    """Each pip's place as x + iy, to a fraction of a cell."""
    # The far pips of a clear die show too, but more faintly than the near ones.
    least = max(_LEAST_PEAK, 0.45 * float(pip_map.max()))
    padded = cv2.copyMakeBorder(pip_map, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    rows, columns = np.nonzero((pip_map >= cv2.dilate(pip_map, _NEIGHBOURS)) & (pip_map > least))
    peaks: list[complex] = []
    for row, column in itertools.islice(zip(rows.tolist(), columns.tolist(), strict=True), 8):
        around = cv2.moments(padded[row : row + 3, column : column + 3])
        peaks.append(
            complex(column - 1 + around["m10"] / around["m00"], row - 1 + around["m01"] / around["m00"])
        )
    return peaks
