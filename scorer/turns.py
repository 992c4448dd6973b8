"""Games in which the roller alone builds up points, and banks or loses them. Each has a turn a round."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from scorer.errors import IllegalMoveError
from scorer.game import MOST_ROUNDS
from scorer.moves import Bank, Move, Roll
from scorer.one_table import OneTableGame
from scorer.standings import Tally


@dataclass(frozen=True, kw_only=True)
class TurnGame(OneTableGame):
    """A subclass scores each roll in `_roll_in_turn`, and calls `_pass_from` if that ends the turn."""

    own_moves = (Bank,)
    seat_move = Bank
    rolls_change_hands = False
    others_get_a_last_turn: ClassVar[bool] = False
    """Otherwise the first to bank to the `target` ends the game at once."""

    pot: int = 0
    """What the roller would bank now."""
    closer: str | None = None
    """Who first banked to the target."""
    closed_in: int = MOST_ROUNDS
    """The round in which they did."""

    @classmethod
    def _start(cls, totals: Mapping[str, Tally], rules: Any) -> Self:
        return cls(rules=rules, rounds=MOST_ROUNDS, totals=totals, turn=next(iter(totals)))

    @property
    @abstractmethod
    def target(self) -> int: ...

    @property
    def at_stake(self) -> int:
        return 0 if self.finished else self.pot

    @property
    def cutoff_is_throw(self) -> bool:
        return True

    @property
    def players_may_change(self) -> bool:
        return True

    @property
    def has_free_seat(self) -> bool:
        return super().has_free_seat and self.closer is None

    @property
    def why_not_bank(self) -> str | None:
        """Why the roller cannot bank now, if they cannot."""
        return None if self.at_stake else "there is nothing to bank yet"

    def has_had_turn(self, name: str) -> bool:
        """In this round."""
        return self._seat(name) < self._seat(self.turn)

    def has_turn_to_come(self, name: str) -> bool:
        """Before the game is over. The turn under way is one."""
        return self._is_played(self.round + self.has_had_turn(name), name) and not self.finished

    def details(self) -> dict[str, Any]:
        return {"pot": self.at_stake, **super().details()}

    @abstractmethod
    def _roll_in_turn(self, faces: tuple[int, ...]) -> Self:
        """Score a roll by the player whose `turn` it is."""

    def _cleared(self) -> Self:
        """Without anything that belongs to the turn under way."""
        return replace(self, pot=0)

    def _play(self, move: Move) -> Self:
        return self._bank(move.player) if isinstance(move, Bank) else super()._play(move)

    def _roll(self, roll: Roll, roller: str) -> Self:
        if roll.faces is None:
            raise IllegalMoveError(f"a roll in {self.title} is known by its faces")
        game = self if roller == self.turn else replace(self._cleared(), turn=roller)
        return game._roll_in_turn(roll.faces)

    def _allowed_to_roll(self, name: str) -> str:
        if self.has_had_turn(self._playing(name)) or not self.has_turn_to_come(name):
            raise IllegalMoveError(f"{name}'s turn was over")
        return name

    def _bank(self, name: str) -> Self:
        if self._playing(name) != self.turn:
            raise IllegalMoveError(f"only the roller can bank, and that is {self.turn}")
        if self.why_not_bank:
            raise IllegalMoveError(self.why_not_bank)
        game = self._adding({name: Tally(self.pot)})._calling("banked", name, points=self.pot)
        if self.closer or game.score_of(name) < self.target:
            return game._pass_from(name)
        game = replace(game, closer=name, closed_in=self.round)._pass_from(name)
        return game if game.finished else game._calling("last_turns", name, points=game.score_of(name))

    def _pass_from(self, name: str) -> Self:
        turn = self._after(name)
        return self._turn_to(turn, new_round=self._seat(turn) <= self._seat(name))

    def _close(self) -> Self:
        return self._turn_to(self.present[0], new_round=True)

    def _turn_to(self, name: str, *, new_round: bool) -> Self:
        game = replace(self._cleared(), turn=name)
        if not self._is_played(self.round + new_round, name):
            return game._filed()._finish(self.round)
        return replace(game._filed(), round=self.round + 1) if new_round else game

    def _is_played(self, number: int, name: str) -> bool:
        """Whether the game lasts until this player's turn in that round."""
        if self.closer is None:
            return number <= self.rounds
        end = self.closed_in + self.others_get_a_last_turn, self._seat(self.closer)
        return number <= self.rounds and (number, self._seat(name)) < end

    def _seat(self, name: str) -> int:
        return list(self.totals).index(name)

    def _join(self, name: str) -> Self:
        if self.closer:
            raise IllegalMoveError("nobody can join once the last turns have begun")
        return self._seated(name)

    def _leave(self, name: str) -> Self:
        game = self._unseated(name)
        return game._pass_from(name) if name == self.turn else game
