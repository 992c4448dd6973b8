"""The scoreboard: a game as pages and lamps show it."""

from collections import defaultdict
from typing import Any

from scorer import Game
from service.play import lobby, offers, undo
from service.play.corrections import Plan
from service.play.journal.state import Action
from service.play.match import Match
from service.schema.history import Result
from service.schema.snapshot import (
    GameView,
    Preview,
    RoundResult,
    Step,
    TableView,
)
from service.views.counts import awards, standings
from service.views.kept import Kept
from service.views.log import Log
from service.views.presenter import Presenter
from service.views.preview import preview
from service.views.result import summed_up
from service.views.tables import table_views

LOG_LINES = 30


class Board:
    """Shows one match."""

    def __init__(self, match: Match, presenter: Presenter[Any], view_type: type[GameView]) -> None:
        self._match, self._presenter, self._view_type = match, presenter, view_type
        self._tables: defaultdict[int, Kept[TableView]] = defaultdict(Kept)
        self._previous_round: Kept[RoundResult | None] = Kept()

    def view(self) -> GameView:
        match, presenter = self._match, self._presenter
        game, log = match.game, Log(match.playthrough)
        rows = standings(game)
        players_may_change = game.players_may_change and not game.finished
        defaults: dict[str, Any] = {"dice": game.dice, "phase": "finished" if game.finished else "playing"}
        return self._view_type(
            id=match.id,
            game=game.name,
            title=game.title,
            next_dice=tuple(sorted(match.allowed_dice(game))),
            rules=game.rules.values(),
            prizes=dict(game.prizes),
            scored=game.scored,
            paused=match.journal.paused and not game.finished,
            cup=match.journal.cup,
            suggest_cup=offers.suggest_cup(match.journal) and not game.finished,
            pot=game.at_stake,
            round=game.round,
            rounds=game.rounds,
            open_ended=game.open_ended,
            standings=rows,
            winners=game.winners(),
            awards=awards(game),
            warnings=game.warnings(),
            tables=tuple(table_views(match, presenter, self._tables)),
            previous_round=self._previous_round.get(game.past[-1:], lambda: _previous_round(game)),
            can_join=players_may_change and game.has_free_seat,
            can_leave=players_may_change and sum(not row.left for row in rows) > 1,
            can_rematch=lobby.can_rematch(match),
            restorable=log.restorable(),
            photo_finish=log.photo_finish(),
            log=log.tail(LOG_LINES),
            undo=_step(undo.last_action(match)),
            redo=_step(match.journal.redo),
            **defaults | presenter.game_fields(game),
        )

    def preview(self, plan: Plan) -> Preview:
        return preview(self._match, plan)

    def result(self) -> Result:
        return summed_up(self._match.playthrough, self._presenter)


def _previous_round(game: Game) -> RoundResult | None:
    if not game.past:
        return None
    past = game.past[-1]
    points = {name: 0 for table in past.tables for name in table}
    points |= {name: tally.score for name, tally in past.tallies.items()}
    if "wins" in game.counts:
        winners = [name for name, tally in past.tallies.items() if tally["wins"]]
    else:
        winners = [name for name, score in points.items() if score == max(points.values()) > 0]
    return RoundResult(round=past.number, winners=tuple(winners), points=points)


def _step(action: Action | None) -> Step | None:
    return Step(action=action.number, text=action.text) if action else None
