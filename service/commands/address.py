"""`dicestation address`: how to reach the station and become its host."""

import sys
from typing import Annotated

import typer

from service.appliance import addresses, qr
from service.appliance.hotspot import ADDRESS
from service.command_line import Config, DataDir, fail
from service.settings import Settings, SettingsError, load_settings
from service.store.database import StoreError
from service.store.pin import read_pin


def address(
    card: Annotated[
        bool, typer.Option("--card", help="Write a printable web page for joining the hotspot instead.")
    ] = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Show the station's address, its QR code and the host's PIN."""
    try:
        settings = load_settings(config, data_dir=data_dir)
        text = _card(settings) if card else _directions(settings)
    except (SettingsError, StoreError, OSError) as error:
        fail(error)
    sys.stdout.buffer.write(f"{text}\n".encode())  # UTF-8 in any locale, for the code's blocks and the card


def _card(settings: Settings) -> str:
    if page := qr.card(settings.hotspot, settings.port):
        return page
    raise SettingsError("There is no hotspot to join. Run the installer with --hotspot.")


def _directions(settings: Settings) -> str:
    best, *others = addresses.urls(settings.host, settings.port)
    lines = [qr.terminal(best), "", f"Scoreboard:  {best}", *(f"         or  {each}" for each in others)]
    lines.append(f"Host's PIN:  {read_pin(settings.data_dir) or 'made when the station first starts'}")
    if password := settings.hotspot.password.get_secret_value():
        lines.append(f'No router?   Join the Wi-Fi "{settings.hotspot.name}" with the password {password}')
        lines.append(f"             and open {addresses.url(ADDRESS, settings.port)}")
    return "\n".join(lines)
