"""Bunco in live play: its caller and its part of the snapshot. The party builds on these."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, TypeVar, cast

from pydantic import Field

from scorer import Game
from scorer.games.bunco.party import Party
from scorer.games.bunco.scoring import GOAL, TRAVELLING_DIE
from scorer.games.bunco.solo import BuncoGame
from service.games import bunco_story
from service.games.plugin import Plugin
from service.play.caller import Caller, Moment
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.replay import ReplayPress
from service.schema.snapshot import Award
from service.schema.story import Highlight
from service.schema.values import Sound, View
from service.views.counts import award_view
from service.views.presenter import Presenter

B = TypeVar("B", bound=BuncoGame | Party)

CLOSE = 3
"""The caller remarks on whoever comes within so many points of the goal."""
RACE = 7
"""And on whoever passes the round's leader, once that leader has so many."""


class BuncoView(View):
    target: int
    goal: int
    set: int
    sets: int
    travelling_die: Award | None = Field(default=None, description="Once it is a prize, and has a holder.")


class BuncoCaller(Caller[B]):
    sounds: ClassVar = {
        **Caller.sounds,
        "triple": Sound.DOUBLED,
        "bunco": Sound.JACKPOT,
        "wipeout": Sound.BUST,
    }
    events: ClassVar = {**Caller.events, "triple": ("roll",), "bunco": ("roll", "bunco"), "bell": ("bell",)}
    count_names: ClassVar = {"buncos": "Buncos", "triples": "Baby Buncos"}
    sums_up_round: ClassVar = "round_won"
    """The call after which a new leader is named."""

    def facts(self, game: B) -> dict[str, Any]:
        return {**super().facts(game), "target": self.sentence(f"target.{game.rules.target(game.round)}")}

    def news(self, moment: Moment[B], kind: str) -> str:
        call = moment.call
        if kind in ("scored", "triple"):
            had = self.points_before(moment)
            key = "first_points" if kind == "scored" and not had else kind
            return self.about(moment, key, total=had + (call.points or 0))
        text = super().news(moment, kind)
        if kind == "bunco" and _holders(moment.before) != _holders(moment.after) == call.players:
            return f"{text} {self.about(moment, 'travelling_die')}"
        return text

    def remarks(self, moment: Moment[B], kind: str) -> Iterator[str]:
        if kind in ("scored", "triple") and len(moment.step.calls) == 1:
            had = self.points_before(moment)
            has = had + (moment.call.points or 0)
            if self.races_to_goal(moment) and 0 < GOAL - has <= CLOSE < GOAL - had:
                yield self.remark("to_go", points=GOAL - has)
            elif max(had, RACE) <= self.points_to_beat(moment) < has:
                yield self.remark("overtakes")
        game = moment.after
        if kind == self.sums_up_round and moment.step.ends_round and game.round < game.rounds:
            start = moment.playthrough.steps_in(moment.before.round)[0].before
            yield self.change_of_lead(cast(B, start), game, moment.call.players)
        yield from super().remarks(moment, kind)

    def is_won_on_points(self, game: B) -> bool:
        return game.scored and game.rules.ranking[0] == "score"

    def points_before(self, moment: Moment[B]) -> int:
        """What the roller had towards winning the round."""
        return moment.before.round_points(moment.call.players[0])

    def points_to_beat(self, moment: Moment[B]) -> int:
        game = moment.before
        rivals = (name for name in game.seating()[0] if name not in moment.call.players)
        return max(map(game.round_points, rivals), default=0)

    def races_to_goal(self, moment: Moment[B]) -> bool:
        return True


def _travelling_die(game: Game) -> Award | None:
    found = game.award(TRAVELLING_DIE) if TRAVELLING_DIE in game.prizes else None
    return award_view(game, found) if found else None


def _holders(game: Game) -> tuple[str, ...]:
    return die.names if (die := _travelling_die(game)) else ()


class BuncoPresenter(Presenter[B]):
    own_fields: ClassVar = {"bunco": BuncoView}
    season_order = ("wins", "buncos", "won", "score")

    def game_fields(self, game: B) -> dict[str, Any]:
        rules = game.rules
        view = BuncoView(
            target=rules.target(game.round),
            goal=GOAL,
            set=(game.round - 1) // rules.rounds_a_set + 1,
            sets=(game.rounds - 1) // rules.rounds_a_set + 1,
            travelling_die=_travelling_die(game),
        )
        return {"bunco": view}

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        return "Bunco!" if roll.called("bunco") else None

    def story(self, playthrough: Playthrough) -> Sequence[Highlight | None]:
        return bunco_story.story(cast("B", playthrough.game))


BUNCO = Plugin(caller=BuncoCaller, presenter=BuncoPresenter())
