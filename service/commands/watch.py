"""`dicestation watch`: the throws at a camera, or in a video."""

import json
import logging
import re
from contextlib import closing, suppress
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from service.command_line import Config, Symbol, fail

if TYPE_CHECKING:
    from service.watching import Throw

_SOURCES = "auto|pi|usb:N|virtual|URL|VIDEO"


def watch(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar=f"[{_SOURCES}]",
            help="A camera as for serve, a video, or a recorded throw's folder. By default, the station's.",
        ),
    ] = None,
    camera: Annotated[str | None, typer.Option(metavar=_SOURCES, help="The same, as an option.")] = None,
    dice: Annotated[
        str, typer.Option(metavar="N|LOW-HIGH", help="How many dice make a throw, such as 2 or 1-6.")
    ] = "2",
    cup: Annotated[
        bool, typer.Option("--cup", help="Dice that are uncovered or set down are a roll.")
    ] = False,
    symbol: Symbol = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each throw.")] = False,
    config: Config = None,
) -> None:
    """Print each throw as it happens, until Ctrl+C or the end. A running station holds its camera."""
    from service import watching  # slow to import, and `dicestation --help` loads every command

    if source is not None and camera is not None:
        raise typer.BadParameter("name the camera once, with or without this option.", param_hint="--camera")
    logging.getLogger("service.capture.feed").addHandler(logging.NullHandler())  # or a fault is told twice
    throws = watching.throws(
        camera if source is None else source, _counts(dice), cup=cup, symbol=symbol, config=config, tell=_tell
    )
    count = 0
    try:
        with closing(throws), suppress(KeyboardInterrupt):
            for throw in throws:
                count += 1
                typer.echo(json.dumps(asdict(throw)) if as_json else _as_text(throw))
    except (watching.CameraError, watching.SettingsError) as error:
        fail(error)
    if not as_json:
        typer.echo(f"{count or 'No'} throw{'' if count == 1 else 's'}, with --dice {dice}.")


def _counts(dice: str) -> range:
    given = re.fullmatch(r"([1-9]\d?)(?:-([1-9]\d?))?", dice.strip())
    if not given or not (counts := range(int(given[1]), int(given[2] or given[1]) + 1)):
        raise typer.BadParameter("give a number from 1 to 99, or a range such as 1-6.", param_hint="--dice")
    return counts


def _tell(text: str) -> None:
    typer.echo(text, err=True)


def _as_text(throw: "Throw") -> str:
    faces = " + ".join(map(str, throw.faces)) or "nothing readable"
    doubt = f"  (unsure: {throw.reason})" if throw.reason else ""
    return f"{throw.rested_s:7.2f} s  {faces}{doubt}"
