"""What pages are shown: the whole present state, so that a page never needs an earlier one."""

from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, SerializeAsAny

from scorer.games import COUNTS, GAMES
from service.schema.replay import ReplayCue
from service.schema.requests import Dice
from service.schema.values import (
    Counted,
    Exact,
    LampMeaning,
    Outcome,
    RuleValue,
    ScoredBy,
    SetAsideReason,
    Sound,
    Source,
    View,
)

_AWARDS: list[JsonValue] = [*{award: 0 for game in GAMES.values() for award in game.award_rules}]
Roller = Annotated[str | None, Field(description="Who threw, and may answer from their own phone.")]
Scored = Annotated[bool, Field(description="False if points were kept by team, so that nobody has a score.")]


class HouseRule(View):
    name: str
    label: str
    default: RuleValue
    choices: tuple[RuleValue, ...]


class AwardKind(View):
    award: str
    title: str
    count: str
    usual: bool = Field(description="It is given unless `prizes` says otherwise.")
    by_order: bool = Field(description="It is for the first or the latest, and not for the most.")


class GameKind(View):
    """A game that the station can play, for the set-up screen."""

    game: str
    title: str
    dice: int
    min_players: int
    max_players: int
    rules: tuple[HouseRule, ...]
    awards: tuple[AwardKind, ...]


class Standing(Counted):
    """A row of the standings, which come in order of rank."""

    name: str
    rank: int
    score: Exact
    left: bool = False


class Award(View):
    award: str = Field(json_schema_extra={"enum": _AWARDS})
    names: tuple[str, ...] = Field(
        description="Nobody, if the scoring does not tell and the host has not said."
    )
    value: Exact = Field(description="The count. For a first or a latest, its round, or 0 if unknown.")
    among: tuple[str, ...] = Field(default=(), description="Whom `give_award` may choose between.")
    prize: str = ""


class LogLine(View):
    """A move, something that the referee set aside, or a note (a correction, undo, redo or pause)."""

    id: int
    round: int
    table: int | None
    kind: str = Field(description="roll, bank, note, or another key of the game record's moves.")
    text: str
    player: str | None = None
    faces: tuple[int, ...] | None = None
    sum: int | None = None
    doubles: bool = False
    outcome: Outcome | None = None
    call: str | None = Field(default=None, description="What it came to: one of the announcements' kinds.")
    points: Exact | None = Field(default=None, description="Rolled, added to the pot, or banked.")
    pot: Exact | None = Field(default=None, description="After the move.")
    source: Source | None = None
    counts: bool = Field(description="False for what is struck out, ignored or refused, and for notes.")
    why_not: str | None = Field(default=None, description="Why a move does not count.")
    aside: SetAsideReason | None = None
    corrected: bool = False
    doubted: bool = False
    answered_by: str | None = Field(
        default=None, description="Who answered the question about it: a player, or words such as `the host`."
    )
    can_restore: bool = Field(default=False, description="One `restore` correction makes it count.")
    can_strike: bool = Field(default=False, description="One `strike` correction takes it out.")
    picture: int | None = Field(default=None, description="The id of the throw's picture in this game.")
    margin_s: float | None = Field(
        default=None, description="A BANK within a second of a roll: negative if before the line, else after."
    )
    margin_to: int | None = Field(default=None, description="The line of that roll.")


class LogPage(View):
    round: int
    rounds: tuple[int, ...] = Field(description="Those that have lines, and the present one.")
    tables: int = Field(description="How many this round has.")
    total: int = Field(description="How many lines this round has, at the table that was asked for.")
    lines: tuple[LogLine, ...] = Field(description="Oldest first.")
    older: int | None = Field(description="The `before` that gives the lines before these, if there are any.")


class Doubt(View):
    id: int
    kind: Literal["bad_throw", "unsure"]
    reason: str
    question: str = Field(description="As the caller asks it.")
    text: str = Field(description="What the players can do about it.")
    roller: Roller
    seen: tuple[int, ...]
    dice: int = Field(default=0, description="How many were seen, with any whose symbol is not known.")
    guess: tuple[int, ...] | None = Field(description="None when so many dice cannot be a roll.")
    picture: int | None
    throws_behind: int


