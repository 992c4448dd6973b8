"""One table of a party, in one round."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from scorer.copying import replace
from scorer.errors import IllegalMoveError
from scorer.games.bunco.party_moves import Totals
from scorer.games.bunco.party_rules import PartyRules
from scorer.games.bunco.scoring import Worth
from scorer.games.bunco.seating import Seats, team
from scorer.standings import Tally


class TableStatus(StrEnum):
    PLAYING = "playing"
    FINISHING = "finishing"
    CONFIRMING = "confirming"
    ROLL_OFF = "roll_off"
    DONE = "done"


@dataclass(frozen=True)
class PartyTable:
    seats: Seats
    turn: int = 0
    status: TableStatus = TableStatus.PLAYING
    mid_turn: bool = False
    """The last roll scored, so its roller still has the dice."""
    turns_left: int = 0
    """The turns that remain in the roll-off."""
    points: tuple[int, int] = (0, 0)
    """Each team's points. After a wipeout they are fewer than the sum of its players' own."""
    won: int | None = None
    """The team that won, if the table reported a winner in place of points."""

    @property
    def rolling(self) -> bool:
        return self.status in (TableStatus.PLAYING, TableStatus.FINISHING, TableStatus.ROLL_OFF)

    @property
    def confirmed(self) -> bool:
        return self.status in (TableStatus.ROLL_OFF, TableStatus.DONE)

    @property
    def leading_side(self) -> int | None:
        odd, even = self.points
        return self.won if odd == even else int(even > odd)

    def after(self, side: int, rolled: Worth) -> Self:
        points = 0 if rolled.outcome == "wipeout" else self.points[side] + rolled.points
        return replace(self, points=(self.points[0], points) if side else (points, self.points[1]))

    def with_totals(self, totals: Totals, rules: PartyRules, round_number: int) -> Self:
        _check_counts(totals.tallies, rules, round_number)
        if totals.won is not None and not (rules.by_team or rules.wipes_out_in(round_number)):
            raise IllegalMoveError("the players' points say who won: leave that out")
        if totals.won is not None:
            return replace(self, points=(0, 0), won=totals.won)
        if rules.by_team or rules.wipes_out_in(round_number):
            why = "nobody has points of their own" if rules.by_team else "a wipeout may have changed that"
            raise IllegalMoveError(f"the totals must say which team won, since {why}")
        odd, even = (sum(totals.tallies[name].score for name in team(self.seats, side)) for side in (0, 1))
        return replace(self, points=(odd, even))


def _check_counts(tallies: Mapping[str, Tally], rules: PartyRules, round_number: int) -> None:
    for name, tally in tallies.items():
        if tally["wins"] or tally["losses"]:
            raise IllegalMoveError("a table's totals are points and Buncos: the wins follow from them")
        if tally["wipeouts"] and not rules.wipes_out_in(round_number):
            raise IllegalMoveError(f"{name} cannot have a wipeout: there are none in this round")
        if tally.score < rules.least_score(tally) and not rules.by_team:
            what = "Buncos and Baby Buncos" if tally["triples"] else "Buncos"
            raise IllegalMoveError(f"{name}'s {what} alone are worth more than {tally.score} points")
