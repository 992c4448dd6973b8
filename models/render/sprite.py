"""Cut-out pictures of things, the lamp that lights them, and putting them on a canvas.

A sprite is float32 BGRA, (height, width, 4), with colour already multiplied by alpha.
It is placed by its middle.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.render.paint import Floats, blur, floats, log_uniform


@dataclass(frozen=True)
class Lamp:
    direction: tuple[float, float, float] = (-0.3, -0.4, 0.87)
    """A unit vector to the lamp: x right, y down, z to the camera."""
    ambient: float = 0.55
    softness: float = 0.12
    shadow: float = 0.45


def random_lamp(rng: Generator) -> Lamp:
    aside, around = rng.uniform(0, 1.15), rng.uniform(0, 2 * np.pi)
    return Lamp(
        direction=(np.sin(aside) * np.cos(around), np.sin(aside) * np.sin(around), np.cos(aside)),
        ambient=rng.uniform(0.25, 0.9),
        softness=log_uniform(rng, 0.02, 0.35),
        shadow=rng.uniform(0.08, 0.8),
    )


def scaled(sprite: Floats, factor: float) -> Floats:
    size = max(2, round(sprite.shape[1] * factor)), max(2, round(sprite.shape[0] * factor))
    return floats(cv2.resize(sprite, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR))


def paste(canvas: Floats, sprite: Floats, x_px: float, y_px: float) -> None:
    under, over = overlap(canvas, sprite, x_px, y_px)
    under *= 1 - over[..., 3:]
    under += over[..., :3]


def cast_shadow(
    canvas: Floats, sprite: Floats, x_px: float, y_px: float, height_px: float, lamp: Lamp
) -> None:
    """Darken the canvas round and behind a thing `height_px` high. Paste the thing itself afterwards."""
    fall = -floats(lamp.direction[:2]) / max(lamp.direction[2], 0.6) * height_px
    margin = int(np.abs(fall).max() + height_px * (0.2 + 2 * lamp.softness)) + 1
    shape = cv2.copyMakeBorder(sprite[..., 3], margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    swept = shape
    for share in (1 / 6, 1 / 3, 1 / 2):
        shift = floats([[1, 0, fall[0] * share], [0, 1, fall[1] * share]])
        swept = cv2.max(swept, cv2.warpAffine(swept, shift, swept.shape[::-1]))
    contact = blur(floats(shape), height_px * 0.09) * (0.15 + 0.4 * lamp.shadow)
    light = (1 - lamp.shadow * blur(floats(swept), height_px * lamp.softness)) * (1 - contact)
    under, over = overlap(canvas, floats(light), x_px, y_px)
    under *= over[..., None]


def overlap(canvas: Floats, sprite: Floats, x_px: float, y_px: float) -> tuple[Floats, Floats]:
    """Views of the parts of canvas and sprite that meet; both are empty if none do."""
    height, width = sprite.shape[:2]
    left, top = round(x_px - width / 2), round(y_px - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = max(x0, min(left + width, canvas.shape[1])), max(y0, min(top + height, canvas.shape[0]))
    return canvas[y0:y1, x0:x1], sprite[y0 - top : y1 - top, x0 - left : x1 - left]
