"""How a die lies.

A pose is a 3x3 rotation from the die's axes to the view's: x right, y down, z to the camera.
"""

import cv2
import numpy as np

from models.render.paint import Floats, floats

NORMALS = floats([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)])
"""The outward direction of faces 1 to 6. Opposite faces add up to seven."""

_QUARTER = np.pi / 2
_TURN_UP = [(0, 0), (0, -_QUARTER), (_QUARTER, 0), (-_QUARTER, 0), (0, _QUARTER), (np.pi, 0)]


def turn(x_rad: float, y_rad: float, z_rad: float) -> Floats:
    """A rotation about the axis (x, y, z), by that vector's length."""
    return floats(cv2.Rodrigues(np.array([x_rad, y_rad, z_rad], np.float64))[0])


def flat(face: int, spin_rad: float) -> Floats:
    """A die with `face` turned straight to the camera."""
    return turn(0, 0, spin_rad) @ turn(*_TURN_UP[face - 1], 0)


def leaning(pose: Floats, x_rad: float, y_rad: float) -> Floats:
    """The same die with its top leaning right and down in the picture: cocked, or seen from aside."""
    return turn(-y_rad, x_rad, 0) @ pose


def top_face(pose: Floats) -> int:
    """The face turned most towards the camera."""
    return int(np.argmax(NORMALS @ pose[2])) + 1


def top_normal(pose: Floats) -> Floats:
    """Where that face points, in the view. Its centre is half an edge from the die's, in that direction."""
    return floats(pose @ NORMALS[top_face(pose) - 1])
