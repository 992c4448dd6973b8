"""Stored games, one by one. These routes read on worker threads, beside the writer."""

import logging
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.responses import Response
from pydantic import Field

from service import history
from service.capture.bundle import relabel
from service.history.results import replay_of
from service.schema.history import Result, RoundTables
from service.schema.snapshot import LogLine, Standing
from service.schema.values import Id, RefusedError, View
from service.station.denial import Cause, DeniedError
from service.store.pictures import PicturePart
from service.store.reader import DatabaseReader, Json, StoredGame
from service.views.rounds import rounds_of
from service.web.files import CSV, JPEG, JSON, ZIP, Bom, download, download_csv, serves
from service.web.visit import Anyone, Host, Visit

router = APIRouter(prefix="/games", tags=["history"])

log = logging.getLogger(__name__)

T = TypeVar("T")
PathId = Annotated[Id, Path()]


class Dated(View):
    id: int
    started: str = Field(description="ISO 8601, by the station's clock. Games are in the order of their ids.")


class GameSummary(Dated):
    game: str
    title: str
    finished: bool
    on_paper: bool
    standings: tuple[Standing, ...]
    winners: tuple[str, ...]


class GameStory(Dated):
    result: Result
    log: tuple[LogLine, ...]


async def _take_turn(request: Request) -> AsyncIterator[None]:
    """Many threads of Python at work would starve the one that watches the dice."""
    async with request.app.state.replay_turn:
        yield


IN_TURN = [Depends(_take_turn, scope="function")]


def results(db_reader: DatabaseReader, games: Iterable[StoredGame]) -> Iterator[tuple[StoredGame, Result]]:
    """A game that cannot be read is left out, rather than hide all the others."""
    for game in games:
        try:
            yield game, _result(db_reader, game)
        except DeniedError as error:
            log.warning("%s", error)


@router.get("", dependencies=IN_TURN)
def list_games(
    visit: Anyone,
    before: Annotated[Id | None, Query()] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> list[GameSummary]:
    """Newest first. For more, give the last id as `before`."""
    db_reader = visit.live.db_reader
    return [
        GameSummary(id=game.id, started=game.started, **dict(result))
        for game, result in results(db_reader, db_reader.games(before=before, limit=limit))
    ]


@router.get("/{game_id}", dependencies=IN_TURN)
def game_story(visit: Anyone, game_id: PathId) -> GameStory:
    game = _stored(visit, game_id)
    return GameStory(
        id=game.id, started=game.started, result=_result(visit.live.db_reader, game), log=_log(visit, game_id)
    )


@router.get("/{game_id}/rounds", dependencies=IN_TURN)
def game_rounds(visit: Anyone, game_id: PathId) -> tuple[RoundTables, ...]:
    """Who sat at each table in each round, and what they scored there."""
    return rounds_of(_replay(visit.live.db_reader, _stored(visit, game_id), replay_of).game)


@router.delete("/{game_id}", status_code=204)
async def delete_game(visit: Host, game_id: PathId) -> None:
    """Deletes its pictures too. Deleting a game that is already gone does nothing."""
    await visit.ask(lambda station: station.delete_game(game_id))


@router.get("/{game_id}/record.json", dependencies=IN_TURN, **serves(JSON))
def game_record(visit: Anyone, game_id: PathId) -> Response:
    game = _stored(visit, game_id)
    record = _replay(visit.live.db_reader, game, partial(history.export_record, started=game.started))
    return download(record, JSON, f"dicestation-game-{game_id}.json")


@router.get("/{game_id}/log.csv", dependencies=IN_TURN, **serves(CSV))
def game_log(visit: Anyone, game_id: PathId, bom: Bom = False) -> Response:
    return download_csv(history.log_csv(_log(visit, game_id)), f"dicestation-game-{game_id}.csv", bom=bom)


@router.get("/{game_id}/pictures/{picture}/dice.jpg", **serves(JPEG))
def dice_picture(visit: Anyone, game_id: PathId, picture: PathId) -> Response:
    """The dice alone, side by side."""
    return Response(_load(visit, game_id, picture, PicturePart.DICE), media_type=JPEG)


@router.get("/{game_id}/pictures/{picture}/picture.jpg", **serves(JPEG))
def whole_picture(visit: Host, game_id: PathId, picture: PathId) -> Response:
    return Response(_load(visit, game_id, picture, PicturePart.PICTURE), media_type=JPEG)


@router.get("/{game_id}/pictures/{picture}/frames.zip", **serves(ZIP))
def frames(visit: Host, game_id: PathId, picture: PathId) -> Response:
    """A roll as a fixture, with the faces that now count. Earlier games keep only the questioned rolls."""
    bundle = _load(visit, game_id, picture, PicturePart.FRAMES)
    for line in _log(visit, game_id):
        if line.picture == picture and line.counts and line.faces and (line.corrected or line.doubted):
            bundle = relabel(bundle, line.faces)
    return download(bundle, ZIP, f"dicestation-game-{game_id}-roll-{picture}.zip")


def _stored(visit: Visit, game_id: int) -> StoredGame:
    game = visit.live.db_reader.game(game_id)
    if game is None:
        raise DeniedError(Cause.NOT_FOUND, f"There is no game {game_id}.")
    return game


def _log(visit: Visit, game_id: int) -> tuple[LogLine, ...]:
    return _replay(visit.live.db_reader, _stored(visit, game_id), history.log_of)


def _result(db_reader: DatabaseReader, game: StoredGame) -> Result:
    return history.stored_result(game.result) or _replay(db_reader, game, history.result_of)


def _replay(db_reader: DatabaseReader, game: StoredGame, read: Callable[[Json, list[Json]], T]) -> T:
    try:
        return read(game.setup, db_reader.entries(game.id))
    except (ValueError, LookupError, RefusedError) as error:
        raise DeniedError(Cause.UNAVAILABLE, f"Game {game.id} is damaged, and cannot be read.") from error


def _load(visit: Visit, game_id: int, picture: int, part: PicturePart) -> bytes:
    _stored(visit, game_id)
    content = visit.live.station.picture_writer.load(game_id, picture, part)
    if content is None:
        raise DeniedError(Cause.NOT_FOUND, "That picture was not kept, or has given way to newer ones.")
    return content
