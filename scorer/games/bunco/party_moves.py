"""The moves that only a party has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from scorer.errors import RecordError
from scorer.fields import Fields, write_tallies
from scorer.moves import FlagMove, Move, RoundMove, Seating
from scorer.standings import Tally


class Start(RoundMove):
    """This round is run by hand: its tables wait for `Confirm`, and only `Close` ends it."""

    key, phrase = "start", "Round {round} starts"


class Bell(FlagMove):
    """The bell rings although no roll has rung it."""

    key, phrase = "bell", "The bell is rung"


@dataclass(frozen=True)
class TableMove(Move):
    table: int

    def table_in(self, seating: Seating) -> int | None:
        return self.table


class Confirm(TableMove):
    key, phrase = "confirm", "Table {table} confirms"

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.number(cls.key, "a table"))

    def _written(self) -> dict[str, Any]:
        return {self.key: self.table}


@dataclass(frozen=True)
class Totals(TableMove):
    """What each player at a table rolled in this round, in place of any rolls so far."""

    key = "totals"
    extra_keys = ("table",)

    tallies: Mapping[str, Tally]

    @classmethod
    def read(cls, fields: Fields) -> Self:
        if "table" not in fields.given:
            raise RecordError("'totals' needs its table")
        return cls(fields.number("table", "a table"), fields.tallies(cls.key))

    def describe(self) -> str:
        return f"Table {self.table} has " + ", ".join(f"{name} {t.score}" for name, t in self.tallies.items())

    def _written(self) -> dict[str, Any]:
        return {self.key: write_tallies(self.tallies), "table": self.table}
