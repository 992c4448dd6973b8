"""Whole pictures of dice at rest in a tray, with their truth, for measuring the reader."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from models.render.clutter import foreign_die, random_clutter
from models.render.die import draw_die
from models.render.lens import light_unevenly, photograph
from models.render.looks import Look, random_look
from models.render.paint import Floats, Pixels, floats, log_uniform
from models.render.pose import flat, leaning, top_normal
from models.render.sprite import Lamp, cast_shadow, paste, random_lamp
from models.render.surfaces import random_surface

Mishap = Literal["cocked", "stacked", "half-hidden", "foreign"]
_HARSHNESS = 0.5
_LININGS = ("felt", "felt", "paper", "wood", "cork", "cloth")


@dataclass(frozen=True)
class Throw:
    picture: Pixels
    faces: tuple[int, ...]
    die_px: float


@dataclass(frozen=True)
class _Lying:
    look: Look
    face: int
    at: Floats
    spin_rad: float
    lean_rad: Floats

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
    lying = _scattered(rng, dice, size, die_px, kind)
    last = lying[-1]
    if mishap == "cocked":
        lying[-1] = replace(last, lean_rad=last.lean_rad + _way(rng) * np.radians(rng.uniform(20, 45)))
    elif mishap == "stacked":
        lying[-1] = replace(
            last, at=floats(lying[0].at + (lying[0].lean_rad + _way(rng) * rng.uniform(0, 0.45)) * die_px)
        )
    sprites = [draw_die(die.look, die.pose, die_px, lamp) for die in lying]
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
    picture = photograph(rng, light_unevenly(rng, canvas, die_px), min(die_px, 45), _HARSHNESS)
    return Throw(picture, tuple(sorted(die.face for die in lying)), die_px)


def _way(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * np.pi)
    return floats([np.cos(angle), np.sin(angle)])


def _scattered(
    rng: Generator, dice: int, size: tuple[int, int], die_px: float, kind: str | None
) -> list[_Lying]:
    """Each die leans as the camera's tilt and its own place in the picture make it seem to."""
    tilt, lens = _way(rng) * rng.uniform(0, 0.2), rng.uniform(0.3, 0.8) / max(size)
    look, mixed = random_look(rng, kind), rng.random() < 0.3
    lying: list[_Lying] = []
    while len(lying) < dice:
        at, spin, gap = floats(rng.uniform(die_px, np.subtract(size, die_px))), rng.uniform(0, 7), 1.42
        if lying and rng.random() < 0.2:
            spin, gap = lying[-1].spin_rad, 0.99
            at = lying[-1].at + floats([np.cos(spin), np.sin(spin)]) * die_px * 1.02
        clear = all(np.hypot(*(at - die.at)) > die_px * (gap if die is lying[-1] else 1.42) for die in lying)
        if clear and (at >= die_px).all() and (at <= np.subtract(size, die_px)).all():
            lean = floats(tilt + (at - np.divide(size, 2)) * lens)
            lying.append(
                _Lying(random_look(rng, kind) if mixed else look, int(rng.integers(1, 7)), at, spin, lean)
            )
    return lying


def _hide_half(rng: Generator, canvas: Floats, die: _Lying, die_px: float, lamp: Lamp) -> None:
    """Lay a round card over 35 to 65 percent of the top face."""
    side = int(die_px * 3)
    steps = np.arange(side) + 0.5 - side / 2
    cover = floats(np.clip(side / 2 - 1 - np.hypot(steps, steps[:, None]), 0, 1))
    card = floats(np.dstack([random_surface(rng, side, side, die_px) * cover[..., None], cover]))
    x, y = die.at + top_normal(die.pose)[:2] * die_px / 2 + _way(rng) * die_px * rng.uniform(1.3, 1.6)
    cast_shadow(canvas, card, x, y, die_px / 4, lamp)
    paste(canvas, card, x, y)
