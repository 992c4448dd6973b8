"""A disk that fills up or turns read-only, also for root: SQLite is made to raise its real errors."""

import sqlite3
from contextlib import suppress

import pytest

from service.store import database


class Disk:
    def __init__(self, monkeypatch):
        self._pragmas = []
        self._connections = []
        open_for_writing = database.open_for_writing

        def opened(path):
            self._connections.append(open_for_writing(path))
            self._apply(self._pragmas)
            return self._connections[-1]

        monkeypatch.setattr(database, "open_for_writing", opened)

    def fill(self):
        """No page can be added, though those in use may have some room left."""
        self._pragmas = ["max_page_count = 1"]
        self._apply(self._pragmas)

    def protect(self):
        self._pragmas = ["query_only = ON"]
        self._apply(self._pragmas)

    def mend(self):
        self._pragmas = []
        self._apply(["max_page_count = 1000000", "query_only = OFF"])
        return True

    def _apply(self, pragmas):
        for connection in self._connections:
            for pragma in pragmas:
                with suppress(sqlite3.ProgrammingError):  # closed
                    connection.execute(f"PRAGMA {pragma}").fetchall()


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)
