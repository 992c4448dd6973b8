"""What can be set. settings.toml, beside this file, explains each key."""

import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    StringConstraints,
    model_validator,
)
from pydantic_settings import NoDecode

from hardware.board import is_pi
from hardware.panel.wiring import WIRED_SEATS, Wiring

CAMERA_WORDS = re.compile(r"auto|pi|usb:[\w@-]+|virtual|none", re.IGNORECASE)
LIKE_AN_ADDRESS = re.compile(r"^\s*\w{2,}:/|:.*@|\?.*=")
"""Matches a camera's URL, even a mistyped one, so that no error message quotes its password."""


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _none_if(word: str) -> BeforeValidator:
    """A validator that turns this word into None, since TOML has no null."""
    return BeforeValidator(lambda value: None if _word(value) == word else value)


def _listed(value: object) -> object:
    """Parse a list from a variable, written as `1,2`, `1 2` or `[1, 2]`."""
    return re.findall(r"""[^\s,\[\]"']+""", value) if isinstance(value, str) else value


def _camera(source: str) -> str:
    if CAMERA_WORDS.fullmatch(source.strip()):
        kind, colon, identity = source.strip().partition(":")
        return kind.lower() + colon + identity
    if LIKE_AN_ADDRESS.search(source) and not Path(source).is_file():
        return _camera_address(source.strip())
    if re.search(r"[./\\]", source) or Path(source).is_file():
        return source
    raise ValueError(f"should be auto, pi, usb:N, virtual, none, an address or a video file, not {source!r}")


def _camera_address(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("http", "rtsp") and parts.hostname and parts.port != 0 and "#" not in address:
            return parts.scheme + address[len(parts.scheme) :]
    raise ValueError(
        "should be an address like rtsp://USER:PASSWORD@HOST:PORT/PATH, or the same with http. "
        "In a password, write / as %2F, ? as %3F, # as %23 and % as %25"
    )


def _folder(value: object) -> object:
    if isinstance(value, str) and not value.strip():
        raise ValueError("should be a folder, not empty")
    try:
        return Path(value).expanduser() if isinstance(value, str | Path) else value
    except RuntimeError:
        raise ValueError(f"{value} is in the home folder of no known user") from None


def _host_name(name: str) -> str:
    word = name.strip().lower().rstrip(".")
    if not re.fullmatch(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*", word):
        raise ValueError(f"should be a bare name such as dice.example.org, not {name!r}")
    return word


def _address(address: str) -> str:
    if "/" in address or " " in address or address.count(":") == 1:
        raise ValueError(f"should be a name or address with no scheme or port, not {address!r}")
    return address


def _mains(hz: int) -> int:
    if hz not in (50, 60):
        raise ValueError(f"should be 50 or 60, not {hz}")
    return hz


def _wifi_name(name: str) -> str:
    if not (name.isprintable() and 1 <= len(name.encode()) <= 32):
        raise ValueError("a network's name should be 1 to 32 bytes of plain text")
    return name


def _wifi_password(password: SecretStr) -> SecretStr:
    if not re.fullmatch(r"([ -~]{8,63})?", password.get_secret_value()):
        raise ValueError("should be 8 to 63 ASCII characters, or empty for no hotspot")
    return password


def _topic(prefix: str) -> str:
    if not re.fullmatch(r"[^$+#/\0][^+#\0]*", prefix):
        raise ValueError(f"should be an MQTT topic without wildcards, not {prefix!r}")
    return prefix.rstrip("/")


Number = Annotated[int, BeforeValidator(_not_boolean)]
Text = Annotated[str, StringConstraints(strip_whitespace=True)]
Address = Annotated[Text, AfterValidator(_address)]
WifiName = Annotated[str, AfterValidator(_wifi_name)]
Pin = Annotated[Number, Field(ge=0, le=27)]
OptionalPin = Annotated[Pin | None, _none_if("none")]
SeatPins = Annotated[tuple[Pin, ...], Field(max_length=len(WIRED_SEATS)), BeforeValidator(_listed)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PinSettings(Section):
    seat_buttons: Annotated[SeatPins, NoDecode] = Wiring.seat_buttons
    seat_lamps: Annotated[SeatPins, NoDecode] = Wiring.seat_lamps
    station_button: OptionalPin = Wiring.station_button
    buzzer: OptionalPin = Wiring.buzzer
    tray_light: OptionalPin = Wiring.tray_light

    def wiring(self) -> Wiring:
        return Wiring(**dict(self))

    @model_validator(mode="after")
    def _no_pin_twice(self) -> Self:
        self.wiring()
        return self


class SpeakerSettings(Section):
    enabled: bool = False
    voice: Annotated[Text, Field(min_length=1)] = "en-us"
    device: Text = ""


class HotspotSettings(Section):
    name: WifiName = "dicestation"
    password: Annotated[SecretStr, AfterValidator(_wifi_password)] = SecretStr("")


class MqttSettings(Section):
    host: Address = ""
    port: Annotated[Number, Field(ge=1, le=65535)] = 1883
    user: str = ""
    password: SecretStr = SecretStr("")
    publish_events: bool = False
    topic_prefix: Annotated[Text, AfterValidator(_topic)] = "dicestation"
    discovery_prefix: Annotated[Text, AfterValidator(lambda text: text and _topic(text))] = "homeassistant"

    @model_validator(mode="after")
    def _events_need_a_broker(self) -> Self:
        if self.publish_events and not self.host:
            raise ValueError("publish_events needs the broker's host")
        return self


VOICE_DIR = Path(sys.prefix).parent / "voice"
"""Beside the program's environment, so that it outlasts upgrades and the demo has it too."""


class Settings(Section):
    camera: Annotated[str, AfterValidator(_camera), Field(repr=False)] = "auto"
    buttons: Annotated[Literal["auto", "gpio", "virtual", "none"], BeforeValidator(_word)] = "auto"
    host: Annotated[Address, Field(min_length=1)] = "0.0.0.0"
    port: Annotated[Number, Field(ge=0, le=65535)] = 8080
    https_port: Annotated[Number, Field(ge=0, le=65535)] = 8443
    allowed_hosts: Annotated[
        tuple[Annotated[str, AfterValidator(_host_name)], ...], BeforeValidator(_listed), NoDecode
    ] = ()
    data_dir: Annotated[Path, BeforeValidator(_folder)] = Field(
        default_factory=lambda: user_data_path("dicestation")
    )
    voice_dir: Annotated[Path, BeforeValidator(lambda given: _folder(given or VOICE_DIR))] = Field(
        default_factory=lambda: VOICE_DIR
    )
    picture_cap_mb: Annotated[Number, Field(ge=0)] = 500
    mains_hz: Annotated[Number, AfterValidator(_mains)] = 50
    gpiochip: Annotated[Annotated[Number, Field(ge=0, le=999)] | None, _none_if("auto")] = None
    appliance: bool = False
    pins: PinSettings = PinSettings()
    speaker: SpeakerSettings = SpeakerSettings()
    hotspot: HotspotSettings = HotspotSettings()
    mqtt: MqttSettings = MqttSettings()

    @property
    def camera_source(self) -> str:
        """On a Pi `auto` is a real camera even if none is found: a fault, not a reason to invent dice."""
        return "virtual" if self.camera == "auto" and not is_pi() else self.camera
