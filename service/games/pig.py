"""Pig in live play."""

from typing import ClassVar

from scorer.games.pig import Pig
from service.games.plugin import Plugin
from service.games.turns import TurnCaller, TurnMatch, TurnPresenter
from service.schema.snapshot import GameView, SeatView
from service.schema.values import Sound


class PigCaller(TurnCaller[Pig]):
    sounds: ClassVar = {**TurnCaller.sounds, "pig": Sound.BUST}
    events: ClassVar = {**TurnCaller.events, "pig": ("roll", "bust")}


class PigPresenter(TurnPresenter[Pig]):
    bad_roll, big_pot = "a pig", 20


def _would_bank(game: GameView, seat: SeatView, boldness: float) -> bool:
    if seat.score_if_banked is None or game.pot is None:
        return False
    return game.pot >= 15 + 10 * boldness or seat.score_if_banked >= int(game.rules["target"])


PIG = Plugin(
    match=TurnMatch,
    caller=PigCaller,
    presenter=PigPresenter(),
    would_press=_would_bank,
    demo_rules={"target": 50},
)
