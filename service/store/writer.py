"""Writing the database. One station holds a data folder, and one thread of it writes."""

import fcntl
import json
import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from service.store import backups, database
from service.store.database import DamagedError, DiskError, StoreError
from service.store.reader import DatabaseReader, Json

T = TypeVar("T")

# A larger file is checked with its first backup instead, so that start-up does not grow with the history.
CHECKED_AT_START_BYTES = 1_000_000
NOTICE = "notice"
"""The key under which a restored backup is remembered, until the host has seen it."""


class DatabaseWriter(DatabaseReader):
    """Each change is one transaction, which is on the disk when the call returns, or else raises.

    `make_room` is called when the disk is full, and says whether it freed anything.
    """

    def __init__(self, data_dir: Path, make_room: Callable[[], bool] = lambda: False) -> None:
        super().__init__(data_dir)
        self.changes = 0
        self._make_room = make_room
        self._connection: sqlite3.Connection | None = None
        self._known: dict[str, Any] = {}
        self._lock: int | None = _lock(data_dir)
        try:
            self._check_at_start()
        except BaseException:
            self.close()
            raise

    def add_game(
        self,
        setup: Json,
        entries: Sequence[Json] = (),
        *,
        started: str,
        result: Json | None = None,
        request: str | None = None,
        remember_as: str | None = None,
    ) -> int:
        """Returns the game's id, which is also remembered under the key `remember_as`."""

        def change(connection: sqlite3.Connection) -> int:
            (game,) = connection.execute(
                "INSERT INTO games (started, request, setup, result) VALUES (?, ?, ?, ?) RETURNING id",
                (started, request, _text(setup), None if result is None else _text(result)),
            ).fetchall()[0]
            _append(connection, game, entries, None)
            _remember(connection, {remember_as: game} if remember_as else {})
            return int(game)

        return self._write(change)

    def append(
        self, game: int, entries: Sequence[Json], *, result: Json | None = None, request: str | None = None
    ) -> None:
        """Add entries, and store the result that the game has with them: None while it goes on."""

        def change(connection: sqlite3.Connection) -> None:
            _append(connection, game, entries, request)
            text = None if result is None else _text(result)
            connection.execute(
                "UPDATE games SET result = ? WHERE id = ? AND result IS NOT ?", (text, game, text)
            )

        self._write(change)

    def rewrite_game(
        self, game: int, setup: Json, entries: Sequence[Json], *, started: str, result: Json | None
    ) -> None:
        """Bring a restored backup's copy of a game up to date, or add the game if the backup lacks it."""

        def change(connection: sqlite3.Connection) -> None:
            connection.execute(
                "INSERT INTO games (id, started, setup, result) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET result = excluded.result",
                (game, started, _text(setup), None if result is None else _text(result)),
            )
            _append(connection, game, entries[_length(connection, game) :], None)

        self._write(change)

    def redate(self, game: int, started: str) -> None:
        self._write(lambda db: db.execute("UPDATE games SET started = ? WHERE id = ?", (started, game)))

    def delete_game(self, game: int) -> None:
        self._write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (game,)))

    def remember(self, values: Mapping[str, Any]) -> None:
        """Keep small JSON values by key. None forgets."""
        self._write(lambda db: _remember(db, values))
        self._known.update(values)

    def recall(self, key: str) -> Any:
        self._known[key] = super().recall(key)
        return self._known[key]

    def probe(self) -> None:
        """Raise `DiskError` unless something can be written just now."""
        self.remember({"probe": os.urandom(4).hex()})

    def recover(self) -> None:
        """Replace a damaged database with its last backup, and leave a notice for the host.

        What this process has remembered or recalled is written again, so an old PIN does not come back.
        """
        self._disconnect()
        self.remember({**self._known, NOTICE: backups.restore(self.path.parent)})

    def close(self) -> None:
        self._disconnect()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _check_at_start(self) -> None:
        size = self.path.stat().st_size if self.path.exists() else 0
        try:
            if not size and backups.backups(self.path.parent):
                raise DamagedError("The database is missing.")
            if size:
                # Looked at read-only first: closing a writer would fold the log into a damaged file.
                with database.reading(self.path) as connection:
                    version = database.format_version(connection, self.path)
                if version and size <= CHECKED_AT_START_BYTES:
                    database.check(self.path)
            self._write(lambda _: None)
        except DamagedError:
            self.recover()
        except DiskError as error:
            # What is already there can still be shown, and writing is tried again at each change.
            if not size:
                raise StoreError(f"Cannot keep games in {self.path.parent}. {error}") from error

    def _write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        while True:
            try:
                with database.explained():
                    self._connection = connection = self._connection or database.open_for_writing(self.path)
                    with connection:
                        connection.execute("BEGIN IMMEDIATE")
                        done = change(connection)
            except DiskError as error:
                self._disconnect()  # a connection that was opened read-only stays so
                if not (error.may_be_full and self._make_room()):
                    raise
            else:
                self.changes += 1
                return done

    def _rows(self, query: str, *values: str | int) -> Sequence[Any]:
        if self._connection is None:
            return super()._rows(query, *values)
        with database.explained():
            return self._connection.execute(query, values).fetchall()

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None


def _lock(data_dir: Path) -> int:
    """Lock the folder itself: that works on a read-only disk, and ends with the process however it dies."""
    try:
        data_dir.mkdir(mode=0o750, parents=True, exist_ok=True)
        descriptor = os.open(data_dir, os.O_RDONLY)
    except OSError as error:
        raise StoreError(f"Cannot use the data folder {data_dir}: {error.strerror}.") from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        message = f"Another station is using {data_dir}. Stop it, or choose another --data-dir."
        raise StoreError(message) from error
    return descriptor


def _length(connection: sqlite3.Connection, game: int) -> int:
    (last,) = connection.execute("SELECT max(position) FROM entries WHERE game = ?", (game,)).fetchone()
    return int(last or 0)


def _append(connection: sqlite3.Connection, game: int, entries: Sequence[Json], request: str | None) -> None:
    numbered = enumerate(entries, _length(connection, game) + 1)
    rows = [(game, position, request, _text(entry)) for position, entry in numbered]
    connection.executemany("INSERT INTO entries (game, position, request, body) VALUES (?, ?, ?, ?)", rows)


def _remember(connection: sqlite3.Connection, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value is None:
            connection.execute("DELETE FROM memory WHERE key = ?", (key,))
        else:
            connection.execute("REPLACE INTO memory (key, value) VALUES (?, ?)", (key, _text(value)))


def _text(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
