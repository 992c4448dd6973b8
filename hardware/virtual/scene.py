"""What is in the virtual tray at one moment. Places are x + iy from the top left, in die edges."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from hardware.virtual.render.geometry import Vector
from hardware.virtual.render.hand import Pose, Thrower
from hardware.virtual.render.painter import Scene
from models.render.paint import Floats

WIDTH, HEIGHT = 24.0, 13.5
MIDDLE = complex(WIDTH, HEIGHT) / 2
EDGE_CM = 1.6
MOST_DICE = 6

State = TypeVar("State")


@dataclass(frozen=True, eq=False)
class Cube:
    number: int
    """Which of the table's dice it is."""
    place: complex
    pose: Floats
    in_palm: bool = False


class Hand(NamedTuple):
    player: Thrower
    pose: Pose


@dataclass(frozen=True, eq=False)
class TrayScene(Scene):
    cubes: tuple[Cube, ...]

    @classmethod
    def of(cls, cubes: tuple[Cube, ...], hand: Hand) -> "TrayScene":
        places, turns = np.zeros((MOST_DICE, 3)), np.zeros((MOST_DICE, 3, 3))
        for cube in cubes:
            places[cube.number] = in_cm(cube.place, hand.pose.z if cube.in_palm else EDGE_CM / 2)
            turns[cube.number] = cube.pose
        away = frozenset(range(MOST_DICE)) - {cube.number for cube in cubes}
        return cls(places, turns, away, *hand, cubes)


def in_cm(place: complex, height_cm: float) -> Vector:
    """The same place as the painter counts it."""
    aside = (place - MIDDLE) * EDGE_CM
    return np.array([aside.real, aside.imag, height_cm])


class Trajectory(Generic[State]):
    """One thing's state as a function of time, in stretches. Each lasts until the next begins."""

    def __init__(self, state: State) -> None:
        self._starts_s = [float("-inf")]
        self._stretches: list[Callable[[float], State]] = [lambda _: state]

    def at(self, at_s: float) -> State:
        return self._stretches[max(0, bisect_right(self._starts_s, at_s) - 1)](at_s)

    def move(self, start_s: float, course: Callable[[float], State]) -> None:
        """From `start_s` on, follow `course` instead of whatever was planned."""
        keep = bisect_right(self._starts_s, start_s)
        self._starts_s[keep:], self._stretches[keep:] = [start_s], [course]

    def hold(self, start_s: float, state: State) -> None:
        self.move(start_s, lambda _: state)

    def forget(self, before_s: float) -> None:
        past = max(0, bisect_right(self._starts_s, before_s) - 1)
        del self._starts_s[:past], self._stretches[:past]


def eased(at_s: float, start_s: float, span_s: float) -> float:
    """A share that rises smoothly from 0 to 1 over the span."""
    share = min(max((at_s - start_s) / span_s, 0), 1)
    return share * share * (3 - 2 * share)
