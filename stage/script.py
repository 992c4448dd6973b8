"""Moves a hand about the tray, tick by tick, and records how everything stood."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from hardware.virtual.render.geometry import Vector, towards, up
from hardware.virtual.render.hand import CUP_RADIUS, Capsules, Pose, Thrower, capsules
from hardware.virtual.render.painter import Scene
from models.arrivals import ArrivalKind
from models.render.paint import colour
from models.render.pose import turn
from stage.physics import Physics
from stage.room import TICKS_PER_S, Room

_NO_SPIN = np.zeros(3)
_KNOCKED_S = 0.25
"""A die that moves after lying still for this long has been knocked by another."""


@dataclass(frozen=True, eq=False)
class StageScene(Scene):
    arrivals: tuple[ArrivalKind, ...]
    """How each die got where it is."""
    let_go_s: tuple[float, ...]
    landed_s: tuple[float | None, ...]
    """When each die was last thrown or set down. None while it is held."""


@dataclass
class Upsets:
    """What happens to the whole view, each from its moment on."""

    shakes: list[tuple[float, complex]] = field(default_factory=list)
    shifts: list[tuple[float, complex]] = field(default_factory=list)
    lights: list[tuple[float, float]] = field(default_factory=list)


class Script:
    def __init__(self, room: Room, sets: int = 1) -> None:
        self.room, self.rng = room, room.rng(1)
        self.physics = Physics(room, room.dice * sets)
        self.scenes: list[StageScene] = []
        self.upsets = Upsets()
        self.furniture: Capsules | None = None
        self.players = [Thrower.of(self.rng) for _ in range(4)]
        self.player = self.players[0]
        self._away = self.player.away(room.lens)
        self.pose = Pose(*self._away)
        self.arrivals = [ArrivalKind.PUT_DOWN] * len(self.physics.places)
        self.shut_in: set[int] = set(range(len(self.arrivals)))
        self.under_cup: list[int] = []
        self._held: dict[int, Vector] = {}
        self._let_go_s, self._moved_s = [0.0] * len(self.arrivals), np.zeros(len(self.arrivals))
        self._landed_s: list[float | None] = [None] * len(self.arrivals)
        self._tremor = np.zeros(3)
        self._idle = False
        self._cup_colour = colour(self.rng, value=(0.05, 0.8))

    @property
    def now_s(self) -> float:
        return len(self.scenes) / TICKS_PER_S

    @property
    def lying(self) -> list[int]:
        return np.flatnonzero(self.physics.loose).tolist()

    def capsules(self, scene: Scene) -> Capsules:
        hand = capsules(scene.player, scene.pose, self._cup_colour)
        return hand + self.furniture if self.furniture else hand

    def covers(self, scene: StageScene, die: int, edges: float = 0.8) -> bool:
        """Whether the camera sees a hand, a cup or a tower within so many edges of the die's middle."""
        lens, shapes = self.room.lens, self.capsules(scene)
        ends, scales = lens.project(shapes.ends, 1000)
        place, scale = lens.project(scene.places[die], 1000)
        rods = ends[:, 1] - ends[:, 0]
        share = np.clip(((place - ends[:, 0]) * rods).sum(1) / ((rods**2).sum(1) + 1e-6), 0, 1)
        gaps = np.linalg.norm(ends[:, 0] + share[:, None] * rods - place, axis=1)
        gap = (gaps - shapes.radii * scales.mean(1)).min()
        return die in scene.shut_in or bool(gap < edges * self.room.edge * scale)

    def span_s(self, least_s: float, most_s: float) -> float:
        return self.rng.uniform(least_s, most_s) / self.player.pace

    def anywhere(self, margin: float) -> Vector:
        return np.array([*self.rng.uniform(-1, 1, 2) * (self.room.half_tray - margin), 0])

    def move(self, span_s: float, grip: Vector | None = None, **pose: float) -> None:
        """Bring the hand smoothly to a new place and pose."""
        start = self.pose
        x, y, z = (start.grip if grip is None else grip).tolist()
        end, ticks = replace(start, x=x, y=y, z=z, **pose), max(1, round(span_s * TICKS_PER_S))
        for share in np.arange(1, ticks + 1) / ticks:
            self.pose = start.blend(end, float(share * share * (3 - 2 * share)))
            self._tick()

    def wait(self, span_s: float) -> None:
        self.move(span_s)

    def leave(self) -> None:
        if self.rng.random() < 0.4:
            self.move(
                self.span_s(0.1, 0.25), self.pose.grip + up(self.rng.uniform(1, 5)) - self.player.forward
            )
        curl = self.pose.curl if self._held else self.rng.uniform(0.1, 0.6)
        self.move(self.span_s(0.2, 0.7), self._away, curl=curl)

    def next_player(self, seat: int | None = None) -> None:
        """Call it while the hand is away."""
        self.player = self.players[self.rng.integers(len(self.players)) if seat is None else seat]
        self._away = self.player.away(self.room.lens)
        self.pose = Pose(*self._away)

    def take(self, dice: Sequence[int], shut_in: bool) -> None:
        """From now on these dice follow the hand, as they are placed about its grip."""
        for die in dice:
            self._held[die] = self.physics.places[die] - self.pose.grip
            self.physics.hold(die, self.physics.places[die], self.physics.turns[die])
            self.arrivals[die], self._landed_s[die] = ArrivalKind.PUT_DOWN, None
        self.shut_in = self.shut_in | set(dice) if shut_in else self.shut_in - set(dice)

    def drag(self, die: int) -> None:
        """From now on this die follows the hand, without leaving the tray."""
        landed_s = self._landed_s[die]
        self.take([die], shut_in=False)
        self.arrivals[die], self._landed_s[die] = ArrivalKind.SHIFTED, landed_s

    def fill(self, dice: Sequence[int], turns: Sequence[Vector], apart: float, shut_in: bool) -> None:
        """Put dice in the hand, in a ring with `apart` edges between their centres."""
        radius = apart * self.room.edge / (2 * np.sin(np.pi / len(dice))) if len(dice) > 1 else 0
        first_rad = self.rng.uniform(0, 7)
        for number, (die, pose) in enumerate(zip(dice, turns, strict=True)):
            aside = radius * towards(first_rad + 2 * np.pi * number / len(dice))
            self.physics.hold(die, self.pose.grip + aside, pose)
        self.take(dice, shut_in)

    def rattle(self) -> None:
        for die in self._held:
            self.physics.turns[die] = turn(*self.rng.normal(0, 0.5, 3)) @ self.physics.turns[die]

    def release(self, die: int, arrival: ArrivalKind, velocity: Vector, spin: Vector = _NO_SPIN) -> None:
        del self._held[die]
        self.shut_in.discard(die)
        self.physics.release(die)
        self.kick(die, arrival, velocity, spin)

    def kick(self, die: int, arrival: ArrivalKind, velocity: Vector, spin: Vector) -> None:
        self.arrivals[die], self._let_go_s[die], self._moved_s[die] = arrival, self.now_s, self.now_s
        if arrival is not ArrivalKind.SHIFTED:
            self._landed_s[die] = self.now_s
        self.physics.kick(die, velocity, spin)

    def settle(self) -> None:
        """Wait until the dice lie still."""
        latest_s = self.now_s + 5
        while not self.physics.is_still and self.now_s < latest_s:
            self._tick()

    def _tick(self) -> None:
        physics = self.physics
        idle = physics.is_still and math.dist(self.pose.grip, self._away) < 0.1
        if idle and self._idle:
            # Much of a game is spent so, and the same scene need not be painted again.
            self.scenes.append(self.scenes[-1])
            return
        self._idle = idle
        self._tremor = 0.985 * self._tremor + self.rng.normal(0, 0.008, 3)
        x, y, z = (self.pose.grip + self._tremor).tolist()
        for die, aside in self._held.items():
            physics.places[die] = np.maximum(np.add(aside, (x, y, z)), (-np.inf, -np.inf, self.room.edge / 2))
        for die in self.under_cup:
            outwards = (physics.places[die] - self.pose.grip) * (1, 1, 0)
            if (far := np.linalg.norm(outwards)) > CUP_RADIUS - self.room.edge * 0.8:
                escaping = max(0, physics.velocity(die) @ outwards / far)
                physics.kick(die, -1.4 * escaping * outwards / far, _NO_SPIN)
        physics.tick()
        for die in physics.moving:
            if self.now_s - self._moved_s[die] > _KNOCKED_S:
                self.arrivals[die] = ArrivalKind.SHIFTED
            self._moved_s[die] = self.now_s
        self.scenes.append(
            StageScene(
                physics.places.copy(),
                physics.turns.copy(),
                frozenset(self.shut_in),
                self.player,
                replace(self.pose, x=x, y=y, z=z),
                tuple(self.arrivals),
                tuple(self._let_go_s),
                tuple(self._landed_s),
            )
        )
