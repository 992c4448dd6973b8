"""Try my dice: whether the dice, the tray and the light in a photo would do for play."""

import io
import math
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import ExifTags

from service.capture.inspection import Inspection, PictureAdvice, advise
from vision.photo import Photo, load_photo
from vision.reader import Reader
from vision.reading import Reading, Reason, Tray

CAMERA_PX = 1280
"""A photo is read at the size of a live camera's picture, or dice too far off for play would pass."""
_DIMMEST_EV = 3
"""Below this exposure value, an f/1.8 lens filming 30 frames a second needs more than ISO 1200."""
_MOST_LEAN = math.sin(math.radians(30))
_STANDS_OUT = 45

_DIM = "The room is dim. The photo was brightened, but live pictures would be grainy. Add a lamp."
_SLANTED = "The dice are seen from the side. Hold the camera straight above the tray."
_BLURRED = "The picture is blurred. Hold the camera still, and let it focus on the dice."
_NO_DICE = "No dice are in view. Put them in the tray. If they are there, try a plain tray of another colour."
_LOGO = (
    "A die seems to show a logo. Such dice will do: the station asks whether it stands for the 1 or the 6. "
    "Try a photo of the other faces too."
)
_FOR_REASON = {
    Reason.MISSING: (
        "tray",
        "Not every die was found. Lay them apart and in view, on a plain, matt tray of another colour.",
    ),
    Reason.EXTRA: ("tray", "Something else looks like a die. Clear the tray, or cover its pattern."),
    Reason.COCKED: ("angle", "A die seems to lean. Lay it flat, and hold the camera straight above."),
    Reason.NUMERALS: ("dice", "A die has numerals. Use dice with pips."),
    Reason.UNCLEAR: (
        "dice",
        "A face is unclear. Try once more; if it stays so, use opaque dice with plain, round pips.",
    ),
}


def check_photo(content: bytes, reader: Reader, dice: int | None) -> Inspection:
    """Raises `PhotoError`."""
    photo = load_photo(io.BytesIO(content))
    scale = min(1, CAMERA_PX / max(photo.picture.shape[:2]))
    size = [max(1, round(scale * px)) for px in photo.picture.shape[1::-1]]
    picture = cv2.resize(photo.picture, size, interpolation=cv2.INTER_AREA)
    return check_picture(picture, reader, dice, dim=_was_dim(photo))


def check_picture(picture: MatLike, reader: Reader, dice: int | None, *, dim: bool = False) -> Inspection:
    reading = reader.read(picture, dice)
    advice = dict(advise(picture, reading, Tray()))
    if dim:
        advice.setdefault("light", _DIM)
    if reading.dice and median(abs(die.lean) for die in reading.dice) > _MOST_LEAN:
        advice["angle"] = _SLANTED
    if reading.reason in _FOR_REASON:
        advice.setdefault(*_cure(picture, reading, _FOR_REASON[reading.reason]))
    return Inspection(picture, reading, tuple(map(PictureAdvice._make, advice.items())))


def _cure(picture: MatLike, reading: Reading, usual: tuple[str, str]) -> tuple[str, str]:
    """The dice are blamed only when nothing else explains the doubt."""
    faces = [picture[top:bottom, left:right] for left, top, right, bottom in (d.box for d in reading.dice)]
    if all(map(_is_blurred, faces or [picture])):
        return "focus", _BLURRED
    if not reading.dice and reading.reason is Reason.MISSING:
        return "tray", _NO_DICE
    doubted = [die for die in reading.dice if die.doubt]
    if reading.reason is Reason.UNCLEAR and doubted and all(die.symbol for die in doubted):
        return "dice", _LOGO
    return usual


def _is_blurred(picture: MatLike) -> bool:
    """Something stands out, and yet even its sharpest edge takes more than six pixels to rise."""
    grey = cv2.blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (2, 2))
    within_2_px, within_24_px = (
        int(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((px, px), np.uint8)).max()) for px in (3, 25)
    )
    return within_24_px > max(_STANDS_OUT, 3 * within_2_px)


def _was_dim(photo: Photo) -> bool:
    """A phone brightens a dark room with a long exposure, so only its settings tell the true light."""
    tags, exif = ExifTags.Base, photo.settings
    try:
        aperture, seconds, iso = (
            float(exif[tag]) for tag in (tags.FNumber, tags.ExposureTime, tags.ISOSpeedRatings)
        )
        return math.log2(aperture**2 / seconds * 100 / iso) < _DIMMEST_EV
    except (KeyError, TypeError, ValueError, ZeroDivisionError):
        return False
