"""Publishes events, and how play stands, for lights and home automation."""

import logging
import secrets
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from service.api_types import State
from service.link import home_assistant
from service.link.connection import BrokerConnection, ConnectionStatus, Login
from service.link.events import events_in
from service.link.retained import Online, retained_in
from service.schema.snapshot import Announcement
from service.settings.model import MqttSettings
from service.station.writer import Post

log = logging.getLogger(__name__)


class Publisher:
    """The MQTT publisher. While the broker is away events are dropped, but the state is sent again."""

    def __init__(self, mqtt: MqttSettings, post: Post) -> None:
        self._mqtt, self._online = mqtt, f"{mqtt.topic_prefix}/state/online"
        self._retained: dict[str, BaseModel] = {**home_assistant.discovery(mqtt)}
        self.connection = BrokerConnection(
            Login.of(mqtt),
            changed=lambda status: post(lambda: self._connection_changed(status)),
            will=(self._online, Online(online=False)),
            retain_will=True,
            client_id=f"dicestation{secrets.token_hex(6)}",
        )

    def open(self, state: State) -> None:
        self.publish(state, ())
        self.connection.open()

    def close(self) -> None:
        self.connection.send(self._online, Online(online=False), retain=True)
        self.connection.close()

    def publish(self, state: State, news: Sequence[Announcement]) -> None:
        """The state goes first, so that whatever an event sets off finds it up to date."""
        prefix = self._mqtt.topic_prefix
        now = {f"{prefix}/state/{name}": message for name, message in retained_in(state).items()}
        self._retain({topic: each for topic, each in now.items() if each != self._retained.get(topic)})
        self._retained |= now
        for event in events_in(state, news):
            self.connection.send(f"{prefix}/events/{event.event}", event)

    def _retain(self, messages: Mapping[str, BaseModel]) -> None:
        for topic, message in messages.items():
            self.connection.send(topic, message, retain=True)

    def _connection_changed(self, status: ConnectionStatus) -> None:
        if status is ConnectionStatus.UP:
            self._retain({**self._retained, self._online: Online(online=True)})
        else:
            cause = "refuses the login" if status is ConnectionStatus.REFUSED else "does not answer"
            log.warning("No events are published: the broker at %s %s.", self._mqtt.host, cause)
