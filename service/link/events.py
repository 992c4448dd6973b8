"""What happens in a game, for lights and home automation. These topics and fields are public."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from service.link.connection import BrokerConnection, Login
from service.schema.snapshot import Announcement
from service.schema.state import State
from service.schema.values import Exact
from service.settings.model import MqttSettings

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


def events_in(state: State, news: Sequence[Announcement]) -> Iterator[GameEvent]:
    game = state.game
    if game is None:
        return
    for call in news:
        for event in ["roll"] * (call.kind in ROLLS) + [call.kind] * (call.kind in MOMENTS):
            yield GameEvent(event=event, game=game.game, game_id=game.id, **dict(call))


class EventPublisher:
    """A light that flashes late is worse than none, so nothing is kept for a broker that is away."""

    def __init__(self, mqtt: MqttSettings) -> None:
        self.connection = BrokerConnection(Login.of(mqtt))
        self._prefix = mqtt.topic_prefix

    def publish(self, state: State, news: Sequence[Announcement]) -> None:
        for event in events_in(state, news):
            self.connection.send(f"{self._prefix}/events/{event.event}", event)
