"""Stored games, one by one. These routes read on worker threads, beside the writer."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import Field

from service import history
from service.capture.bundle import relabel
from service.games import plugin_for
from service.history.people import People
from service.play.journal.playthrough import Playthrough
from service.saving.past_games import enter_in_season, lineup_for_record
from service.saving.people_store import stored_lineup
from service.schema.chances import ChancesByRound
from service.schema.denial import Cause, DeniedError
from service.schema.groups import GroupGame
from service.schema.history import Result, RoundTables
from service.schema.snapshot import LogLine, Scored, Standing
from service.schema.values import Id, RoundNumber, View
from service.store.pictures import PicturePart
from service.store.reader import StoredGame
from service.views.counts import standings
from service.views.log import Log
from service.views.rounds import rounds_of
from service.web.files import JPEG, JSON, ZIP, download, serves
from service.web.past import PathId, latest_games, past_game, past_games, stored_game
from service.web.routes.log import with_whole_log
from service.web.turns import IN_TURN
from service.web.visit import Anyone, Host, Visit

router = APIRouter(prefix="/games", tags=["history"])


class Dated(View):
    id: int
    started: str = Field(description="ISO 8601, by the station's clock.")


class GameSummary(Dated):
    game: str
    title: str
    finished: bool
    on_paper: bool
    scored: Scored
    standings: tuple[Standing, ...]
    winners: tuple[str, ...]


class GameDetails(Dated):
    result: Result
    log: tuple[LogLine, ...]
    new_names: dict[str, str] = Field(description="Of those renamed since, by their names in the log.")
    group: int | None
    substitutes: tuple[str, ...]
    revision: int = Field(description="It grows with every change to the scores.")


@router.get("", dependencies=IN_TURN)
def list_games(
    visit: Anyone,
    before: Annotated[Id | None, Query()] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> list[GameSummary]:
    """The last played first. For more, give the last id as `before`."""
    db_reader = visit.live.db_reader
    stored = latest_games(db_reader, before, limit)
    found = {
        game.id: _open_summary(visit, game, playthrough)
        for game in stored
        if (playthrough := _on(visit, game))
    }
    over = [game for game in stored if game.id not in found]
    for game in past_games(db_reader, over) if over else ():
        found[game.stored.id] = GameSummary(
            id=game.stored.id, started=game.stored.started, **dict(game.result)
        )
    return [found[game.id] for game in stored if game.id in found]


def _on(visit: Visit, game: StoredGame) -> Playthrough | None:
    return None if game.result else visit.live.db_reader.in_memory(game.id)


def _open_summary(visit: Visit, stored: StoredGame, playthrough: Playthrough) -> GameSummary:
    """Without its score sheets, which grow with the game."""
    game, db_reader = playthrough.game, visit.live.db_reader
    new = People(db_reader.people()).new_names(stored_lineup(db_reader, stored.id))
    return GameSummary(
        id=stored.id,
        started=stored.started,
        game=game.name,
        title=game.title,
        finished=game.finished,
        on_paper=False,
        scored=game.scored,
        standings=tuple(
            row.model_copy(update={"name": new[row.name]}) if row.name in new else row
            for row in standings(game)
        ),
        winners=game.winners(),
    )


@router.get("/{game_id}", dependencies=IN_TURN, response_model=GameDetails)
def game_details(
    visit: Anyone,
    game_id: PathId,
    log: Annotated[bool, Query(description="False leaves `log` empty. `/log` gives it by the page.")] = True,
) -> GameDetails | Response:
    game = past_game(visit.live.db_reader, _stored(visit, game_id))
    details = GameDetails(
        id=game_id,
        started=game.stored.started,
        result=game.result,
        log=(),
        new_names=game.new_names,
        group=game.lineup.group if game.lineup.group in visit.live.db_reader.groups() else None,
        substitutes=game.substitutes,
        revision=visit.live.db_reader.revision(game_id),
    )
    return with_whole_log(details, _playthrough(visit, game_id)) if log else details


@router.post("/{game_id}/group", status_code=204)
async def set_group(visit: Host, game_id: PathId, entry: GroupGame) -> None:
    """Say in which group's season a game counts, and who were substitutes."""
    await visit.change_history(enter_in_season, game_id, entry)


