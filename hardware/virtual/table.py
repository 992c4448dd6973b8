"""Stages throws, and everything else that happens at a real table, on a stepped clock."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from hardware.virtual.arm import CLOSED, POINTING, Arm, hand_shapes
from hardware.virtual.decor import Decor
from hardware.virtual.render.film import Film, Flaws, Shot
from hardware.virtual.render.painter import Painter
from hardware.virtual.scene import EDGE_CM, MIDDLE, MOST_DICE, Cube, Trajectory, TrayScene, eased
from hardware.virtual.tumble import Tumble, is_inside, lying, rebounded, tumbling
from models.frame import Frame
from models.render.paint import Floats
from models.render.pose import leaning, top_face, turn

_SHUTTER_S = 1 / 100
_APART = 1.5


@dataclass(frozen=True)
class Style:
    """How a throw is made, and what goes wrong with it. A mishap always happens to the last die."""

    shaken_s: float = 0
    """The dice are first shaken in the open palm, in view."""
    spins_s: float = 0
    staggered_s: float = 0
    """The last die follows this long after the others."""
    hand_stays_s: float = 0
    lost: bool = False
    """A die jumps out of the tray."""
    cocked: bool = False
    lies_s: float = 0.6
    """How long the dice are then left alone."""


@dataclass(frozen=True)
class VirtualThrow:
    """The truth about a throw, for tests and benchmarks only."""

    faces: tuple[int, ...]
    """The faces of the dice in the tray, sorted, with any that were kept."""
    started_s: float
    rested_s: float
    bad: bool = False


class VirtualTable:
    """A scripted table. Each method plans an act after the one before, and `frames` then plays them."""

    def __init__(
        self,
        seed: int = 0,
        dice: int = 2,
        frames_per_s: float = 30,
        flaws: Flaws | None = None,
        decor: Decor | None = None,
    ) -> None:
        self.dice, self.frames_per_s = dice, frames_per_s
        self.haste = 1.0
        """How many times as quickly as usual the hand gathers dice."""
        self.planned_s = 0.2
        """When the last planned act is over."""
        self._rng = np.random.default_rng([seed, 5])
        decor = decor or Decor(seed)
        grain, film_rng = _grain(3 * decor.width_px * decor.height_px), np.random.default_rng([decor.seed, 4])
        self._film = Film(_painter(decor), flaws or Flaws(), frames_per_s, film_rng, grain)
        self._arm = Arm(decor.player, self._rng)
        self._scene = lru_cache(2)(TrayScene.of)
        self._cubes: list[Trajectory[Cube | None]] = [Trajectory(None) for _ in range(MOST_DICE)]
        self._lying: dict[int, Cube] = {}
        self._light, self._aim = Trajectory(1.0), Trajectory(0j)
        self._next_frame_s = 0.0

    def frames(self) -> Iterator[Frame]:
        """The frames of everything planned and not yet played."""
        while (at_s := self._next_frame_s) < self.planned_s:
            self._next_frame_s += 1 / self.frames_per_s
            if frame := self.frame(at_s):
                yield frame

    def frame(self, at_s: float) -> Frame | None:
        """The frame at this time, unless the camera drops it. Times must not go back."""
        tracks: list[Trajectory[Any]] = [*self._cubes, self._arm.track, self._light, self._aim]
        for track in tracks:
            track.forget(at_s - _SHUTTER_S)
        scenes = self.scene(at_s), self.scene(at_s - _SHUTTER_S)
        return self._film.expose(Shot(at_s, *scenes, self._light.at(at_s), self._aim.at(at_s) * EDGE_CM))

    def scene(self, at_s: float) -> TrayScene:
        cubes = tuple(cube for track in self._cubes if (cube := track.at(at_s)))
        return self._scene(cubes, self._arm.track.at(at_s))

    def wait(self, span_s: float) -> None:
        self.planned_s += span_s

    def throw(
        self, faces: Sequence[int] | None = None, style: Style | None = None, kept: Sequence[int] = ()
    ) -> VirtualThrow:
        """Throw the dice. The hand first gathers those in the tray, apart from the `kept` faces."""
        faces, gathered = self._faces(faces), dict(self._lying)
        for face in kept[: MOST_DICE - len(faces)]:
            gathered.pop(next((n for n, cube in gathered.items() if top_face(cube.pose) == face), -1), None)
        self._pick_up(list(gathered))
        free = (number for number in range(MOST_DICE) if number not in self._lying)
        return self._release(dict(zip(free, faces, strict=False)), style or Style())

    def throw_again(self, style: Style | None = None) -> VirtualThrow:
        """Throw only the last die, as after it was lost or cocked."""
        self._pick_up([self.dice - 1] if self.dice - 1 in self._lying else [])
        return self._release({self.dice - 1: self._faces(None)[0]}, style or Style())

    def gather(self, pause_s: float = 0) -> None:
        """Take the dice away: all at once, or one by one with a pause after each."""
        for numbers in [[number] for number in self._lying] if pause_s else [list(self._lying)]:
            self._pick_up(numbers)
            self.planned_s = self._arm.leave(self.planned_s) + pause_s

    def put_down(self, faces: Sequence[int] | None = None) -> None:
        """Lay the dice in the tray by hand."""
        faces = self._faces(faces)
        self._pick_up(list(self._lying))
        palm = MIDDLE + complex(self._rng.uniform(-6, 6), self._rng.uniform(-2, 2))
        self.planned_s = self._arm.reach(self.planned_s, palm, 0.4, CLOSED) + 0.15
        for number, face in enumerate(faces):
            place = palm + cmath.rect(0.4 + 0.17 * len(faces), 2 * math.pi * number / len(faces))
            self._lay(Cube(number, place, lying(face, self._angle(), place)), self.planned_s - 0.1)
        self.planned_s = self._arm.leave(self.planned_s, self._rng.uniform(0.3, 0.9))

    def hover(self, span_s: float = 0.8) -> None:
        """Hold a hand over one of the dice."""
        place = self._any_cube().place if self._lying else MIDDLE
        over = place + cmath.rect(self._rng.uniform(0, 3), self._angle())
        self.planned_s = self._arm.leave(self._arm.reach(self.planned_s, over, 0.4) + span_s)

    def nudge(self, turn_over: bool = False) -> None:
        """Push one die with a finger, perhaps on to another face."""
        cube, heading = self._any_cube(), self._arm.heading
        way = heading * (1.1 if turn_over else self._rng.uniform(0.3, 1.2))
        way *= self._is_free(cube.place + way, cube.number)
        start_s = self._arm.reach(self.planned_s, cube.place - 0.6 * heading, 0.4, POINTING)
        end_s = self._arm.reach(start_s, cube.place - 0.6 * heading + way, 0.2, POINTING)
        face = top_face(cube.pose) % 6 + 1 if turn_over else top_face(cube.pose)
        pose = lying(face, self._angle(), cube.place) if turn_over else turn(0, 0, 0.3) @ cube.pose
        self._slide(cube, Cube(cube.number, cube.place + way, pose), start_s, 0.2)
        self.planned_s = self._arm.leave(end_s)

    def bump(self) -> None:
        """Knock the table, so that the view shakes and the dice slide."""
        way = cmath.rect(self._rng.uniform(0.1, 0.7), self._angle())
        for cube in list(self._lying.values()):
            if self._is_free(place := cube.place + way * self._rng.uniform(0.6, 1), cube.number):
                pose = turn(0, 0, self._rng.normal(0, 0.15)) @ cube.pose
                self._slide(cube, Cube(cube.number, place, pose), self.planned_s, 0.15)
        self.shake(self.planned_s, 0.25)
        self.wait(0.5)

    def shake(self, start_s: float, reach: float = 0.12) -> None:
        """Shake the view for a third of a second, as slapped buttons do, during whatever is planned."""
        aim, way = self._aim.at(start_s), cmath.rect(reach, self._angle())
        self._aim.move(
            start_s,
            lambda at_s: aim + way * math.sin(55 * (at_s - start_s)) * (1 - eased(at_s, start_s, 0.33)),
        )

    def knock_camera(self, way: complex = 1.5 + 1j) -> None:
        start_s, aim = self.planned_s, self._aim.at(self.planned_s)
        self._aim.move(start_s, lambda at_s: aim + way * eased(at_s, start_s, 0.15))
        self.wait(0.3)

    def change_light(self, light: float, span_s: float = 0.01) -> None:
        """Dim or brighten the room; 1 is as at first."""
        start_s, before = self.planned_s, self._light.at(self.planned_s)
        self._light.move(start_s, lambda at_s: before + (light - before) * eased(at_s, start_s, span_s))
        self.wait(span_s + 0.2)

    def _release(self, faces: dict[int, int], style: Style) -> VirtualThrow:
        rng, heading = self._rng, self._arm.heading
        palm = MIDDLE - complex(heading.real * 8, heading.imag * 4) + heading * 1j * rng.uniform(-2, 2)
        started_s = self._arm.reach(self.planned_s, palm, 0.25, CLOSED)
        if style.shaken_s:
            self._shake_in_palm(list(faces), started_s)
            started_s += style.shaken_s
        tumbles = []
        for number, face in faces.items():
            mishaps = style if number == max(faces) else Style()
            origin = palm + heading * (1.5 + 1j * rng.uniform(-1, 1))
            tumble = self._plan(number, face, origin, started_s + mishaps.staggered_s, mishaps)
            self._cubes[number].hold(started_s, None)
            self._cubes[number].move(tumble.start_s, tumble)
            if mishaps.lost:
                self._cubes[number].hold(tumble.rested_s, None)
            else:
                self._lying[number] = tumble.at_rest
                tumbles.append(tumble)
        opened_s = self._arm.reach(started_s, palm - heading, 0.08)
        left_s = self._arm.leave(opened_s + style.staggered_s + style.hand_stays_s)
        rested_s = max((tumble.rested_s for tumble in tumbles), default=left_s)
        self.planned_s = max(rested_s + style.lies_s, left_s)
        shown = tuple(sorted(top_face(cube.pose) for cube in self._lying.values()))
        return VirtualThrow(shown, started_s, rested_s, bad=style.lost or style.cocked)

    def _plan(self, number: int, face: int, origin: complex, start_s: float, style: Style) -> Tumble:
        rng, heading = self._rng, self._arm.heading
        while True:
            way = heading * cmath.rect(40 if style.lost else rng.uniform(5, 17), rng.uniform(-0.8, 0.8))
            place = origin + way if style.lost else rebounded(origin + way)
            # A die that ended under the hand would not be seen to rest.
            if style.lost or (self._is_free(place, number) and ((place - origin) / heading).real > 4):
                break
        pose = lying(face, self._angle(), place if is_inside(place) else MIDDLE)
        if style.cocked:
            tilt = cmath.rect(rng.uniform(0.6, 0.75), self._angle())
            pose = leaning(lying(face, self._angle(), MIDDLE), tilt.real, tilt.imag)
        at_rest = Cube(number, place, pose)
        return Tumble(at_rest, origin, way, start_s, rng.uniform(0.45, 0.85), style.spins_s, not style.lost)

    def _pick_up(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            self.planned_s = self._arm.reach(self.planned_s, self._lying.pop(number).place, 0.25 / self.haste)
            self._cubes[number].hold(self.planned_s, None)

    def _shake_in_palm(self, numbers: Sequence[int], start_s: float) -> None:
        palm = self._arm.shake(start_s)

        def rattling(number: int, at_s: float) -> Cube:
            aside = cmath.rect(0.9, 2.1 * number + 3 * at_s)
            return Cube(number, palm(at_s) + aside, tumbling(11 * number + 14 * at_s), in_palm=True)

        for number in numbers:
            self._cubes[number].move(start_s, partial(rattling, number))

    def _slide(self, cube: Cube, moved: Cube, start_s: float, span_s: float) -> None:
        def sliding(at_s: float) -> Cube:
            share = eased(at_s, start_s, span_s)
            return replace(
                cube if share < 0.5 else moved, place=cube.place + (moved.place - cube.place) * share
            )

        self._cubes[cube.number].move(start_s, sliding)
        self._lay(moved, start_s + span_s)

    def _lay(self, cube: Cube, at_s: float) -> None:
        self._lying[cube.number] = cube
        self._cubes[cube.number].hold(at_s, cube)

    def _is_free(self, place: complex, number: int) -> bool:
        others = (cube for cube in self._lying.values() if cube.number != number)
        return is_inside(place) and all(abs(place - cube.place) >= _APART for cube in others)

    def _faces(self, faces: Sequence[int] | None) -> list[int]:
        chosen = [int(face) for face in (self._rng.integers(1, 7, self.dice) if faces is None else faces)]
        if not 1 <= len(chosen) <= MOST_DICE or not all(1 <= face <= 6 for face in chosen):
            raise ValueError(f"a throw is 1 to {MOST_DICE} dice with faces from 1 to 6, not {chosen}")
        return chosen

    def _any_cube(self) -> Cube:
        return self._lying[int(self._rng.choice(list(self._lying)))]

    def _angle(self) -> float:
        return self._rng.uniform(0, 2 * math.pi)


@lru_cache(2)
def _painter(decor: Decor) -> Painter:
    """Cached, so that tables that look alike share their sprites."""
    return Painter(decor.scenery(), hand_shapes)


@lru_cache(2)
def _grain(picture_size: int) -> Floats:
    return np.random.default_rng(0).standard_normal(picture_size + 100_000, np.float32)
