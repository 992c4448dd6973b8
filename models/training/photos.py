"""Real photos to learn from: folders with a `labels.jsonl` whose rows give `file`, `faces` and `boxes`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from models.render.paint import Floats, Pixels, floats

_LONGEST_PX = 960
_BACKDROP_PX = 640


@dataclass(frozen=True)
class Photo:
    picture: Pixels
    faces: tuple[int, ...]
    boxes: Floats
    """Round each whole die, loosely: (dice, 4) as left, top, right, bottom."""
    weight: float
    """How often to use it, so that a large set from one rig does not drown the small ones."""
    whole_tray: bool


def load_photos(folders: Sequence[Path]) -> list[Photo]:
    """Every photo whose dice all have boxes. Without them, nobody knows which part is background."""
    photos = []
    for labels in sorted(labels for folder in folders for labels in folder.rglob("labels.jsonl")):
        rows = [json.loads(line) for line in labels.read_text(encoding="utf-8").splitlines() if line.strip()]
        rows = [
            row
            for row in rows
            if row["faces"] is not None and len(row.get("boxes") or ()) == len(row["faces"])
        ]
        weight = (400 / max(10, len(rows))) ** 0.7
        for row in rows:
            picture = cv2.imread(str(labels.parent / row["file"]))
            if picture is None:
                raise ValueError(f"{labels} names {row['file']}, which is missing or is no picture")
            small, scale = _shrunk(np.asarray(picture, np.uint8), _LONGEST_PX)
            boxes = floats(row.get("boxes") or ()).reshape(-1, 4) * scale
            photos.append(Photo(small, tuple(row["faces"]), boxes, weight, row.get("scope") != "crop"))
    return photos


def backdrops(photos: Sequence[Photo]) -> list[Pixels]:
    """The photos with their dice painted out. Those with more going on are listed more often."""
    found = []
    for photo in photos:
        picture, scale = _shrunk(photo.picture, _BACKDROP_PX)
        clear = np.ones(picture.shape[:2], np.float32)
        for left, top, right, bottom in photo.boxes * scale:
            margin = 0.2 * max(right - left, bottom - top) + 4
            corners = (int(left - margin), int(top - margin)), (int(right + margin), int(bottom + margin))
            cv2.rectangle(clear, *corners, 0.0, -1)
        if photo.whole_tray and clear.mean() > 0.6:
            fill = floats(cv2.mean(picture, clear.astype(np.uint8))[:3])
            empty = (fill + (picture - fill) * cv2.blur(clear, (7, 7))[..., None]).astype(np.uint8)
            busyness = 1 + min(8.0, float(cv2.Canny(empty, 60, 160).mean()))
            found += [empty] * int(busyness * photo.weight + 1)
    return found


def _shrunk(picture: Pixels, longest_px: int) -> tuple[Pixels, float]:
    scale = min(1.0, longest_px / max(picture.shape[:2]))
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)), scale
