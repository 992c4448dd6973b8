"""Starts and stops this station's role in a linked party: head, table, or neither."""

from collections.abc import Sequence
from concurrent.futures import Future

from pydantic import ValidationError

from service.api_types import State
from service.link import membership
from service.link.admission import JoinCode, Roster
from service.link.head import Head
from service.link.membership import Membership
from service.link.messages import Answer, Ask
from service.link.publisher import Publisher
from service.link.table import LinkedTable
from service.schema import requests
from service.schema.denial import Cause, DeniedError
from service.schema.snapshot import Announcement
from service.schema.station import LinkView
from service.schema.values import RefusedError
from service.settings.model import MqttSettings
from service.station.station import Station
from service.station.writer import Post

ALONE = LinkView()
NO_BROKER = "This station has no broker for tables to join. Run the installer with --broker."
FORGOTTEN = "What this station kept of its link to others cannot be read. Link them again."


class Link:
    """The station's MQTT side. It opens before the writer starts, runs on its thread, and closes after it."""

    _station: Station

    def __init__(self, mqtt: MqttSettings, post: Post) -> None:
        self._mqtt, self._post = mqtt, post
        self._head: Head | None = None
        self._table: LinkedTable | None = None
        self._publisher = Publisher(mqtt, post) if mqtt.publish_events else None

    def open(self, station: Station) -> None:
        self._station = station
        if self._publisher:
            self._publisher.open(station.state)
        try:
            if self._mqtt.host and (roster := Roster.recall(station.store)):
                self._start_head(roster)
            if kept := Membership.recall(station.store):
                self._start_table(kept)
        except ValidationError:
            station.store.notice = FORGOTTEN
        station.publish()

    def close(self) -> None:
        if self._head:
            self._head.close()
        if self._table:
            self._table.close()
        if self._publisher:
            self._publisher.close()

    def publish(self, state: State, news: Sequence[Announcement]) -> None:
        if self._head:
            self._head.send_party(news)
        if self._publisher:
            self._publisher.publish(state, news)

    def tick(self) -> None:
        if self._head:
            self._head.tick()

    def view(self) -> LinkView:
        return self._table.view() if self._table else self._head.view() if self._head else ALONE

    # As the head

    def invitation(self) -> JoinCode | None:
        return self._head.admission.invitation if self._head else None

    def invite(self) -> JoinCode:
        if self._table:
            raise DeniedError(
                Cause.UNAVAILABLE, "This station is a table at another's party. Leave it first."
            )
        if not self._mqtt.host:
            raise DeniedError(Cause.UNAVAILABLE, NO_BROKER)
        return (self._head or self._start_head(Roster())).admission.invite(self._station.clock())

    def withdraw(self) -> None:
        if self._head:
            self._head.admission.withdraw()

    def unlink(self, table: int) -> None:
        if self._head:
            self._head.unlink(table)

    # As a table

    def check_free(self, table: int) -> str | None:
        """Raise unless this station can become that table. Return its name if it is that table already."""
        game = self._station.controller.snapshot().game
        if game and game.phase != "finished":
            raise RefusedError("a game is on at this station: end it first", "game_on")
        if self._head and self._head.admission.members:
            raise DeniedError(Cause.UNAVAILABLE, "Tables have joined this station. Unlink them first.")
        kept = self._table.follower.kept if self._table else None
        if kept and kept.table != table:
            raise DeniedError(
                Cause.UNAVAILABLE, f"This station is table {kept.table}. Leave the party first."
            )
        return kept.station if kept else None

    def join(self, granted: Membership) -> None:
        """Become a linked table. Rejoining the same head keeps the unsent throws."""
        self.check_free(granted.table)
        before = self._table.follower.kept if self._table else None
        if before and before.unsent and before.head != granted.head:
            raise DeniedError(Cause.UNAVAILABLE, _unsent(len(before.unsent)))
        kept = granted.saved(self._station.store, unsent=before.unsent if before else ())
        self.withdraw()
        if self._table:
            self._table.close()
        self._station.controller.request(requests.CancelSetUp(), self._station.clock())
        self._station.demo = False
        self._start_table(kept)

    def leave(self, *, discard: bool) -> None:
        if self._table is None:
            return
        if (unsent := len(self._table.follower.kept.unsent)) and not discard:
            raise DeniedError(Cause.UNAVAILABLE, _unsent(unsent))
        self._station.store.remember(membership.KEY, None)
        self._table.close(for_good=True)
        self._table, self._station.handler = None, self._station.controller

    def fetch_picture(self, picture: int) -> Future[Answer]:
        if self._table is None:
            raise DeniedError(Cause.NOT_FOUND, "This station is not a table at a party.")
        return self._table.follower.ask(Ask(id=f"{picture:032x}", picture=picture), self._station.clock())

    def _start_head(self, roster: Roster) -> Head:
        self._head = Head(self._station, self._post, self._mqtt, roster)
        self._head.open()
        return self._head

    def _start_table(self, kept: Membership) -> None:
        self._table = LinkedTable(self._station, self._post, kept)
        self._station.handler = self._table.follower
        self._table.open()


def _unsent(count: int) -> str:
    throws = "A throw has" if count == 1 else f"{count} throws have"
    return f"{throws} not reached the head station, and would be lost."
