"""The frames of a replay, cut from a throw's bundle. Guests see them, so nothing but the tray is left."""

import io
import json
from collections.abc import Sequence
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

import cv2
import numpy as np
from cv2.typing import MatLike

from service.capture.recording import LABELS
from vision.events import Thrown
from vision.jpeg import encode_jpeg
from vision.reading import Die

Polygon = Sequence[Sequence[float]]
"""Corners as (x / width, y / height)."""

WHOLE_VIEW = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
MOST_FRAMES = 60
WIDTH_PX = 640
QUALITY = 80
AROUND_FACES = 2.5
"""How far from a die's middle the view reaches, where nobody has marked the tray."""


def framing(thrown: Thrown, outline: Polygon) -> dict[str, list[Polygon]]:
    """For the throw's label: the `tray` that may be shown, and the `close_up` that a replay ends with.

    Without an outline, only the dice tell where the tray is.
    """
    size = thrown.frame.picture().shape[1::-1] if thrown.frame else (1, 1)
    rings = [_ring(die) for die in thrown.reading.dice]
    if rings and thrown.reading.sure:  # what lies between true dice is tray too
        rings = [cv2.convexHull(np.vstack(rings))[:, 0]]
    near_dice: list[Polygon] = [(ring / size).round(4).tolist() for ring in rings]
    return {"tray": [outline] if outline else near_dice, "close_up": near_dice}


def footage(bundle: bytes, from_s: float, to_s: float) -> list[tuple[float, bytes]]:
    """JPEGs with their times from the dice's rest. Empty if the bundle is damaged, or has no framing."""
    try:
        with ZipFile(io.BytesIO(bundle)) as archive:
            label = json.loads(archive.read(LABELS))
            tray, close_up = label["framing"]["tray"], label["framing"]["close_up"]
            stems = {name: PurePosixPath(name).stem for name in archive.namelist()}
            times = {name: int(ms) / 1000 - label["rested_s"] for name, ms in stems.items() if ms.isdecimal()}
            moving = sorted((round(at_s, 3), name) for name, at_s in times.items() if from_s <= at_s < 0)
            chosen = [*moving[:: len(moving) // MOST_FRAMES + 1], (0.0, label["file"])]
            frames = [(at_s, _cut(archive.read(name), tray, tray)) for at_s, name in chosen]
            return [*frames, (to_s, _cut(archive.read(label["file"]), tray, close_up or tray))]
    except (BadZipFile, KeyError, ValueError, cv2.error):
        return []


def _ring(die: Die) -> MatLike:
    middle, radius = (round(die.x_px), round(die.y_px)), round(AROUND_FACES * die.size_px)
    return np.array(cv2.ellipse2Poly(middle, (radius, radius), 0, 0, 360, 15))


def _cut(jpeg: bytes, tray: Sequence[Polygon], subject: Sequence[Polygon]) -> bytes:
    """The box around `subject`, black outside the tray."""
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_ANYCOLOR)
    if picture is None:
        raise ValueError("not a picture")
    shown = cv2.bitwise_and(picture, picture, mask=_mask(picture, tray))
    x, y, width, height = cv2.boundingRect(_mask(picture, subject))
    return encode_jpeg(shown[y : y + height, x : x + width], QUALITY, WIDTH_PX)


def _mask(picture: MatLike, polygons: Sequence[Polygon]) -> MatLike:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [(np.array(polygon) * mask.shape[::-1]).round().astype(np.int32)], (255,))
    return mask
