"""Opens the photos that people have, or says why not."""

import stat
import warnings
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image, ImageOps, UnidentifiedImageError

MOST_MEGAPIXELS = 120
SUFFIXES = frozenset({".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif"})
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_UNKNOWN = "is not a JPEG, PNG, WebP, BMP or TIFF picture, or is empty or truncated; export HEIC as JPEG"
_TOO_LARGE = f"is over {MOST_MEGAPIXELS} megapixels; make a smaller copy"


class PhotoError(Exception):
    """The file is no usable photo. The message says why, and leaves naming the file to the caller."""


def load_photo(path: Path) -> MatLike:
    """The photo as 8-bit BGR, turned upright as its EXIF says."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise PhotoError("is not a regular file")
        with warnings.catch_warnings():
            # Pillow's own size warning starts lower than our limit, and odd metadata is no concern here.
            warnings.simplefilter("ignore")
            with Image.open(path, formats=_FORMATS) as image:
                if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                    raise PhotoError(_TOO_LARGE)
                image.load()
                return _as_bgr(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        raise PhotoError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise PhotoError(_UNKNOWN) from error
    except OSError as error:
        raise PhotoError(error.strerror or f"is truncated or damaged ({error})") from error
    except (ValueError, SyntaxError, EOFError, TypeError) as error:
        raise PhotoError(f"is truncated or damaged ({error})") from error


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
