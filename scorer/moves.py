"""Everything that can happen in a game. Each game accepts the moves that mean something in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from scorer.standings import Tally

Outcome = Literal["none", "one", "two", "triple", "bunco"]


@dataclass(frozen=True, slots=True)
class Roll:
    """Known by its faces; or in Bank by its sum or as doubles; or in Bunco by its outcome."""

    faces: tuple[int, ...] | None = None
    sum: int | None = None
    doubles: bool = False
    outcome: Outcome | None = None
    by: str | None = None
    table: int | None = None


@dataclass(frozen=True, slots=True)
class Bank:
    player: str


@dataclass(frozen=True, slots=True)
class Skip:
    """The dice pass on from this player, as if it had been their turn."""

    player: str


@dataclass(frozen=True, slots=True)
class Join:
    player: str
    ghost: str | None = None


@dataclass(frozen=True, slots=True)
class Leave:
    player: str


@dataclass(frozen=True, slots=True)
class LastRound:
    round: int


@dataclass(frozen=True, slots=True)
class End:
    """The game is over as it stands. Nobody wins the round under way."""


@dataclass(frozen=True, slots=True)
class Close:
    """The round is over as it stands.

    In a party, the teams of the players in `advance` change tables as winners whatever the points now
    say. That keeps a seating which the room has played past when one of the round's rolls is corrected.
    """

    round: int
    advance: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Start:
    """This party round is run by hand: its tables wait for `Confirm`, and only `Close` ends it."""

    round: int


@dataclass(frozen=True, slots=True)
class Bell:
    """The bell rings although no roll has rung it."""


@dataclass(frozen=True, slots=True)
class Confirm:
    table: int


@dataclass(frozen=True, slots=True)
class Totals:
    """What each player at a party table rolled in this round, in place of any rolls so far."""

    table: int
    tallies: Mapping[str, Tally]


@dataclass(frozen=True, slots=True)
class Final:
    """A whole game that was played on paper."""

    tallies: Mapping[str, Tally]


Move = Roll | Bank | Skip | Join | Leave | LastRound | End | Close | Start | Bell | Confirm | Totals | Final
