"""Draws a reading on a copy of its picture."""

import cv2
from cv2.typing import MatLike

from vision.reading import Reading

_SURE_BGR, _UNSURE_BGR = (90, 210, 60), (0, 170, 255)


def annotated(picture_bgr: MatLike, reading: Reading) -> MatLike:
    drawn = picture_bgr.copy()
    scale = max(0.45, max(drawn.shape[:2]) / 1300)
    for die in reading.dice:
        left, top, right, bottom = die.box
        colour = _UNSURE_BGR if die.doubt else _SURE_BGR
        cv2.rectangle(drawn, (left, top), (right, bottom), colour, max(1, round(2 * scale)))
        _label(drawn, f"{die.face}{'?' if die.doubt else ''}", left, top, scale, colour)
    caption = f"unsure: {reading.reason}" if reading.reason else "sure"
    _label(drawn, caption, 0, 0, scale, _SURE_BGR if reading.sure else _UNSURE_BGR)
    return drawn


def _label(drawn: MatLike, text: str, left: int, bottom: int, scale: float, colour: tuple[int, ...]) -> None:
    pen = max(1, round(1.6 * scale))
    (width, height), below = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, pen)
    bottom = max(bottom, height + below + 4)
    cv2.rectangle(drawn, (left, bottom - height - below - 4), (left + width + 6, bottom), colour, -1)
    cv2.putText(
        drawn, text, (left + 3, bottom - below), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), pen, cv2.LINE_AA
    )
