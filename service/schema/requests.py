"""What the host and the players' phones can ask for."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from service.schema.values import (
    MOST_PLAYERS,
    MOST_TABLES,
    Face,
    Id,
    Name,
    NewName,
    Outcome,
    RoundNumber,
    ScoredBy,
    Seat,
    TableNumber,
)

Word = Annotated[str, Field(min_length=1, max_length=40)]
Rules = Annotated[dict[Word, bool | Annotated[int, Field(ge=0, le=100_000)] | Word], Field(max_length=16)]
Prizes = Annotated[
    Annotated[dict[Word, Annotated[str, Field(max_length=40)]], Field(max_length=16)] | None,
    Field(
        description="The awards to give, each with its prize's name or an empty one. By default the usual."
    ),
]
Substitutes = Annotated[
    tuple[Name, ...], Field(max_length=MOST_PLAYERS, description="They stay out of that season.")
]


class Asked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Request(Asked):
    """The body of `POST /play`."""

    table_may_send: ClassVar[bool] = False
    """The phone or the linked station that scores for its table may send it, as well as the host."""

    type: str

    def may_come_from(self, table: int) -> bool:
        return self.table_may_send and getattr(self, "table", 1) == table


class Player(Asked):
    name: NewName
    seat: Seat | None = Field(default=None, description="The player's button and lamp.")


Players = Annotated[tuple[Player, ...], Field(max_length=MOST_PLAYERS)]


class Dice(Asked):
    """A roll: its `faces`, or a shorthand that the game accepts: the `sum`, `doubles`, or the `outcome`."""

    faces: Annotated[tuple[Face, ...], Field(min_length=1, max_length=6)] | None = None
    sum: Annotated[int, Field(ge=2, le=12)] | None = None
    doubles: bool = False
    outcome: Outcome | None = None

    @model_validator(mode="after")
    def _said_one_way(self) -> Self:
        ways = [self.faces is not None, self.sum is not None or self.doubles, self.outcome is not None]
        if ways.count(True) != 1:
            raise ValueError("give the faces, or the sum or doubles, or the outcome")
        return self


# Before a game


class GameChoices(Request):
    """All that is chosen for a game."""

    game: Word
    players: Players
    rules: Rules = {}
    prizes: Prizes = None
    ways: tuple[ScoredBy, ...] = Field(
        default=(),
        max_length=MOST_TABLES,
        description="For each party table. By default the camera reads table 1 and phones the rest.",
    )
    cup: bool | None = Field(
        default=None, description="Dice that are uncovered or set down are a roll. By default as last time."
    )
    group: Id | None = Field(default=None, description="The group in whose season the game counts.")
    substitutes: Substitutes = ()


class SetUp(GameChoices):
    """Show a game being set up. A seat's button then goes to the first player who has none."""

    type: Literal["set_up"] = "set_up"
    game: Word = "bank"
    players: Players = ()


class CancelSetUp(Request):
    type: Literal["cancel_set_up"] = "cancel_set_up"


class StartGame(GameChoices):
    """Start a game. Players are in playing order; those without a seat get the free ones."""

    type: Literal["start_game"] = "start_game"


class InGame(Request):
    game_id: Id


class InRound(InGame):
    round: RoundNumber


class AtTable(InRound):
    table: TableNumber = 1


class Rematch(InGame):
    """Start the finished game again, with those who were there at its end."""

    type: Literal["rematch"] = "rematch"
    next_first: bool = Field(default=True, description="The player who was first goes last.")


# Play


class Bank(InRound):
    """Make the move of this player's seat button."""

    type: Literal["bank"] = "bank"
    player: Name


class Roll(AtTable):
    """A typed roll. If a throw or a doubt is open at that table, this settles it."""

    table_may_send = True

    type: Literal["roll"] = "roll"
    dice: Dice
    by: Name | None = None


class Answer(InGame):
    """An answer about a table's doubt or offer. The roller's phone may send it too."""

    table_may_send = True

    table: TableNumber = 1


class Settle(Answer):
    """Score a doubt. Without `dice` the guess is accepted."""

    type: Literal["settle"] = "settle"
    doubt: Id
    dice: Dice | None = None


class Dismiss(Answer):
    """Say that a doubt, or an offer, was no roll."""

    type: Literal["dismiss"] = "dismiss"
    doubt: Id


class CountOffer(Answer):
    """Score a table's offer at its own time. Without `dice` it counts as it was read."""

    type: Literal["count_offer"] = "count_offer"
    offer: Id
    dice: Dice | None = None