@router.get("/{game_id}/rounds", dependencies=IN_TURN)
def game_rounds(
    visit: Anyone, game_id: PathId, only: Annotated[RoundNumber | None, Query(alias="round")] = None
) -> tuple[RoundTables, ...]:
    """Who sat at each table in each round, and what they scored there."""
    return rounds_of(_playthrough(visit, game_id).game, only)


@router.get("/{game_id}/chances", dependencies=IN_TURN)
def game_chances(visit: Anyone, game_id: PathId) -> ChancesByRound:
    """How the chances of winning moved in a game of Bank that was played to a win."""
    result = past_game(visit.live.db_reader, _stored(visit, game_id)).result
    played = result.winners and not result.on_paper
    chances = plugin_for(result.game).presenter.chances_by_round(result) if played else None
    if chances is None:
        raise DeniedError(Cause.UNAVAILABLE, f"Game {game_id} has no winning chances to show.")
    return chances


@router.delete("/{game_id}", status_code=204)
async def delete_game(visit: Host, game_id: PathId) -> None:
    """Deletes its pictures too. Deleting a game that is already gone does nothing."""
    await visit.ask(lambda station: station.delete_game(game_id))


@router.get("/{game_id}/record.json", dependencies=IN_TURN, **serves(JSON))
def game_record(visit: Anyone, game_id: PathId) -> Response:
    game = _stored(visit, game_id)
    db_reader = visit.live.db_reader
    record = history.export_record(
        db_reader.playthrough(game), game.started, lineup_for_record(db_reader, game_id)
    )
    return download(record, JSON, f"dicestation-game-{game_id}.json")


@router.get("/{game_id}/pictures/{picture}/dice.jpg", **serves(JPEG))
def dice_picture(visit: Anyone, game_id: PathId, picture: PathId) -> Response:
    """The dice alone, side by side."""
    return Response(_load(visit, game_id, picture, PicturePart.DICE), media_type=JPEG)


@router.get("/{game_id}/pictures/{picture}/picture.jpg", **serves(JPEG))
def whole_picture(visit: Host, game_id: PathId, picture: PathId) -> Response:
    return Response(_load(visit, game_id, picture, PicturePart.PICTURE), media_type=JPEG)


@router.get("/{game_id}/pictures/{picture}/frames.zip", dependencies=IN_TURN, **serves(ZIP))
def frames(visit: Host, game_id: PathId, picture: PathId) -> Response:
    """A roll as a fixture, with the faces that now count. Earlier games keep only the questioned rolls."""
    bundle = _load(visit, game_id, picture, PicturePart.FRAMES)
    playthrough = _playthrough(visit, game_id)
    for line in (Log(playthrough).line(step) for step in playthrough.steps() if step.line.id == picture):
        if line.counts and line.faces and (line.corrected or line.doubted):
            bundle = relabel(bundle, line.faces)
    return download(bundle, ZIP, f"dicestation-game-{game_id}-roll-{picture}.zip")


def _stored(visit: Visit, game_id: int) -> StoredGame:
    return stored_game(visit.live.db_reader, game_id)


def _playthrough(visit: Visit, game_id: int) -> Playthrough:
    return visit.live.db_reader.playthrough(_stored(visit, game_id))


def _load(visit: Visit, game_id: int, picture: int, part: PicturePart) -> bytes:
    _stored(visit, game_id)
    content = visit.live.pictures.load(game_id, picture, part)
    if content is None:
        raise DeniedError(Cause.NOT_FOUND, "That picture was not kept, or has given way to newer ones.")
    return content
