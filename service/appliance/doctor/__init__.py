"""Finding out what is wrong with a station, and what to do about it."""

from collections.abc import Callable, Iterator
from functools import partial

from service.appliance.choices import with_choices
from service.appliance.doctor import computer, devices
from service.appliance.doctor.finding import Finding, fault
from service.appliance.doctor.station import ask_station, check_station
from service.settings import Settings

__all__ = ["Finding", "examine"]


def examine(settings: Settings) -> Iterator[Finding]:
    """Run every check. A running station holds the camera and the pins, so it is asked about those."""
    settings = with_choices(settings)
    station = ask_station(settings)
    checks: dict[str, Callable[[Settings], Iterator[Finding]]] = {
        "computer": computer.check_board,
        "station": partial(check_station, station),
        "permissions": computer.check_permissions,
        "cameras": devices.list_cameras,
        **({} if station else {"camera": devices.check_camera, "pins": devices.check_pins}),
        "buttons": devices.check_plug_ins,
        "speaker": devices.check_speaker,
        "network": computer.check_network,
        "storage": computer.check_storage,
        "models": devices.check_reader,
    }
    for part, check in checks.items():
        try:
            yield from check(settings)
        except Exception as error:  # a broken installation is just when the other checks are wanted
            yield fault(part, f"The check itself failed ({error!r}). Run the installer again.")
