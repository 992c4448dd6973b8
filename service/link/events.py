"""What happens in a game, for lights and home automation. These topics and fields are public."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from service.api_types import State
from service.games import plugin_for
from service.schema.snapshot import Announcement
from service.schema.values import Exact


class GameEvent(BaseModel, frozen=True):
    version: Literal[1] = 1
    event: str
    game: str
    game_id: int
    table: int | None
    player: str | None
    faces: tuple[int, ...] | None
    points: Exact | None
    pot: Exact | None
    text: str


def events_in(state: State, news: Sequence[Announcement]) -> Iterator[GameEvent]:
    game = state.game
    if game is None:
        return
    for call in news:
        for event in plugin_for(game.game).caller.events.get(call.kind, ()):
            yield GameEvent(event=event, game=game.game, game_id=game.id, **dict(call))
