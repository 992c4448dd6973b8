"""A linked table's connection to the head station."""

import math

from service.link import messages
from service.link.clocks import Clocks, this_boot
from service.link.connection import BrokerConnection, ConnectionStatus
from service.link.follower import Follower
from service.link.membership import MOST_UNSENT, Membership
from service.link.messages import Goodbye, PartyUpdate, Reply
from service.schema.station import LinkView
from service.station.station import Station
from service.station.writer import Post

UNLINKED = "The head station has unlinked this table. Join again with a new code, or leave the party."
UNREADABLE = "The head station cannot be understood. Give both stations the same version of dicestation."
FULL = "Out of touch with the head station, and no more throws can be kept. Score on paper."
AWAY = "Out of touch with the head station."
KEEPING = f"{AWAY} Throws are kept, and ruled on when it is back."


class LinkedTable:
    """Handles the head's messages on the writer's thread, to which the connection's thread posts them."""

    def __init__(self, station: Station, post: Post, kept: Membership) -> None:
        self._station, self._post = station, post
        self._topic = messages.from_table(kept.table)
        self._unreadable = False
        self._connection = BrokerConnection(
            kept.login,
            [messages.PARTY, messages.to_table(kept.table)],
            self._received,
            lambda status: self._post(lambda: self._connection_changed(status)),
            will=(self._topic, Goodbye(station=kept.station)),
            client_id=kept.login.user,
        )
        clocks = Clocks(*this_boot(self._station.clock()))
        self.follower = Follower(
            kept, self._station.store, clocks, lambda report: self._connection.send(self._topic, report)
        )

    def open(self) -> None:
        self._connection.open()

    def close(self, *, for_good: bool = False) -> None:
        self._connection.send(self._topic, Goodbye(station=self.follower.kept.station, for_good=for_good))
        self._connection.close()
        self.follower.give_up(math.inf)

    def view(self) -> LinkView:
        kept = self.follower.kept
        unsent = 0 if self.follower.in_touch else len(kept.unsent)
        return LinkView(table=kept.table, head=kept.host, unsent=unsent, problem=self._problem())

    def _problem(self) -> str | None:
        kept = self.follower.kept
        if self.follower.in_touch:
            return None
        if self._connection.status is ConnectionStatus.REFUSED:
            return UNLINKED
        if self._unreadable:
            return UNREADABLE
        return FULL if len(kept.unsent) >= MOST_UNSENT else KEEPING if kept.playing else AWAY

    def _received(self, _topic: str, payload: bytes) -> None:
        received_s = self._station.clock()
        message = messages.read(messages.FROM_HEAD, payload)
        self._post(lambda: self._handle(message, received_s))

    def _handle(self, message: PartyUpdate | Reply | None, received_s: float) -> None:
        station, follower = self._station, self.follower
        if station.handler is not follower:
            return
        if isinstance(message, PartyUpdate):
            station.apply(follower.follow(message))
        elif isinstance(message, Reply):
            station.apply(follower.handle(message, received_s, station.clock()))
        self._unreadable = (self._unreadable or message is None) and not follower.in_touch

    def _connection_changed(self, status: ConnectionStatus) -> None:
        if status is ConnectionStatus.UP:
            self.follower.report(self._station.clock())
        else:
            self.follower.lose_touch()
