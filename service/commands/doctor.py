"""`dicestation doctor`: what is wrong, and what to do about it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from service.command_line import Config, DataDir
from service.settings import SettingsError, load_settings, settings_file

if TYPE_CHECKING:
    from service.appliance.doctor import Finding


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each finding.")] = False,
    data_dir: DataDir = None,
    config: Config = None,
) -> None:
    """Check settings, camera, pins, permissions, models, storage and speed, and say how to fix each fault."""
    console, faults = Console(highlight=False), 0
    for finding in _findings(config, data_dir):
        faults += not finding.ok
        if as_json:
            print(json.dumps(asdict(finding)))
        else:
            console.print(_row(finding))
    if not as_json:
        console.print(f"\nTo fix: {faults}." if faults else "\nAll is well.")
    raise typer.Exit(1 if faults else 0)


def _findings(config: Path | None, data_dir: Path | None) -> Iterator["Finding"]:
    from service.appliance.doctor import Finding, examine  # slow to import, and --help loads every command

    try:
        settings = load_settings(config, data_dir=data_dir)
    except SettingsError as error:
        yield from (Finding("settings", False, line) for line in str(error).splitlines())
        return
    yield Finding("settings", True, str(settings_file(config) or "No file, so the defaults."))
    yield from examine(settings)


def _row(finding: "Finding") -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=6)
    row.add_column(width=12)
    row.add_column(overflow="fold")
    status = Text("ok", "green") if finding.ok else Text("FAULT", "bold red")
    row.add_row(status, finding.part, Text(finding.message))
    return row
