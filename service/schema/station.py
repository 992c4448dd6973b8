"""How the station itself is doing, as pages are shown it."""

from typing import Literal

from pydantic import Field

from service.schema.values import View

CameraKind = Literal["real", "virtual", "video", "phone", "none"]
CameraCondition = Literal["starting", "live", "fault", "off"]


class Fault(View):
    part: Literal["camera", "tray", "buttons", "storage", "system"]
    message: str


class HostRequest(View):
    code: str = Field(description="Also shown on the phone that asks.")


class LinkView(View):
    """This station's part in a party of stations. A single one has neither `table` nor `tables`."""

    table: int | None = Field(default=None, description="This station is that table at another's party.")
    head: str | None = Field(default=None, description="The name or address of that other station.")
    unsent: int = Field(default=0, description="The throws that it keeps while it is out of touch.")
    tables: tuple[int, ...] = Field(default=(), description="The tables whose stations have joined this one.")
    in_touch: tuple[int, ...] = Field(default=(), description="Those of them that are in touch.")
    problem: str | None = Field(default=None, description="What is wrong with the link just now.")


class PhoneCameraView(View):
    table: int = Field(description="Table 1 is also that of a game with one table.")
    in_use: bool = Field(description="False while its table is not in the game, or is linked or on paper.")
    state: CameraCondition
    problem: str | None
    clock_error_s: float | None = Field(description="How far its times may be out, by clock and camera.")


class SeatButtonsView(View):
    working: tuple[int, ...] = Field(description="The seats that have a real button; 0 is the station's.")
    asked: int | None = Field(description="The seat that the next button to be pressed will get.")
    changes: int = Field(description="It changes when the answer of `/buttons` does.")


class StationView(View):
    version: str
    address: str = Field(description="Where phones on the network find the station.")
    camera: CameraKind
    camera_state: CameraCondition
    phone_cameras: tuple[PhoneCameraView, ...]
    buttons: str = Field(description="gpio, virtual, plug-in or none.")
    seat_buttons: SeatButtonsView
    faults: tuple[Fault, ...] = Field(description="What is wrong just now.")
    notice: str | None = Field(description="Something that happened. It stays until the host dismisses it.")
    host_request: HostRequest | None = Field(description="Set while the station button would grant it.")
    history_changes: int = Field(description="It changes when a past game, a group or a name does.")
    testing: bool = Field(description="Trial throws or a button test are on, and the game hears neither.")
    natural_voice: bool = Field(description="`GET /voice` says the calls.")
    demo: bool = Field(description="The game is playing itself.")
    first_start: bool = Field(description="Nothing has been played, and the set-up guide is still offered.")
    link: LinkView


class SeatRequest(View):
    """A phone that plays for one player, or has done so, asks for another's seat."""

    player: str
    pressed_for: str
    also: bool = Field(description="It wants to keep the seats that it has.")


class PhonesView(View):
    """The seats and tables that a phone holds."""

    players: tuple[str, ...]
    tables: tuple[int, ...]
    seats_closed: bool = Field(description="Only a host's phone can take a seat, or another's table.")
    seat_requests: tuple[SeatRequest, ...] = Field(description="They wait for the host.")
