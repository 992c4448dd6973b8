"""Bunco in live play: its sentences and its part of the snapshot. The party builds on these."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar, cast

from pydantic import Field

from scorer import Game
from scorer.game import Call
from scorer.games.bunco.party import Party
from scorer.games.bunco.scoring import GOAL, TRAVELLING_DIE
from scorer.games.bunco.solo import BuncoGame
from service.games import bunco_story
from service.games.plugin import Plugin
from service.play.announcements import Sentences, Templates
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.replay import ReplayPress
from service.schema.snapshot import Announcement, Award
from service.schema.story import Highlight
from service.schema.values import Sound, View
from service.views.counts import award_view
from service.views.presenter import Presenter

B = TypeVar("B", bound=BuncoGame | Party)

_TARGETS = ("ones", "twos", "threes", "fours", "fives", "sixes")


class BuncoView(View):
    target: int
    goal: int
    set: int
    sets: int
    travelling_die: Award | None = Field(default=None, description="Once it is a prize, and has a holder.")


class BuncoSentences(Sentences[B]):
    templates: ClassVar[Templates] = {
        "triple": ("Three of a kind for {who}!", Sound.DOUBLED),
        "bunco": ("Bunco for {who}!", Sound.JACKPOT),
        "wipeout": ("Wipeout for {who}! Back to nothing.", Sound.BUST),
        "round": ("Round {game.round}. Roll for {target}.", None),
    }
    events: ClassVar = {
        **Sentences.events,
        "triple": ("roll",),
        "bunco": ("roll", "bunco"),
        "bell": ("bell",),
    }
    count_names: ClassVar = {"buncos": "Buncos", "triples": "Baby Buncos"}

    def fields(self, game: B) -> dict[str, object]:
        return {"target": _target(game)}

    def opening(self, game: B) -> str:
        return f"{game.title}! Roll for {_target(game)}. {game.roller()} rolls first."

    def announce(self, call: Call, step: PlayedStep) -> Announcement:
        said = super().announce(call, step)
        if call.kind == "bunco" and _holders(step.before) != _holders(step.after) == call.players:
            return said.model_copy(update={"text": f"{said.text} {said.player} takes the travelling die."})
        return said


def _target(game: BuncoGame | Party) -> str:
    return _TARGETS[game.rules.target(game.round) - 1]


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


BUNCO = Plugin(sentences=BuncoSentences(), presenter=BuncoPresenter())
