"""Bunco in live play: its sentences and its part of the snapshot. The party builds on these."""

from typing import Any, ClassVar

from scorer import Game
from scorer.games.bunco.scoring import GOAL, ROUNDS_A_SET, target_of
from service.play.announcements import G, Sentences, Templates
from service.schema.snapshot import BuncoView
from service.schema.values import Sound
from service.views.presenter import Presenter

_TARGETS = ("ones", "twos", "threes", "fours", "fives", "sixes")


class BuncoSentences(Sentences[G]):
    templates: ClassVar[Templates] = {
        "triple": ("Three of a kind for {who}!", Sound.DOUBLED),
        "bunco": ("Bunco for {who}!", Sound.BUNCO),
        "round": ("Round {game.round}. Roll for {target}.", None),
    }

    def fields(self, game: G) -> dict[str, object]:
        return {"target": _target(game)}

    def opening(self, game: G) -> str:
        return f"{game.title}! Roll for {_target(game)}. {game.roller()} rolls first."


def _target(game: Game) -> str:
    return _TARGETS[target_of(game.round) - 1]


class BuncoPresenter(Presenter[G]):
    def game_fields(self, game: G) -> dict[str, Any]:
        number, sets = (game.round - 1) // ROUNDS_A_SET + 1, (game.rounds - 1) // ROUNDS_A_SET + 1
        return {"bunco": BuncoView(target=target_of(game.round), goal=GOAL, set=number, sets=sets)}

    def seat_fields(self, game: G, place: int, name: str) -> dict[str, Any]:
        return {"buncos": game.tally(name)["buncos"]}
