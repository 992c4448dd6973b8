"""What dice land on: felt, wood, cork, cloth, paper, stone and printed things."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from models.render.glyphs import lettering, random_word
from models.render.paint import (
    Floats,
    blend,
    blur,
    clouds,
    colour,
    contrasting,
    floats,
    log_uniform,
    noise,
    pick,
    to_pixels,
)

SURFACES = {
    "felt": 16,
    "paper": 18,
    "wood": 14,
    "cork": 10,
    "cloth": 8,
    "dots": 4,
    "print": 7,
    "patchwork": 11,
    "keys": 5,
    "leaves": 7,
}


def random_surface(rng: Generator, width: int, height: int, die_px: float, kind: str | None = None) -> Floats:
    """A canvas of one of the SURFACES, with detail to suit dice whose edge is `die_px`."""
    return _PAINTERS[kind or pick(rng, dict(SURFACES))](rng, width, height, die_px)


def _shaded(bgr: tuple[float, float, float], relief: Floats) -> Floats:
    return floats(floats(bgr) * (1 + relief[..., None]))


def _felt(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    base = colour(rng, (0.25, 0.48) if rng.random() < 0.4 else (0, 1), (0.1, 0.95), (0.06, 0.7))
    nap = noise(rng, width, height, rng.uniform(1, 2.5)) * rng.uniform(0.01, 0.12)
    return _shaded(base, nap + noise(rng, width, height, die_px * 2) * rng.uniform(0, 0.06))


def _paper(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    base = colour(rng, saturation=(0, 0.15), value=(0.7, 1) if rng.random() < 0.65 else (0.03, 0.7))
    return _shaded(base, noise(rng, width, height, die_px * 3) * rng.uniform(0, 0.04))


def _wood(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    size = (width, height) if (lengthwise := rng.random() < 0.5) else (height, width)
    rings = np.sin(noise(rng, *size, die_px * rng.uniform(1, 4), rng.uniform(2, 8)) * rng.uniform(3, 14))
    fibres = noise(rng, *size, rng.uniform(1, 3), rng.uniform(5, 30))
    knots = np.clip(noise(rng, *size, die_px * rng.uniform(0.4, 1.5), 1.4) - 1.9, 0, 0.5)
    relief = floats(rings * rng.uniform(0.02, 0.14) + fibres * rng.uniform(0.01, 0.1) - knots)
    return _shaded(
        colour(rng, (0.04, 0.12), (0.1, 0.85), (0.25, 0.95)), relief if lengthwise else relief.T.copy()
    )


def _cork(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    """Also stone, towel and carpet: anything speckled."""
    grain = max(1.5, die_px * log_uniform(rng, 0.04, 0.5))
    base = colour(rng, (0.03, 0.12) if rng.random() < 0.4 else (0, 1), (0, 0.8), (0.15, 0.9))
    canvas = _shaded(base, clouds(rng, width, height, grain) * rng.uniform(0.04, 0.22))
    if rng.random() < 0.6:
        pile = np.abs(clouds(rng, width, height, grain * rng.uniform(1, 3), rng.uniform(0.7, 1.5)))
        lit_side = pile - np.roll(pile, max(1, round(grain / 3)), rng.integers(2))
        canvas *= np.clip(0.75 + (0.4 * pile + lit_side * rng.uniform(0, 0.5)) * rng.uniform(0.3, 1), 0.1, 2)[
            ..., None
        ]
    flecks = np.clip((noise(rng, width, height, grain) - rng.uniform(0.8, 2.2)) * 3, 0, 1)
    return blend(canvas, contrasting(rng, base), floats(flecks * rng.uniform(0, 0.9)))


def _lattice(rng: Generator, width: int, height: int, pitch_px: float) -> tuple[Floats, Floats]:
    """Each pixel's place in its cell of a slightly wavy grid at a random angle, from -0.5 to 0.5."""
    angle = rng.uniform(0, np.pi)
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    wave = noise(rng, width, height, pitch_px * 6) * rng.uniform(0, 0.15)
    along = (x * float(np.cos(angle)) + y * float(np.sin(angle))) / pitch_px + wave
    across = (y * float(np.cos(angle)) - x * float(np.sin(angle))) / (pitch_px * rng.uniform(0.8, 1.3))
    return floats(along - np.rint(along)), floats(across - np.rint(across))


