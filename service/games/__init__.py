"""The registry of what each game adds to live play. Shared code knows a game only through this."""

from typing import Any

from pydantic import create_model

from service.games.bank import BANK
from service.games.bunco import BUNCO
from service.games.farkle import FARKLE
from service.games.free_roll import FREE_ROLL
from service.games.party import PARTY
from service.games.pig import PIG
from service.games.plugin import Plugin
from service.play.journal.match_state import MatchState
from service.play.match import Match
from service.schema.snapshot import GameView
from service.views.board import Board

_PLUGINS = {
    "bank": BANK,
    "bunco": BUNCO,
    "bunco-party": PARTY,
    "farkle": FARKLE,
    "pig": PIG,
    "free-roll": FREE_ROLL,
}

_OWN_FIELDS: dict[str, Any] = {
    name: (view | None, None)
    for plugin in _PLUGINS.values()
    for name, view in plugin.presenter.own_fields.items()
}
GAME_VIEW = create_model("GameView", __base__=GameView, __doc__=GameView.__doc__, **_OWN_FIELDS)
COUNT_NAMES = {k: name for plugin in _PLUGINS.values() for k, name in plugin.caller.count_names.items()}


def plugin_for(game: str) -> Plugin:
    """A game that is not listed gets the defaults."""
    return _PLUGINS.get(game, Plugin())


def own_kinds(base: type) -> list[type]:
    """The kinds of request, or of correction, that the games bring."""
    kinds = {kind: None for plugin in _PLUGINS.values() for kind in plugin.match.own_requests}
    return [kind for kind in kinds if issubclass(kind, base)]


def open_match(game_id: int, state: MatchState, now_s: float) -> tuple[Match, Board]:
    game = state.playthrough.game.name
    plugin = plugin_for(game)
    match = plugin.match(game_id, state, plugin.caller(game), now_s)
    return match, Board(match, plugin.presenter, GAME_VIEW)
