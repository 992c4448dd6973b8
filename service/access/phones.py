"""Which phone may do what. A phone is known by the digest of its cookie."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, Field

from service.schema.denial import Cause, DeniedError

Place = TypeVar("Place", str, int)

HOSTS_KEPT = 16


class Requester(NamedTuple):
    phone: str
    own_screen: bool = False


class You(BaseModel, frozen=True):
    """What the requester may do, beyond watching."""

    host: bool
    players: tuple[str, ...] = Field(description="Those for whom this phone may bank and answer.")
    table: int | None = Field(description="The party table for which this phone keeps score.")
    camera: int | None = Field(description="The table whose camera this phone is.")
    refused_seat: str | None = Field(description="The seat that it last asked for, if the host said no.")


@dataclass(frozen=True)
class Phones:
    hosts: tuple[str, ...] = ()
    players: Mapping[str, str] = field(default_factory=dict)
    tables: Mapping[int, str] = field(default_factory=dict)
    seats_closed: bool = False
    game: int | None = None
    """The game in which the tables are held."""
    pressed_for: Mapping[str, str] = field(default_factory=dict)
    """The player for whom each phone has pressed, for as long as that player plays."""
    refused: Mapping[str, str] = field(default_factory=dict)
    """The seat that the host has refused each phone."""
    cameras: Mapping[int, str] = field(default_factory=dict)

    def you(self, requester: Requester) -> You:
        return You(
            host=requester.own_screen or requester.phone in self.hosts,
            players=self._players_of.get(requester.phone, ()),
            table=_place_of(requester.phone, self.tables),
            camera=_place_of(requester.phone, self.cameras),
            refused_seat=self.refused.get(requester.phone),
        )

    @cached_property
    def _players_of(self) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for player, phone in self.players.items():
            found[phone] = (*found.get(phone, ()), player)
        return found

    def with_host(self, phone: str) -> "Phones":
        others = (host for host in self.hosts if host != phone)
        return replace(self, hosts=(*others, phone)[-HOSTS_KEPT:])

    def with_player(self, player: str, phone: str, *, also: bool) -> "Phones":
        if self.players.get(player, phone) != phone:
            message = f"Another phone or browser has {player}'s seat. Use that, or ask the host to free it."
            raise DeniedError(Cause.TAKEN, message)
        players = {**self.players, player: phone} if also else _moved(phone, player, self.players)
        return replace(self, players=players)

    def with_table(self, table: int, phone: str, *, handed_over: bool) -> "Phones":
        if self.tables.get(table, phone) != phone and not handed_over:
            message = f"Another phone scores table {table}. Scan its hand-over code, or ask the host."
            raise DeniedError(Cause.TAKEN, message)
        return replace(self, tables=_moved(phone, table, self.tables))

    def with_camera(self, table: int, phone: str) -> "Phones":
        return replace(self, cameras=_moved(phone, table, self.cameras))

    def without_camera(self, table: int) -> "Phones":
        return replace(
            self, cameras={other: phone for other, phone in self.cameras.items() if other != table}
        )

    def with_press(self, phone: str, player: str) -> "Phones":
        return replace(self, pressed_for={**self.pressed_for, phone: player})

    def with_refusal(self, phone: str, player: str | None) -> "Phones":
        others = {other: seat for other, seat in self.refused.items() if other != phone}
        return replace(self, refused=(others | {phone: player}) if player else others)

    def in_game(self, game: int) -> "Phones":
        """In a new party people sit elsewhere, so its tables start free."""
        if self.game in (None, game):
            return replace(self, game=game)
        return replace(self, game=game, tables={}, refused={})

    def keeping(self, players: Collection[str], tables: Collection[int]) -> "Phones":
        return replace(
            self,
            players={player: phone for player, phone in self.players.items() if player in players},
            tables={table: phone for table, phone in self.tables.items() if table in tables},
        )


def _place_of(phone: str, places: Mapping[Place, str]) -> Place | None:
    return next((place for place, holder in places.items() if holder == phone), None)


def _moved(phone: str, place: Place, places: Mapping[Place, str]) -> dict[Place, str]:
    """The phone gives up what it held."""
    return {other: holder for other, holder in places.items() if holder != phone} | {place: phone}