def _cloth(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    """Weave, checks, stripes, graph paper, tiles and grilles."""
    pitch = max(3.0, die_px * log_uniform(rng, 0.1, 1.8))
    base = colour(rng, saturation=(0, 0.8))
    lines = [
        np.clip((rng.uniform(0.03, 0.28) - np.abs(part)) * pitch + 0.5, 0, 1)
        for part in _lattice(rng, width, height, pitch)
    ]
    cover = [np.maximum(*lines), (lines[0] + lines[1]) / 2, lines[0]][rng.integers(3)]
    canvas = _shaded(base, noise(rng, width, height, 1.5) * rng.uniform(0, 0.1))
    if rng.random() < 0.4:
        cover = (1 - cover) * np.clip(0.5 + noise(rng, width, height, pitch) * rng.uniform(0.2, 0.8), 0, 1)
    return blend(canvas, contrasting(rng, base), floats(cover * rng.uniform(0.15, 1)))


def _dots(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    """Polka dots and perforations, which look like pips."""
    pitch = max(4.0, die_px * log_uniform(rng, 0.25, 1.6))
    base = colour(rng, saturation=(0, 0.8))
    distance = np.hypot(*_lattice(rng, width, height, pitch))
    cover = np.clip((rng.uniform(0.1, 0.36) - distance) * pitch + 0.5, 0, 1)
    canvas = np.full((height, width, 3), base, np.float32)
    return blend(canvas, contrasting(rng, base), floats(cover * rng.uniform(0.4, 1)))


def _print(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    base = colour(rng, saturation=(0, 0.6))
    side = max(16, int(die_px * rng.uniform(1, 3.5)))
    words = [
        lettering(rng, random_word(rng, n), side, rng.uniform(0.5, 0.9) / n**0.7) for n in (1, 2, 3, 4, 5)
    ]
    words.append(np.zeros_like(words[0]))
    page = np.block(
        [[words[rng.integers(6)] for _ in range(width // side + 1)] for _ in range(height // side + 1)]
    )
    canvas = np.full((height, width, 3), base, np.float32)
    return blend(canvas, contrasting(rng, base), page[:height, :width])


def _patchwork(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    """Game boards and busy desks: overlapping shapes of every size."""
    palette = [colour(rng, saturation=(0, rng.random())) for _ in range(rng.integers(2, 7))]
    board = to_pixels(np.full((height, width, 3), palette[0], np.float32))
    for _ in range(int(width * height / die_px**2 * log_uniform(rng, 0.15, 2.5)) + 3):
        ink = [255 * part * rng.uniform(0.85, 1.1) for part in palette[rng.integers(len(palette))]]
        centre = int(rng.integers(width)), int(rng.integers(height))
        long = die_px * log_uniform(rng, 0.08, 4)
        short, angle = long * log_uniform(rng, 0.15, 1), rng.uniform(0, 180)
        pen = -1 if rng.random() < 0.65 else max(1, int(die_px * log_uniform(rng, 0.02, 0.3)))
        if rng.random() < 0.5:
            cv2.ellipse(board, centre, (int(long) + 1, int(short) + 1), angle, 0, 360, ink, pen, cv2.LINE_AA)
        else:
            corners = cv2.boxPoints((centre, (2 * long, 2 * short), angle)).astype(np.int32)
            cv2.drawContours(board, [corners], 0, ink, pen, cv2.LINE_AA)
    relief = 1 + clouds(rng, width, height, die_px) * rng.uniform(0, 0.12)
    return blur(floats(board * relief[..., None] / 255), log_uniform(rng, 0.3, 1.5))


def _keys(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    """Keyboards, remotes and rows of tiles: dice-sized squares with small marks on them."""
    side = max(12, int(die_px * rng.uniform(0.9, 1.8)))
    base = colour(rng, saturation=(0, 0.4), value=(0.03, 0.3) if rng.random() < 0.6 else (0.3, 1))
    ink = colour(rng, saturation=(0.7, 1), value=(0.7, 1)) if rng.random() < 0.4 else contrasting(rng, base)
    gap = floats(base) * rng.uniform(0.1, 0.6) if rng.random() < 0.6 else floats(ink) * rng.uniform(0.3, 1)
    steps = np.abs(np.linspace(-1, 1, side)) ** rng.uniform(4, 14)
    top = floats(np.clip((rng.uniform(0.2, 0.7) - steps - steps[:, None]) * 8, 0, 1))
    blank = blend(np.full((side, side, 3), gap, np.float32), base, top)
    keys = []
    for letters in (1, 1, 1, 1, 2, 2, 3, 4):
        mark = lettering(rng, random_word(rng, letters), 2 * side, rng.uniform(0.2, 0.45) / letters**0.6)
        small = floats(cv2.resize(mark, (side, side), interpolation=cv2.INTER_AREA))
        keys.append(blend(blank, ink, np.roll(small, -rng.integers(side // 5 + 1, size=2), (0, 1))))
    rows = [
        np.roll(np.hstack([keys[rng.integers(8)] for _ in range(width // side + 1)]), rng.integers(side), 1)
        for _ in range(height // side + 1)
    ]
    return np.ascontiguousarray(np.vstack(rows)[:height, :width])


def _leaves(rng: Generator, width: int, height: int, die_px: float) -> Floats:
    """Floral and animal prints, marble, leather and glitter: outlines that wander."""
    canvas = _paper(rng, width, height, die_px) if rng.random() < 0.5 else _felt(rng, width, height, die_px)
    for _ in range(rng.integers(1, 5)):
        field = clouds(
            rng, width, height, max(2, die_px * log_uniform(rng, 0.25, 6)), log_uniform(rng, 0.4, 3)
        )
        shapes = [
            field - rng.uniform(0, 1.8),
            rng.uniform(0.05, 0.3) - np.abs(field),
            np.sin(field * 7) - 0.3,
        ]
        cover = np.clip(shapes[rng.integers(3)] * log_uniform(rng, 3, 20), 0, rng.uniform(0.4, 1))
        canvas = blend(canvas, colour(rng, saturation=(0, rng.random())), floats(cover))
    return canvas


_PAINTERS: dict[str, Callable[[Generator, int, int, float], Floats]] = {
    "felt": _felt,
    "paper": _paper,
    "wood": _wood,
    "cork": _cork,
    "cloth": _cloth,
    "dots": _dots,
    "print": _print,
    "patchwork": _patchwork,
    "keys": _keys,
    "leaves": _leaves,
}