class Skip(AtTable):
    type: Literal["skip"] = "skip"


class Join(InGame):
    """Add a player. In a party they take over `ghost`, or the first ghost."""

    type: Literal["join"] = "join"
    player: Player
    ghost: Name | None = None


class Leave(InGame):
    type: Literal["leave"] = "leave"
    player: Name


class LastRound(InRound):
    type: Literal["last_round"] = "last_round"


class EndGame(InGame):
    """Finish the game as it stands."""

    type: Literal["end_game"] = "end_game"


class GiveAward(InGame):
    """Name one of an award's `among` as its winner: after a roll-off, or where the scoring does not tell."""

    type: Literal["give_award"] = "give_award"
    award: Word
    player: Name


class Pause(InGame):
    type: Literal["pause"] = "pause"


class Resume(InGame):
    type: Literal["resume"] = "resume"


class SetCup(InGame):
    """Turn cup play on or off. Either way it is no longer suggested in this game."""

    type: Literal["set_cup"] = "set_cup"
    cup: bool


class Undo(InGame):
    type: Literal["undo"] = "undo"
    action: Id | None = Field(default=None, description="The snapshot's `undo.action`: refused if outdated.")


class Redo(InGame):
    type: Literal["redo"] = "redo"
    action: Id | None = None


# Corrections


class Correction(Asked):
    kind: str


class ChangeRoll(Correction):
    """Change a roll's dice or its roller. A roll that was set aside then counts."""

    kind: Literal["change_roll"] = "change_roll"
    line: Id
    dice: Dice | None = None
    by: Name | None = None


class AddRoll(Correction):
    """Add a roll `before` a line of the log, or else as late in its round as the rules allow."""

    kind: Literal["add_roll"] = "add_roll"
    round: RoundNumber
    table: TableNumber = 1
    before: Id | None = None
    dice: Dice
    by: Name | None = None


class AddBank(Correction):
    """Add a seat button's move `before` a line of the log, or else as late in its round as it may be."""

    kind: Literal["add_bank"] = "add_bank"
    round: RoundNumber
    before: Id | None = None
    player: Name


class Strike(Correction):
    kind: Literal["strike"] = "strike"
    line: Id


class Restore(Correction):
    """Count a struck move, an ignored or bad throw, or a late press after all."""

    kind: Literal["restore"] = "restore"
    line: Id


class RollAnswer(Asked):
    line: Id
    dice: Dice


class Correct(InGame):
    type: Literal["correct"] = "correct"
    correction: Correction
    answers: tuple[RollAnswer, ...] = Field(
        default=(), max_length=16, description="To the questions that its previews asked."
    )
    token: Word | None = Field(
        default=None, description="From the preview: refused if other scores would change than it showed."
    )


SHARED_REQUESTS: tuple[type[Request], ...] = (
    *(SetUp, CancelSetUp, StartGame, Rematch, Bank, Roll, Settle, Dismiss, CountOffer, Skip, Join, Leave),
    *(LastRound, EndGame, GiveAward, Pause, Resume, SetCup, Undo, Redo),
)
SHARED_CORRECTIONS: tuple[type[Correction], ...] = (ChangeRoll, AddRoll, AddBank, Strike, Restore)


def name_of_tap(request: Request | None) -> str | None:
    """The snapshot's word for a tap of the station button that sends this request."""
    return None if request is None else "accept_guess" if isinstance(request, Settle) else request.type


class PaperScore(Asked):
    """One player's score, and any of the game's counts under the count's own name, such as `wins`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[Word, Annotated[int, Field(ge=0, le=999)]] = Field(init=False)

    name: NewName
    score: Annotated[str, Field(pattern="^[0-9]{1,300}$")] | Annotated[int, Field(ge=0, le=2**53 - 1)]


class PaperGame(Asked):
    """A game that was played on paper, by its totals."""

    game: Word
    rules: Rules = {}
    prizes: Prizes = None
    started: Annotated[str, Field(max_length=40)] | None = Field(
        default=None,
        description="When it was played, in ISO 8601. Left out, it is now.",
        examples=["2026-12-24"],
    )
    awarded: dict[Word, Name] = Field(
        default={}, max_length=16, description="Who has an award that the totals leave tied or in doubt."
    )
    scores: Annotated[tuple[PaperScore, ...], Field(max_length=MOST_PLAYERS)]
