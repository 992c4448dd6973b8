"""The small types that requests, snapshots and history share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, WithJsonSchema

from scorer import ScorerError, names
from scorer.game import MOST_ROUNDS
from scorer.games import OUTCOMES

SEATS = 24
FEWEST_LAMPS = 8
"""Seat buttons on a station."""
MOST_PLAYERS = 200
MOST_TABLES = 50

Exact = Annotated[
    int,
    PlainSerializer(str, return_type=str, when_used="json"),
    WithJsonSchema({"type": "string", "pattern": "^-?[0-9]+$"}, mode="serialization"),
]
"""A pot or a score. They have no ceiling, so JSON carries decimal strings, which JavaScript cannot round."""


def _visible(name: str) -> str:
    if not names.is_visible(name):
        raise ValueError("a name needs a letter, a digit or a sign that can be seen")
    return name


Name = Annotated[str, Field(min_length=1, max_length=40)]
NewName = Annotated[Name, AfterValidator(_visible)]
"""A name as it is first given. Stored games and game records keep whatever names they have."""
Seat = Annotated[int, Field(ge=1, le=SEATS)]
TableNumber = Annotated[int, Field(ge=1, le=MOST_TABLES)]
LinkedTable = Annotated[int, Field(ge=1, le=12, description="The broker has logins for twelve.")]
RoundNumber = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
Id = Annotated[int, Field(ge=1, le=2**53 - 1)]
Face = Annotated[int, Field(ge=1, le=6)]
Team = Annotated[int, Field(ge=0, le=1, description="0 for the odd seats, 1 for the even.")]
RuleValue = bool | int | str
if TYPE_CHECKING:
    Outcome = str
else:
    Outcome = Literal[OUTCOMES]


class View(BaseModel):
    """What pages are shown. Immutable, so that any thread may read it."""

    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


class Counted(View):
    """A view that also has each count that its game keeps, under the count's own name, such as `wins`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, int] = Field(init=False)

    @property
    def counts(self) -> Mapping[str, int]:
        return self.__pydantic_extra__


class ScoredBy(StrEnum):
    """How a party table's rolls reach the station."""

    CAMERA = "camera"
    PHONE = "phone"
    PAPER = "paper"
    LINKED = "linked"


class Source(StrEnum):
    """Where a move came from."""

    CAMERA = "camera"
    BUTTON = "button"
    TYPED = "typed"
    CORRECTION = "correction"
    RECORD = "record"
    IMPLIED = "implied"
    """Nobody pressed, but the next throw shows that the move was made."""


class SetAsideReason(StrEnum):
    """Why a move is kept out of the game: the host's doing, or one of the referee's rulings."""

    STRUCK = "struck"
    UNDONE = "undone"
    PAUSED = "paused"
    CHANGING_TABLES = "changing_tables"
    ROUND_JUST_ENDED = "round_just_ended"
    VOID = "void"
    BAD_THROW = "bad_throw"
    DISMISSED = "dismissed"
    TYPED_INSTEAD = "typed_instead"
    AFTER_BELL = "after_bell"
    ROUND_CLOSED = "round_closed"
    NOT_THIS_WAY = "not_this_way"
    TOO_LATE = "too_late"
    GAME_ENDED = "game_ended"
    KEPT = "kept"


class Sound(StrEnum):
    """What the buzzer, and a page with its sound on, plays."""

    SCORED = "scored"
    NOTHING = "nothing"
    DOUBLED = "doubled"
    BUST = "bust"
    BANKED = "banked"
    JACKPOT = "jackpot"
    """For a game's best roll."""
    REFUSED = "refused"
    LOOK = "look"
    BELL = "bell"
    WON = "won"
    CLICK = "click"
    OFFER = "offer"
    """Only on a page."""


class LampMeaning(StrEnum):
    """What a seat's lamp means. TURN blinks and the others but OFF are steady."""

    OFF = "off"
    TURN = "turn"
    BANKED = "banked"
    CLAIMED = "claimed"
    WINNER = "winner"


Code = Literal["no_game", "game_on", "wrong_game", "wrong_round", "stale", "not_found", "illegal", "too_late"]


class RefusedError(Exception):
    """A request that cannot be granted. Nothing has changed, and the message suits a player."""

    def __init__(self, message: str, code: Code = "illegal") -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def refusing_what_is_illegal() -> Iterator[None]:
    """Turn the scorer's errors into `RefusedError`."""
    try:
        yield
    except ScorerError as error:
        raise RefusedError(str(error)) from error
