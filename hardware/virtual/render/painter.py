"""Paints a scene in perspective: the tray, then shadows, then dice and hands from the lowest up."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import mul

import cv2
import numpy as np
from cv2.typing import MatLike

from hardware.virtual.render.geometry import Vector
from hardware.virtual.render.hand import Capsules, Pose, Thrower
from hardware.virtual.render.scenery import Scenery
from models.render.die import draw_die
from models.render.lens import smear
from models.render.paint import Floats, blur, floats
from models.render.pose import turn
from models.render.sprite import Lamp

_SHAPES_PX, _SHADOW_PX = 320, 128
_FINE = 16
"""OpenCV draws to a sixteenth of a pixel with `shift=4`."""
_LEAST_SPRITE_PX = 24
_TO_GREY = np.array([[0.114], [0.587], [0.299]])


@dataclass(frozen=True, eq=False)
class Scene:
    """The dice and the hand at one moment. The same object is not painted twice in a row."""

    places: Vector
    turns: Vector
    shut_in: frozenset[int]
    """The dice inside a fist or the cup."""
    player: Thrower
    pose: Pose


class Painter:
    def __init__(self, scenery: Scenery, shapes_of: Callable[[Scene], Capsules]) -> None:
        self.layout, self._scenery, self._shapes_of = scenery.layout, scenery, shapes_of
        self.paint = lru_cache(2)(self._paint)
        self._backdrop = lru_cache(2)(self._backdrop_of)
        self._shadow = lru_cache(8)(self._shadow_of)
        self._layer = lru_cache(48)(self._layer_of)
        self._sprite = lru_cache(128)(self._sprite_of)

    def _paint(self, scene: Scene, earlier: Scene, width_px: int, grey: bool) -> MatLike:
        """What the lens gathers between the `earlier` scene and this one, as float32 in which 1 is white."""
        earlier, shapes = earlier if earlier.shut_in == scene.shut_in else scene, self._shapes_of(scene)
        dice = [die for die in np.argsort(scene.places[:, 2]) if die not in scene.shut_in]
        canvas = _darkened(self._backdrop(width_px, grey), self._shadows(scene, dice, shapes))
        in_palm = [die for die in dice if scene.pose.roll_rad > 2 and scene.places[die, 2] > scene.pose.z - 1]
        for die in dice:
            if die not in in_palm:
                self._paint_die(canvas, die, scene, earlier)
        if len(shapes.radii):
            self._paint_shapes(canvas, shapes, scene.pose.grip - earlier.pose.grip)
        for die in in_palm:
            self._paint_die(canvas, die, scene, earlier)
        return canvas

    def _backdrop_of(self, width_px: int, grey: bool) -> MatLike:
        table = self._scenery.table
        if width_px != table.shape[1]:
            size = width_px, table.shape[0] * width_px // table.shape[1]
            table = floats(cv2.resize(table, size, interpolation=cv2.INTER_AREA))
        return cv2.cvtColor(table, cv2.COLOR_BGR2GRAY) if grey else table

    def _shadows(self, scene: Scene, dice: list[int], shapes: Capsules) -> MatLike:
        edge, softness = self.layout.edge, self._scenery.softness
        cubes = scene.places[dice][:, None] + [[0, 0, -0.4 * edge], [0, 0, 0.2 * edge]]
        casters = (
            (shapes.ends.tobytes(), shapes.radii.tobytes(), softness),
            (cubes.tobytes(), np.full(len(dice), 0.58 * edge).tobytes(), 0.4 + 0.2 * softness),
        )
        return reduce(mul, (self._shadow(lamp, *rods) for lamp in self._scenery.lamps for rods in casters))

    def _shadow_of(self, lamp: Lamp, ends_bytes: bytes, radii: bytes, softness: float) -> Floats:
        """The share of light that these rods let by. Arrays are bytes, to be cached."""
        lens, ends = self.layout.lens, np.frombuffer(ends_bytes).reshape(-1, 2, 3)
        fall = np.array(lamp.direction) / max(lamp.direction[2], 0.6)
        shadow = np.zeros((_SHADOW_PX * lens.size_px[1] // lens.size_px[0], _SHADOW_PX), np.uint8)
        points, scales = lens.project((ends - ends[..., 2:] * fall) * (1, 1, 0), _SHADOW_PX)
        for (start, end), radius_px in zip(
            _fine(points), (np.frombuffer(radii) * scales[:, 0]).tolist(), strict=True
        ):
            cv2.line(shadow, start, end, (255,), max(1, round(2 * radius_px)), shift=4)
        return floats(1 - blur(floats(shadow), softness) * (lamp.shadow / len(self._scenery.lamps) / 255))

    def _paint_die(self, canvas: MatLike, die: int, scene: Scene, earlier: Scene) -> None:
        places = np.array([scene.places[die], earlier.places[die]]).round(2)
        layer, left, top = self._layer(
            die % len(self._scenery.looks),
            places.tobytes(),
            scene.turns[die].round(2).tobytes(),
            canvas.shape[1],
        )
        under = canvas[max(top, 0) : max(top + len(layer), 0), max(left, 0) : max(left + len(layer), 0)]
        if under.size:
            _cover(under, layer[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]])

    def _layer_of(self, look: int, places: bytes, turned: bytes, width_px: int) -> tuple[Floats, int, int]:
        """A die as it moves between two places, with its left and top. Arrays are bytes, to be cached."""
        lens, path = self.layout.lens, np.frombuffer(places).reshape(2, 3)
        (now, before), scales = lens.project(path, width_px)
        size_px, (x, y, _) = (
            float(self.layout.edge * scales[0]),
            (lens.place - path[0]) / math.dist(lens.place, path[0]),
        )
        drawn_px = max(_LEAST_SPRITE_PX, round(size_px))
        # A die that is carried keeps its turn, and is seen from much the same side for several frames.
        sprite = self._sprite(look, turned, round(x * 50) / 50, round(y * 50) / 50, drawn_px)
        zoom, way = size_px / drawn_px, complex(*(now - before))
        reach = int((len(sprite) * zoom + abs(way)) / 2) + 2
        left, top = np.floor(middle := (now + before) / 2).astype(int) - reach
        x, y = middle - (left, top) - 0.5 - zoom * (len(sprite) - 1) / 2
        placing = floats([[zoom, 0, x], [0, zoom, y]])
        layer = floats(cv2.warpAffine(blur(sprite, 0.4 / zoom), placing, (2 * reach, 2 * reach)))
        return smear(layer, abs(way), cmath.phase(way)) if abs(way) > 1 else layer, int(left), int(top)

    def _sprite_of(self, look: int, turned: bytes, x_rad: float, y_rad: float, size_px: int) -> Floats:
        pose = floats(turn(y_rad, -x_rad, 0) @ np.frombuffer(turned).reshape(3, 3))
        return draw_die(self._scenery.looks[look], pose, size_px, self._scenery.lamps[0])

    def _paint_shapes(self, canvas: MatLike, shapes: Capsules, way: Vector) -> None:
        """They are nearer than the lens is focused, so they are drawn small."""
        lens, colours = self.layout.lens, shapes.colours if canvas.ndim == 3 else shapes.colours @ _TO_GREY
        size = _SHAPES_PX * lens.size_px[1] // lens.size_px[0], _SHAPES_PX
        points, scales = lens.project(shapes.ends, _SHAPES_PX)
        reach = (shapes.radii * scales.mean(1))[:, None]
        seen = ((points.max(1) + reach > 0) & (points.min(1) - reach < size[::-1])).all(1)
        if not seen.any():
            return
        layer = np.zeros((*size, colours.shape[1] + 1), np.uint8)
        paints, pairs = colours * 255 * (1 - 0.03 * (np.arange(len(reach)) % 4))[:, None], _fine(points)
        strokes = [
            ((paints * shade).tolist(), np.maximum(2 * share * reach[:, 0], 1).astype(int).tolist())
            for share, shade in ((1, self._scenery.outline), (0.65, 1))
        ]
        order = [index for index in np.argsort(shapes.ends[..., 2].mean(1) + shapes.radii) if seen[index]]
        for some in (order[: len(order) // 2], order[len(order) // 2 :]):
            for shades, widths_px in strokes:
                for index in some:
                    start, end = pairs[index]
                    cv2.line(layer, start, end, (*shades[index], 255), widths_px[index], shift=4)
        across, down = np.minimum(np.abs(way[:2]) * scales.mean(), 30).astype(int) // 2 * 2 + 3
        soft = cv2.blur(layer, (int(across), int(down)))
        soft = soft if soft.shape[:2] == canvas.shape[:2] else cv2.resize(soft, canvas.shape[1::-1])
        left, top, width, height = cv2.boundingRect(cv2.extractChannel(soft, colours.shape[1]))
        if width:
            box = np.s_[top : top + height, left : left + width]
            _cover(canvas[box], np.multiply(soft[box], np.float32(1 / 255), dtype=np.float32))


def _fine(points: Vector) -> list[list[list[int]]]:
    return list(np.clip((points - 0.5) * _FINE, -60_000, 60_000).astype(int).tolist())


def _darkened(backdrop: MatLike, light: MatLike) -> MatLike:
    light = cv2.resize(light, backdrop.shape[1::-1])
    canvas = light if backdrop.ndim == 2 else cv2.cvtColor(light, cv2.COLOR_GRAY2BGR)
    return cv2.multiply(canvas, backdrop, canvas)


def _cover(canvas: MatLike, layer: MatLike) -> None:
    """Lay a sprite of the canvas's size over it. Its last channel says how much it hides."""
    through = 1 - layer[..., -1]
    if canvas.ndim == 3:
        canvas *= cv2.cvtColor(through, cv2.COLOR_GRAY2BGR)
        canvas += cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
    else:
        canvas *= through
        canvas += layer[..., 0] if layer.shape[2] == 2 else cv2.cvtColor(layer, cv2.COLOR_BGRA2GRAY)
