"""Bunco at one table, each for themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from scorer.games.bunco.scoring import AWARDS, COUNTS, GOAL, ROUNDS_A_SET, SharedRules, target_of, worth
from scorer.house_rules import HouseRules, rule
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
    rules_type: ClassVar[type[HouseRules]] = BuncoRules
    counts = COUNTS
    award_rules = AWARDS
    rounds_stand_alone = True

    rules: BuncoRules
    starter: str | None = None
    """Who made this round's first roll, and so begins each circuit."""

    @classmethod
    def _start(cls, totals: Mapping[str, Tally], rules: BuncoRules) -> Self:
        return cls(rules=rules, rounds=ROUNDS_A_SET * rules.sets, totals=totals, turn=next(iter(totals)))

    def details(self) -> dict[str, Any]:
        return {"target": target_of(self.round), **super().details()}

    def _rank_by(self) -> tuple[str, ...]:
        return self.rules.ranking

    def _roll(self, roll: Roll, roller: str) -> Self:
        call, tally = worth(roll, self.round, self.rules)
        game = replace(self, turn=roller, starter=self.starter or roller)
        game = game._calling(call, roller, points=tally.score)
        if not tally.score:
            return game._pass_from(roller)
        game = game._adding({roller: tally})
        return game._close() if game._best >= GOAL and not self.rules.equal_turns else game

    def _pass_from(self, name: str) -> Self:
        if self._best >= GOAL and name == self._circuit[-1]:
            return self._close()
        return super()._pass_from(name)

    def _close(self) -> Self:
        winners = [name for name in self._circuit if self.tally(name).score == self._best > 0]
        game = replace(self, starter=None)
        if winners:
            game = game._adding({name: WIN if name in winners else LOSS for name in self.present})
            game = replace(game, turn=self._after(winners[0]))._calling("round_won", *winners)
        return game._next_round()

    @property
    def _best(self) -> int:
        return max((tally.score for tally in self.tallies.values()), default=0)

    @property
    def _circuit(self) -> tuple[str, ...]:
        seats = self.present
        first = seats.index(self.starter or self.turn)
        return seats[first:] + seats[:first]
