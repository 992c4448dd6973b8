"""Try my dice: the host sends a photo, and hears whether it would do. Nothing is kept."""

import asyncio
from base64 import b64encode
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field

from models.network import NetworkError
from service.capture.photo_check import check_photo
from service.schema.denial import Cause, DeniedError
from service.web import limits
from service.web.files import JPEG, takes
from service.web.routes.hardware import Advice
from service.web.turns import turn
from service.web.visit import Host
from vision.jpeg import encode_jpeg
from vision.photo import PhotoError
from vision.reader import Reader

router = APIRouter(tags=["hardware"])

MOST_DICE = 12


class PhotoAdvice(Advice):
    picture: str = Field(description="The photo as it was read, upright and shrunk, as a `data:` address.")


@router.post("/setup/photo", openapi_extra=takes(limits.PHOTO.media_type))
async def try_photo(
    _: Host, request: Request, dice: Annotated[int | None, Query(ge=1, le=MOST_DICE)] = None
) -> PhotoAdvice:
    """Reads a photo as a live camera would see it, and says what would help. `dice` is how many are there."""
    async with turn(request, "photo"):  # a large photo takes hundreds of megabytes to decode
        return await asyncio.to_thread(_advise, await request.body(), dice)


def _advise(content: bytes, dice: int | None) -> PhotoAdvice:
    try:
        check = check_photo(content, Reader(), dice)
    except PhotoError as error:
        raise DeniedError(Cause.INVALID, f"That file {error}.") from error
    except NetworkError as error:
        raise DeniedError(Cause.UNAVAILABLE, str(error)) from error
    jpeg = b64encode(encode_jpeg(check.picture, 80)).decode()
    return PhotoAdvice.of(check, picture=f"data:{JPEG};base64,{jpeg}")
