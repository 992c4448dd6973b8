"""The moves of the virtual tray's hand."""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from numpy.random import Generator

from hardware.virtual.render.hand import Capsules, Pose, Thrower, capsules
from hardware.virtual.render.painter import Scene
from hardware.virtual.scene import HEIGHT, MIDDLE, WIDTH, Hand, Trajectory, eased, in_cm

OPEN, CLOSED = Pose(0, 0, 2.5, curl=0.15), Pose(0, 0, 2.5, curl=1)
POINTING = Pose(0, 0, 1, curl=1, point=1)
_PALM_UP = Pose(0, 0, 5, curl=0.15, roll_rad=math.pi)
_AWAY = Pose(-100, 0, 0)
_HEADINGS_DEG = (10, 170, 250, 290, 80)
_TREMOR = 0.04


_capsules = lru_cache(32)(capsules)


def hand_shapes(scene: Scene) -> Capsules:
    """This hand keeps its grip as it moves, so each grip is shaped once and then only shifted."""
    if scene.pose == _AWAY:
        return Capsules.of([])
    shapes = _capsules(scene.player, replace(scene.pose, x=0, y=0), (0, 0, 0))
    return replace(shapes, ends=shapes.ends + scene.pose.grip * (1, 1, 0))


class Arm:
    """Plans the hand's moves. `reach` and `leave` return the time at which they end."""

    def __init__(self, player: Thrower, rng: Generator) -> None:
        self._player, self._rng = player, rng
        self._away = Hand(player, _AWAY)
        self.track = Trajectory(self._away)
        self._heading, self._place, self._grip = 0j, 0j, OPEN

    @property
    def heading(self) -> complex:
        """Which way the hand points, or will when it comes in."""
        if not self._heading:
            self._heading = cmath.rect(1, math.radians(self._rng.choice(_HEADINGS_DEG)))
            self._place, self._grip = self._outside(MIDDLE), OPEN
        return self._heading

    def reach(self, start_s: float, place: complex, span_s: float, grip: Pose = OPEN) -> float:
        heading, origin = self.heading, self._place

        def course(at_s: float) -> Hand:
            tremor = _TREMOR * complex(math.sin(7 * at_s), math.sin(5.3 * at_s))
            return self._hand(
                origin + (place - origin) * eased(at_s, start_s, span_s) + tremor, heading, grip
            )

        self.track.move(start_s, course)
        self._place, self._grip = place, grip
        return start_s + span_s

    def shake(self, start_s: float) -> Callable[[float], complex]:
        """Shake the open palm. Gives its place at each time."""
        heading, origin = self.heading, self._place

        def place(at_s: float) -> complex:
            return origin + 0.9 * heading * math.sin(28 * (at_s - start_s))

        self.track.move(start_s, lambda at_s: self._hand(place(at_s), heading, _PALM_UP))
        return place

    def leave(self, start_s: float, span_s: float = 0.35) -> float:
        if not self._heading:
            return start_s
        end_s = self.reach(start_s, self._outside(self._place), span_s, self._grip)
        self.track.hold(end_s, self._away)
        self._heading = 0
        return end_s

    def _hand(self, place: complex, heading: complex, grip: Pose) -> Hand:
        """`place` is the middle of the palm, or the tip of the pointing finger."""
        x, y, _ = in_cm(place + (0 if grip.point else 1.25 * heading), 0).tolist()
        return Hand(replace(self._player, seat_rad=cmath.phase(heading)), replace(grip, x=x, y=y))

    def _outside(self, place: complex) -> complex:
        """The nearest place back along the arm from `place` at which fingers and shadow are out of view."""
        while -10 < place.real < WIDTH + 10 and -10 < place.imag < HEIGHT + 10:
            place -= self._heading
        return place
