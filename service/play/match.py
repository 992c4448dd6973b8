"""A game in live play. A game's own subclass overrides what it does differently."""

from itertools import takewhile
from typing import ClassVar, NamedTuple

from scorer import Game
from scorer.moves import End, GiveAward, LastRound, Move, Roll, SeatMove
from service.play import wording
from service.play.journal.entries import Change, Line, PendingThrow, Timing
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import PlayedStep
from service.play.recorder import Recorder
from service.schema import requests
from service.schema.snapshot import RollQuestion
from service.schema.values import RefusedError, SetAsideReason
from vision.reading import Reason


class Placement(NamedTuple):
    """Where a throw's line goes, and why it does not count, if it does not."""

    round: int
    at_s: float
    before: int | None = None
    aside: SetAsideReason | None = None
    also: tuple[Change, ...] = ()
    """What else changes if it is scored there."""


class Match(Recorder):
    """The points at which a game changes live play. The defaults suit a game at one table."""

    own_requests: ClassVar[tuple[type[requests.Asked], ...]] = ()
    """The requests and corrections that only this game has. See `game_requests.py`."""
    offers_outlast: ClassVar[tuple[type[Move], ...]] = (SeatMove, LastRound, GiveAward)
    """Dice that were set down can still be counted after these moves."""

    def check_own(self, asked: requests.Asked) -> None:
        if not isinstance(asked, self.own_requests):
            raise RefusedError(f"that is for another game, and this is {self.game.title}")

    # Throws and presses

    @property
    def expected_dice(self) -> frozenset[int]:
        """The numbers of dice that the camera looks for."""
        return self.game.next_dice

    @property
    def keepers(self) -> tuple[int, ...] | None:
        """The faces of all the dice that may be left in the tray for the next throw, if the rules say."""
        return None

    def allowed_dice(self, there: Game) -> frozenset[int]:
        """The numbers of dice that can be scored."""
        return there.next_dice | {there.dice} if self.implied_move(there, there.dice) else there.next_dice

    def implied_move(self, there: Game, dice: int) -> Move | None:
        """What must have been done without a press, if so many dice are thrown."""
        return None

    def checked(self, throw: PendingThrow) -> PendingThrow:
        """A camera's throw whose turn has come, with any doubt that the rules cast on it."""
        return throw

    def advice(self, doubt: PendingThrow, reason: Reason) -> str:
        """What the players can do about it."""
        return wording.advice(reason)

    def replacement(self, bad: PendingThrow, later: PendingThrow) -> PendingThrow | None:
        """The throw that takes the place of a bad one. None if play has gone on instead."""
        return later

    def place_throw(self, throw: PendingThrow, timing: Timing) -> Placement:
        """A counted offer or a late throw goes before the presses after it, even if they ended its round."""
        made = (step for step in self.playthrough.backwards() if step.move)
        since = list(takewhile(lambda s: s.line.at_s > throw.at_s and not isinstance(s.move, Roll), made))
        if since:
            return Placement(since[-1].line.round, timing.rested_s, since[-1].line.id)
        aside = SetAsideReason.ROUND_CLOSED if self.game.finished and not throw.offered else None
        return Placement(self.game.round, timing.rested_s, aside=aside)

    def place_typed(self, table: int) -> Placement:
        """A roll that is typed in place of an undone one goes before the presses which that made late."""
        steps = self.playthrough.steps_in(self.game.round)
        late = (s for s in steps if s.line.aside is SetAsideReason.TOO_LATE and s.before is self.game)
        return Placement(self.game.round, self.now_s, next((step.line.id for step in late), None))

    def roller(self, there: Game, throw: PendingThrow) -> str | None:
        """Who threw. `there` is the game at the throw's place."""
        return there.roller(throw.table)

    def after_inserted_roll(self, roll: Line) -> None:
        """A roll has been scored ahead of moves that were already announced."""

    def was_beaten_by(self, roll: PlayedStep, move: SeatMove) -> bool:
        """Whether this roll is why the move is illegal. The press is kept, in case the roll was misread."""
        return roll.before.allows(move) and not roll.after.allows(move)

    def ignores(self, move: SeatMove) -> bool:
        """Whether this press, which cannot count, is refused without a sound."""
        return False

    # Rounds

    def go_on(self) -> None:
        """Make any move that follows by itself from the last ruling."""

    def end(self) -> None:
        """Finish the game as it stands."""
        self.play(End())

    def request_for_tap(self) -> requests.InGame | None:
        """What play waits for from the station button, beside a doubt or an offer."""
        return None

    # Corrections

    def changes_before_restoring(self, number: int) -> list[Change]:
        """What must happen first, if a move that was set aside is to count in that round."""
        return []

    def changes_after_correction(self, trial: MatchState, number: int) -> list[Change]:
        """What a correction of that round must add. `trial` is the game with the correction made."""
        return []

    def question_about(self, was: PlayedStep, now: PlayedStep) -> RollQuestion | None:
        """What to ask if a correction moves a roll to where more must be known of it than was typed."""
        return None
