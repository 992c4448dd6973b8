"""How phones become the host, and how they take and hand on seats, tables and cameras."""

import secrets
from dataclasses import dataclass, replace
from math import ceil

from pydantic import TypeAdapter

from scorer.names import listed
from service.access import pads
from service.access.phones import Phones, Requester
from service.calls.catalogue import catalogue
from service.saving.game_store import GameStore
from service.schema import requests
from service.schema.denial import Cause, DeniedError
from service.schema.snapshot import Snapshot
from service.schema.station import HostRequest, PhonesView, SeatRequest
from service.store import pin

PHONES = "phones"
REQUEST_S = 30
CAMERA_KEY_S = 600
SEATS_CLOSED = "The host has closed the seats to phones."
SEEN_S = 0.5
"""A tap sooner than this after the request appeared was meant for something else."""
_STORED = TypeAdapter(Phones)


@dataclass
class _Request:
    phone: str
    code: str
    expires_s: float
    shown_s: float | None = None


class AccessControl:
    def __init__(self, store: GameStore) -> None:
        self._store = store
        self.pin = store.saving(lambda: pin.ensure_pin(store.db), writes=False)
        self.phones = _STORED.validate_python(store.recall(PHONES) or {})
        self._request: _Request | None = None
        self._hand_over_keys: dict[int, str] = {}
        self._seat_requests: dict[str, SeatRequest] = {}
        self._gone: set[str] | None = None
        self._camera_keys: dict[int, tuple[str, float]] = {}

    def check(self, requester: Requester, request: requests.Request, shown: Snapshot) -> str:
        """Gives the sender as the log names them. Raises `DeniedError` if they may not ask for that."""
        you = self.phones.you(requester)
        if player := player_behind(request, shown, you.players):
            return player
        if you.host:
            return "the host"
        if you.table and request.may_come_from(you.table):
            return f"table {you.table}'s phone"
        if you.players or you.table:
            place = listed(you.players) if you.players else f"table {you.table}"
            raise DeniedError(Cause.NOT_YOURS, f"This phone plays for {place}, and cannot do that.")
        raise DeniedError(Cause.HOST_ONLY, "Only the host can do that, or the phone of that seat or table.")

    def view(self) -> PhonesView:
        phones = self.phones
        return PhonesView(
            players=tuple(phones.players),
            tables=tuple(sorted(phones.tables)),
            seats_closed=phones.seats_closed,
            seat_requests=tuple(r for r in self._seat_requests.values() if r.player not in phones.players),
        )

    # The host

    def make_host(self, requester: Requester) -> None:
        self._keep(self.phones.with_host(requester.phone))

    def new_pin(self, requester: Requester) -> None:
        self._keep(replace(self.phones, hosts=() if requester.own_screen else (requester.phone,)))
        new = pin.random_pin()
        self._store.remember(pin.KEY, new)
        self.pin = new

    def ask_for_button(self, requester: Requester, now_s: float) -> tuple[str, int]:
        """The code that the phone and the table view both show, and for how many seconds."""
        if self._request is None or self._request.expires_s <= now_s:
            self._request = _Request(requester.phone, f"{secrets.randbelow(90) + 10}", now_s + REQUEST_S)
        left_s = ceil(self._request.expires_s - now_s)
        if self._request.phone != requester.phone:
            raise DeniedError(Cause.TAKEN, f"Another phone is asking. Try again in {left_s} s.")
        return self._request.code, left_s

    def show_request(self, now_s: float, *, button_is_free: bool) -> HostRequest | None:
        """What the table view is to show. Only a request that it shows can be granted."""
        if self._request is None or self._request.expires_s <= now_s:
            self._request = None
            return None
        if not button_is_free:
            self._request.shown_s = None
            return None
        if self._request.shown_s is None:
            self._request.shown_s = now_s
        return HostRequest(code=self._request.code)

    def grant_request(self, tapped_s: float) -> bool:
        request = self._request
        if not (
            request
            and request.shown_s is not None
            and request.shown_s + SEEN_S <= tapped_s < request.expires_s
        ):
            return False
        self.make_host(Requester(request.phone))
        self._request = None
        return True

    # Seats and tables

    def take_seat(self, requester: Requester, shown: Snapshot, player: str, *, also: bool) -> str | None:
        """Gives a sentence for the table, unless the phone had that seat or must wait for the host."""
        if player not in _players(shown):
            raise DeniedError(Cause.NOT_FOUND, f"Nobody called {player} is playing.")
        phone, you = requester.phone, self.phones.you(requester)
        seated = self.phones.with_player(player, phone, also=also)
        if player in you.players:
            return None
        if self.phones.seats_closed and not you.host:
            raise DeniedError(Cause.HOST_ONLY, SEATS_CLOSED)
        own, earlier = next(iter(you.players), None), self.phones.pressed_for.get(phone)
        self._seat_requests.pop(phone, None)
        self._keep(self.phones.with_refusal(phone, None))
        if also and own and not you.host:
            self._seat_requests[phone] = SeatRequest(player=player, pressed_for=own, also=True)
            return None
        if earlier not in (None, player) and not you.host:
            self._seat_requests[phone] = SeatRequest(player=player, pressed_for=earlier, also=False)
            message = f"This phone has played for {earlier}, so the host must allow another seat."
            raise DeniedError(Cause.HOST_ONLY, message)
        self._keep(seated.with_refusal(phone, None))
        return _seat_taken(player, own, also=also and bool(own))

    def note_press(self, requester: Requester, player: str) -> None:
        if not self.phones.you(requester).host:
            self._keep(self.phones.with_press(requester.phone, player))

    def answer_seat_request(self, request: SeatRequest, *, allow: bool) -> str | None:
        """Gives a sentence for the table, if the phone gets the seat."""
        phone = next((phone for phone, asked in self._seat_requests.items() if asked == request), None)
        if phone is None:
            raise DeniedError(Cause.NOT_FOUND, f"No phone is asking for {request.player}'s seat.")
        if allow:
            seated = self.phones.with_player(request.player, phone, also=request.also)
            self._keep(seated.with_press(phone, request.player))
        else:
            self._keep(self.phones.with_refusal(phone, request.player))
        del self._seat_requests[phone]
        return _seat_taken(request.player, request.pressed_for, also=request.also) if allow else None

    def close_seats(self, *, closed: bool) -> None:
        self._keep(replace(self.phones, seats_closed=closed))

    def take_table(self, requester: Requester, shown: Snapshot, table: int, key: str | None) -> None:
        if table not in _tables(shown):
            raise DeniedError(Cause.NOT_FOUND, f"There is no table {table} to score for.")
        expected = self._hand_over_keys.get(table)
        handed_over = bool(key and expected and secrets.compare_digest(key.encode(), expected.encode()))
        you = self.phones.you(requester)
        sits_there = any(name in you.players for name in _seated_at(shown, table))
        if self.phones.seats_closed and not (handed_over or you.host or sits_there or you.table == table):
            raise DeniedError(Cause.HOST_ONLY, f"{SEATS_CLOSED} Ask the host for this table's code.")
        self._keep(self.phones.with_table(table, requester.phone, handed_over=handed_over))

    def hand_over(self, requester: Requester, shown: Snapshot, table: int) -> str:
        self._check_holder(requester, self.phones.tables.get(table), f"table {table}")
        if table not in _tables(shown):
            raise DeniedError(Cause.NOT_FOUND, f"There is no table {table} to score for.")
        return self._hand_over_keys.setdefault(table, secrets.token_urlsafe(12))

    def pass_table(self, requester: Requester, shown: Snapshot, table: int, player: str) -> None:
        self._check_holder(requester, self.phones.tables.get(table), f"table {table}")
        if player not in _seated_at(shown, table):
            raise DeniedError(Cause.NOT_FOUND, f"{player} is not at table {table}.")
        if player not in self.phones.players:
            raise DeniedError(Cause.NOT_FOUND, f"No phone has picked the name {player}.")
        self._keep(self.phones.with_table(table, self.phones.players[player], handed_over=True))

    def free_seat(self, requester: Requester, player: str) -> None:
        self._check_holder(requester, self.phones.players.get(player), f"{player}'s seat")
        self._keep(self.phones.keeping(self.phones.players.keys() - {player}, self.phones.tables))

    def free_table(self, requester: Requester, table: int) -> None:
        self._check_holder(requester, self.phones.tables.get(table), f"table {table}")
        self._keep(self.phones.keeping(self.phones.players, self.phones.tables.keys() - {table}))

    def follow(self, shown: Snapshot) -> None:
        """A seat lasts for as long as its player plays, so a rematch needs no new scanning."""
        phones = self.phones.in_game(shown.game.id) if shown.game else self.phones
        if phones.game != self.phones.game:
            self._seat_requests, self._hand_over_keys = {}, {}
        players, gone = _players(shown), _gone(shown)
        pressed_for = {phone: player for phone, player in phones.pressed_for.items() if player in players}
        phones = replace(phones.keeping(players, _tables(shown)), pressed_for=pressed_for)
        # Someone who has left may take a pad up again, to keep score for the others.
        leaving, self._gone = gone - (gone if self._gone is None else self._gone), gone
        self._keep(pads.passed_on(phones, shown.game.tables, leaving) if shown.game else phones)

    # Cameras

    def invite_camera(self, table: int, now_s: float) -> str:
        """A key with which one phone can become the table's camera. It replaces the table's last key."""
        self._camera_keys[table] = secrets.token_urlsafe(12), now_s + CAMERA_KEY_S
        return self._camera_keys[table][0]

    def take_camera(self, requester: Requester, table: int, key: str, now_s: float) -> None:
        expected, until_s = self._camera_keys.get(table, ("", now_s))
        if now_s < until_s and secrets.compare_digest(key.encode(), expected.encode()):
            self._keep(self.phones.with_camera(table, requester.phone))
            del self._camera_keys[table]
        elif self.phones.cameras.get(table) != requester.phone:
            raise DeniedError(
                Cause.WRONG_CODE, "That code is used up or too old. Ask the host for a new one."
            )

    def free_camera(self, requester: Requester, table: int) -> None:
        self._check_holder(requester, self.phones.cameras.get(table), f"table {table}'s camera")
        self._keep(self.phones.without_camera(table))
        self._camera_keys.pop(table, None)

    def _check_holder(self, requester: Requester, holder: str | None, place: str) -> None:
        if holder != requester.phone and not self.phones.you(requester).host:
            raise DeniedError(Cause.NOT_YOURS, f"This phone does not hold {place}.")

    def _keep(self, phones: Phones) -> None:
        if phones == self.phones:
            return
        self._store.remember(PHONES, _STORED.dump_python(phones, mode="json"))
        self._hand_over_keys = {
            table: key
            for table, key in self._hand_over_keys.items()
            if phones.tables.get(table) == self.phones.tables.get(table)
        }
        self.phones = phones


