"""A linked table's end of the wire."""

import math

from service.link import messages
from service.link.clocks import Clocks, this_boot
from service.link.follower import Follower
from service.link.membership import MOST_UNSENT, Membership
from service.link.messages import Goodbye, Party, Reply
from service.link.wire import Status, Wire
from service.schema.state import LinkView
from service.station.station import Station
from service.station.writer import Post

UNLINKED = "The head station has unlinked this table. Join again with a new code, or leave the party."
UNREADABLE = "The head station cannot be understood. Give both stations the same version of dicestation."
FULL = "Out of touch with the head station, and no more throws can be kept. Score on paper."
AWAY = "Out of touch with the head station."
KEEPING = f"{AWAY} Throws are kept, and ruled on when it is back."


class Table:
    """Lives on the writer's thread, to which the wire's thread hands what it has read."""

    def __init__(self, station: Station, post: Post, kept: Membership) -> None:
        self._station, self._post = station, post
        self._topic = messages.from_table(kept.table)
        self._unreadable = False
        self._wire = Wire(
            kept.login,
            [messages.PARTY, messages.to_table(kept.table)],
            self._received,
            lambda status: self._post(lambda: self._wire_changed(status)),
            will=(self._topic, Goodbye(station=kept.station)),
        )
        clocks = Clocks(*this_boot(self._station.clock()))
        self.follower = Follower(
            kept, self._station.keeper, clocks, lambda report: self._wire.send(self._topic, report)
        )

    def open(self) -> None:
        self._wire.open()

    def close(self, *, for_good: bool = False) -> None:
        self._wire.send(self._topic, Goodbye(station=self.follower.kept.station, for_good=for_good))
        self._wire.close()
        self.follower.give_up(math.inf)

    def view(self) -> LinkView:
        kept = self.follower.kept
        unsent = 0 if self.follower.in_touch else len(kept.unsent)
        return LinkView(table=kept.table, head=kept.host, unsent=unsent, problem=self._problem())

    def _problem(self) -> str | None:
        kept = self.follower.kept
        if self.follower.in_touch:
            return None
        if self._wire.status is Status.REFUSED:
            return UNLINKED
        if self._unreadable:
            return UNREADABLE
        return FULL if len(kept.unsent) >= MOST_UNSENT else KEEPING if kept.playing else AWAY

    def _received(self, _topic: str, payload: bytes) -> None:
        received_s = self._station.clock()
        message = messages.read(messages.FROM_HEAD, payload)
        self._post(lambda: self._hear(message, received_s))

    def _hear(self, message: Party | Reply | None, received_s: float) -> None:
        station, follower = self._station, self.follower
        if station.handler is not follower:
            return
        if isinstance(message, Party):
            station.act_on(follower.follow(message))
        elif isinstance(message, Reply):
            station.act_on(follower.hear(message, received_s, station.clock()))
        self._unreadable = (self._unreadable or message is None) and not follower.in_touch

    def _wire_changed(self, status: Status) -> None:
        if status is Status.UP:
            self.follower.report(self._station.clock())
        else:
            self.follower.lose_touch()
