"""Figures across all games, and games that were played elsewhere."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import Field

from service import history
from service.saving.game_reader import GameReader
from service.schema import requests
from service.schema.denial import Cause, DeniedError
from service.schema.history import Fairness, PlayerRecord, Result
from service.schema.snapshot import WARNINGS
from service.schema.values import RefusedError, View
from service.web.files import CSV, JSON, download_csv, serves
from service.web.past import Cache, PathId, past_games
from service.web.visit import Host, Visit

T = TypeVar("T")

router = APIRouter(prefix="/history", tags=["history"])

_RECORD_BODY = {"requestBody": {"required": True, "content": {JSON: {"schema": {"type": "object"}}}}}


class Figures(View):
    players: tuple[PlayerRecord, ...]
    fairness: Fairness


class Added(View):
    id: int
    warnings: tuple[str, ...] = Field(description=WARNINGS)


@router.get("/figures")
async def figures(cache: Cache) -> Figures:
    """Each player's records across evenings, and how fair the dice look."""
    return await cache.take(_figures)


@router.get("/scores.csv", **serves(CSV))
async def scores(cache: Cache) -> Response:
    return download_csv(await cache.take(_scores), "dicestation-scores.csv")


@router.post("/records", status_code=201, openapi_extra=_RECORD_BODY)
async def import_record(
    visit: Host,
    cache: Cache,
    request: Request,
    again: Annotated[bool, Query(description="Add it even if the history already has this game.")] = False,
) -> Added:
    """Add a game record to the history."""
    game = await _read(history.import_record, await request.body())
    known = None if again else await cache.run(partial(_find, game, visit.arrival.request_id))
    if known:
        raise DeniedError(Cause.DUPLICATE, f"The history already has this game, as game {known}.")
    return await _add(visit, game)


@router.post("/paper", status_code=201)
async def add_paper_game(visit: Host, game: requests.PaperGame) -> Added:
    return await _add(visit, await _read(history.paper_game, game))


@router.post("/paper/{game_id}", status_code=204)
async def change_paper_game(
    visit: Host,
    game_id: PathId,
    game: requests.PaperGame,
    revision: Annotated[int | None, Query(description="The game's: refused if it is outdated.")] = None,
) -> None:
    """It keeps its id, and its date unless one is given. Players go by the names that they have now."""
    paper = await _read(history.paper_game, game)
    await visit.ask_once(lambda station: station.store.change_paper_game(game_id, paper, revision))


def _results(db_reader: GameReader) -> Iterator[tuple[int, str, Result]]:
    return ((game.stored.id, game.stored.started, game.result) for game in past_games(db_reader))


def _figures(db_reader: GameReader) -> Figures:
    return Figures(
        players=history.player_records(_results(db_reader)),
        fairness=history.fairness(game.as_played for game in past_games(db_reader)),
    )


def _scores(db_reader: GameReader) -> str:
    return history.games_csv(_results(db_reader))


def _find(added: history.Stored, request_id: str | None, db_reader: GameReader) -> int | None:
    """The id of the same game, unless this request is a repeat of the one that added it."""
    if request_id and db_reader.game_of_request(request_id):
        return None
    wanted = Result.model_validate(added.result)
    same = (game.stored.id for game in past_games(db_reader) if history.is_same_game(game.as_played, wanted))
    return next(same, None)


async def _read(read: Callable[[T], history.Stored], sent: T) -> history.Stored:
    try:
        return await run_in_threadpool(read, sent)
    except RefusedError as refusal:
        raise DeniedError(Cause.INVALID, str(refusal)) from refusal


async def _add(visit: Visit, game: history.Stored) -> Added:
    number = await visit.ask(lambda station: station.add_to_history(game, visit.arrival.request_id))
    return Added(id=number, warnings=game.result["warnings"])
