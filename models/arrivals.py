"""Runs the arrival network: from the second before a die lay still, how did it get there?"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from models.network import WEIGHTS, open_network

MOMENTS_S = tuple(
    frames / 30 for frames in (-36, -29, -23, -18, -14, -11, -9, -7, -6, -5, -4, -3, -2, -1, 0, 1, 3)
)
"""When each picture of a clip was taken, from the moment of rest. They thin out into the past."""
SIDE_PX = 32
_STEPS = np.linspace(-1, 1, SIDE_PX)
OFFSETS = 3 * _STEPS + 5 * _STEPS**3
"""How far each row or column of a clip is from the die, in die edges. They thin out likewise."""

Clip = NDArray[np.uint8]
"""(1 + moments, SIDE_PX, SIDE_PX) tones round a die: the bare tray first, then each of MOMENTS_S."""


class ArrivalKind(IntEnum):
    THROWN = 0
    PUT_DOWN = 1
    """Or uncovered, or still held, or no die at all."""
    SHIFTED = 2
    """It lay in the tray already, and was bumped, pushed or knocked."""


@dataclass(frozen=True)
class Arrival:
    """The chance of each `ArrivalKind`, and for how long the die had been out of the hand when it rested."""

    thrown: float
    put_down: float
    shifted: float
    flight_s: float


class ArrivalNetwork:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._network = open_network(folder / "arrivals.onnx", threads=1)

    def weigh(self, clip: Clip) -> Arrival:
        return Arrival(*self._network.run(None, {"clips": clip[None]})[0][0].tolist())


@cache
def arrival_network() -> ArrivalNetwork:
    return ArrivalNetwork()
