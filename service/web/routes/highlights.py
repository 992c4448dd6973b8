"""What is worth seeing again: a roll's replay, and the story of a game."""

from base64 import b64encode

from fastapi import APIRouter

from service.capture.footage import footage
from service.games import plugin_for
from service.history.people import People
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.saving.people_store import stored_lineup
from service.schema.denial import Cause, DeniedError
from service.schema.replay import Replay, ReplayFrame
from service.schema.story import Story
from service.store.pictures import PicturePart
from service.views.replay import time_line
from service.web.past import PathId, stored_game
from service.web.turns import IN_TURN
from service.web.visit import Anyone

router = APIRouter(prefix="/games", tags=["history"], dependencies=IN_TURN)


@router.get("/{game_id}/pictures/{picture}/replay")
def roll_replay(visit: Anyone, game_id: PathId, picture: PathId) -> Replay:
    """The end of a throw, with nothing but the tray in its frames, and the presses that came near it."""
    stored = stored_game(visit.live.db_reader, game_id)
    if bundle := visit.live.pictures.load(game_id, picture, PicturePart.FRAMES):
        playthrough = visit.live.db_reader.playthrough(stored)
        roll = _step(playthrough, picture)
        replay = time_line(playthrough, roll) if roll else None
        if replay and (cut := footage(bundle, replay.from_s, replay.to_s)):
            frames = (
                ReplayFrame(at_s=at_s, url=f"data:image/jpeg;base64,{b64encode(jpeg).decode()}")
                for at_s, jpeg in cut
            )
            return replay.model_copy(update={"frames": tuple(frames)})
    raise DeniedError(Cause.NOT_FOUND, "That roll's frames were not kept, or have given way to newer ones.")


def _step(playthrough: Playthrough, line_id: int) -> PlayedStep | None:
    return next((step for step in playthrough.backwards() if step.line.id == line_id), None)


@router.get("/{game_id}/story")
def game_story(visit: Anyone, game_id: PathId) -> Story:
    """Of a game that is over, with people's names as they are now."""
    db_reader = visit.live.db_reader
    stored = stored_game(db_reader, game_id)
    playthrough = db_reader.playthrough(stored)
    game = playthrough.game
    if not game.finished:
        raise DeniedError(Cause.UNAVAILABLE, "A game has its story once it is over.")
    new = People(db_reader.people()).new_names(stored_lineup(db_reader, game_id))

    def named(players: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new.get(name, name) for name in players)

    told = plugin_for(game.name).presenter.story(playthrough) if game.winners() or not game.totals else ()
    return Story(
        title=game.title,
        started=stored.started,
        winners=named(game.winners()),
        highlights=tuple(each.model_copy(update={"players": named(each.players)}) for each in told if each),
    )
