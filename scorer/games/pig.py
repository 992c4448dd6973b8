"""Pig: the roller adds up the faces of one die until they bank, or roll a 1 and lose them."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from scorer.awards import AwardRule
from scorer.house_rules import HouseRules, rule
from scorer.standings import Tally
from scorer.turns import TurnGame


@dataclass(frozen=True)
class PigRules(HouseRules):
    target: int = rule("Points to win", 100, range(10, 501))


@dataclass(frozen=True, kw_only=True)
class Pig(TurnGame):
    name, title, dice = "pig", "Pig", 1
    player_counts = range(2, 17)
    rules_type = PigRules
    counts = ("score", "pigs")
    award_rules: ClassVar = {"most_pigs": AwardRule("Most pigs", "pigs")}

    rules: PigRules

    @property
    def target(self) -> int:
        return self.rules.target

    def _roll_in_turn(self, faces: tuple[int, ...]) -> Self:
        (face,) = faces
        if face == 1:
            game = self._adding({self.turn: Tally(pigs=1)})._calling("pig", self.turn, points=self.pot)
            return game._pass_from(self.turn)
        return replace(self, pot=self.pot + face)._calling("scored", self.turn, points=face)
