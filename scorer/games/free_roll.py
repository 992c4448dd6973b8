"""Free roll: dice for a game that the station does not know. It has no players, and only counts sums."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

from scorer.errors import IllegalMoveError
from scorer.game import Game
from scorer.house_rules import HouseRules, rule
from scorer.moves import End, Move, Roll
from scorer.names import listed
from scorer.standings import Tally

DICE = range(1, 7)
ANY = "any"


@dataclass(frozen=True)
class FreeRollRules(HouseRules):
    dice: int | str = rule("Dice in a throw", 2, (*DICE, ANY))


@dataclass(frozen=True, kw_only=True)
class FreeRoll(Game):
    name, title, dice = "free-roll", "Free roll", 2
    player_counts = range(1)
    rules_type = FreeRollRules
    fixed_seats = False

    rules: FreeRollRules
    sums: Counter[int] = field(default_factory=Counter)
    """How many rolls made each sum."""
    rolls_by_dice: Counter[int] = field(default_factory=Counter)

    @classmethod
    def _start(cls, totals: Mapping[str, Tally], rules: FreeRollRules) -> Self:
        return cls(rules=rules, rounds=1, totals=totals)

    @property
    def next_dice(self) -> frozenset[int]:
        return frozenset({self.rules.dice} if isinstance(self.rules.dice, int) else DICE)

    def fair_shares(self) -> dict[int, float]:
        """The share of the rolls that fair dice give each sum, if they are thrown as many at a time."""
        before_a_roll = Counter([self.dice if self.rules.dice == ANY else min(self.next_dice)])
        thrown = self.rolls_by_dice or before_a_roll
        shares = dict.fromkeys(range(min(thrown), 6 * max(thrown) + 1), 0.0)
        for dice, rolls in thrown.items():
            for total, ways in _ways(dice).items():
                shares[total] += ways / 6**dice * rolls / thrown.total()
        return shares

    def play(self, move: Move) -> Self:
        if not isinstance(move, Roll | End):
            raise self._no_such_move(move)
        return super().play(move)

    def seating(self) -> tuple[tuple[str, ...], ...]:
        return ((),)

    def roller(self, table: int = 1) -> None:
        return None

    def details(self) -> dict[str, Any]:
        return {"rolls": self.sums.total(), "sums": {str(n): self.sums[n] for n in sorted(self.sums)}}

    def describe(self, move: Move) -> str:
        if not (isinstance(move, Roll) and move.faces):
            return super().describe(move)
        return f"{listed(move.faces)} make {sum(move.faces)}" if move.faces[1:] else f"A {move.faces[0]}"

    def _play(self, move: Move) -> Self:
        if not isinstance(move, Roll) or move.faces is None:
            raise IllegalMoveError(f"a roll in {self.title} is known by its faces")
        if move.table not in (None, 1):
            raise IllegalMoveError(f"{self.title} is played at one table")
        total, dice = sum(move.faces), len(move.faces)
        game = replace(
            self,
            rolls=self.rolls + 1,
            sums=self.sums + Counter([total]),
            rolls_by_dice=self.rolls_by_dice + Counter([dice]),
        )
        return game._calling("doubles" if dice == 2 and len({*move.faces}) == 1 else "rolled", points=total)


@cache
def _ways(dice: int) -> Counter[int]:
    """In how many ways that many dice make each sum."""
    if not dice:
        return Counter([0])
    ways = Counter[int]()
    for total, count in _ways(dice - 1).items():
        ways.update({total + face: count for face in range(1, 7)})
    return ways
