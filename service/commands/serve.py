from typing import Annotated

import typer

from service.command_line import Config, DataDir, fail
from service.settings import SettingsError, load_settings


def serve(
    camera: Annotated[
        str | None,
        typer.Option(
            metavar="auto|pi|usb:N|virtual|none|URL|VIDEO",
            help="On a Pi, auto is its camera; elsewhere it is the virtual tray. A URL is MJPEG or RTSP.",
        ),
    ] = None,
    buttons: Annotated[
        str | None,
        typer.Option(
            metavar="auto|gpio|virtual|none", help="On a Pi, auto is gpio; elsewhere it is virtual."
        ),
    ] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on. By default, all.")] = None,
    port: Annotated[int | None, typer.Option(help="8080 by default; 0 picks a free one.")] = None,
    https_port: Annotated[int | None, typer.Option(help="For phones as cameras. 8443 by default.")] = None,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Run the station: read the dice, keep the score and serve the scoreboard."""
    from service.web import console  # slow to import, and `dicestation --help` loads every command

    try:
        settings = load_settings(
            config,
            camera=camera,
            buttons=buttons,
            host=host,
            port=port,
            https_port=https_port,
            data_dir=data_dir,
        )
    except SettingsError as error:
        fail(error)
    console.run(settings)
