"""What a game brings to the service."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorer import Game
from scorer.moves import Move
from service.play.caller import Caller
from service.play.match import Match
from service.schema.snapshot import GameView, SeatView
from service.schema.values import RuleValue
from service.views.presenter import Presenter


class NextThrow(NamedTuple):
    dice: int
    kept: tuple[int, ...] = ()
    """The faces of the dice that stay in the tray."""


@dataclass(frozen=True, kw_only=True)
class Plugin:
    match: type[Match] = Match
    caller: type[Caller[Any]] = Caller
    presenter: Presenter[Any] = field(default_factory=Presenter)
    live_moves: Callable[[Game, Sequence[Move]], Iterable[Move]] = lambda start, moves: moves
    """For import: a record's moves, with any that live play would have added."""
    would_press: Callable[[GameView, SeatView, float], bool] = lambda game, seat, boldness: False
    """For the demo: whether a player with this boldness, from 0 to 1, presses their button now."""
    would_throw: Callable[[GameView], NextThrow] = lambda game: NextThrow(max(game.next_dice))
    """For the hand in the virtual tray."""
    demo_rules: Mapping[str, RuleValue] = field(default_factory=dict)
    """House rules that make a game short enough to watch."""
