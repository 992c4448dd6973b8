"""Logos, emblems and words that take the place of a face's pips.

A drawing is uint8 BGRA, square, with its subject as large as fits. Its colour is not multiplied by alpha.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.render.glyphs import lettering
from models.render.looks import NO_PIP, SKIN_PX, Look
from models.render.paint import Floats, Pixels, blend, blur, clouds, colour, floats, pick, to_pixels

DRAWING_PX = 80
_UNLIKE_NUMERALS = "ABCHKNRTX"
_STEPS = floats(np.linspace(-1, 1, DRAWING_PX))
_PLACES = _STEPS + 1j * _STEPS[:, None]


def with_symbol(rng: Generator, look: Look, face: int, drawing: Pixels | None = None) -> Look:
    """The same die with a drawing, or else a made-up emblem, instead of the pips of one face."""
    drawing = random_emblem(rng) if drawing is None else drawing
    pips, skin = look.pips.copy(), look.skin.copy()
    pips[face - 1] = NO_PIP
    patch = skin[:, (face - 1) * SKIN_PX : face * SKIN_PX]
    # Face 3 is never printed on, so this takes off a casino's name.
    patch[:] = skin[:, 2 * SKIN_PX : 3 * SKIN_PX]
    flat = min(1 - 0.4 * look.edge_radius, float(np.sqrt(look.ball_radius**2 - 1)) * 0.92)
    patch[:] = printed(rng, patch, drawing, look.pip_colours[face - 1], flat * rng.uniform(0.62, 1))
    return replace(look, pips=pips, skin=skin)


def printed(rng: Generator, ground: Floats, drawing: Pixels, ink: Floats, share: float) -> Floats:
    """A square canvas with the drawing in its middle, over `share` of its width: in ink, or in colours."""
    side = len(ground)
    angle = rng.choice([0, 0, 0, 45]) + 90 * rng.integers(4)
    placing = np.array(cv2.getRotationMatrix2D((DRAWING_PX / 2 - 0.5,) * 2, angle, share), np.float64)
    placing[:, 2] += rng.normal(0, 0.012 * DRAWING_PX, 2)
    layers = floats(drawing / 255)
    layers[..., :3] *= layers[..., 3:]
    layers = floats(cv2.warpAffine(layers, placing, (DRAWING_PX, DRAWING_PX)))
    layers = floats(cv2.resize(layers, (side, side), interpolation=cv2.INTER_AREA))
    cover, paint = layers[..., 3], layers[..., :3] / (layers[..., 3:] + 1e-4)
    if paint.max() > 0.3 and rng.random() < 0.6:
        return blend(ground, paint, cover)
    darkness = 1 - paint.mean(2)
    darkest = darkness[cover > 0.3].max(initial=0) + 1e-3
    cover = floats(cover * np.clip(darkness / darkest * 1.6 - 0.2, 0, 1))
    if rng.random() < 0.25:
        other = floats(colour(rng, saturation=(0.5, 1), value=(0.3, 1)))
        ink = other if np.abs(other - ground.mean((0, 1))).max() > 0.4 else ink
    if rng.random() < 0.25:
        # Engraving leaves a dark line beside the paint.
        ground = floats(ground * (1 - np.roll(cover, 1, rng.integers(2)) * rng.uniform(0.3, 0.8))[..., None])
    return blend(ground, ink, floats(np.minimum(cover * rng.uniform(1.1, 1.9), 1)))


def random_emblem(rng: Generator) -> Pixels:
    while True:
        cover = _EMBLEMS[pick(rng, {"star": 2, "flake": 7, "flower": 3, "crest": 4, "word": 2})](rng)
        if cover.mean() > 0.04 and not looks_like_pips(drawing := as_drawing(to_pixels(cover))):
            return drawing


def as_drawing(picture: Pixels) -> Pixels:
    """From a BGRA picture, or from ink cover alone, of any size. Something must be on it."""
    if picture.ndim == 2:
        picture = np.dstack([np.zeros((*picture.shape, 3), np.uint8), picture])
    left, top, width, height = cv2.boundingRect((picture[..., 3] > 40).astype(np.uint8))
    side = max(width, height)
    square = np.zeros((side, side, 4), np.uint8)
    x, y = (side - width) // 2, (side - height) // 2
    square[y : y + height, x : x + width] = picture[top : top + height, left : left + width]
    return np.asarray(cv2.resize(square, (DRAWING_PX, DRAWING_PX), interpolation=cv2.INTER_AREA), np.uint8)


def framed(rng: Generator, drawing: Pixels) -> Pixels:
    """The drawing's outline in a ring or a box, or cut out of a badge."""
    away = np.abs(_PLACES) if rng.random() < 0.7 else np.maximum(np.abs(_PLACES.real), np.abs(_PLACES.imag))
    shrink = cv2.getRotationMatrix2D((DRAWING_PX / 2 - 0.5,) * 2, 0, rng.uniform(0.62, 0.78))
    inner = cv2.warpAffine(drawing[..., 3], shrink, (DRAWING_PX, DRAWING_PX)) / 255
    solid = rng.random() < 0.35 and inner.mean() > 0.12
    cover = (away < 1) - inner if solid else np.maximum((away < 1) & (away > rng.uniform(0.85, 0.95)), inner)
    return as_drawing(to_pixels(floats(cover)))


