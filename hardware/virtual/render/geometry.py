"""The sizes of tray and dice, and where the camera sees them.

Lengths are in centimetres, from the middle of the tray's floor: x right, y down the picture, z up.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
RIM = 1.2


@dataclass(frozen=True)
class Lens:
    """A pinhole over the table. Where it is not over the middle, it sees everything from aside."""

    place: Vector
    view_width: float
    """How much of the table the picture's width shows."""
    size_px: tuple[int, int]

    def project(self, points: Vector, width_px: int) -> tuple[Vector, Vector]:
        """Where points appear in a picture this wide, and the pixels to a centimetre at each."""
        floor_px = width_px / self.view_width
        nearer = self.place[2] / np.maximum(self.place[2] - points[..., 2], 6)
        on_floor = self.place[:2] + (points[..., :2] - self.place[:2]) * nearer[..., None]
        middle = np.array(self.size_px) * width_px / self.size_px[0] / 2
        return middle + on_floor * floor_px, nearer * floor_px


@dataclass(frozen=True)
class Layout:
    edge: float
    """Of a die."""
    half_tray: Vector
    wall: float
    lens: Lens


def towards(angle_rad: float) -> Vector:
    return np.array([np.cos(angle_rad), np.sin(angle_rad), 0])


def up(height: float) -> Vector:
    return np.array([0, 0, height])
