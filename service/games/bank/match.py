"""Bank in live play: the end of a round, who threw, and what a correction must ask."""

from collections.abc import Sequence

from scorer import Game
from scorer.games.bank import BankGame
from scorer.moves import Bank, Roll, SeatMove
from service.play.journal.entries import Line, PendingThrow, Timing
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match, Placement
from service.schema.requests import Dice
from service.schema.snapshot import RollChoice, RollQuestion
from service.schema.values import SetAsideReason

BREAK_S = 2.0
"""After a round, throws are ignored for this long."""


class BankMatch(Match):
    def was_beaten_by(self, roll: PlayedStep, move: SeatMove) -> bool:
        """A 7 beats everyone who was still in, even if the pot was empty."""
        assert isinstance(roll.before, BankGame)
        return roll.called("bust") and move.player in roll.before.still_in

    def place_throw(self, throw: PendingThrow, timing: Timing) -> Placement:
        game, playthrough = self.game, self.playthrough
        just_ended = game.between_rounds and not throw.offered
        end = (
            next((step for step in playthrough.backwards() if step.ends_round), None) if just_ended else None
        )
        if end and isinstance(end.move, Bank):
            if throw.at_s < end.line.at_s:  # word of the throw has come late
                return super().place_throw(throw, timing)
            if _released_s(playthrough, end.line.round, timing) <= end.line.at_s:
                return Placement(end.line.round, timing.rested_s, aside=SetAsideReason.VOID)
        if end and timing.rested_s < end.line.at_s + BREAK_S:
            return Placement(game.round, timing.rested_s, aside=SetAsideReason.ROUND_JUST_ENDED)
        return super().place_throw(throw, timing)

    def roller(self, there: Game, throw: PendingThrow) -> str | None:
        """Whose turn it was when the dice left the hand, though they may have banked since."""
        if throw.timing is not None:
            released_s = _released_s(self.playthrough, there.round, throw.timing)
            for step in _since_last_roll(self.playthrough, there.round):
                if step.line.at_s >= released_s and step.move == Bank(step.before.roller() or ""):
                    return step.before.roller()
        return there.roller()

    def after_inserted_roll(self, roll: Line) -> None:
        """The BANKs after it were announced at the pot before it."""
        steps = self.playthrough.steps_in(roll.round)
        for step in steps[steps.index(self.playthrough.step(roll.id)) + 1 :]:
            if isinstance(bank := step.line.move, Bank) and not step.line.aside:
                key, points = ("now_banks", step.calls[0].points) if step.move else ("was_too_late", None)
                text = self.caller.sentence(key, who=bank.player, points=points)
                self.say("corrected", text, None, player=bank.player)

    def question_about(self, was: PlayedStep, now: PlayedStep) -> RollQuestion | None:
        """The pad asks only for the sum of a safe roll, and only "doubles" of a risky one."""
        assert isinstance(was.before, BankGame)
        assert isinstance(now.before, BankGame)
        roll, safe = now.line.move, now.before.safe_rolls_left
        if not isinstance(roll, Roll) or roll.faces:
            return None
        if safe and roll.sum is None:
            text = f"{roll.by}'s doubles are now a safe roll. Which doubles were they?"
            choices = tuple(map(_doubles, range(1, 7)))
            return RollQuestion(line=now.line.id, text=text, choices=choices, required=True)
        if was.before.safe_rolls_left and not safe and roll.sum in (4, 6, 8, 10) and not roll.doubles:
            text = f"{roll.by}'s {roll.sum} is no longer a safe roll. Was it doubles?"
            choices = (_doubles(roll.sum // 2), RollChoice(text="Not doubles", dice=Dice(sum=roll.sum)))
            return RollQuestion(line=now.line.id, text=text, choices=choices, required=False)
        return None


def _doubles(face: int) -> RollChoice:
    return RollChoice(text=f"{face} and {face}", dice=Dice(faces=(face, face)))


def _released_s(playthrough: Playthrough, number: int, timing: Timing) -> float:
    """When a throw began. One that replaces a bad throw began with that."""
    lines = (step.line for step in _since_last_roll(playthrough, number))
    return next(
        (x.timing for x in lines if x.timing and x.aside is SetAsideReason.BAD_THROW), timing
    ).started_s


def _since_last_roll(playthrough: Playthrough, number: int) -> Sequence[PlayedStep]:
    steps = playthrough.steps_in(number)
    rolls = (
        n
        for n, step in enumerate(steps)
        if isinstance(step.move, Roll) or step.line.aside is SetAsideReason.VOID
    )
    return steps[max(rolls, default=-1) + 1 :]