class Offer(View):
    """Dice that seem to have been set down. They are a roll only if someone counts them."""

    id: int
    faces: tuple[int, ...]
    roller: Roller
    picture: int | None


class SeatView(Counted):
    """A place at a table, in playing order, with its counts in this round."""

    name: str
    seat: int | None = Field(description="The button and lamp, if this place has one.")
    ghost: bool = False
    team: int | None = Field(default=None, description="In a party: 0 for seats 1 and 3, 1 for 2 and 4.")
    points: Exact = Field(description="Rolled or banked in this round.")
    playing: bool = Field(default=True, description="False after banking, or while waiting to join.")
    banked: bool = False
    pressed: bool = Field(default=False, description="Their BANK has arrived, and waits for a ruling.")
    score_if_banked: Exact | None = None
    rank_if_banked: int | None = None
    came_from: int | None = Field(default=None, description="In a party: their table in the round before.")


class StruckTotals(View):
    """What a table had handed in before the host reopened it."""

    seats: tuple[dict[str, int], ...] = Field(description="In seat order: each count that is not 0.")
    won: int | None


class TableView(View):
    """Every game has at least table 1."""

    number: int
    way: ScoredBy
    status: Literal["waiting", "playing", "finishing", "confirming", "roll_off", "done"]
    seats: tuple[SeatView, ...]
    turn: str | None
    rolls_for_ghost: str | None = Field(description="The partner who rolls, when it is a ghost's turn.")
    team_points: tuple[int, int] | None
    points_unknown: bool = Field(
        default=False, description="The table has said who won, and not by how much."
    )
    winning_team: int | None = Field(description="Once the table is done.")
    last_roll: LogLine | None = Field(description="At a game's only table, perhaps of the round before.")
    can_undo_roll: bool
    can_add_roll: bool = Field(default=False, description="After the bell, one that was thrown before it.")
    struck_totals: StruckTotals | None = None
    doubt: Doubt | None
    offer: Offer | None = None
    replay: ReplayCue | None = None
    out_of_touch: bool
    lamps: tuple[LampMeaning, ...] = Field(description="By seat, for a station at this table. At least 8.")


class RoundResult(View):
    """How the round before ended."""

    round: int
    winners: tuple[str, ...]
    points: dict[str, Exact]


class Step(View):
    """What undo or redo would take back or restore."""

    action: int
    text: str


WINNERS = "Once it is finished. Nobody, if it was ended before any round was over, or if nobody scored."

WARNINGS = "Sentences about totals that count as they were entered, but cannot be right."


class GameView(View):
    """The open game. A game's own part is a further field, which is null in other games."""

    id: int
    game: str
    title: str
    dice: int
    next_dice: tuple[int, ...] = Field(description="How many dice the next roll may have.")
    rules: dict[str, RuleValue]
    prizes: dict[str, str] = Field(
        default={}, description="The awards to be given, with their prizes' names."
    )
    scored: Scored = True
    phase: Literal["waiting", "playing", "bell", "finished"] = Field(
        description="`waiting` (for the host to start the round) and `bell` occur only in a party."
    )
    paused: bool
    cup: bool = Field(default=False, description="Dice that are uncovered or set down are a roll.")
    suggest_cup: bool = Field(default=False, description="Offers keep being counted: ask about `set_cup`.")
    pot: Exact | None = Field(default=None, description="The points at stake, in a game that has any.")
    round: int
    rounds: int
    open_ended: bool = Field(default=False, description="No round is known to be the last: ignore `rounds`.")
    standings: tuple[Standing, ...]
    winners: tuple[str, ...] = Field(default=(), description=WINNERS)
    awards: tuple[Award, ...] = Field(description="Once the game is finished.")
    warnings: tuple[str, ...] = Field(default=(), description=WARNINGS)
    tables: tuple[TableView, ...]
    previous_round: RoundResult | None
    can_join: bool
    can_leave: bool
    can_rematch: bool = False
    restorable: tuple[LogLine, ...] = Field(
        description="Ignored throws and late presses that one `restore` correction would count."
    )
    photo_finish: tuple[LogLine, ...] = Field(description="The presses within a second of the last roll.")
    log: tuple[LogLine, ...] = Field(description="The last 30 lines, oldest first.")
    undo: Step | None
    redo: Step | None

    @property
    def own_part(self) -> Any:
        """The value of the field that this game adds, if it adds one."""
        shared = GameView.model_fields
        return next((value for name, value in vars(self).items() if value and name not in shared), None)

    @property
    def own_scoring_tables(self) -> tuple[TableView, ...]:
        """Those that a phone or a linked station may keep score for. At one table, that is the host's job."""
        return self.tables if GAMES[self.game].tables_keep_score else ()