def looks_like_pips(drawing: Pixels) -> bool:
    """Whether it is a disc, a ring or a few dots, which nobody could tell from a plain face."""
    ink = (blur(floats(drawing[..., 3]), 1.5) > 100).astype(np.uint8)
    turn = cv2.getRotationMatrix2D((DRAWING_PX / 2 - 0.5,) * 2, 37, 1)
    turned = np.asarray(cv2.warpAffine(ink, turn, ink.shape), np.uint8)
    if (ink & turned).sum() >= 0.85 * (ink | turned).sum():
        return True
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    return len(outlines) <= 6 and all(
        cv2.contourArea(each) > 0.75 * np.pi * cv2.minEnclosingCircle(each)[1] ** 2 for each in outlines
    )


def _folded(arms: int) -> np.typing.NDArray[np.complex64]:
    """Each pixel's place in the nearest of so many arms: along it, and how far from its middle line."""
    sector = 2 * np.pi / arms
    angle = np.abs((np.angle(_PLACES) + sector / 2) % sector - sector / 2)
    return np.asarray(np.abs(_PLACES) * np.exp(1j * angle), np.complex64)


def _star(rng: Generator) -> Floats:
    arm = _folded(int(rng.choice([4, 5, 5, 5, 6, 8, 12])))
    inside = (1 - arm.real) * rng.uniform(0.2, 0.55) - arm.imag
    return floats((inside > 0) & (inside < rng.choice([1, 1, rng.uniform(0.07, 0.14)])))


def _flake(rng: Generator) -> Floats:
    arm, pen = _folded(int(rng.choice([4, 5, 6, 6, 6, 8]))), rng.uniform(0.03, 0.085)
    cover = arm.imag < pen
    for start in rng.uniform(0.25, 0.78, rng.choice([0, 1, 1, 2, 2, 3])):
        twig = (arm - start) * np.exp(-1j * rng.uniform(0.6, 1.2))
        cover |= (np.abs(twig.imag) < pen * 0.9) & (twig.real > 0) & (twig.real < rng.uniform(0.2, 0.4))
    hub = rng.uniform(0.15, 0.4) * (rng.random() < 0.3)
    return floats((cover | (arm.real < hub + pen)) & (arm.real < 1) & (arm.real > hub - pen))


def _flower(rng: Generator) -> Floats:
    arm, length = _folded(int(rng.integers(3, 9))), rng.uniform(0.38, 0.5)
    petal = np.hypot((arm.real - 1 + length) / length, arm.imag / rng.uniform(0.12, 0.3))
    return floats((petal < 1) & (petal > rng.choice([0, 0, 0.65])) | (np.abs(arm) < rng.uniform(0, 0.3)))


def _crest(rng: Generator) -> Floats:
    """A ragged shape, often the same left and right, as eagles, skulls and coats of arms are."""
    outline, detail = (clouds(rng, DRAWING_PX, DRAWING_PX, grain) for grain in (24, rng.uniform(5, 14)))
    if rng.random() < 0.7:
        outline, detail = ((each + each[:, ::-1]) * 0.7 for each in (outline, detail))
    inside = np.abs(_PLACES) + 0.25 * outline < 0.72
    return floats(inside & (np.abs(detail) > rng.uniform(0.1, 0.6)))


def _word(rng: Generator) -> Floats:
    length = int(rng.choice([1, 1, 2, 3, 4, 4, 5, 6]))
    return lettering(
        rng, "".join(rng.choice(list(_UNLIKE_NUMERALS), length)), 2 * DRAWING_PX, 0.7 / length**0.7
    )


_EMBLEMS = {"star": _star, "flake": _flake, "flower": _flower, "crest": _crest, "word": _word}