def player_behind(request: requests.Request, shown: Snapshot, players: tuple[str, ...]) -> str | None:
    """The one of these players who may send the request: their BANK, or an answer about their own throw."""
    if isinstance(request, requests.Bank):
        return request.player if request.player in players else None
    if (
        not isinstance(request, requests.Settle | requests.Dismiss | requests.CountOffer)
        or shown.game is None
    ):
        return None
    asked = (each for table in shown.game.tables for each in (table.doubt, table.offer) if each)
    about = request.offer if isinstance(request, requests.CountOffer) else request.doubt
    rollers = [each.roller for each in asked if each.id == about]
    if not rollers:  # the referee will say that it has been answered
        return next(iter(players), None)
    return rollers[0] if rollers[0] in players else None


def _seat_taken(player: str, earlier: str | None, *, also: bool) -> str:
    key = "phone.first" if earlier is None else "phone.also" if also else "phone.instead"
    return catalogue().sentence(key, who=player, holder=earlier)


def _players(shown: Snapshot) -> set[str]:
    """People scan the code while the game is still being set up."""
    playing = {standing.name for standing in shown.game.standings} if shown.game else set()
    return playing | ({player.name for player in shown.set_up.players} if shown.set_up else set())


def _gone(shown: Snapshot) -> set[str]:
    return {standing.name for standing in shown.game.standings if standing.left} if shown.game else set()


def _tables(shown: Snapshot) -> set[int]:
    return {table.number for table in shown.game.own_scoring_tables} if shown.game else set()


def _seated_at(shown: Snapshot, number: int) -> set[str]:
    tables = shown.game.own_scoring_tables if shown.game else ()
    return {seat.name for table in tables if table.number == number for seat in table.seats}
