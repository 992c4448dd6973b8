"""A game's log, a page at a time or whole."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel

from service import history
from service.play.journal.playthrough import Playthrough
from service.schema.snapshot import LogLine, LogPage
from service.schema.values import Id, RoundNumber, TableNumber
from service.views.log import Log
from service.web.files import CSV, JSON, as_file, serves
from service.web.past import PathId, stored_game
from service.web.turns import turn
from service.web.visit import Anyone

router = APIRouter(prefix="/games", tags=["history"])

LINES_A_PIECE = 100


async def _playthrough(visit: Anyone, game_id: PathId, request: Request) -> Playthrough:
    """The open game waits for no turn."""
    db_reader = visit.live.db_reader
    if playthrough := db_reader.in_memory(game_id):
        return playthrough
    async with turn(request, "games"):
        return await run_in_threadpool(lambda: db_reader.playthrough(stored_game(db_reader, game_id)))


PlayedThrough = Annotated[Playthrough, Depends(_playthrough)]


@router.get("/{game_id}/log")
async def log_page(
    playthrough: PlayedThrough,
    number: Annotated[RoundNumber | None, Query(alias="round", description="By default the latest.")] = None,
    table: Annotated[TableNumber | None, Query()] = None,
    before: Annotated[Id | None, Query(description="A page's `older`, for the page before it.")] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> LogPage:
    """The last lines of one round."""
    return Log(playthrough).page(number, table, before, limit)


@router.get("/{game_id}/log.csv", **serves(CSV))
async def game_log(playthrough: PlayedThrough, game_id: PathId) -> Response:
    async def rows() -> AsyncIterator[bytes]:
        yield history.log_csv(()).encode("utf-8-sig")
        async for lines in _pieces(playthrough):
            yield history.log_csv(lines, headed=False).encode()

    return StreamingResponse(rows(), media_type=CSV, headers=as_file(f"dicestation-game-{game_id}.csv"))


def with_whole_log(answer: BaseModel, playthrough: Playthrough) -> Response:
    """The answer as JSON, with every line in its `log`."""

    async def parts() -> AsyncIterator[str]:
        yield answer.model_dump_json(exclude={"log"}).removesuffix("}") + ',"log":['
        comma = ""
        async for lines in _pieces(playthrough):
            yield comma + ",".join(line.model_dump_json() for line in lines)
            comma = ","
        yield "]}"

    return StreamingResponse(parts(), media_type=JSON)


async def _pieces(playthrough: Playthrough) -> AsyncIterator[list[LogLine]]:
    """A large party's log is tens of megabytes, so it is made only as fast as it is taken."""
    lines = Log(playthrough).whole()
    while piece := list(islice(lines, LINES_A_PIECE)):
        yield piece
        await asyncio.sleep(0)  # other requests go in between