class DraftPlayer(View):
    name: str
    seat: int | None


class SetUpView(View):
    game: str
    players: tuple[DraftPlayer, ...]
    rules: dict[str, RuleValue]
    prizes: dict[str, str] | None = None
    ways: tuple[ScoredBy, ...] = Field(description="For each party table, once they have been chosen.")
    cup: bool
    group: int | None
    substitutes: tuple[str, ...]
    named: bool = Field(
        description="Someone has a name. Until then the page keeps the last game's podium up."
    )
    problem: str | None = Field(description="Why the game cannot start yet.")


Spoken = Literal["at_once", "in_turn", "never"]


class Announcement(View):
    """Something to show, play and say once. Skip those in the first snapshot of a connection."""

    number: int
    kind: str = Field(
        description="One of the game's own calls, or: scored, nothing, round_won, round, game_over, started, "
        "claimed, refused, too_late, doubt, reminder, ignored, offer, corrected, undone, redone, paused, "
        "resumed, cup, joined, left, skipped, last_round or award."
    )
    text: str = Field(description="What the caller says. Its wording varies.")
    spoken: Spoken = Field(
        default="in_turn",
        description="`at_once` cuts off what is being said. `in_turn` waits, until a later call replaces it.",
    )
    sound: Sound | None
    table: int | None = Field(default=None, description="None if it concerns every table.")
    player: str | None = None
    faces: tuple[int, ...] | None = None
    points: Exact | None = None
    pot: Exact | None = None
    margin_s: float | None = None
    award: str | None = None


class Snapshot(View):
    """The game's part of the `State`. `set_up` covers a finished game."""

    set_up: SetUpView | None
    game: SerializeAsAny[GameView] | None
    announcements: tuple[Announcement, ...] = Field(description="The last 24, oldest first.")
    tap: str | None = Field(
        description="What a tap of the station button would do: `accept_guess`, or the type of a request."
    )
    lamps: tuple[LampMeaning, ...] = Field(description="This station's lamps, by seat. At least 8.")


class ScoreChange(View):
    name: str
    what: str = Field(json_schema_extra={"enum": [*COUNTS, "rank"]})
    before: Exact
    after: Exact


class RollChoice(View):
    text: str
    dice: Dice


class RollQuestion(View):
    """Too little was typed of a roll for the place to which a correction moves it."""

    line: int
    text: str
    choices: tuple[RollChoice, ...]
    required: bool = Field(description="The correction is refused without an answer.")


class Preview(View):
    """Everything that a correction, undo or redo would change."""

    text: str
    changes: tuple[ScoreChange, ...]
    pot: tuple[Exact, Exact] | None = Field(description="Before and after, if it changes.")
    round: tuple[int, int] | None = Field(description="Before and after, if play moves to another round.")
    finished: bool
    struck: tuple[LogLine, ...] = Field(description="Moves that would stop counting.")
    revived: tuple[LogLine, ...] = Field(description="Moves that would count again.")
    question: RollQuestion | None = Field(description="Add to the request's `answers`, and preview again.")
    token: str
