"""Farkle in live play."""

from itertools import chain

from scorer.games.farkle.scoring import DICE
from service.games.farkle.match import FarkleMatch
from service.games.farkle.shown import FarkleCaller, FarkleChoice, FarklePresenter, FarkleView
from service.games.plugin import NextThrow, Plugin
from service.schema.snapshot import GameView, SeatView

_WORTH_OF_A_DIE = 75
"""Roughly what one more die to throw adds to a turn."""


def _best(farkle: FarkleView) -> FarkleChoice:
    return max(farkle.choices, key=lambda choice: choice.points + _WORTH_OF_A_DIE * choice.dice)


def _would_bank(game: GameView, seat: SeatView, boldness: float) -> bool:
    farkle: FarkleView = game.own_part
    if seat.rank_if_banked is None or farkle.last_turns:
        return seat.rank_if_banked == 1
    return (game.pot or 0) * _best(farkle).farkle_chance >= 60 + 120 * boldness


def _would_throw(game: GameView) -> NextThrow:
    farkle: FarkleView = game.own_part
    if not farkle.choices or (choice := _best(farkle)).dice == DICE:
        return NextThrow(DICE)
    return NextThrow(choice.dice, (*chain(*farkle.kept), *choice.keep))


FARKLE = Plugin(
    match=FarkleMatch,
    caller=FarkleCaller,
    presenter=FarklePresenter(),
    would_press=_would_bank,
    would_throw=_would_throw,
    demo_rules={"target": 3000},
)
