"""CSV for spreadsheets, in which a name is never taken for a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from scorer.games import COUNTS
from service.schema.groups import SeasonTable
from service.schema.history import Result
from service.schema.snapshot import LogLine


def games_csv(games: Iterable[tuple[int, str, Result]]) -> str:
    """A row for each player of each game. The games come as (id, date, result)."""
    counts = [count for count in COUNTS if count != "score"]
    header = ("game_id", "date", "game", "finished", "rounds", "rank", "name", "score", *counts)
    rows = (
        (
            game_id,
            date,
            result.game,
            result.finished,
            result.rounds,
            row.rank,
            row.name,
            row.score if result.scored else None,
            *map(row.counts.get, counts),
        )
        for game_id, date, result in games
        for row in result.standings
    )
    return _csv(header, rows)


def season_csv(tables: Sequence[SeasonTable]) -> str:
    """A row for each player of each table. A count that a game lacks is left empty."""
    header = ("rank", "name", "played", "won", "score")
    counts = list({count: None for table in tables for row in table.rows for count in row.counts})
    rows = (
        (table.game, *(getattr(row, key) for key in header), *map(row.counts.get, counts))
        for table in tables
        for row in table.rows
    )
    return _csv(("game", *header, *counts), rows)


def log_csv(log: Iterable[LogLine], *, headed: bool = True) -> str:
    header = ("round", "table", "kind", "player", "faces", "points", "pot", "counts", "why_not", "text")
    return _csv(header if headed else (), ([getattr(line, key) for key in header] for line in log))


def _csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    # Quoting all text keeps a name in one cell where a spreadsheet splits at semicolons too.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    if header:
        writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(tuple("=+-@")):
        return f"'{value}"
    return value
