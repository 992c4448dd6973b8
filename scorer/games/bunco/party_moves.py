"""The moves that only a party has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from scorer.fields import Fields, read_list, read_name, read_number, write_tallies
from scorer.games.bunco.scoring import OUTCOMES
from scorer.games.bunco.seating import Seats, team
from scorer.moves import FlagMove, Move, RoundMove, Seating
from scorer.names import listed
from scorer.standings import Tally


class Start(RoundMove):
    """Starts a round in which each table must `Confirm`, and which only `Close` ends."""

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
    extra_keys = ("table", "won")

    tallies: Mapping[str, Tally]
    won: int | None = None
    """The team that won, when the players' points do not show it."""

    @classmethod
    def read(cls, fields: Fields) -> Self:
        won = _read_side(fields.given["won"]) if "won" in fields.given else None
        return cls(_read_table(fields, cls.key), fields.tallies(cls.key), won)

    def describe(self, seats: Seats = ()) -> str:
        scored = self.won is None or any(tally.score for tally in self.tallies.values())
        points = [f"{name} {tally.score}" for name, tally in self.tallies.items() if scored]
        buncos = [name for name, tally in self.tallies.items() if tally["buncos"] and not scored]
        told = [
            self.won is not None and f"a win for {_team_in_words(seats, self.won)}",
            ", ".join(points),
            buncos and f"Buncos by {listed(buncos)}",
        ]
        return f"Table {self.table} has " + ", with ".join(str(part) for part in told if part)

    def _written(self) -> dict[str, Any]:
        won = None if self.won is None else self.won + 1
        return {self.key: write_tallies(self.tallies), "table": self.table, "won": won}


@dataclass(frozen=True)
class TeamRoll(TableMove):
    """A roll from a We/They counter. It names the roller only if one of their counts changes."""

    key = "team_roll"
    extra_keys = ("table", "team", "by")
    strikable = True

    side: int
    outcome: str
    player: str | None = None

    @classmethod
    def read(cls, fields: Fields) -> Self:
        side, outcome = _read_side(fields.needed("team", cls.key)), fields.outcome(cls.key)
        return cls(
            _read_table(fields, cls.key), side, outcome, fields.name("by") if "by" in fields.given else None
        )

    def describe(self, seats: Seats = ()) -> str:
        rolled = OUTCOMES[self.outcome]
        if self.player:
            return f"{self.player} rolls {rolled}"
        return f"{rolled[0].upper()}{rolled[1:]} for {_team_in_words(seats, self.side)}"

    def _written(self) -> dict[str, Any]:
        return {self.key: self.outcome, "table": self.table, "team": self.side + 1, "by": self.player}


@dataclass(frozen=True)
class AddTable(Move):
    """Newcomers sit down at a new last table. Ghosts take the seats that are left."""

    key = "add_table"

    players: tuple[str, ...]

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(tuple(map(read_name, read_list(fields.given[cls.key], cls.key))))

    def describe(self) -> str:
        return f"A table is added for {listed(self.players) if self.players else 'nobody'}"

    def _written(self) -> dict[str, Any]:
        return {self.key: list(self.players)}


class CloseTable(FlagMove):
    """The last table closes, and its players take over ghosts at the others."""

    key, phrase = "close_table", "The last table is closed"


def _team_in_words(seats: Seats, side: int) -> str:
    return listed(team(seats, side)) if seats else f"the team of seat {side + 1}"


def _read_table(fields: Fields, key: str) -> int:
    return read_number(fields.needed("table", key), "a table")


def _read_side(written: object) -> int:
    """Convert a record's team number, which counts from 1, to a side, which counts from 0."""
    return read_number(written, "a team", 1, 2) - 1
