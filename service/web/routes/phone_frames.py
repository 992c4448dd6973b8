"""What a phone camera's page sends. The two are released together, so this is no part of the public API."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from models.network import NetworkError
from service.capture.phone.capture import PhoneCapture
from service.capture.phone.inbox import RunOverError
from service.capture.phone.upload import Milliseconds, RunName, UploadError, read_batch, read_picture
from service.capture.photo_check import check_picture
from service.schema.denial import Cause, DeniedError
from service.schema.values import RefusedError, View
from service.web.guard import CAMERA_PATH, NO_CAMERA
from service.web.routes.hardware import Advice
from service.web.visit import Visit

router = APIRouter(prefix=CAMERA_PATH, include_in_schema=False)

HELD_S = 2.0
"""The longest that an answer waits for the tracker to want a picture."""


class Receipt(View):
    station_s: float
    taken_ms: int
    """Later frames must be sent again."""
    needed_ms: int
    """Earlier pictures will not be wanted."""
    stops: float
    """By how much to change the exposure, so that the dice are not burnt out."""


class Wanted(View):
    wanted_ms: int | None


@router.post("/frames")
async def take_frames(request: Request) -> Receipt:
    visit, capture = _camera(request)
    with _refusing():
        batch, frames = await asyncio.to_thread(read_batch, await request.body())
        run = capture.receive(batch, frames, visit.arrival.at_s)
    return Receipt(
        station_s=visit.live.clock(),
        taken_ms=run.taken_ms,
        needed_ms=run.needed_ms,
        stops=capture.meter.stops,
    )


@router.get("/wanted")
async def wanted_picture(request: Request, run: Annotated[RunName, Query()]) -> Wanted:
    inbox = _camera(request)[1].inbox
    await asyncio.wait([asyncio.wrap_future(inbox.news(run))], timeout=HELD_S)
    return Wanted(wanted_ms=inbox.wanted_ms(run))


@router.post("/pictures/{at_ms}")
async def take_picture(
    request: Request, at_ms: Annotated[Milliseconds, Path()], run: Annotated[RunName, Query()]
) -> Wanted:
    """With no body, the phone has that picture no longer."""
    inbox, jpeg = _camera(request)[1].inbox, await request.body()
    with _refusing():
        inbox.deliver(run, at_ms, await asyncio.to_thread(read_picture, jpeg) if jpeg else None)
    return await wanted_picture(request, run)


@router.post("/aim")
async def check_aim(request: Request) -> Advice:
    (visit, _), jpeg = _camera(request), await request.body()
    request.app.state.aim_checks.spend(visit.requester.phone, visit.arrival.at_s)

    def advise() -> Advice:
        return Advice.of(check_picture(read_picture(jpeg), visit.live.sources.reader.load(), None))

    with _refusing():
        return await asyncio.to_thread(advise)


def _camera(request: Request) -> tuple[Visit, PhoneCapture]:
    """The table follows from the phone, so none can send for another."""
    visit = Visit(request.app.state.live, request.state.arrival)
    capture = visit.live.sources.capture_of(visit.requester.phone)
    if capture is None:
        raise DeniedError(Cause.NOT_YOURS, NO_CAMERA)
    return visit, capture


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from error
    except UploadError as error:
        raise DeniedError(Cause.INVALID, str(error)) from error
    except RunOverError as error:
        raise RefusedError("this phone's camera is open in another tab", "stale") from error
    except NetworkError as error:
        raise DeniedError(Cause.UNAVAILABLE, str(error)) from error
