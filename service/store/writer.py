"""Writing the database. One station holds a data folder, and one thread of it writes."""

import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from service.store import backups, checks, database, statements
from service.store.database import DamagedError, DiskError, StoreError
from service.store.folder import FolderLock, OpenFiles
from service.store.lineage import Lineage
from service.store.reader import DatabaseReader, Json
from service.store.statements import Rows

T = TypeVar("T")

# A larger file is checked with its first backup instead, so that start-up does not grow with the history.
CHECKED_AT_START_BYTES = 1_000_000
NOTICE = "notice"
"""The key under which a restored backup is remembered, until the host has seen it."""
RESCUED = "The database was removed or harmed while in use. It has been written again, with every score."
UNRELATED = (
    "Some backups are damaged, or belong to another database. They are kept in the data folder under {}."
)


class DatabaseWriter(DatabaseReader):
    """Changes the database. Each call is one transaction, which is on the disk when it returns.

    `make_room` is called when the disk is full, and says whether it freed anything.
    """

    def __init__(self, data_dir: Path, make_room: Callable[[], bool] = lambda: False) -> None:
        super().__init__(data_dir)
        self.changes = 0
        self._make_room = make_room
        self._connection: sqlite3.Connection | None = None
        self._known: dict[str, Any] = {}
        self._files: OpenFiles | None = None
        self._is_new = False
        self._lock = FolderLock(data_dir)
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
        rows: Callable[[int], Rows] = lambda game: {},
    ) -> int:
        """Returns the game's id, which is also remembered under `remember_as`, and given to `rows`."""

        def change(connection: sqlite3.Connection) -> int:
            (game,) = connection.execute(
                "INSERT INTO games (started, request, setup, result) VALUES (?, ?, ?, ?) RETURNING id",
                (
                    started,
                    request,
                    statements.as_text(setup),
                    None if result is None else statements.as_text(result),
                ),
            ).fetchall()[0]
            statements.append(connection, game, entries, None)
            statements.remember(connection, {remember_as: game} if remember_as else {})
            statements.put_rows(connection, rows(game))
            return int(game)

        return self._write(change)

    def append(
        self,
        game: int,
        entries: Sequence[Json],
        *,
        result: Json | None = None,
        request: str | None = None,
        refusal: tuple[str, str] | None = None,
        rows: Rows | None = None,
    ) -> None:
        """Add entries, and store the result that the game has with them: None while it goes on."""

        def change(connection: sqlite3.Connection) -> None:
            statements.append(connection, game, entries, request)
            statements.put_rows(connection, rows or {})
            if request and refusal:
                statements.refuse(connection, request, *refusal)
            text = None if result is None else statements.as_text(result)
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
                (
                    game,
                    started,
                    statements.as_text(setup),
                    None if result is None else statements.as_text(result),
                ),
            )
            statements.append(connection, game, entries[statements.length(connection, game) :], None)

        self._write(change)

    def amend_game(
        self,
        game: int,
        setup: Json,
        entries: Sequence[Json],
        *,
        started: str,
        result: Json | None,
        rows: Rows,
    ) -> None:
        """Add entries that come with other players, rules or date."""

        def change(connection: sqlite3.Connection) -> None:
            connection.execute(
                "UPDATE games SET started = ?, setup = ?, result = ? WHERE id = ?",
                (started, statements.as_text(setup), result and statements.as_text(result), game),
            )
            statements.append(connection, game, entries, None)
            statements.put_rows(connection, rows)

        self._write(change)

    def refuse(self, request: str, message: str, code: str) -> None:
        self._write(lambda db: statements.refuse(db, request, message, code))

    def redate(self, game: int, started: str) -> None:
        self._write(lambda db: db.execute("UPDATE games SET started = ? WHERE id = ?", (started, game)))

    def delete_game(self, game: int) -> None:
        self._write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (game,)))

    def put(self, rows: Rows) -> None:
        self._write(lambda db: statements.put_rows(db, rows))

    def add_row(self, table: str, body: Json, rows: Rows) -> int:
        """Returns its new id. `rows` are written with it."""

        def change(connection: sqlite3.Connection) -> int:
            statements.put_rows(connection, rows)
            return int(statements.put(connection, table, None, body))

        return self._write(change)

    def remember(self, values: Mapping[str, Any]) -> None:
        """Keep small JSON values by key. None forgets."""
        self._write(lambda db: statements.remember(db, values))
        self._known.update(values)

    def recall(self, key: str) -> Any:
        self._known[key] = super().recall(key)
        return self._known[key]

    def probe(self) -> None:
        """Raise `DiskError` unless something can be written just now."""
        self.remember({"probe": os.urandom(4).hex()})

    def check_in_place(self) -> None:
        """Raise `DamagedError` if what is written now would not be found at the next start."""
        if not (self._files.are_in_place() if self._files else self._is_new or self.path.exists()):
            raise DamagedError("The database has been removed or overwritten.")

    def recover(self) -> None:
        """Replace a damaged database with the best copy that there is, and leave a notice for the host.

        What this process has remembered or recalled is written again, so an old PIN does not come back.
        """
        self._lock.take()
        try:
            notice = self._rescue() or self._restore()
        except OSError as error:
            raise DiskError(f"The database is damaged, and cannot be replaced: {error.strerror}.") from error
        self.remember({**self._known, NOTICE: notice})

    def close(self) -> None:
        self._disconnect()
        self._lock.release()

    def _rescue(self) -> str | None:
        """The open connection can still read files that have been deleted."""
        if self._connection is None:
            return None
        draft = self.path.with_name("restoring")
        try:
            backups.copy(self._connection, draft)
        except DamagedError:
            draft.unlink(missing_ok=True)
            return None
        self._disconnect()
        backups.replace_database(self.path.parent, draft)
        return RESCUED

    def _restore(self) -> str:
        self._disconnect()
        notice = backups.restore(self.path.parent)
        self._is_new = not self.path.exists()
        return notice

    def _check_at_start(self) -> None:
        size = 0
        try:
            with suppress(DiskError):  # the first write tries again, and a read-only disk can still be read
                self._lock.take()
            size = self.path.stat().st_size if self.path.exists() else 0
            self._is_new = not (self._holds_a_format(size) or backups.backups(self.path.parent))
            if self._is_new:
                self._write(lambda _: None)
            else:
                self._take_up(size)
        except DamagedError:
            self.recover()
        except (DiskError, OSError) as error:
            # What is already there can still be shown, and writing is tried again at each change.
            if not size:
                raise StoreError(f"Cannot keep games in {self.path.parent}. {error}") from error

    def _holds_a_format(self, size: int) -> bool:
        """Looked at read-only first: closing a writer would fold the log into a damaged file."""
        if not size:
            return False
        checks.check_header(self.path)
        with database.reading(self.path) as connection:
            return database.format_version(connection, self.path) > 0

    def _take_up(self, size: int) -> None:
        if not size:
            raise DamagedError("The database is missing.")
        lineage = Lineage.of(self.path)
        # The step from format 1 sums up the rows as they are, so they must be right.
        if size <= CHECKED_AT_START_BYTES or lineage.origin is None:
            checks.check(self.path)
        backups.check_not_behind(backups.backups(self.path.parent), lineage)
        self._write(lambda _: None)
        if aside := backups.set_aside_unrelated(self.path.parent, lineage):
            self.remember({NOTICE: UNRELATED.format(aside.name)})

    def _write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        while True:
            self.check_in_place()
            try:
                with database.explained():
                    connection = self._connection or self._connect()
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

    def _connect(self) -> sqlite3.Connection:
        self._lock.take()
        self._connection = database.open_for_writing(self.path)
        self._files, self._is_new = OpenFiles(self.path.parent), False
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = self._files = None
