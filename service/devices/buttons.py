"""Which button has which seat. A claim lasts until the host frees it, across games and restarts."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from hardware import board
from hardware.panel import STATION, Beep, Button, Device, HeldLong, Panel, PanelEvent, Pressed
from hardware.panel.identity import wired_seat
from scorer.names import is_nameless, listed
from service.saving.game_store import GameStore
from service.schema.buttons import ButtonAction, ButtonsView, ClaimView, PagePress, SeatAction
from service.schema.snapshot import Snapshot
from service.schema.station import Fault, SeatButtonsView
from service.schema.values import SEATS
from service.store.database import StoreError

KEY = "buttons"
PAGE = "page"
"""The port of a keyboard or gamepad that the host's page hears."""
ASK_S = 30
ECHO_S = 0.5
"""On Linux a page may hear a device that the station has just heard itself."""

_STORED = TypeAdapter(list[tuple[Button, int]])


def page_button(press: PagePress) -> Button:
    if press.gamepad is None:
        return Button(Device(press.device, port=PAGE, name=press.device), press.button, "spare")
    return Button(Device(press.device, str(press.gamepad), PAGE, press.device), press.button, "button")


class SeatButtons:
    def __init__(self, store: GameStore, panel: Panel) -> None:
        self._store, self._panel = store, panel
        self._seats: dict[Button, int] = {}
        with suppress(ValidationError):
            stored = _STORED.validate_python(store.recall(KEY) or [])
            self._seats = {
                each: seat for each, seat in stored if each.kind != "wired" or panel.kind == "gpio"
            }
        self._asked: int | None = None
        self._asked_until_s = self._heard_s = -math.inf
        self._answered: Button | None = None
        self._seen: set[Device] = set()
        self._found, self._changes = panel.plug_ins.found, 0
        self._tell_panel()

    @property
    def kind(self) -> str:
        return "plug-in" if self._panel.kind == "none" and self._seats else self._panel.kind

    def seat_of(self, button: Button) -> int | None:
        return self._seats.get(button, wired_seat(button))

    def stuck_seats(self) -> tuple[int, ...]:
        return tuple(sorted({seat for each in self._panel.stuck() if (seat := self.seat_of(each))}))

    def take(self, event: PanelEvent, shown: Snapshot) -> int | None:
        """The seat for which the event counts, after any claim that it makes. Raises `StoreError`."""
        button = event.button
        if not isinstance(event, Pressed):
            return None if button == self._answered else self.seat_of(button)
        if button == self._answered:
            self._answered = None
        if (seat := wired_seat(button)) is not None:
            if self._panel.kind == "gpio":  # only a press shows that something is wired to a pin
                with suppress(StoreError):
                    self._keep(self._seats | {button: seat})
            return seat
        if button.device.port != PAGE:
            self._heard_s = event.at_s
        elif button not in self._seats and event.at_s < self._heard_s + ECHO_S:
            return None
        # A player's BANK must not be taken for the answer.
        if self._asked is not None and self._seats.get(button) not in _in_play(shown):
            self._give(self._asked, button)
            return None
        if button not in self._seats and not _is_on(shown) and self._claims_unasked(button):
            self._claim(button, shown)
        return self._seats.get(button)

    def make_station_button(self, event: HeldLong, shown: Snapshot) -> bool:
        """Only between games, and if there is none that works. Raises `StoreError`."""
        if _is_on(shown) or event.button.kind == "wired" or STATION in self._working():
            return False
        self._give(STATION, event.button)
        return True

    def act(self, action: ButtonAction, now_s: float) -> None:
        self._asked = None
        match action:
            case SeatAction(type="ask", seat=seat):
                self._asked, self._asked_until_s = seat, now_s + ASK_S
            case SeatAction(type="free", seat=seat):
                self._keep({button: other for button, other in self._seats.items() if other != seat})
        self._tell_panel()

    def tick(self, now_s: float) -> None:
        if self._asked is not None and now_s >= self._asked_until_s:
            self._asked = None
            self._tell_panel()
        if self._panel.plug_ins.found != self._found:
            self._seen |= {*self._found.devices}
            self._found, self._changes = self._panel.plug_ins.found, self._changes + 1

    def summary(self) -> SeatButtonsView:
        return SeatButtonsView(
            working=tuple(sorted(self._working())), asked=self._asked, changes=self._changes
        )

    def view(self) -> ButtonsView:
        claims = (self._claim_view(button, seat) for button, seat in self._by_seat())
        devices = tuple(device.name for device in self._found.devices)
        return ButtonsView(claims=tuple(claims), devices=devices, problems=self._found.problems)

    def faults(self, shown: Snapshot, on_phones: Collection[str]) -> Iterator[Fault]:
        """In a game, the devices that its players lack. Otherwise those that have gone since the start."""
        lost: dict[Device, list[str]] = {}
        away = [(button, seat) for button, seat in self._by_seat() if not self._is_connected(button)]
        players = _players(shown) if away and _is_on(shown) else None
        for button, seat in away:
            if players is None and button.device not in self._seen:
                continue
            if seat == STATION:
                lost.setdefault(button.device, []).append("the station button")
            elif players is None or (seat in players and players[seat] not in on_phones):
                lost.setdefault(button.device, []).append(players[seat] if players else f"seat {seat}")
        for device, users in lost.items():
            message = f"{device.name} is unplugged or asleep ({listed(users)}). Plug it back in, or wake it."
            yield Fault(part="buttons", message=message)

    def _by_seat(self) -> list[tuple[Button, int]]:
        return sorted(self._seats.items(), key=lambda claim: claim[1])

    def _claim_view(self, button: Button, seat: int) -> ClaimView:
        device, on_page = button.device, button.device.port == PAGE
        return ClaimView(
            seat=seat,
            device=device.name,
            button=button.name,
            heard_by="page" if on_page else "pins" if button.kind == "wired" else "station",
            gamepad=int(device.serial) if on_page and device.serial else None,
            connected=self._is_connected(button),
        )

    def _is_connected(self, button: Button) -> bool:
        return button.kind == "wired" or button.device.port == PAGE or button.device in self._found.devices

    def _working(self) -> set[int]:
        return {seat for button, seat in self._seats.items() if self._is_connected(button)}

    def _claims_unasked(self, button: Button) -> bool:
        """Where there is a screen, a key is someone typing. Elsewhere one key may claim, but never a text."""
        if button.kind == "key":
            return board.is_screenless_pi() and all(each.device != button.device for each in self._seats)
        return button.kind == "button"

    def _claim(self, button: Button, shown: Snapshot) -> None:
        """First the seats of named players who lack a button, and last those of devices that are away."""
        players = shown.set_up.players if shown.set_up else ()
        held, working = [player.seat for player in players], self._working()
        named = [p.seat for p in players if p.seat and None not in held and not is_nameless(p.name)]
        free = [seat for seat in (*named, *range(1, SEATS + 1)) if seat in named or seat not in held]
        free = sorted((seat for seat in free if seat not in working), key=lambda s: s in self._seats.values())
        if free:
            self._keep(self._with(free[0], button))
        else:
            self._panel.play(Beep.REFUSED)

    def _give(self, seat: int, button: Button) -> None:
        """The rest of this press does nothing, or a new station button would start a game."""
        self._keep(self._with(seat, button))
        self._asked, self._answered = None, button
        self._tell_panel()
        self._panel.play(Beep.STARTED)

    def _with(self, seat: int, button: Button) -> dict[Button, int]:
        kept = {each: other for each, other in self._seats.items() if other != seat or each.kind == "wired"}
        return kept | {button: seat}

    def _keep(self, seats: dict[Button, int]) -> None:
        if seats != self._seats:
            self._store.remember(KEY, _STORED.dump_python(list(seats.items()), mode="json"))
            self._seats, self._changes = seats, self._changes + 1
            self._tell_panel()

    def _tell_panel(self) -> None:
        self._panel.assign(self._seats, any_key=self._asked is not None)


def _is_on(shown: Snapshot) -> bool:
    return shown.game is not None and shown.game.phase != "finished"


def _players(shown: Snapshot) -> dict[int, str]:
    tables = shown.game.tables if shown.game else ()
    return {place.seat: place.name for table in tables for place in table.seats if place.seat}


def _in_play(shown: Snapshot) -> set[int]:
    return {STATION, *_players(shown)} if _is_on(shown) and shown.game and not shown.game.paused else set()
