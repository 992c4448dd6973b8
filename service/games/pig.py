"""Pig in live play."""

from typing import ClassVar

from scorer.games.pig import Pig
from service.games.plugin import Plugin
from service.games.turns import TurnMatch, TurnPresenter, TurnSentences
from service.play.announcements import Templates
from service.schema.snapshot import GameView, SeatView
from service.schema.values import Sound


class PigSentences(TurnSentences[Pig]):
    templates: ClassVar[Templates] = {
        **TurnSentences.templates,
        "scored": ("{points}. {game.pot} at stake.", Sound.SCORED),
        "pig": ("A pig! Nothing for {who}.", Sound.BUST),
    }
    events: ClassVar = {**TurnSentences.events, "pig": ("roll", "bust")}


class PigPresenter(TurnPresenter[Pig]):
    bad_roll, big_pot = "a pig", 20


def _would_bank(game: GameView, seat: SeatView, boldness: float) -> bool:
    if seat.score_if_banked is None or game.pot is None:
        return False
    return game.pot >= 15 + 10 * boldness or seat.score_if_banked >= int(game.rules["target"])


PIG = Plugin(
    match=TurnMatch,
    sentences=PigSentences(),
    presenter=PigPresenter(),
    would_press=_would_bank,
    demo_rules={"target": 50},
)
