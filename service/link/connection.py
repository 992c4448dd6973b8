"""One connection to a broker, which reconnects by itself."""

import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Self

from pydantic import BaseModel

from service.settings.model import MqttSettings

if TYPE_CHECKING:
    from paho.mqtt.client import Client, MQTTMessage
    from paho.mqtt.reasoncodes import ReasonCode

KEEPALIVE_S = 3
"""MQTT's keep-alive interval. A silent connection is given up after twice this."""
MOST_A_SECOND = 100
"""The limit for messages on one topic. The rest are dropped, so that a flood cannot hold up the game."""


class ConnectionStatus(Enum):
    CONNECTING = auto()
    UP = auto()
    DOWN = auto()
    REFUSED = auto()


@dataclass(frozen=True)
class Login:
    host: str
    port: int
    user: str
    password: str = field(repr=False)

    @classmethod
    def of(cls, mqtt: MqttSettings) -> Self:
        return cls(mqtt.host, mqtt.port, mqtt.user, mqtt.password.get_secret_value())


class BrokerConnection:
    """An MQTT client that queues nothing: what is sent while the connection is down is lost.

    `handle(topic, payload)` and `changed(status)` are called on its own thread, and must not wait.
    """

    def __init__(
        self,
        login: Login,
        topics: Sequence[str] = (),
        handle: Callable[[str, bytes], object] = lambda topic, payload: None,
        changed: Callable[[ConnectionStatus], object] = lambda status: None,
        will: tuple[str, BaseModel] | None = None,
        retain_will: bool = False,
        client_id: str = "",
    ) -> None:
        """A client with a will needs an id, so that a new connection replaces a dead one at once."""
        from paho.mqtt.client import Client  # a single station is spared the time and the memory
        from paho.mqtt.enums import CallbackAPIVersion

        self.status = ConnectionStatus.CONNECTING
        self._login, self._topics, self._handle, self._changed = login, topics, handle, changed
        self._closed = False
        self._second = 0
        self._heard: dict[str, int] = {}
        client = self._client = Client(CallbackAPIVersion.VERSION2, client_id=client_id)
        if login.user:
            client.username_pw_set(login.user, login.password)
        if will:
            client.will_set(will[0], will[1].model_dump_json(), retain=retain_will)
        client.reconnect_delay_set(1, 1)
        client.suppress_exceptions = True  # or one message that nobody foresaw would end the thread
        client.on_socket_open = _disable_nagle
        client.on_connect, client.on_message = self._connected, self._received
        client.on_connect_fail = client.on_disconnect = self._lost

    def open(self) -> None:
        self._client.connect_async(self._login.host, self._login.port, KEEPALIVE_S)
        self._client.loop_start()

    def send(self, topic: str, message: BaseModel, *, retain: bool = False) -> None:
        if self.status is ConnectionStatus.UP:
            self._client.publish(topic, message.model_dump_json(), retain=retain)

    def close(self) -> None:
        """Disconnect without waiting for the thread, which may be looking up a name and ends by itself."""
        self._closed = True
        self._client.disconnect()

    def _connected(self, client: "Client", _data: Any, _flags: Any, code: "ReasonCode", _more: Any) -> None:
        if code.is_failure:
            self._set_status(ConnectionStatus.REFUSED)
            return
        if self._topics:
            client.subscribe([(topic, 0) for topic in self._topics])
        self._set_status(ConnectionStatus.UP)

    def _lost(self, *_: Any) -> None:
        self._set_status(
            ConnectionStatus.REFUSED if self.status is ConnectionStatus.REFUSED else ConnectionStatus.DOWN
        )

    def _set_status(self, status: ConnectionStatus) -> None:
        if self._closed:
            self._client.disconnect()
        elif status is not self.status:
            self.status = status
            self._changed(status)

    def _received(self, _client: "Client", _data: Any, message: "MQTTMessage") -> None:
        if (second := int(time.monotonic())) != self._second:
            self._second, self._heard = second, {}
        count = self._heard[message.topic] = self._heard.get(message.topic, 0) + 1
        if count <= MOST_A_SECOND and not (message.retain or self._closed):
            self._handle(message.topic, bytes(message.payload))


def _disable_nagle(_client: "Client", _data: Any, connection: Any) -> None:
    """Send small messages at once. Otherwise the bell could wait 40 ms for an acknowledgement."""
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
