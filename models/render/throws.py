"""Whole pictures of dice at rest in a tray, with their truth, for measuring the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.random import Generator

from models.render.clutter import foreign_die, random_clutter
from models.render.die import draw_die
from models.render.lens import light_unevenly, photograph
from models.render.looks import KINDS, NO_PIP, Look, random_look
from models.render.paint import Floats, Pixels, floats, log_uniform, pick
from models.render.pose import flat, leaning, top_normal
from models.render.quirks import with_quirks
from models.render.sprite import Lamp, cast_shadow, paste, random_lamp
from models.render.surfaces import random_surface
from models.render.symbols import random_emblem, with_symbol
from models.shapes import SYMBOL

Mishap = Literal["cocked", "stacked", "half-hidden", "foreign"]
_HARSHNESS = 0.5
_LININGS = ("felt", "felt", "paper", "wood", "cork", "cloth")


class Top(NamedTuple):
    """What a die shows, which may be SYMBOL, and where."""

    face: int
    x_px: float
    y_px: float


@dataclass(frozen=True)
class Throw:
    picture: Pixels
    faces: tuple[int, ...]
    die_px: float
    tops: tuple[Top, ...]


class _Slant(NamedTuple):
    """A flat die seems to lean by the camera's tilt, and by its own place in the picture."""

    tilt: Floats
    lens: float

    @classmethod
    def random(cls, rng: Generator, size: tuple[int, int]) -> Self:
        return cls(_way(rng) * rng.uniform(0, 0.2), rng.uniform(0.3, 0.8) / max(size))


@dataclass(frozen=True)
class _Lying:
    look: Look
    face: int
    at: Floats
    spin_rad: float
    lean_rad: Floats
    scale: float = 1

    @property
    def pose(self) -> Floats:
        return leaning(flat(self.face, self.spin_rad), *self.lean_rad)


def random_throw(
    seed: int,
    dice: int,
    size: tuple[int, int] = (480, 320),
    *,
    die_px: float | None = None,
    kind: str | None = None,
    surface: str | None = None,
    on_a_desk: bool = False,
    mishap: Mishap | None = None,
) -> Throw:
    """Dice of any kind in a tray, seen from up to about 30 degrees aside.

    `on_a_desk` they lie on anything, keyboards and print too, among odds and ends.
    A `mishap` befalls the last die.
    """
    rng = np.random.default_rng(seed)
    die_px = die_px or log_uniform(rng, 20, min(size) / 5)
    surface = surface or (None if on_a_desk else str(rng.choice(_LININGS)))
    canvas, lamp = random_surface(rng, *size, die_px, surface), random_lamp(rng)
    for x, y in rng.random((rng.poisson(0.7 * on_a_desk), 2)) * size:
        paste(canvas, random_clutter(rng, die_px, lamp), x, y)
    slant = _Slant.random(rng, size)
    look, mixed = random_look(rng, kind), rng.random() < 0.3
    looks = (random_look(rng, kind) if mixed else look for _ in range(dice))
    lying = _scattered(rng, looks, dice, size, die_px, slant)
    _draw(rng, canvas, lying, die_px, lamp, mishap)
    picture = photograph(rng, light_unevenly(rng, canvas, die_px), min(die_px, 45), _HARSHNESS)
    return _throw(picture, lying, die_px)


class Evening:
    """One set of dice, one tray, one lamp and one camera, all as varied as those of `random_throw`."""

    def __init__(
        self,
        seed: int | Sequence[int],
        dice: int,
        size: tuple[int, int] = (480, 320),
        *,
        symbol: int | None = None,
        quirky: bool = False,
        on_a_desk: bool = False,
    ) -> None:
        """`symbol` is the face that shows one. `quirky` dice may be hand-made, glowing or of odd sizes."""
        self._rng = rng = np.random.default_rng(seed)
        self._size, self.die_px = size, log_uniform(rng, 20, min(size) / 5)
        self._on_a_desk = on_a_desk
        self._tray = random_surface(rng, *size, self.die_px, None if on_a_desk else str(rng.choice(_LININGS)))
        self._lamp, self._slant = random_lamp(rng), _Slant.random(rng, size)
        self._camera_seed, emblem = rng.integers(2**32), random_emblem(rng)

        def look() -> Look:
            kind = pick(rng, dict(KINDS))
            drawn = with_quirks(rng, random_look(rng, kind), kind) if quirky else random_look(rng, kind)
            return with_symbol(rng, drawn, symbol, emblem) if symbol else drawn

        self._looks = [look() for _ in range(dice)] if rng.random() < 0.3 else [look()] * dice
        odd_sizes = quirky and self._looks[0] is not self._looks[-1]
        self._scales = np.maximum(rng.uniform(0.6, 1, dice), 20 / self.die_px) if odd_sizes else np.ones(dice)

    def throw(self, mishap: Mishap | None = None) -> Throw:
        rng, die_px, canvas = self._rng, self.die_px, self._tray.copy()
        for x, y in rng.random((rng.poisson(1.5 * self._on_a_desk), 2)) * self._size:
            paste(canvas, random_clutter(rng, die_px, self._lamp), x, y)
        lying = _scattered(rng, iter(self._looks), len(self._looks), self._size, die_px, self._slant)
        lying = [replace(die, scale=scale) for die, scale in zip(lying, self._scales, strict=True)]
        _draw(rng, canvas, lying, die_px, self._lamp, mishap)
        camera = np.random.default_rng(self._camera_seed)
        picture = photograph(camera, light_unevenly(camera, canvas, die_px), min(die_px, 45), _HARSHNESS)
        return _throw(picture, lying, die_px)


