"""Bunco at one table, each for themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from scorer.games.bunco import impossible
from scorer.games.bunco.scoring import AWARDS, COUNTS, GOAL, OUTCOMES, PRIZE_COUNTS, SharedRules, worth
from scorer.house_rules import rule
from scorer.moves import Roll
from scorer.one_table import OneTableGame
from scorer.standings import LOSS, WIN, Tally


@dataclass(frozen=True)
class BuncoRules(SharedRules):
    equal_turns: bool = rule("Finish the circuit after someone reaches 21", False)


@dataclass(frozen=True, kw_only=True)
class BuncoGame(OneTableGame):
    name = "bunco"
    title = "Bunco"
    dice = 3
    player_counts = range(2, 17)
    rules_type = BuncoRules
    counts = COUNTS
    outcomes = OUTCOMES
    prize_counts = PRIZE_COUNTS
    award_rules = AWARDS
    rounds_stand_alone = True

    rules: BuncoRules
    starter: str | None = None
    """Who made this round's first roll, and so begins each circuit."""
    wiped: Mapping[str, int] = field(default_factory=dict)
    """The points that each player has lost to wipeouts in this round."""
    goal_reached: bool = False
    """Someone has reached 21, so the round ends with this circuit, even if a wipeout follows."""

    @classmethod
    def _start(cls, totals: Mapping[str, Tally], rules: BuncoRules) -> Self:
        return cls(rules=rules, rounds=rules.rounds, totals=totals, turn=next(iter(totals)))

    def details(self) -> dict[str, Any]:
        return {"target": self.rules.target(self.round), **super().details()}

    def warnings(self) -> tuple[str, ...]:
        return tuple(impossible.about_scores(self.totals, self.rules)) if self.finished else ()

    def round_points(self, name: str) -> int:
        return self.tally(name).score - self.wiped.get(name, 0)

    def _rank_by(self) -> tuple[str, ...]:
        return self.rules.ranking

    def _roll(self, roll: Roll, roller: str) -> Self:
        rolled = worth(roll, self.round, self.rules)
        game = replace(self, turn=roller, starter=self.starter or roller)
        game = game._calling(rolled.call, roller, points=rolled.points)
        if rolled.outcome != "none":
            game = game._adding({roller: rolled.tally()})
        if rolled.outcome == "bunco":
            game = game._in_order(roller)
        if rolled.outcome == "wipeout":
            game = replace(game, wiped={**game.wiped, roller: game.tally(roller).score})
        if game.round_points(roller) >= GOAL:
            if not self.rules.equal_turns:
                return game._close()
            game = replace(game, goal_reached=True)
        return game if rolled.keeps_dice else game._pass_from(roller)

    def _pass_from(self, name: str) -> Self:
        if self.goal_reached and name == self._circuit[-1]:
            return replace(self, turn=self._after(name))._close()
        return super()._pass_from(name)

    def _close(self) -> Self:
        winners = [name for name in self._circuit if self.round_points(name) == self._best > 0]
        game = replace(self, starter=None, wiped={}, goal_reached=False)
        if winners:
            game = game._adding({name: WIN if name in winners else LOSS for name in self.present})
            game = replace(game, turn=self._after(winners[0]))._calling("round_won", *winners)
        return game._next_round()

    @property
    def _best(self) -> int:
        return max(map(self.round_points, self.tallies), default=0)

    @property
    def _circuit(self) -> tuple[str, ...]:
        seats = self.present
        first = seats.index(self.starter or self.turn)
        return seats[first:] + seats[:first]
