"""Farkle in live play: what the number of dice in a throw tells, and when to ask instead."""

from dataclasses import replace

from scorer import Game
from scorer.games.farkle.game import FarkleGame
from scorer.games.farkle.scoring import DICE, Faces, Keep
from scorer.moves import Bank, Move, Roll
from service.games.farkle import tray
from service.games.turns import TurnMatch
from service.play import rulings, wording
from service.play.journal.entries import PendingPress, PendingThrow, StrikeLine, Timing
from service.play.journal.playthrough import PlayedStep
from service.play.match import Placement
from service.schema.values import SetAsideReason
from vision.reading import Reason

_ANY_NUMBER = frozenset(range(1, DICE + 1))


class FarkleMatch(TurnMatch):
    @property
    def game(self) -> FarkleGame:
        return _farkle(super().game)

    @property
    def expected_dice(self) -> frozenset[int]:
        """Behind a question it is not known what may be thrown, so `checked` judges the number later."""
        throws = self._waiting_throws()
        known = not throws or (not self.game.faces and all(map(rulings.is_bad, throws)))
        return self.game.next_dice | {DICE} if known else _ANY_NUMBER

    @property
    def keepers(self) -> Faces | None:
        most = next(iter(self.game.choices.values()), Keep(0, ()))
        kept = (face for keep in (*self.game.kept, most) for face in keep.faces)
        return None if self._waiting_throws() else tuple(kept)

    def implied_move(self, there: Game, dice: int) -> Move | None:
        """Six dice without hot dice are the next player's, so the roller has banked."""
        bank = Bank(_farkle(there).turn)
        passed_on = dice == DICE and DICE not in there.next_dice and there.allows(bank)
        return bank if passed_on and not there.play(bank).finished else None

    def place_throw(self, throw: PendingThrow, timing: Timing) -> Placement:
        where, last = super().place_throw(throw, timing), self._roll_just_made()
        if where.before is not None or last is None or throw.reason is Reason.SYMBOL:
            return where
        could_be_a_roll = len(throw.seen) in self.game.next_dice and not throw.offered
        if tray.are_keepers(throw, last, self.game) and not could_be_a_roll:
            return where._replace(aside=SetAsideReason.KEPT)
        if self._completed(throw) and not self._throw_just_dismissed():
            strike = StrikeLine(last.line.id, SetAsideReason.BAD_THROW)
            return Placement(last.line.round, timing.rested_s, last.line.id, also=(strike,))
        return where

    def checked(self, throw: PendingThrow) -> PendingThrow:
        if faces := self._completed(throw):
            return replace(throw, roll=Roll(faces), reason=Reason.UNSEEN)
        if throw.reason not in (None, Reason.MISSING):
            return throw
        last = self._roll_just_made()
        if last and tray.lacks_a_die(throw, last, self.game, self.playthrough):
            return replace(throw, reason=Reason.MISSING)
        if (dismissed := self._throw_just_dismissed()) and tray.is_thrown_again_short(throw, dismissed):
            return replace(throw, reason=Reason.MISSING)
        if last and tray.are_keepers(throw, last, self.game):
            return replace(throw, reason=Reason.UNSEEN)
        allowed = self.allowed_dice(self._met_by(throw))
        return replace(throw, reason=wording.miscount(len(throw.seen), allowed) or throw.reason)

    def advice(self, doubt: PendingThrow, reason: Reason) -> str:
        if self._completed(doubt):
            return "One die was thrown after the others. Check that these dice are one roll."
        game, count = self._met_by(doubt), doubt.dice or 0
        why_not = game.why_not_throw(count)
        if not (why_not and game.faces and count) or count in self.allowed_dice(game):
            return super().advice(doubt, reason)
        if count < max(game.next_dice) and reason is Reason.MISSING:
            return f"{why_not}. Throw the missing die again."
        if count == DICE:
            return f"{why_not}, and {game.why_not_bank or 'has not banked'}."
        return f"{why_not}. Check this roll and the one before."

    def replacement(self, bad: PendingThrow, later: PendingThrow) -> PendingThrow | None:
        """A BANK, fewer dice or a new turn's six may all follow from the bad throw, so they leave it open."""
        game, queue = self._met_by(bad), self.journal.queue
        between = queue[queue.index(bad) : queue.index(later)]
        if any(isinstance(item, PendingPress) and item.player == game.turn for item in between):
            return None
        if (
            later.reason is not Reason.SYMBOL
            and (faces := tray.mended(bad, later))
            and len(faces) in self.allowed_dice(game)
        ):
            whole = replace(later, roll=Roll(faces), seen=faces, dice=len(faces), stayed=bad.stayed)
            return replace(whole, clear=tuple(sorted(bad.clear + later.clear)))
        count = later.dice or 0
        all_again = DICE in game.next_dice if count == DICE else count >= (bad.dice or 0)
        return later if all_again else None

    def _waiting_throws(self) -> list[PendingThrow]:
        return [item for item in self.journal.queue if isinstance(item, PendingThrow)]

    def _met_by(self, throw: PendingThrow) -> FarkleGame:
        where = rulings.place(self, throw)
        return _farkle(self.playthrough.game_at(where.round, where.before))

    def _roll_just_made(self) -> PlayedStep | None:
        last = self.playthrough.last_move()
        return last if last and isinstance(last.move, Roll) else None

    def _throw_just_dismissed(self) -> PlayedStep | None:
        last = next((step for step in self.playthrough.backwards() if step.line.move), None)
        return last if last and last.line.aside is SetAsideReason.DISMISSED else None

    def _completed(self, throw: PendingThrow) -> Faces | None:
        last = self._throw_just_dismissed() or self._roll_just_made()
        return tray.completed(throw, last) if last and not throw.offered else None


def _farkle(game: Game) -> FarkleGame:
    assert isinstance(game, FarkleGame)
    return game
