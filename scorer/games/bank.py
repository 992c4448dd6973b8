"""Bank: two dice, a pot that grows, and a 7 that takes it from everyone who waited too long."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from scorer.errors import IllegalMoveError
from scorer.house_rules import HouseRules, rule
from scorer.moves import Bank, Move, Roll
from scorer.one_table import OneTableGame
from scorer.standings import Tally

SAFE_SEVEN = 70
MOST_ROLLS = 10_000
"""The limit for a round. It keeps a made-up record's pot under the 4,300 digits that Python can print."""


@dataclass(frozen=True)
class BankRules(HouseRules):
    rounds: int = rule("Rounds", 20, range(1, 51))
    safe_rolls: int = rule("Safe rolls", 3, range(6))
    bank_during_safe_rolls: bool = rule("Banking during the safe rolls", True)
    bank_cutoff: str = rule("A BANK counts until the dice", "rest", ("rest", "throw"))
    doubles_add_faces: bool = rule("Doubles also add their sum", False)
    show_chances: bool = rule("Show winning chances", False)


@dataclass(frozen=True, kw_only=True)
class BankGame(OneTableGame):
    name = "bank"
    title = "Bank"
    dice = 2
    player_counts = range(2, 25)
    rules_type = BankRules
    own_moves = (Bank,)
    seat_move = Bank
    rounds_stand_alone = True

    rules: BankRules
    pot: int = 0
    out: frozenset[str] = frozenset()
    """Those who have banked in this round, or who joined during it."""
    may_hold_dice: frozenset[str] = frozenset()
    """Those who banked on their own turn since the last roll: their dice may have been in the air."""
    last_roller: str | None = None

    @classmethod
    def _start(cls, totals: Mapping[str, Tally], rules: BankRules) -> Self:
        return cls(rules=rules, rounds=rules.rounds, totals=totals, turn=next(iter(totals)))

    @property
    def at_stake(self) -> int:
        return self.pot

    @property
    def cutoff_is_throw(self) -> bool:
        return self.rules.bank_cutoff == "throw"

    @property
    def players_may_change(self) -> bool:
        return True

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(name for name in self.present if name not in self.out)

    @property
    def safe_rolls_left(self) -> int:
        return max(0, self.rules.safe_rolls - self.rolls)

    @property
    def why_not_bank(self) -> str | None:
        """Why nobody can bank now, if nobody can."""
        if not self.pot:
            return "the pot is empty"
        if self.safe_rolls_left and not self.rules.bank_during_safe_rolls:
            return "banking opens after the last safe roll"
        return None

    def details(self) -> dict[str, Any]:
        return {"pot": 0 if self.finished else self.pot, **super().details()}

    def _play(self, move: Move) -> Self:
        return self._bank(move.player) if isinstance(move, Bank) else super()._play(move)

    def _roll(self, roll: Roll, roller: str) -> Self:
        if self.rolls > MOST_ROLLS:
            raise IllegalMoveError(f"a round cannot have more than {MOST_ROLLS} rolls")
        total, doubles = _sum_and_doubles(roll)
        risky = self.rolls > self.rules.safe_rolls
        game = replace(self, last_roller=roller, may_hold_dice=frozenset())
        if risky and total == 7:
            return game._calling("bust", roller, points=self.pot)._close()
        if risky and doubles and not self.rules.doubles_add_faces:
            kind, points = "doubled", self.pot
        elif total is None:
            when = "in this game" if risky else "on a safe roll"
            raise IllegalMoveError(f"doubles {when} add their sum, so the sum is needed")
        elif risky and doubles:
            kind, points = "doubled", self.pot + total
        else:
            kind, points = "scored", SAFE_SEVEN if total == 7 else total
        game = replace(game, pot=self.pot + points)._calling(kind, roller, points=points)._pass_from(roller)
        return game._calling("danger") if self.rolls == self.rules.safe_rolls else game

    def _bank(self, name: str) -> Self:
        self._check_in_round(name)
        if self.why_not_bank:
            raise IllegalMoveError(self.why_not_bank)
        holders = self.may_hold_dice | {name} if name == self.turn else self.may_hold_dice
        game = replace(self, out=self.out | {name}, may_hold_dice=holders)._adding({name: Tally(self.pot)})
        return game._calling("banked", name, points=self.pot)._without(name)

    def _without(self, name: str) -> Self:
        if not self.still_in:
            return self._close()
        return self._pass_from(name) if name == self.turn else self

    def _close(self) -> Self:
        # Without a roll the round's first player, who may have left, is still to start.
        stays = self.last_roller is None and self.turn not in self.left
        turn = self.turn if stays else self._after(self.last_roller or self.turn)
        game = replace(self, pot=0, out=frozenset(), may_hold_dice=frozenset(), last_roller=None, turn=turn)
        return game._next_round()

    def _pass_from(self, name: str) -> Self:
        return replace(self, turn=self._after(name, self.out))

    def _check_in_round(self, name: str) -> None:
        if self._playing(name) in self.out:
            has = "has already banked" if name in self.tallies else "is not playing"
            raise IllegalMoveError(f"{name} {has} in this round")

    def _allowed_to_roll(self, name: str) -> str:
        if name not in self.may_hold_dice:
            self._check_in_round(name)
        return name

    def _join(self, name: str) -> Self:
        game = self._seated(name)
        return game if self.between_rounds else replace(game, out=self.out | {name})

    def _leave(self, name: str) -> Self:
        return self._unseated(name)._without(name)


def _sum_and_doubles(roll: Roll) -> tuple[int | None, bool]:
    if roll.faces is not None:
        return sum(roll.faces), roll.faces[0] == roll.faces[1]
    if roll.outcome is not None:
        raise IllegalMoveError("a Bank roll is known by its faces or its sum, not by an outcome")
    if roll.sum is not None and roll.doubles and roll.sum % 2:
        raise IllegalMoveError(f"doubles cannot make {roll.sum}")
    return roll.sum, roll.doubles or roll.sum in (2, 12)
