"""The camera, the virtual tray and the set-up screen. All of it is the host's."""

import asyncio
from dataclasses import replace
from typing import Annotated, Self

from fastapi import APIRouter, Body, Query
from fastapi.responses import Response
from pydantic import Field

from hardware.cameras.camera import CameraError, advice_on_rate
from hardware.virtual import VirtualCamera
from service.capture import Inspection, PictureAdvice
from service.games import plugin_for
from service.schema.calibration import CalibrationAction, CalibrationView
from service.schema.denial import Cause, DeniedError
from service.schema.values import TableNumber, View
from service.station.station import Station
from service.web.files import JPEG, serves
from service.web.visit import Host, Visit
from vision.jpeg import encode_jpeg

router = APIRouter(tags=["hardware"])

TUNING_S = 15
CameraTable = Annotated[
    TableNumber | None, Query(description="The phone camera at this table, in place of the station's own.")
]
NO_PICTURE = "The camera gives no picture."


class SeenDie(View):
    """`x` and `size` are shares of the picture's width, and `y` of its height."""

    face: int
    x: float
    y: float
    size: float
    reason: str | None = Field(description="Why this die is in doubt.")


class Hint(View):
    topic: str
    text: str


class Advice(View):
    dice: tuple[SeenDie, ...]
    reason: str | None = Field(description="Why these dice would not be scored without asking.")
    advice: tuple[Hint, ...]

    @classmethod
    def of(cls, found: Inspection, **more: str) -> Self:
        height, width = found.picture.shape[:2]
        dice = tuple(
            SeenDie(face=d.face, x=d.x_px / width, y=d.y_px / height, size=d.size_px / width, reason=d.doubt)
            for d in found.reading.dice
        )
        hints = tuple(Hint(topic=topic, text=text) for topic, text in found.advice)
        return cls(dice=dice, reason=found.reading.reason, advice=hints, **more)


@router.get("/camera.jpg", **serves(JPEG))
def camera_picture(
    visit: Host, width: Annotated[int, Query(ge=64, le=1920)] = 640, table: CameraTable = None
) -> Response:
    capture = visit.live.sources.camera(table)
    frame = capture.latest() if capture else None
    if frame is None:
        raise DeniedError(Cause.UNAVAILABLE, NO_PICTURE)
    return Response(
        encode_jpeg(frame.picture(), 75, width), media_type=JPEG, headers={"Cache-Control": "no-store"}
    )


@router.post("/virtual/throw", status_code=204)
async def throw(visit: Host) -> None:
    """A hand throws the game's dice into the virtual tray."""

    def step(station: Station) -> None:
        if not isinstance(station.devices.camera, VirtualCamera):
            raise DeniedError(Cause.UNAVAILABLE, "This station has no virtual tray.")
        station.demo = False
        capture, game = station.sources.camera(), station.state.game
        dice, kept = max(capture.expected.counts if capture else (), default=2), tuple[int, ...]()
        if game and game.phase != "finished" and capture not in station.calibration.trials:
            dice, kept = plugin_for(game.game).would_throw(game)
        if not station.devices.camera.throw(dice, kept=kept):
            raise DeniedError(Cause.UNAVAILABLE, "The dice are still rolling.")

    await visit.ask_once(step)


@router.get("/setup")
async def setup(visit: Host, table: CameraTable = None) -> CalibrationView:
    return await visit.ask(lambda station: station.calibration.view(table))


@router.post("/setup")
async def change_setup(
    visit: Host, action: Annotated[CalibrationAction, Body()], table: CameraTable = None
) -> CalibrationView:
    if action.type == "hold_optics":
        await _hold_optics(visit)
    else:
        await visit.ask_once(lambda station: station.calibration.act(action, station.clock(), table))
    return await setup(visit, table)


@router.get("/setup/advice")
def advice(visit: Host, table: CameraTable = None) -> Advice:
    """Reads the tray as it is now, and says what would help."""
    capture = visit.live.sources.camera(table)
    if capture is None or (found := capture.inspect()) is None:
        raise DeniedError(Cause.UNAVAILABLE, NO_PICTURE)
    if visit.live.devices.camera_kind == "real":
        slow = (PictureAdvice("light", text) for text in advice_on_rate(capture.status.frames_per_s))
        found = replace(found, advice=(*found.advice, *slow))
    return Advice.of(found)


async def _hold_optics(visit: Visit) -> None:
    camera = await visit.ask(lambda station: station.calibration.adjustable())
    try:
        optics = await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(camera.tune())), TUNING_S)
    except (CameraError, TimeoutError) as error:
        raise DeniedError(Cause.UNAVAILABLE, str(error) or NO_PICTURE) from error
    await visit.ask(lambda station: station.calibration.hold(optics))
