"""What happens in a game, for lights and home automation. These topics and fields are public."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from service.link.wire import Login, Wire
from service.schema.values import Exact
from service.settings.model import MqttSettings
from service.station.state import Bulletin

ROLLS = frozenset({"scored", "nothing", "triple", "bunco", "doubled", "bust"})
MOMENTS = frozenset({"doubled", "bust", "banked", "bunco", "bell", "game_over"})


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


def events_in(bulletin: Bulletin) -> Iterator[GameEvent]:
    game = bulletin.state.game
    if game is None:
        return
    for call in bulletin.announcements:
        for event in ["roll"] * (call.kind in ROLLS) + [call.kind] * (call.kind in MOMENTS):
            yield GameEvent(event=event, game=game.game, game_id=game.id, **dict(call))


class Herald:
    """A light that flashes late is worse than none, so nothing is kept for a broker that is away."""

    def __init__(self, mqtt: MqttSettings) -> None:
        self.wire = Wire(Login.of(mqtt))
        self._prefix = mqtt.topic_prefix

    def tell(self, bulletin: Bulletin) -> None:
        for event in events_in(bulletin):
            self.wire.send(f"{self._prefix}/events/{event.event}", event)
