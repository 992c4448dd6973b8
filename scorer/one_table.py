"""What games at a single table share: a turn that goes clockwise, and people who come and go."""

from abc import abstractmethod
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any, Self

from scorer.errors import IllegalMoveError, quoted
from scorer.game import Game
from scorer.moves import Close, Join, Leave, Move, Roll, Skip
from scorer.standings import NOTHING


@dataclass(frozen=True, kw_only=True)
class OneTableGame(Game):
    turn: str
    left: frozenset[str] = frozenset()

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(name for name in self.totals if name not in self.left)

    def seating(self) -> tuple[tuple[str, ...], ...]:
        return (self.present,)

    def roller(self, table: int = 1) -> str | None:
        return None if self.finished else self.turn

    def details(self) -> dict[str, Any]:
        return {"turn": self.roller()}

    @abstractmethod
    def _roll(self, roll: Roll, roller: str) -> Self:
        """Score a roll, which `rolls` already counts."""

    @abstractmethod
    def _close(self) -> Self:
        """End the round as it stands."""

    def _play(self, move: Move) -> Self:
        match move:
            case Roll(table=None | 1):
                roller = self.turn if move.by is None else self._allowed_to_roll(move.by)
                return replace(self, rolls=self.rolls + 1)._roll(move, roller)
            case Roll():
                raise IllegalMoveError(f"{self.title} is played at one table")
            case Skip(player):
                return self._calling("skipped", self._playing(player))._pass_from(player)
            case Join(player, None):
                return self._join(player)
            case Join():
                raise IllegalMoveError("only a party has ghosts")
            case Leave(player):
                return self._leave(player)
            case Close():
                return self._close()
        raise self._no_such_move(move)

    def _after(self, name: str, sitting_out: Container[str] = ()) -> str:
        """The next player clockwise, who is `name` again if nobody else is left."""
        seats = list(self.totals)
        at = seats.index(name) + 1
        circuit = seats[at:] + seats[:at]
        return next((other for other in circuit if other not in self.left and other not in sitting_out), name)

    def _pass_from(self, name: str) -> Self:
        return replace(self, turn=self._after(name))

    def _playing(self, name: str) -> str:
        if name not in self.totals:
            raise IllegalMoveError(f"there is no {quoted(name)} in this game")
        if name in self.left:
            raise IllegalMoveError(f"{name} has left")
        return name

    def _allowed_to_roll(self, name: str) -> str:
        return self._playing(name)

    def _join(self, name: str) -> Self:
        self._check_between_rounds()
        return self._seated(name)

    def _leave(self, name: str) -> Self:
        self._check_between_rounds()
        game = self._unseated(name)
        return game._pass_from(name) if name == self.turn else game

    def _seated(self, name: str) -> Self:
        self._check_newcomer(name)
        if len(self.present) == self.player_counts[-1]:
            raise IllegalMoveError(f"the table is full: {self.title} takes {len(self.present)} players")
        totals = {**self.totals, name: self.totals.get(name, NOTHING)}
        return replace(self, totals=totals, left=self.left - {name})._calling("joined", name)

    def _unseated(self, name: str) -> Self:
        if self.present == (self._playing(name),):
            raise IllegalMoveError("the last player cannot leave: end the game instead")
        return replace(self, left=self.left | {name})._calling("left", name)
