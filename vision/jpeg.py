"""Pictures as JPEG bytes."""

import cv2
from cv2.typing import MatLike


def encode_jpeg(picture: MatLike, quality: int, most_width_px: int | None = None) -> bytes:
    """`picture` is grey or BGR. A wider one is shrunk to `most_width_px`."""
    height_px, width_px = picture.shape[:2]
    if most_width_px is not None and width_px > most_width_px:
        size = (most_width_px, max(1, round(height_px * most_width_px / width_px)))
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
