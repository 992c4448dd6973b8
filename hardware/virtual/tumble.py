"""The path of one thrown die. It is planned back from its end, so that a throw can have chosen faces."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from hardware.virtual.scene import HEIGHT, MIDDLE, WIDTH, Cube
from models.render.paint import Floats, floats
from models.render.pose import flat, leaning, turn

MARGIN = 1.6
"""How near the middle of a die comes to the edge of the view."""

_FLOP_S, _FLOP_RAD = 0.09, 0.7
# Tumbling dice go through fixed rounds of poses, so that their sprites are drawn once.
_TUMBLES = [turn(a, 2 * a, 0.5) @ turn(0.4, 0, 3 * a) for a in np.linspace(0, 2 * np.pi, 32, endpoint=False)]
_SPINS = [turn(0, 0, a) @ turn(0.62, 0.7, 0) for a in np.linspace(0, 2 * np.pi, 16, endpoint=False)]


def tumbling(step: float) -> Floats:
    return _TUMBLES[int(step) % len(_TUMBLES)]


def lying(face: int, spin_rad: float, place: complex) -> Floats:
    """The pose of a flat die. Away from the middle, the camera sees a little of its sides."""
    aside = (place - MIDDLE) * 0.022
    return leaning(flat(face, spin_rad), aside.real, aside.imag)


def is_inside(place: complex) -> bool:
    return MARGIN <= place.real <= WIDTH - MARGIN and MARGIN <= place.imag <= HEIGHT - MARGIN


def rebounded(place: complex) -> complex:
    """Reflect a place outside the tray back into it, as the rim would."""
    return complex(_fold(place.real, WIDTH), _fold(place.imag, HEIGHT))


def _fold(along: float, length: float) -> float:
    room = length - 2 * MARGIN
    return MARGIN + room - abs((along - MARGIN) % (2 * room) - room)


@dataclass(frozen=True, eq=False)
class Tumble:
    """A die slows down along a line, perhaps spins on a corner, and flops on to its face."""

    at_rest: Cube
    origin: complex
    way: complex
    start_s: float
    rolls_s: float
    spins_s: float = 0
    rebounds: bool = True

    @property
    def rested_s(self) -> float:
        return self.start_s + self.rolls_s + self.spins_s

    def __call__(self, at_s: float) -> Cube:
        if at_s >= self.rested_s:
            return self.at_rest
        left = max(0.0, 1 - (at_s - self.start_s) / self.rolls_s)
        share = 1 - 0.85 * left**2 - 0.15 * left
        place = self.origin + self.way * share
        if (to_go_s := self.rested_s - at_s) < _FLOP_S:
            # Like a real die it is still turning when it lands.
            tilt = cmath.rect(-_FLOP_RAD * math.ceil(3 * to_go_s / _FLOP_S) / 3, cmath.phase(self.way))
            pose = floats(leaning(self.at_rest.pose, tilt.real, tilt.imag))
        elif left:
            pose = tumbling(abs(self.way) * (7 + 4 * share) + 9 * at_s)
        else:
            pose = _SPINS[int(at_s * 43) % len(_SPINS)]
        return Cube(self.at_rest.number, rebounded(place) if self.rebounds else place, pose)
