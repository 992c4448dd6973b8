"""Colours and noise. A canvas is float32 BGR, (height, width, 3), where 1 is white."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]
Colour = tuple[float, float, float]
Span = tuple[float, float]


def floats(values: object) -> Floats:
    return np.asarray(values, np.float32)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def pick(rng: Generator, weights: dict[str, float]) -> str:
    """One of the keys, as often as its weight says."""
    left = rng.random() * sum(weights.values())
    for name, weight in weights.items():
        left -= weight
        if left <= 0:
            return name
    return name


def colour(rng: Generator, hue: Span = (0, 1), saturation: Span = (0, 1), value: Span = (0.05, 1)) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(
        rng.uniform(*hue) % 1, rng.uniform(*saturation), rng.uniform(*value)
    )
    return blue, green, red


def brightness(bgr: Colour) -> float:
    return 0.114 * bgr[0] + 0.587 * bgr[1] + 0.299 * bgr[2]


def contrasting(rng: Generator, bgr: Colour) -> Colour:
    """An ink that shows on this colour."""
    dark = brightness(bgr) > rng.uniform(0.3, 0.6)
    return colour(rng, value=(0.02, 0.3)) if dark else colour(rng, saturation=(0, 0.5), value=(0.75, 1))


def noise(rng: Generator, width: int, height: int, grain_px: float, stretch: float = 1) -> Floats:
    """Smooth noise of about unit spread, (height, width), with blobs `stretch` times as wide as high."""
    cells = int(height / grain_px) + 2, int(width / (grain_px * stretch)) + 2
    coarse = rng.standard_normal(cells, np.float32)
    return floats(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))


def clouds(rng: Generator, width: int, height: int, grain_px: float, stretch: float = 1) -> Floats:
    """Noise with detail at three sizes."""
    layers = [noise(rng, width, height, max(1, grain_px / 2.5**i), stretch) * 0.55**i for i in range(3)]
    return floats(layers[0] + layers[1] + layers[2])


def blend(under: Floats, over: Floats | Colour, cover: Floats) -> Floats:
    return floats(under + (floats(over) - under) * cover[..., None])


def blur(picture: Floats, sigma_px: float) -> Floats:
    return floats(cv2.GaussianBlur(picture, (0, 0), max(sigma_px, 0.1)))


def to_pixels(canvas: Floats) -> Pixels:
    return np.asarray(cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255), np.uint8)
