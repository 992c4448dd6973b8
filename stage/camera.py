"""Films a script with a camera that the room's seed picks: its flaws, and how it shakes and loses focus."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from hardware.virtual.render.film import Film, Flaws, Shot
from hardware.virtual.render.geometry import Vector
from hardware.virtual.render.painter import Painter
from hardware.virtual.render.scenery import Scenery
from models.arrivals import ArrivalKind
from models.frame import SMALL_PX, Frame
from models.render.paint import floats, log_uniform
from stage.room import TICKS_PER_S
from stage.script import Script, StageScene
from vision.tracker.rest import Place

_SHAKE_S, _RING_S, _SHIFT_S = 0.33, 1.2, 0.2


class StageCamera:
    def __init__(self, script: Script) -> None:
        room = script.room
        self._script, self._room, rng = script, room, room.rng(3)
        self._ring_hz, bands_hz, self._refocus_s = room.rng(5).uniform((5, 2, 0.4), (9, 10, 1.2))
        self._exposure_ticks, gain = int(rng.choice([0, 1, 1, 2, 4])), rng.uniform(0.55, 1.1)
        flicker, dropped, repeated = rng.uniform(0, (0.04, 0.08, 0.15)) * (rng.random(3) < 0.3)
        metering, grain = float(rng.choice([0, 0.5, 0.9])), floats(rng.standard_normal(2_000_000))
        flaws = Flaws(
            noise=log_uniform(rng, 1, 6),
            flicker=flicker,
            dropped=dropped,
            repeated=repeated,
            gain=gain,
            metering=metering,
            bands_hz=bands_hz if "lamp bands" in room.upsets else 0,
        )
        self._sway = rng.normal(0, 0.25, (3, 2)) @ (1, 1j) * room.handheld, rng.uniform(1, 6, 3)
        painter = Painter(Scenery.of(room.rng(2), room, len(script.arrivals)), script.capsules)
        self._film = Film(painter, flaws, room.frames_per_s, rng, grain)

    def frames(self, ticks: Iterable[int] | None = None) -> Iterator[Frame]:
        """At the camera's own rate, or only at these ticks."""
        scenes, lights = self._script.scenes, self._script.upsets.lights
        for tick in range(0, len(scenes), TICKS_PER_S // self._room.frames_per_s) if ticks is None else ticks:
            at_s, scene, earlier = (
                tick / TICKS_PER_S,
                scenes[tick],
                scenes[max(0, tick - self._exposure_ticks)],
            )
            light = next((level for from_s, level in lights[::-1] if from_s <= at_s), 1)
            shot = Shot(at_s, scene, earlier, light, self.shift(at_s), self._defocus(scene, at_s))
            if frame := self._film.expose(shot):
                yield frame

    def places(self, points: Vector, tick: int) -> list[Place]:
        """Where a die's top would show in the small picture, at each of these points."""
        lens = self._room.lens
        centres, scales = lens.project(points, SMALL_PX)
        shift = self.shift(tick / TICKS_PER_S) * SMALL_PX / lens.view_width
        return list(map(Place, (centres @ (1, 1j) + shift).tolist(), (scales * self._room.edge).tolist()))

    def shift(self, at_s: float) -> complex:
        """How far the view has moved, in centimetres."""
        upsets, (reaches, rates) = self._script.upsets, self._sway
        shift = complex(reaches @ np.sin(rates * at_s))
        shift += sum(
            way * min(1, (at_s - from_s) / _SHIFT_S) for from_s, way in upsets.shifts if from_s < at_s
        )
        for from_s, way in upsets.shakes:
            since_s = at_s - from_s
            if "ringing arm" in self._room.upsets and 0 < since_s < _RING_S:
                shift += (
                    way * math.sin(2 * math.pi * self._ring_hz * since_s) * math.exp(-4 * since_s / _RING_S)
                )
            elif 0 < since_s < _SHAKE_S:
                shift += way * math.sin(55 * since_s) * (1 - since_s / _SHAKE_S)
        return shift

    def _defocus(self, scene: StageScene, at_s: float) -> float:
        """A hunting lens focuses on the hand, and finds the tray again some time after the throw."""
        if "hunting focus" not in self._room.upsets:
            return 0
        thrown = (
            s for s, how in zip(scene.let_go_s, scene.arrivals, strict=True) if how is ArrivalKind.THROWN
        )
        since_s = at_s - max(thrown, default=-9)
        return float(np.interp(since_s, (0, 0.1, self._refocus_s, self._refocus_s + 0.3), (0, 1, 1, 0)))
