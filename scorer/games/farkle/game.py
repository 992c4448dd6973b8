"""A game of Farkle. Nobody says what they kept: the number of dice in the next roll tells."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from scorer.errors import IllegalMoveError
from scorer.games.farkle.scoring import DICE, Faces, FarkleRules, Keep, keeps
from scorer.moves import Roll
from scorer.standings import Tally
from scorer.turns import TurnGame


@dataclass(frozen=True, kw_only=True)
class FarkleGame(TurnGame):
    name = "farkle"
    title = "Farkle"
    dice = DICE
    player_counts = range(1, 17)
    rules_type = FarkleRules
    others_get_a_last_turn = True

    rules: FarkleRules
    faces: Faces = ()
    """Of the last roll of this turn."""
    kept: tuple[Keep, ...] = ()
    """From the rolls before that one, since the turn began or all six were last thrown."""
    kept_points: int = 0
    """Of all the rolls before that one."""
    opened: frozenset[str] = frozenset()
    """Those who have banked."""
    farkles_in_a_row: Mapping[str, int] = field(default_factory=dict)

    @property
    def target(self) -> int:
        return self.rules.target

    @property
    def choices(self) -> dict[int, Keep]:
        """What the roller can keep, by the number of dice that they would then throw."""
        return {len(self.faces) - size or DICE: keep for size, keep in keeps(self.faces, self.rules).items()}

    @property
    def next_dice(self) -> frozenset[int]:
        return frozenset(self.choices or {DICE})

    @property
    def why_not_bank(self) -> str | None:
        if 0 < self.at_stake < self.rules.opening and self.turn not in self.opened:
            return f"a first bank must reach {self.rules.opening:,}"
        return super().why_not_bank

    def why_not_throw(self, count: int) -> str | None:
        """Why the roller cannot throw so many dice now, if they cannot."""
        if count in self.next_dice:
            return None
        if not self.faces:
            return f"a turn starts with {DICE} dice, not {count}"
        *others, most = map(str, sorted(self.next_dice))
        allowed = f"{', '.join(others)} or {most}" if others else most
        return f"{self.turn} has {allowed} {'die' if allowed == '1' else 'dice'} to throw, not {count}"

    def warnings(self) -> tuple[str, ...]:
        odd = (row for row in self.standings() if row.score % 50)
        return tuple(f"{row.name} has {row.score:,}, but every score is a multiple of 50." for row in odd)

    def _check_faces(self, roll: Roll) -> None:
        """The number of dice is checked once the roller is known."""

    def _roll_in_turn(self, faces: Faces) -> Self:
        if why_not := self.why_not_throw(len(faces)):
            raise IllegalMoveError(why_not)
        keep = self.choices.get(len(faces), Keep(0, ()))
        kept_points, open_keeps = self.kept_points + keep.points, keeps(faces, self.rules)
        if not open_keeps:
            return self._calling("farkle", self.turn, points=kept_points)._farkled()._pass_from(self.turn)
        best = max(open_keeps.values()).points
        kept = (*self.kept, keep) if len(faces) < DICE else ()
        game = replace(self, faces=faces, kept=kept, kept_points=kept_points, pot=kept_points + best)
        return game._calling("hot_dice" if len(faces) in open_keeps else "scored", self.turn, points=best)

    def _farkled(self) -> Self:
        in_a_row, fine = (self.farkles_in_a_row.get(self.turn, 0) + 1) % 3, self.rules.three_farkles
        game = replace(self, farkles_in_a_row={**self.farkles_in_a_row, self.turn: in_a_row})
        if in_a_row or not fine:
            return game
        return game._adding({self.turn: Tally(-fine)})._calling("three_farkles", self.turn, points=fine)

    def _bank(self, name: str) -> Self:
        game = super()._bank(name)
        return replace(game, opened=self.opened | {name}, farkles_in_a_row={**self.farkles_in_a_row, name: 0})

    def _cleared(self) -> Self:
        return replace(super()._cleared(), faces=(), kept=(), kept_points=0)
