"""What the history pages are shown."""

from typing import Literal

from pydantic import Field

from scorer.names import is_nameless
from service.schema.snapshot import WARNINGS, WINNERS, Award, Scored, Standing
from service.schema.values import Counted, Exact, RuleValue, View


class RoundRow(Counted):
    """A line of one player's score sheet."""

    round: int
    points: Exact
    total: Exact
    won: bool | None = None
    team_points: tuple[int, int] | None = Field(default=None, description="Their team's, then the other's.")
    table: int | None = None
    partners: tuple[str, ...] = ()


class SeatTotal(Counted):
    name: str
    points: Exact
    won: bool


class RoundTables(View):
    round: int
    tables: tuple[tuple[SeatTotal, ...], ...] = Field(description="In seat order, ghosts included.")


class Sheet(View):
    """One player's rounds: their printable score sheet, and their line in the chart of scores."""

    name: str
    rounds: tuple[RoundRow, ...] = Field(description="Only the rounds that they were there for.")
    best_bank: Exact = 0


class Result(View):
    """All that history needs of a game. Stored as `model_dump(mode="json")`, to save a playthrough."""

    version: Literal[1] = 1
    game: str
    title: str
    rules: dict[str, RuleValue]
    prizes: dict[str, str] | None = Field(default=None, description="None in early results: the usual.")
    scored: Scored = True
    finished: bool
    on_paper: bool
    added: bool = Field(default=False, description="Imported or entered from paper, and not played here.")
    rounds: int = Field(description="How many were played.")
    rolls: int
    standings: tuple[Standing, ...]
    winners: tuple[str, ...] = Field(description=WINNERS)
    sat_out: tuple[str, ...] = Field(default=(), description="Listed, but there for no round.")
    awards: tuple[Award, ...]
    warnings: tuple[str, ...] = Field(default=(), description=WARNINGS)
    sheets: tuple[Sheet, ...]
    biggest_pot: Exact | None
    faces: tuple[int, ...] = Field(description="How often each face from 1 to 6 was rolled.")

    def played(self) -> list[Standing]:
        """The rows that count in records and seasons."""
        return [row for row in self.standings if not (row.name in self.sat_out or is_nameless(row.name))]


class PlayerRecord(Counted):
    """One player's figures in one kind of game, across evenings."""

    name: str
    game: str
    played: int
    won: int
    best_score: Exact | None = Field(description="This and the next two leave out games scored by team.")
    best_game_id: int | None
    mean_score: Exact | None
    best_round: Exact | None = Field(description="None if all their games were on paper.")
    rounds_won: int
    longest_streak: int = Field(description="Games won in a row.")


class Fairness(View):
    """The faces seen, and a chi-squared test of whether fair dice would do that."""

    counts: tuple[int, ...]
    total: int
    expected: float
    usual_range: tuple[int, int] = Field(description="Fair dice put a face's count here 95 times in 100.")
    p_value: float | None = Field(description="None while there are too few dice for the test.")
    verdict: Literal["too_few", "no_sign_of_bias", "suspicious"]
    text: str
