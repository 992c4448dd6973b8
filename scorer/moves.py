"""The moves that all games share, and the base classes for a game's own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from scorer.errors import RecordError, quoted
from scorer.fields import Fields, read_list, read_name, read_number, write_tallies
from scorer.names import listed
from scorer.standings import Tally

Seating = Iterable[Sequence[str]]


@dataclass(frozen=True)
class Move(ABC):
    key: ClassVar[str]
    """Its name in the game record and in the log."""
    extra_keys: ClassVar[tuple[str, ...]] = ()
    phrase: ClassVar[str]
    """How the log tells it. The move's fields are filled in."""
    strikable: ClassVar[bool] = False
    """A correction may take it out of its round. Other moves can only be undone."""

    @classmethod
    def forms(cls) -> dict[str, tuple[str, ...]]:
        """Each key that names this move in a record, with the keys that may go with it."""
        return {cls.key: cls.extra_keys}

    @classmethod
    @abstractmethod
    def read(cls, fields: Fields) -> Self: ...

    def write(self) -> dict[str, Any]:
        """The JSON value that `read_move` turns back into this move."""
        return {key: value for key, value in self._written().items() if value is not None}

    def describe(self) -> str:
        return self.phrase.format(**vars(self))

    def table_in(self, seating: Seating) -> int | None:
        """The one table that it concerns, if it names one."""
        return None

    @abstractmethod
    def _written(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class PlayerMove(Move):
    """Written as `{key: name}`."""

    player: str

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.name(cls.key))

    def _written(self) -> dict[str, Any]:
        return {self.key: self.player}


class SeatMove(PlayerMove):
    """A player's own decision, made with their seat button or their phone."""

    strikable = True


class Bank(SeatMove):
    key, phrase = "bank", "{player} banks"


@dataclass(frozen=True)
class RoundMove(Move):
    """Written as `{key: round}`."""

    round: int

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.number(cls.key, "a round"))

    def _written(self) -> dict[str, Any]:
        return {self.key: self.round}


class FlagMove(Move):
    """Written as `{key: true}`."""

    @classmethod
    def read(cls, fields: Fields) -> Self:
        if fields.given[cls.key] is not True:
            raise RecordError(f"'{cls.key}' can only be true, not {quoted(fields.given[cls.key])}")
        return cls()

    def _written(self) -> dict[str, Any]:
        return {self.key: True}


@dataclass(frozen=True)
class Roll(Move):
    """Known by its faces. A game may also accept a shorthand: the sum, doubles, or one of its outcomes."""

    key = "roll"
    strikable = True

    faces: tuple[int, ...] | None = None
    sum: int | None = None
    doubles: bool = False
    outcome: str | None = None
    by: str | None = None
    table: int | None = None

    @classmethod
    def forms(cls) -> dict[str, tuple[str, ...]]:
        who = ("by", "table")
        return {"roll": who, "sum": ("doubles", *who), "doubles": who, "outcome": who}

    @classmethod
    def read(cls, fields: Fields) -> Self:
        given, faces = fields.given, None
        if "roll" in given:
            faces = tuple(read_number(face, "a face", 1, 6) for face in read_list(given["roll"], "roll"))
        total = read_number(given["sum"], "a sum", 2, 12) if "sum" in given else None
        doubles = given.get("doubles", False)
        if not isinstance(doubles, bool):
            raise RecordError(f"'doubles' is true or false, not {quoted(doubles)}")
        if "doubles" in given and total is None and not doubles:
            raise RecordError("a roll that is not doubles needs its sum")
        outcome = fields.outcome("outcome") if "outcome" in given else None
        by = fields.name("by") if "by" in given else None
        table = fields.number("table", "a table") if "table" in given else None
        return cls(faces, total, doubles, outcome, by, table)

    def describe(self, outcomes: Mapping[str, str] | None = None) -> str:
        if self.faces == ():
            return f"{self.by}'s throw, which was not read" if self.by else "A throw that was not read"
        dice = self._dice_in_words(outcomes or {})
        return f"{self.by} rolls {dice}" if self.by else f"A throw of {dice}"

    def _dice_in_words(self, outcomes: Mapping[str, str]) -> str:
        if self.faces is not None:
            return listed(self.faces)
        if self.outcome is not None:
            return outcomes.get(self.outcome, self.outcome)
        if self.sum is None:
            return "doubles"
        return f"{self.sum} as doubles" if self.doubles else str(self.sum)

    def table_in(self, seating: Seating) -> int | None:
        return self.table

    def _written(self) -> dict[str, Any]:
        faces = None if self.faces is None else list(self.faces)
        dice = {"roll": faces, "sum": self.sum, "doubles": self.doubles or None, "outcome": self.outcome}
        return {**dice, "by": self.by, "table": self.table}


class Skip(PlayerMove):
    """The dice pass on from this player, as if it had been their turn."""

    key, phrase = "skip", "{player} is skipped"
    strikable = True

    def table_in(self, seating: Seating) -> int | None:
        return next((number for number, seats in enumerate(seating, 1) if self.player in seats), None)


@dataclass(frozen=True)
class Join(PlayerMove):
    key, phrase = "join", "{player} joins"
    extra_keys = ("ghost",)

    ghost: str | None = None

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.name(cls.key), fields.name("ghost") if "ghost" in fields.given else None)

    def _written(self) -> dict[str, Any]:
        return {self.key: self.player, "ghost": self.ghost}


class Leave(PlayerMove):
    key, phrase = "leave", "{player} leaves"


class LastRound(RoundMove):
    key, phrase = "last_round", "Round {round} is made the last"
    strikable = True


class End(FlagMove):
    """The game is over as it stands. Nobody wins the round under way."""

    key, phrase = "end", "The game is ended"


@dataclass(frozen=True)
class Close(RoundMove):
    """The round is over as it stands.

    At several tables, the teams of the players in `advance` change tables as winners whatever the points now
    say. That keeps a seating which the room has played past when one of the round's rolls is corrected.
    """

    key, phrase = "close", "Round {round} is closed"
    extra_keys = ("advance",)

    advance: tuple[str, ...] = ()

    @classmethod
    def read(cls, fields: Fields) -> Self:
        advance = tuple(map(read_name, read_list(fields.given.get("advance", ()), "advance")))
        return cls(fields.number(cls.key, "a round"), advance)

    def _written(self) -> dict[str, Any]:
        return {self.key: self.round, "advance": list(self.advance) or None}


@dataclass(frozen=True)
class Final(Move):
    """A whole game that was played on paper."""

    key, phrase = "final", "The totals are entered from paper"

    tallies: Mapping[str, Tally]

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.tallies(cls.key))

    def _written(self) -> dict[str, Any]:
        return {self.key: write_tallies(self.tallies)}


@dataclass(frozen=True)
class GiveAward(Move):
    """The host says who has an award: after a roll-off, or because the scoring does not tell."""

    key = "award"
    extra_keys = ("to",)
    strikable = True

    award: str
    player: str

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(fields.name(cls.key), read_name(fields.needed("to", cls.key)))

    def describe(self) -> str:
        return f"{self.player} is given an award: {self.award.replace('_', ' ')}"

    def _written(self) -> dict[str, Any]:
        return {self.key: self.award, "to": self.player}


SHARED_MOVES: tuple[type[Move], ...] = (Roll, Skip, Join, Leave, LastRound, End, Close, Final, GiveAward)
