"""The station itself: its PIN, its hotspot, its caller, its date and its power. All of it is the host's."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import Field

from service.appliance import qr
from service.schema.denial import Cause, DeniedError
from service.schema.requests import Asked
from service.schema.values import View
from service.station.station import Station
from service.web.files import SVG, serves
from service.web.visit import Host

router = APIRouter(prefix="/station", tags=["station"])


class OfferDate(Asked):
    """The time on the host's phone. A station that knows the date ignores it."""

    type: Literal["offer_date"]
    unix_s: Annotated[float, Field(ge=0, le=2**32)]


class SwitchSpeaker(Asked):
    type: Literal["speaker"]
    on: bool


class ChooseCaller(Asked):
    type: Literal["caller"]
    lively: bool


class SimpleStationAction(Asked):
    type: Literal["shut_down", "dismiss_notice", "new_pin", "finish_guide"]


class Hotspot(View):
    name: str
    password: str


class Keys(View):
    pin: str
    can_shut_down: bool
    speaker: bool | None = Field(description="Whether the station calls the game aloud. None if it cannot.")
    lively: bool = Field(description="Whether the caller is lively, or else brief.")
    hotspot: Hotspot | None = Field(description="The Wi-Fi that the station offers when it finds no other.")


@router.get("")
async def keys(visit: Host) -> Keys:
    appliance, wifi = visit.live.devices.appliance, visit.live.settings.hotspot
    return Keys(
        pin=visit.live.pin,
        can_shut_down=appliance.can_shut_down,
        speaker=appliance.speaks,
        lively=visit.live.devices.choices.lively,
        hotspot=Hotspot(name=wifi.name, password=wifi.password.get_secret_value())
        if appliance.wifi_code
        else None,
    )


@router.get("/hotspot.svg", **serves(SVG))
def hotspot_code(visit: Host) -> Response:
    """A QR code that joins the station's own Wi-Fi."""
    code = visit.live.devices.appliance.wifi_code
    if code is None:
        raise DeniedError(Cause.NOT_FOUND, "This station offers no Wi-Fi of its own.")
    return Response(qr.svg(code), media_type=SVG)


@router.post("")
async def act(
    visit: Host,
    action: Annotated[
        OfferDate | SwitchSpeaker | ChooseCaller | SimpleStationAction, Body(discriminator="type")
    ],
) -> Keys:
    appliance = visit.live.devices.appliance
    match action:
        case OfferDate(unix_s=unix_s):
            if await run_in_threadpool(appliance.offer_date, unix_s):
                await visit.ask(lambda station: station.store.redate())
        case SwitchSpeaker(on=on):
            choice = None if on == visit.live.settings.speaker.enabled else on

            def switch(station: Station) -> None:
                station.devices.choose(station.store, speaker=choice)
                appliance.switch_speaker(on)

            await visit.ask_once(switch)
        case ChooseCaller(lively=lively):

            def choose(station: Station) -> None:
                station.devices.choose(station.store, lively=lively)
                station.controller.audience.lively = lively

            await visit.ask(choose)
        case SimpleStationAction(type="finish_guide"):
            await visit.ask(lambda station: station.devices.choose(station.store, guided=True))
        case SimpleStationAction(type="dismiss_notice"):
            await visit.ask(lambda station: station.store.dismiss_notice())
        case SimpleStationAction(type="new_pin"):
            await visit.ask_once(lambda station: station.access.new_pin(visit.requester))
        case SimpleStationAction(type="shut_down"):
            await run_in_threadpool(appliance.shut_down)
    return await keys(visit)
