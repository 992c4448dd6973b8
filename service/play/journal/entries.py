"""The stored form of a game: one setup, and entries that are only ever appended.

All times here are on the game's clock, which never runs backwards, even across a reboot (see `Entry`).
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter

from scorer.moves import Move, Roll
from scorer.notation import read_move
from service.schema.values import RuleValue, ScoredBy, SetAsideReason, Source
from vision.reading import Reason

_AS_IN_A_RECORD = PlainValidator(read_move), PlainSerializer(Move.write)
StoredMove = Annotated[Move, *_AS_IN_A_RECORD]
StoredRoll = Annotated[Roll, *_AS_IN_A_RECORD]
Json = dict[str, Any]


@dataclass(frozen=True)
class StoredSetUp:
    game: str
    players: tuple[str, ...]
    rules: dict[str, RuleValue]
    seats: dict[str, int]
    ways: tuple[ScoredBy, ...]
    cup: bool = False
    prizes: dict[str, str] | None = None
    version: Literal[1] = 1


@dataclass(frozen=True, slots=True)
class Timing:
    """When the camera saw a throw happen."""

    started_s: float
    rested_s: float
    error_s: float


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the game's log: a move, whether it counts or not, or a note."""

    id: int
    round: int
    at_s: float
    move: StoredMove | None = None
    note: str | None = None
    source: Source | None = None
    aside: SetAsideReason | None = None
    timing: Timing | None = None
    pictured: bool = False
    doubted: bool = False
    corrected: bool = False
    answered_by: str | None = None
    stayed: tuple[int, ...] | None = None
    """The faces of any other dice that lay in the tray during a throw."""


@dataclass(frozen=True, slots=True)
class PendingThrow:
    """A throw that waits for its ruling. Without `timing` it was typed."""

    id: int
    table: int
    at_s: float
    """A press up to this moment counts before it."""
    roll: StoredRoll
    timing: Timing | None = None
    reason: Reason | None = None
    seen: tuple[int, ...] = ()
    pictured: bool = False
    round: int | None = None
    """The round that a linked table took it to be."""
    offered: bool = False
    """The dice seemed to be set down. In the queue, it is an offer that someone has counted."""
    answered_by: str | None = None
    stayed: tuple[int, ...] | None = None
    dice: int | None = None
    """How many were seen, with any symbol whose number is not known."""
    clear: tuple[int, ...] = ()
    """The faces of the dice that lie flat and were read without doubt."""
    what: Literal["throw"] = "throw"


@dataclass(frozen=True, slots=True)
class PendingPress:
    """A seat move that waits for its ruling."""

    id: int
    player: str
    at_s: float
    source: Source
    round: int | None = None
    """The round that a phone meant it for."""
    table: int = 1
    what: Literal["press"] = "press"


Waiting = PendingThrow | PendingPress


@dataclass(frozen=True, slots=True)
class AddLine:
    """Put a line before another, or else at the end of its round."""

    line: Line
    before: int | None = None
    op: Literal["add"] = "add"


@dataclass(frozen=True, slots=True)
class ReplaceMove:
    id: int
    move: StoredMove
    corrected: bool
    op: Literal["replace"] = "replace"


@dataclass(frozen=True, slots=True)
class StrikeLine:
    id: int
    why: SetAsideReason
    op: Literal["strike"] = "strike"


@dataclass(frozen=True, slots=True)
class RestoreLine:
    id: int
    op: Literal["restore"] = "restore"


@dataclass(frozen=True, slots=True)
class ShiftLine:
    """Put a line somewhere else."""

    id: int
    round: int
    before: int | None = None
    op: Literal["shift"] = "shift"


@dataclass(frozen=True, slots=True)
class Enqueue:
    """Put something in the queue, in place of anything there with its id."""

    item: Annotated[Waiting, Field(discriminator="what")]
    op: Literal["hold"] = "hold"


@dataclass(frozen=True, slots=True)
class MakeOffer:
    """Make a throw its table's offer, in place of any other. Holding it counts it."""

    throw: PendingThrow
    op: Literal["offer"] = "offer"


@dataclass(frozen=True, slots=True)
class Release:
    """Take something out of the queue, or withdraw an offer."""

    id: int
    op: Literal["release"] = "release"


@dataclass(frozen=True, slots=True)
class SetPaused:
    paused: bool
    op: Literal["set_paused"] = "set_paused"


@dataclass(frozen=True, slots=True)
class SetWays:
    ways: tuple[ScoredBy, ...]
    op: Literal["set_ways"] = "set_ways"


@dataclass(frozen=True, slots=True)
class SetCupPlay:
    cup: bool
    op: Literal["set_cup"] = "set_cup"


@dataclass(frozen=True, slots=True)
class SetSeat:
    player: str
    seat: int | None = None
    op: Literal["set_seat"] = "set_seat"


Edit = AddLine | ReplaceMove | StrikeLine | RestoreLine | ShiftLine
Change = Edit | Enqueue | MakeOffer | Release | SetPaused | SetWays | SetCupPlay | SetSeat
Kind = Literal["move", "correction", "sequel", "undo", "redo", "ruling"]


@dataclass(frozen=True, slots=True)
class Entry:
    """Changes that happen together.

    A move or a correction is an action that undo takes back, and a sequel belongs to the action before it.
    A ruling is not the players' doing, and undo passes over it. An undo or a redo spells out its changes,
    so that a stored game never depends on how a later version would work them out.
    """

    kind: Kind
    at_s: float
    offset_s: float
    """The game's clock less the station's monotonic clock. It changes only after a reboot."""
    changes: tuple[Annotated[Change, Field(discriminator="op")], ...]
    text: str | None = None
    version: Literal[1] = 1


_SETUP, _ENTRY = TypeAdapter(StoredSetUp), TypeAdapter(Entry)


def read_setup(stored: Json) -> StoredSetUp:
    return _SETUP.validate_python(stored)


def read_entry(stored: Json) -> Entry:
    return _ENTRY.validate_python(stored)


def write_setup(setup: StoredSetUp) -> Json:
    stored: Json = _SETUP.dump_python(setup, mode="json")
    return stored


def write_entry(entry: Entry) -> Json:
    stored: Json = _ENTRY.dump_python(entry, mode="json", exclude_none=True)
    return stored
