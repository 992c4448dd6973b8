"""Figures across all games, and games that were played elsewhere."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response

from service import history
from service.runtime import LiveStation
from service.schema import requests
from service.schema.history import Fairness, PlayerRecord, Result
from service.schema.values import RefusedError, View
from service.station.denial import Cause, DeniedError
from service.store.reader import StoredGame
from service.web.files import CSV, JSON, download, serves
from service.web.routes.games import results
from service.web.visit import Host, Visit

T = TypeVar("T")

router = APIRouter(prefix="/history", tags=["history"])

_RECORD_BODY = {"requestBody": {"required": True, "content": {JSON: {"schema": {"type": "object"}}}}}


class Figures(View):
    players: tuple[PlayerRecord, ...]
    fairness: Fairness


class Added(View):
    id: int


class HistoryCache:
    """Passes over the whole history: one at a time, and not again until something has been saved."""

    def __init__(self, live: LiveStation) -> None:
        self._live = live
        self._turn = asyncio.Lock()
        self._done: dict[object, tuple[int, Any]] = {}

    async def take(self, compute: Callable[["HistoryCache"], T]) -> T:
        changes = self._live.station.store.db.changes
        async with self._turn:
            if compute not in self._done or self._done[compute][0] < changes:
                self._done[compute] = changes, await run_in_threadpool(compute, self)
            found: T = self._done[compute][1]
            return found

    def figures(self) -> Figures:
        return Figures(
            players=history.player_records((game.id, result) for game, result in self._results()),
            fairness=history.fairness(result for _, result in self._results()),
        )

    def scores(self) -> str:
        return history.games_csv((game.id, game.started, result) for game, result in self._results())

    def _results(self) -> Iterator[tuple[StoredGame, Result]]:
        return results(self._live.db_reader, self._live.db_reader.every_game())


@router.get("/figures")
async def figures(request: Request) -> Figures:
    """Each player's records across evenings, and how fair the dice look."""
    cache: HistoryCache = request.app.state.cache
    return await cache.take(HistoryCache.figures)


@router.get("/scores.csv", **serves(CSV))
async def scores(request: Request) -> Response:
    cache: HistoryCache = request.app.state.cache
    return download(await cache.take(HistoryCache.scores), CSV, "dicestation-scores.csv")


@router.post("/records", status_code=201, openapi_extra=_RECORD_BODY)
async def import_record(visit: Host, request: Request) -> Added:
    """Add a game record to the history."""
    record = await request.body()
    return await _add(visit, lambda: history.import_record(record))


@router.post("/paper", status_code=201)
async def add_paper_game(visit: Host, game: requests.PaperGame) -> Added:
    return await _add(visit, lambda: history.paper_game(game))


async def _add(visit: Visit, read: Callable[[], history.Stored]) -> Added:
    try:
        setup, entries, result = await run_in_threadpool(read)
    except RefusedError as refusal:
        raise DeniedError(Cause.INVALID, str(refusal)) from refusal
    request_id = visit.arrival.request_id
    game = await visit.ask(lambda station: station.add_to_history(setup, entries, result, request_id))
    return Added(id=game)
