"""Live play of the games in which only the roller banks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from scorer.moves import Bank, Roll, SeatMove
from scorer.turns import TurnGame
from service.games import turn_story
from service.play.caller import Caller, Moment
from service.play.journal.entries import Change, ReplaceMove, StrikeLine
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match
from service.schema.replay import ReplayPress
from service.schema.story import Highlight
from service.schema.values import SetAsideReason, Sound, Source
from service.views.counts import if_banked
from service.views.presenter import Presenter
from service.views.story import loses_the_pot

T = TypeVar("T", bound=TurnGame)


class TurnMatch(Match):
    def ignores(self, move: SeatMove) -> bool:
        return move.player != self.game.roller()

    def changes_after_correction(self, trial: MatchState, number: int) -> list[Change]:
        return [*self._rest_of_turn(trial, number), *self._no_longer_implied(trial)]

    def _rest_of_turn(self, trial: MatchState, number: int) -> Iterator[Change]:
        """A roll that is given to another player takes its whole turn with it."""
        made = [step.line for step in self.playthrough.steps_in(number) if step.move]
        now = {step.line.id: step.line.move for step in trial.playthrough.steps_in(number)}
        rollers = {
            was.by: roll.by
            for line in made
            if isinstance(was := line.move, Roll) and isinstance(roll := now.get(line.id), Roll)
            if was.by != roll.by
        }
        for line in made:
            match now.get(line.id):
                case Roll(by=old) as roll if new := rollers.get(old):
                    yield ReplaceMove(line.id, replace(roll, by=new), corrected=True)
                case Bank(old) if new := rollers.get(old):
                    yield ReplaceMove(line.id, Bank(new), corrected=True)

    def _no_longer_implied(self, trial: MatchState) -> Iterator[Change]:
        """Taking back the latest throw also takes back a BANK that was known only from that throw."""
        last, throw = trial.playthrough.last_move(), self.playthrough.last_roll()
        if last and last.line.source is Source.IMPLIED and throw and throw.line.at_s == last.line.at_s:
            yield StrikeLine(last.line.id, SetAsideReason.STRUCK)


class TurnCaller(Caller[T]):
    sounds: ClassVar = {**Caller.sounds, "last_turns": Sound.BELL}
    events: ClassVar = {**Caller.events, "banked": ("banked",)}

    def position(self, game: T) -> str:
        return self.sentence("position_in_turn" if game.pot else "position", who=game.turn, pot=game.pot)

    def news(self, moment: Moment[T], kind: str) -> str:
        if kind == "scored" and not moment.before.pot:
            kind = "first_roll"
        elif "bust" in self.events.get(kind, ()) and not moment.call.points:
            kind = f"{kind}_empty"
        return super().news(moment, kind)

    def remarks(self, moment: Moment[T], kind: str) -> Iterator[str]:
        before, game = moment.before, moment.after
        if kind == "banked" and before.score_of(before.turn) and game.closer == before.closer:
            score = game.score_of(before.turn)
            yield self.remark("total", score=score) if score > 0 and not game.finished else ""
        yield from super().remarks(moment, kind)
        if game.pot and _has_enough(game) and not _has_enough(before):
            yield self.remark("enough_to_lead" if game.closer else "reaches_target")

    def to_roll(self, step: PlayedStep, game: T, roller: str) -> str:
        behind = _best_of_the_others(game) - game.score_of(roller)
        is_last_turn = game.closer or game.round == game.rounds
        needs = self.remark("must_beat", who=roller, points=behind) if is_last_turn and behind > 0 else ""
        return needs or super().to_roll(step, game, roller)


def _best_of_the_others(game: TurnGame) -> int:
    return max((game.score_of(name) for name in game.totals if name != game.turn), default=0)


def _has_enough(game: TurnGame) -> bool:
    """Whether a BANK now would reach the target, or in the last turns take the lead."""
    needed = _best_of_the_others(game) + 1 if game.closer else game.target
    return not game.why_not_bank and game.score_of(game.turn) + game.pot >= needed


class TurnPresenter(Presenter[T]):
    bad_roll: ClassVar[str] = "a bad roll"
    """What loses the pot, in the story's words."""
    big_pot: ClassVar[int] = 20
    """Losing this much deserves a replay."""

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        if not loses_the_pot(roll):
            return None
        lost = roll.calls[0].points or 0
        return "Photo finish" if presses else f"The roll that took {lost:,}" if lost >= self.big_pot else None

    def story(self, playthrough: Playthrough) -> Sequence[Highlight | None]:
        return turn_story.story(playthrough, self.bad_roll)

    def seat_fields(self, game: T, place: int, name: str) -> dict[str, Any]:
        if name != game.turn or game.why_not_bank:
            return {"playing": game.has_turn_to_come(name)}
        return if_banked(game, name)
