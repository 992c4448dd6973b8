"""Figures across all games, and games that were played elsewhere."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import Field

from service import history
from service.runtime import LiveStation
from service.schema import requests
from service.schema.history import Fairness, PlayerRecord, Result
from service.schema.values import RefusedError, View
from service.station.denial import Cause, DeniedError
from service.web.files import CSV, JSON, Bom, download_csv, serves
from service.web.routes.games import PathId, results
from service.web.visit import Host, Visit

T = TypeVar("T")

router = APIRouter(prefix="/history", tags=["history"])

_RECORD_BODY = {"requestBody": {"required": True, "content": {JSON: {"schema": {"type": "object"}}}}}


class Figures(View):
    players: tuple[PlayerRecord, ...]
    fairness: Fairness


class Added(View):
    id: int
    known: bool = Field(
        default=False, description="With `only_new`: this is the game that was already there."
    )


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

    async def find(self, wanted: Result) -> int | None:
        same = (game for game, _, result in self._results() if history.is_same_game(result, wanted))
        async with self._turn:
            return await run_in_threadpool(next, same, None)

    def figures(self) -> Figures:
        return Figures(
            players=history.player_records(self._results()),
            fairness=history.fairness(result for *_, result in self._results()),
        )

    def scores(self) -> str:
        return history.games_csv(self._results())

    def _results(self) -> Iterator[tuple[int, str, Result]]:
        for game, result in results(self._live.db_reader, self._live.db_reader.every_game()):
            yield game.id, game.started, result


@router.get("/figures")
async def figures(request: Request) -> Figures:
    """Each player's records across evenings, and how fair the dice look."""
    cache: HistoryCache = request.app.state.cache
    return await cache.take(HistoryCache.figures)


@router.get("/scores.csv", **serves(CSV))
async def scores(request: Request, bom: Bom = False) -> Response:
    cache: HistoryCache = request.app.state.cache
    return download_csv(await cache.take(HistoryCache.scores), "dicestation-scores.csv", bom=bom)


@router.post("/records", status_code=201, openapi_extra=_RECORD_BODY)
async def import_record(
    visit: Host,
    request: Request,
    only_new: Annotated[bool, Query(description="Add nothing if the history already has this game.")] = False,
) -> Added:
    """Add a game record to the history."""
    game = await _read(history.import_record, await request.body())
    cache: HistoryCache = request.app.state.cache
    if only_new and (known := await cache.find(Result.model_validate(game.result))):
        return Added(id=known, known=True)
    return await _add(visit, game)


@router.post("/paper", status_code=201)
async def add_paper_game(visit: Host, game: requests.PaperGame) -> Added:
    return await _add(visit, await _read(history.paper_game, game))


@router.post("/paper/{game_id}", status_code=204)
async def change_paper_game(visit: Host, game_id: PathId, game: requests.PaperGame) -> None:
    """It keeps its id, and its date unless one is given."""
    paper = await _read(history.paper_game, game)
    await visit.ask_once(lambda station: station.store.change_paper_game(game_id, paper))


async def _read(read: Callable[[T], history.Stored], sent: T) -> history.Stored:
    try:
        return await run_in_threadpool(read, sent)
    except RefusedError as refusal:
        raise DeniedError(Cause.INVALID, str(refusal)) from refusal


async def _add(visit: Visit, game: history.Stored) -> Added:
    return Added(id=await visit.ask(lambda station: station.add_to_history(game, visit.arrival.request_id)))