def _throw(picture: Pixels, lying: Sequence[_Lying], die_px: float) -> Throw:
    tops = tuple(
        Top(
            SYMBOL if (die.look.pips[die.face - 1] == NO_PIP).all() else die.face,
            *(die.at + top_normal(die.pose)[:2] * die_px * die.scale / 2).tolist(),
        )
        for die in lying
    )
    return Throw(picture, tuple(sorted(die.face for die in lying)), die_px, tops)


def _draw(
    rng: Generator, canvas: Floats, lying: list[_Lying], die_px: float, lamp: Lamp, mishap: Mishap | None
) -> None:
    """A mishap may move the last of the dice."""
    last = lying[-1]
    if mishap == "cocked":
        lying[-1] = replace(last, lean_rad=last.lean_rad + _way(rng) * np.radians(rng.uniform(20, 45)))
    elif mishap == "stacked":
        lying[-1] = replace(
            last, at=floats(lying[0].at + (lying[0].lean_rad + _way(rng) * rng.uniform(0, 0.45)) * die_px)
        )
    sprites = [draw_die(die.look, die.pose, die_px * die.scale, lamp) for die in lying]
    if mishap == "foreign":
        sprites[-1] = foreign_die(rng, die_px, lamp)
    for die, sprite in zip(lying, sprites, strict=True):
        cast_shadow(canvas, sprite, die.at[0], die.at[1], die_px, lamp)
    drawn = list(zip(lying, sprites, strict=True))
    if mishap != "stacked":
        # A die's top hides its neighbour's side, never the other way round.
        drawn.sort(key=lambda pair: -float(pair[0].at @ (lying[0].lean_rad + lying[-2].lean_rad)))
    for die, sprite in drawn:
        paste(canvas, sprite, *die.at)
    if mishap == "half-hidden":
        _hide_half(rng, canvas, last, die_px, lamp)


def _way(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return floats([np.cos(angle), np.sin(angle)])


def _scattered(
    rng: Generator, looks: Iterator[Look], dice: int, size: tuple[int, int], die_px: float, slant: _Slant
) -> list[_Lying]:
    lying: list[_Lying] = []
    while len(lying) < dice:
        at, spin, gap = floats(rng.uniform(die_px, np.subtract(size, die_px))), rng.uniform(0, 7), 1.42
        if lying and rng.random() < 0.2:
            spin, gap = lying[-1].spin_rad, 0.99
            at = lying[-1].at + floats([np.cos(spin), np.sin(spin)]) * die_px * 1.02
        clear = all(np.hypot(*(at - die.at)) > die_px * (gap if die is lying[-1] else 1.42) for die in lying)
        if clear and (at >= die_px).all() and (at <= np.subtract(size, die_px)).all():
            lean = floats(slant.tilt + (at - np.divide(size, 2)) * slant.lens)
            lying.append(_Lying(next(looks), int(rng.integers(1, 7)), at, spin, lean))
    return lying


def _hide_half(rng: Generator, canvas: Floats, die: _Lying, die_px: float, lamp: Lamp) -> None:
    """Lay a round card over 35 to 65 percent of the top face."""
    side = int(die_px * 3)
    steps = np.arange(side) + 0.5 - side / 2
    cover = floats(np.clip(side / 2 - 1 - np.hypot(steps, steps[:, None]), 0, 1))
    card = floats(np.dstack([random_surface(rng, side, side, die_px) * cover[..., None], cover]))
    x, y = (
        die.at
        + top_normal(die.pose)[:2] * die_px * die.scale / 2
        + _way(rng) * die_px * rng.uniform(1.3, 1.6)
    )
    cast_shadow(canvas, card, x, y, die_px / 4, lamp)
    paste(canvas, card, x, y)
