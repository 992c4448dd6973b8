"""`dicestation bench`: how quickly this machine reads dice."""

import json
import platform
from dataclasses import asdict
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from models.network import NetworkError
from service.command_line import fail
from service.speed import DICE, SIZE, measure_speed


def bench(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False) -> None:
    """Measure how long a reading takes on this machine. Stop the station first, for a fair figure."""
    try:
        speed = measure_speed()
    except NetworkError as error:
        fail(error)
    if as_json:
        print(json.dumps({"machine": platform.machine(), **asdict(speed)}))
        return
    table = Table("", "Here", "Aim on a desktop core", box=None)
    table.add_row("A reading, tray and dice known", f"{speed.known_tray_ms:.1f} ms", "5 ms")
    table.add_row("A reading, unknown photo", f"{speed.unknown_photo_ms:.1f} ms", "25 ms")
    table.add_row("Weights", f"{speed.weights_mb:.2f} MB", "3 MB")
    console = Console(highlight=False)
    console.print(table)
    console.print(
        f"\nMedians on one thread of this {platform.machine()} machine, over rendered "
        f"{SIZE[0]}x{SIZE[1]} frames of {DICE} dice; "
        f"{speed.read_right} of {speed.readings} were read rightly. "
        "A Pi 4 is estimated to take 30 times as long as a desktop core, and a Pi 5 10 times."
    )
