"""Plain rendered scenes, for tests that need one particular thing in the picture."""

import cv2
import numpy as np

from models.render.die import draw_die
from models.render.glyphs import lettering
from models.render.looks import random_look
from models.render.paint import blur, noise, to_pixels
from models.render.pose import flat, leaning
from models.render.sprite import Lamp, cast_shadow, paste
from models.render.symbols import as_drawing, with_symbol

SIZE = (640, 400)


def emblem(name):
    ink = np.zeros((100, 100), np.uint8)
    if name == "star":
        points = 50 + 48 * np.exp(4j * np.pi * np.arange(5) / 5) * 1j
        cv2.fillPoly(ink, [np.int32([points.real, points.imag + 50]).T], 255)
        cv2.circle(ink, (50, 50), 17, 255, -1)
    else:
        ink = to_pixels(lettering(np.random.default_rng(1), name, 100, 0.7 / len(name) ** 0.7))
    return as_drawing(ink)


def symbol_dice(face=1, name="star", kind="white"):
    rng = np.random.default_rng(1)
    return with_symbol(rng, random_look(rng, kind), face, emblem(name))


def lay(faces, *, die_px=48, gap=2.2, kind="white", seed=1, leans=None, spin=0.0, look=None):
    """Dice in a row across green felt, left to right."""
    rng = np.random.default_rng(seed)
    look = look or random_look(rng, kind)
    canvas = np.float32([0.2, 0.4, 0.12]) * (1 + 0.04 * noise(rng, *SIZE, 2))[..., None]
    poses = [
        leaning(flat(face, spin), *lean)
        for face, lean in zip(faces, leans or [(0, 0)] * len(faces), strict=True)
    ]
    sprites = [draw_die(look, pose, die_px, Lamp()) for pose in poses]
    places = [
        (SIZE[0] / 2 + (index - (len(faces) - 1) / 2) * gap * die_px, SIZE[1] / 2)
        for index in range(len(faces))
    ]
    for sprite, place in zip(sprites, places, strict=True):
        cast_shadow(canvas, sprite, *place, die_px, Lamp())
    for sprite, place in zip(sprites, places, strict=True):
        paste(canvas, sprite, *place)
    return to_pixels(blur(canvas, 0.5))
