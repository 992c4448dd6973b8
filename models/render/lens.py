"""What a room's light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from models.render.paint import Floats, Pixels, blur, floats, log_uniform, noise, to_pixels


def light_unevenly(rng: Generator, canvas: Floats, die_px: float) -> Floats:
    """Tinted light that falls off across the scene, sometimes with the edge of a shadow or a sheen in it."""
    height, width = canvas.shape[:2]
    light = 1 + noise(rng, width, height, die_px * rng.uniform(3, 10)) * rng.uniform(0, 0.13)
    if rng.random() < 0.2:
        edge = noise(rng, width, height, die_px * rng.uniform(2, 8)) * log_uniform(rng, 2, 25)
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.6)
    tint = np.exp(rng.normal(0, 0.04, 3) + rng.normal(0, 0.11) * np.array([1, 0, -1]))
    lit = canvas * light[..., None] * floats(tint)
    if rng.random() < 0.15:
        lit += np.maximum(noise(rng, width, height, die_px * 3), 0)[..., None] * rng.uniform(0.03, 0.2)
    return floats(lit)


def photograph(rng: Generator, canvas: Floats, die_px: float, harshness: float = 1) -> Pixels:
    """The canvas through a random camera. At `harshness` 1 a person can still read nearly every die."""
    canvas = blur(canvas, die_px * log_uniform(rng, 0.008, 0.02 + 0.04 * harshness))
    if rng.random() < 0.1 * harshness:
        canvas = smear(canvas, die_px * rng.uniform(0.05, 0.2) * harshness, rng.uniform(0, np.pi))
    exposure = rng.random()
    if exposure < 0.15 * harshness:
        gain = log_uniform(rng, 0.14, 0.5)
    else:
        gain = log_uniform(rng, 1.1, 1.1 + 1.3 * harshness) if exposure > 0.8 else rng.uniform(0.55, 1.15)
    canvas = floats(cv2.pow(np.clip(canvas * gain, 1e-4, 1), log_uniform(rng, 0.75, 1.35)))
    if rng.random() < 0.2:
        grey = canvas.mean(2, keepdims=True)
        canvas = floats(grey + (canvas - grey) * max(0, rng.uniform(-0.4, 1.4)))
    grain = log_uniform(rng, 0.002, 0.01 + 0.03 * harshness) * min(1, gain * 1.3)
    canvas += rng.standard_normal((*canvas.shape[:2], 3 if rng.random() < 0.4 else 1), np.float32) * grain
    if rng.random() < 0.35:
        canvas += (canvas - blur(canvas, rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.5)
    picture = to_pixels(canvas)
    if rng.random() < 0.7:
        _, packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 96))])
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    return picture


def smear(picture: Floats, length_px: float, angle_rad: float) -> Floats:
    """Motion blur."""
    reach = int(length_px / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    for step in np.linspace(-length_px / 2, length_px / 2, 2 * reach + 1):
        kernel[round(reach + step * np.sin(angle_rad)), round(reach + step * np.cos(angle_rad))] += 1
    return floats(cv2.filter2D(picture, -1, kernel / kernel.sum()))
