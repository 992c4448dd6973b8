"""The natural voice: its calls, and how it says names."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response
from pydantic import Field

from service.schema.denial import Cause, DeniedError
from service.schema.requests import Asked
from service.schema.values import Name, View
from service.voice import sound
from service.voice.piper import PiperError
from service.voice.voice import LONGEST_CALL, Pronunciation
from service.web import limits
from service.web.files import WAV, serves, takes
from service.web.turns import turn
from service.web.visit import Anyone, Host, Visit

router = APIRouter(prefix="/voice", tags=["station"])


class Spelling(Asked):
    name: Name
    spelling: str = Field(max_length=60, description="As it sounds. Empty for the name as it is written.")


class SaidAs(View):
    spelling: str
    recorded: bool


@router.get("", **serves(WAV))
def call(visit: Anyone, text: Annotated[str, Query(max_length=LONGEST_CALL)]) -> Response:
    """An announcement's text, spoken. It is joined from pieces, so not every text can be had."""
    wav = visit.live.devices.appliance.voice.call(text)
    if wav is None:
        raise DeniedError(Cause.NOT_FOUND, "The natural voice cannot say that.")
    return Response(wav, media_type=WAV)


@router.get("/name")
def said_as(visit: Host, name: Annotated[Name, Query()]) -> SaidAs:
    return _shown(Pronunciation.recall(visit.live.db_reader, name))


@router.post("/name")
async def spell_name(visit: Host, request: Request, asked: Spelling) -> SaidAs:
    """This replaces any recording."""
    return await _keep(visit, request, asked.name, Pronunciation(spelling=asked.spelling.strip()))


@router.post("/recording", openapi_extra=takes(limits.RECORDING.media_type))
async def record_name(visit: Host, request: Request, name: Annotated[Name, Query()]) -> SaidAs:
    """The body is up to 4 s of little-endian 16-bit samples, in one channel at 22,050 Hz."""
    recording = sound.tidied(await request.body())
    if not recording:
        raise DeniedError(Cause.INVALID, "That recording is silent. Try again, nearer the microphone.")
    return await _keep(visit, request, name, Pronunciation(recording=recording))


async def _keep(visit: Visit, request: Request, name: str, way: Pronunciation) -> SaidAs:
    voice = visit.live.devices.appliance.voice
    if not voice.is_installed:
        raise DeniedError(Cause.NOT_FOUND, "This station has no natural voice. Run `dicestation voice`.")
    await visit.ask(lambda station: station.store.remember(way.key(name), way.model_dump(mode="json")))
    try:
        async with turn(request, "voice"):
            await asyncio.to_thread(voice.pronounce)
    except (PiperError, OSError) as error:
        raise DeniedError(Cause.UNAVAILABLE, f"That is saved, but cannot be said. {error}") from error
    return _shown(way)


def _shown(way: Pronunciation) -> SaidAs:
    return SaidAs(spelling=way.spelling, recorded=bool(way.recording))
