"""Reading past games on worker threads, beside the writer."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Path, Request
from fastapi.concurrency import run_in_threadpool

from service import history
from service.history.dates import Dating, order_of_play
from service.history.people import Lineup, People, renamed
from service.history.results import result_in
from service.runtime import LiveStation
from service.saving.game_reader import GameReader
from service.saving.people_store import stored_lineup
from service.schema.denial import Cause, DeniedError
from service.schema.history import Result
from service.schema.values import Id
from service.store.reader import StoredGame
from service.web.turns import turn

T = TypeVar("T")
PathId = Annotated[Id, Path()]

log = logging.getLogger(__name__)


class PastGame(NamedTuple):
    stored: StoredGame
    as_played: Result
    lineup: Lineup
    new_names: dict[str, str]

    @property
    def result(self) -> Result:
        """With people's names as they are now."""
        return renamed(self.as_played, self.new_names)

    @property
    def substitutes(self) -> tuple[str, ...]:
        return tuple(self.new_names.get(name, name) for name in self.lineup.substitutes)


def past_game(db_reader: GameReader, game: StoredGame) -> PastGame:
    return _past_game(db_reader, game, People(db_reader.people()))


def past_games(db_reader: GameReader, games: Iterable[StoredGame] | None = None) -> Iterator[PastGame]:
    """Those given, or else all. A game that cannot be read is left out, rather than hide all the others."""
    people = People(db_reader.people())
    for game in db_reader.every_game() if games is None else games:
        try:
            yield _past_game(db_reader, game, people)
        except DeniedError as error:
            log.warning("%s", error)


def stored_game(db_reader: GameReader, game_id: int) -> StoredGame:
    game = db_reader.game(game_id)
    if game is None:
        raise DeniedError(Cause.NOT_FOUND, f"There is no game {game_id}.")
    return game


def latest_games(db_reader: GameReader, before: int | None, limit: int) -> list[StoredGame]:
    """The last played first, from the one before that game. If it has been deleted, its id places it."""
    order = order_of_play(Dating(*row) for row in db_reader.dates())
    earlier = [
        n for n in order if not before or (order[n] < order[before] if before in order else n < before)
    ]
    latest = sorted(earlier, key=order.__getitem__, reverse=True)[:limit]
    return [*filter(None, map(db_reader.game_without_sheets, latest))]


def _past_game(db_reader: GameReader, game: StoredGame, people: People) -> PastGame:
    result = history.stored_result(game.result) or result_in(db_reader.playthrough(game))
    lineup = stored_lineup(db_reader, game.id)
    return PastGame(game, result, lineup, people.new_names(lineup))


class HistoryCache:
    """Passes over the whole history, one at a time."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._live: LiveStation = request.app.state.live
        self._done: dict[object, tuple[int, Any]] = request.app.state.history_done

    async def run(self, compute: Callable[[GameReader], T]) -> T:
        async with turn(self._request, "history"):
            return await run_in_threadpool(compute, self._live.db_reader)

    async def take(self, compute: Callable[[GameReader], T]) -> T:
        """Like `run`, but not again until something has been saved."""
        changes = self._live.saves
        async with turn(self._request, "history"):
            if compute not in self._done or self._done[compute][0] < changes:
                self._done[compute] = changes, await run_in_threadpool(compute, self._live.db_reader)
            found: T = self._done[compute][1]
            return found


Cache = Annotated[HistoryCache, Depends()]
