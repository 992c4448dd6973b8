"""Opens the photos that people have, or says why not."""

import stat
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from cv2.typing import MatLike
from pi_heif import register_heif_opener
from PIL import Image, ImageOps, UnidentifiedImageError

MOST_MEGAPIXELS = 120
SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif"})
_FORMATS = ("JPEG", "HEIF", "PNG", "WEBP", "BMP", "TIFF")
_UNKNOWN = "is not a JPEG, HEIC, PNG, WebP, BMP or TIFF picture, or is empty or truncated"
_TOO_LARGE = f"is over {MOST_MEGAPIXELS} megapixels; make a smaller copy"

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class PhotoError(Exception):
    """The file is no usable photo. The message says why, and leaves naming the file to the caller."""


def load_photo(path: Path) -> MatLike:
    """The photo as 8-bit BGR, turned upright as its EXIF says."""
    with open_photo(path) as image:
        return upright_bgr(image)


@contextmanager
def open_photo(source: Path | BinaryIO) -> Iterator[Image.Image]:
    """The photo, not yet decoded. Whatever is wrong with it, now or in the block, is a `PhotoError`."""
    try:
        if isinstance(source, Path) and not stat.S_ISREG(source.stat().st_mode):
            raise PhotoError("is not a regular file")
        with warnings.catch_warnings():
            # Pillow's own size warning starts lower than our limit, and odd metadata is no concern here.
            warnings.simplefilter("ignore")
            with Image.open(source, formats=_FORMATS) as image:
                if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                    raise PhotoError(_TOO_LARGE)
                yield image
    except Image.DecompressionBombError as error:
        raise PhotoError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise PhotoError(_UNKNOWN) from error
    except OSError as error:
        raise PhotoError(error.strerror or f"is truncated or damaged ({error})") from error
    except (ValueError, SyntaxError, EOFError, TypeError, RuntimeError) as error:
        raise PhotoError(f"is truncated or damaged ({' '.join(str(error).split())})") from error


def upright_bgr(image: Image.Image, most_px: int | None = None) -> MatLike:
    """Decodes an open photo. One with a side longer than `most_px` is shrunk first, which saves memory."""
    if most_px:
        image.draft(None, (most_px, most_px))
        image.thumbnail((most_px, most_px), Image.Resampling.HAMMING, reducing_gap=None)
    ImageOps.exif_transpose(image, in_place=True)
    return _as_bgr(image)


def _as_bgr(image: Image.Image) -> MatLike:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip these at 255. Sensors often fill only 10 or 12 bits, so go by the brightest.
        deep = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        return cv2.cvtColor(
            cv2.convertScaleAbs(deep, alpha=255 / (float(deep.max()) or 1)), cv2.COLOR_GRAY2BGR
        )
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
