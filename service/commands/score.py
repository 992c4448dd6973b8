"""`dicestation score`: the state of a game, from its record."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

import scorer
from scorer.names import listed
from scorer.record import MOST_BYTES


def score(
    records: Annotated[list[Path], typer.Argument(help="Game records (JSON).", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each record.")] = False,
) -> None:
    """Score game records, and show where each game stands."""
    console = Console(markup=False, emoji=False, highlight=False)
    failed = False
    for path in records:
        try:
            with path.open("rb") as file:
                game = scorer.score(file.read(MOST_BYTES + 1))
        except (OSError, scorer.RecordError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            print(f"{_shown(path)}: {cause}", file=sys.stderr)
            failed = True
            continue
        for warning in game.warnings():
            print(f"{_shown(path)}: {warning}", file=sys.stderr)
        if as_json:
            print(json.dumps({"file": str(path), **game.summary()}))
        else:
            _show(console, path, game)
    raise typer.Exit(int(failed))


def _shown(path: Path) -> str:
    return str(path) if str(path).isprintable() else ascii(str(path))


def _show(console: Console, path: Path, game: scorer.Game) -> None:
    console.print(f"{_shown(path)}: {game.title}, {_progress(game)}", style="bold", soft_wrap=True)
    table = Table(box=box.SIMPLE_HEAD)
    for heading in ("rank", "player", *game.counts):
        table.add_column(heading.title(), justify="left" if heading == "player" else "right", overflow="fold")
    for row in game.standings():
        counts = [f"{getattr(row, count):,}" for count in game.counts]
        table.add_row(str(row.rank), row.name, *counts, style="bold" if row.rank == 1 else None)
    if table.rows:
        console.print(table)
    for award in game.awards():
        title = game.award_rules[award.award].title
        console.print(f"{title} ({award.value}): {', '.join(award.names)}")
    if not game.finished:
        for number, seats in enumerate(game.details().get("tables", ()), 1):
            console.print(f"Table {number}: {', '.join(seats)}")


def _progress(game: scorer.Game) -> str:
    if game.finished:
        return f"won by {listed(game.winners())}" if game.winners() else "over, with no winner"
    details = game.details()
    parts = [f"round {game.round}" + ("" if game.open_ended else f" of {game.rounds}")]
    parts += [f"{key} {value:,}" for key, value in details.items() if isinstance(value, int)]
    return ", ".join([*parts, f"{details['turn']} to roll"] if "turn" in details else parts)
