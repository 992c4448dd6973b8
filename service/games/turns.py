"""Live play of the games in which only the roller banks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from scorer.moves import Bank, Roll, SeatMove
from scorer.turns import TurnGame
from service.games import turn_story
from service.play.announcements import Sentences, Templates
from service.play.journal.entries import Change, ReplaceMove, StrikeLine
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match
from service.schema.replay import ReplayPress
from service.schema.story import Highlight
from service.schema.values import SetAsideReason, Sound, Source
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


class TurnSentences(Sentences[T]):
    templates: ClassVar[Templates] = {
        "banked": ("{who} banks {points:,}.", Sound.BANKED),
        "last_turns": ("{who} has {points:,}. One last turn for everyone else!", Sound.BELL),
    }
    events: ClassVar = {**Sentences.events, "banked": ("banked",)}

    def position(self, game: T) -> str:
        return f"{game.turn} has {game.pot:,} at stake." if game.pot else f"{game.turn} to roll."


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
        score = game.score_of(name) + game.pot
        rank = 1 + sum(game.score_of(other) > score for other in game.totals)
        return {"score_if_banked": score, "rank_if_banked": rank}
