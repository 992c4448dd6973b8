"""Reading the database. Any thread or process may, while the station writes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from service.store import database

Json = dict[str, Any]

# The first release named no winners, which are worked out from the sheets.
_WITHOUT_SHEETS = (
    "iif(json_type(result, '$.winners') ISNULL, result, json_set(result, '$.sheets', json('[]')))"
)


@dataclass(frozen=True)
class StoredGame:
    id: int
    started: str
    """ISO 8601, by a clock that may have been wrong."""
    setup: Json
    result: Json | None


class DatabaseReader:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / database.FILE_NAME

    def game(self, game: int) -> StoredGame | None:
        return next(iter(self._games("WHERE id = ?", game)), None)

    def game_without_sheets(self, game: int) -> StoredGame | None:
        """For a list. The score sheets are nearly all of a large party's result."""
        return next(iter(self._games("WHERE id = ?", game, result=_WITHOUT_SHEETS)), None)

    def every_game(self) -> Iterator[StoredGame]:
        """Oldest first, a few in memory at a time."""
        after = 0
        while games := self._games("WHERE id > ? ORDER BY id LIMIT 50", after):
            yield from games
            after = games[-1].id

    def entries(self, game: int) -> list[Json]:
        return list(map(json.loads, self.entry_texts(game)))

    def entry_texts(self, game: int) -> Iterator[str]:
        """As JSON, a few in memory at a time: a large party has tens of thousands."""
        query = "SELECT position, body, json_valid(body) FROM entries WHERE game = ? AND position > ?"
        after = 0
        while rows := self._rows(f"{query} ORDER BY position LIMIT 1000", game, after):
            for after, body, is_json in rows:
                if not is_json:  # damage must show here, where a backup can still put it right
                    raise database.DamagedError(f"The database is damaged (entry {after} of game {game}).")
                yield body

    def recall(self, key: str) -> Any:
        """What was remembered under `key`, or None."""
        with database.explained():
            rows = self._rows("SELECT value FROM memory WHERE key = ?", key)
            return json.loads(rows[0][0]) if rows else None

    def game_of_request(self, request: str) -> int | None:
        """The game that this request started or added to, if it has been saved."""
        query = "SELECT id FROM games WHERE request = ? UNION ALL SELECT game FROM entries WHERE request = ?"
        rows = self._rows(f"{query} LIMIT 1", request, request)
        return int(rows[0][0]) if rows else None

    def refusal_of(self, request: str) -> tuple[str, str] | None:
        """The message and the code with which this request was refused, if it is among the latest."""
        rows = self._rows_since(2, "SELECT message, code FROM refusals WHERE request = ?", request)
        return (json.loads(rows[0][0]), rows[0][1]) if rows else None

    def groups(self) -> dict[int, Json]:
        return self._bodies(3, "groups")

    def people(self) -> dict[str, Json]:
        return self._bodies(4, "people")

    def renames(self) -> dict[int, Json]:
        """Oldest first."""
        return self._bodies(4, "renames")

    def lineups(self, only: int | None = None) -> dict[int, Json]:
        """By game."""
        return self._bodies(4, "lineups" if only is None else f"lineups WHERE id = {only:d}")

    def dates(self) -> list[tuple[int, str, bool]]:
        """For each game its id, its date, and whether it was added to the history rather than played here."""
        query = "SELECT id, started, json_extract(result, '$.added') FROM games ORDER BY id"
        return [(game, started, bool(added)) for game, started, added in self._rows(query)]

    def biggest_pots(self, kind: str) -> dict[int, int]:
        """Of each finished game of that kind which had a pot."""
        query = "SELECT id, json_extract(result, '$.biggest_pot') FROM games WHERE json_valid(result)"
        rows = self._rows(f"{query} AND json_extract(result, '$.game') = ?", kind)
        return {game: int(pot) for game, pot in rows if pot}

    def revision(self, game: int) -> int:
        """It grows with every change to the game."""
        return int(self._rows("SELECT ifnull(max(position), 0) FROM entries WHERE game = ?", game)[0][0])

    def _bodies(self, version: int, source: str) -> dict[Any, Json]:
        """As one row, since after each row this thread must wait its turn to run Python again."""
        pairs = "group_concat('[' || json_quote(id) || ',' || body || ']')"
        with database.explained():
            rows = self._rows_since(version, f"SELECT ifnull({pairs}, '') FROM {source}")
            return dict(sorted(json.loads(f"[{rows[0][0]}]"))) if rows else {}

    def _games(self, condition: str, *values: int, result: str = "result") -> list[StoredGame]:
        with database.explained():
            rows = self._rows(f"SELECT id, started, setup, {result} FROM games {condition}", *values)
            return [
                StoredGame(game, started, json.loads(setup), text and json.loads(text))
                for game, started, setup, text in rows
            ]

    def _rows_since(self, version: int, query: str, *values: str | int) -> Sequence[Any]:
        """On a full or read-only disk the file stays in its old format, which may lack the table."""
        return self._rows(query, *values) if self._rows("PRAGMA user_version")[0][0] >= version else ()

    def _rows(self, query: str, *values: str | int) -> Sequence[Any]:
        with database.reading(self.path) as connection:
            return connection.execute(query, values).fetchall()
