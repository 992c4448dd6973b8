"""All of a station's buttons and outputs behind one interface."""

import threading
import time
from collections.abc import Callable, Mapping
from math import inf
from typing import Literal

from hardware.board import is_pi
from hardware.panel.buttons import Buttons, PanelEvent
from hardware.panel.buzzer import Beep, Buzzer
from hardware.panel.identity import STATION, Button, wired
from hardware.panel.lamps import LampMode, Lamps
from hardware.panel.pins import PinError, Pins, header_pins, mock_pins
from hardware.panel.plug_ins import PlugIns, Wanted
from hardware.panel.wiring import WIRED_SEATS, Wiring

PanelKind = Literal["auto", "gpio", "virtual", "none"]
"""What stands in the place of the wired buttons. Plug-in ones work beside each."""


class Panel:
    """The buttons, lamps and buzzer. Any thread may call its methods, and none waits for an output."""

    def __init__(
        self,
        kind: PanelKind,
        on_event: Callable[[PanelEvent], object],
        *,
        pins: Wiring | None = None,
        chip: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """If the pins cannot be used, `kind` becomes "none", and `fault` says why.

        `on_event` runs on a thread that serves every button, so it should only queue the event.
        """
        self.kind = ("gpio" if is_pi() else "virtual") if kind == "auto" else kind
        self._clock, self._changed, self._closed = clock, threading.Condition(), False
        self._lamps, self._buzzer, self._light_on = Lamps(), Buzzer(), True
        self._seats: Mapping[Button, int] = {}
        self._any_key = False
        self.buttons = Buttons(on_event, self._changed)
        wiring = pins or Wiring()
        try:
            factory = header_pins(chip) if self.kind == "gpio" else mock_pins()
            self.pins = Pins(factory, wiring, self.buttons, clock)
        except PinError as error:
            self.kind, self.pins = "none", Pins(mock_pins(), wiring, self.buttons, clock)
            self.pins.fault = str(error)
        self.virtual = VirtualButtons(self.buttons, clock) if self.kind == "virtual" else None
        self.plug_ins = PlugIns(self.buttons, clock)
        self._thread = threading.Thread(target=self._run_timers, name="panel", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        return self.pins.fault

    def assign(self, seats: Mapping[Button, int], *, any_key: bool) -> None:
        """The buttons that are claimed: their devices are grabbed, and their lamps follow these seats."""
        with self._changed:
            self._seats, self._any_key = seats, any_key
            self._refresh()

    def show(self, lamps: Mapping[int, LampMode]) -> None:
        """Set all lamps, by seat. Seats that are left out go dark."""
        with self._changed:
            before = self._lamps.state
            self._lamps.show(lamps)
            if self._lamps.state != before:
                self._refresh()

    def lamps(self) -> dict[int, LampMode]:
        return dict(self._lamps.state)

    def test_lamps(self, seat: int | None = None) -> None:
        with self._changed:
            seats = [seat] if seat else sorted({*WIRED_SEATS, *self._seats.values()} - {STATION})
            self._lamps.test(seats, self._clock())
            self._refresh()

    def play(self, sound: Beep) -> None:
        with self._changed:
            self._buzzer.play(Beep(sound), self._clock())
            self._refresh()

    def light(self, on: bool) -> None:
        """Switch the tray light. It is never dimmed: software PWM would put bands in the picture."""
        with self._changed:
            self._light_on = on
            self._refresh()

    def stuck(self) -> frozenset[Button]:
        return self.buttons.stuck(self._clock())

    def close(self) -> None:
        with self._changed:
            if self._closed:
                return
            self._closed = True
            self._changed.notify()
            self.buttons.close()
            self.pins.drive(set(), buzzer=False, light=False)
        self._thread.join(timeout=1)
        self.plug_ins.close()
        self.pins.close()

    def _run_timers(self) -> None:
        with self._changed:
            while not self._closed:
                now_s = self._clock()
                self.buttons.advance(now_s)
                self._refresh()
                due_s = min(self._buzzer.due_s, self._lamps.due_s(now_s), self.buttons.due_s)
                self._changed.wait(None if due_s == inf else max(0.002, due_s - self._clock()))

    def _refresh(self) -> None:
        if self._closed:
            return
        now_s = self._clock()
        self._buzzer.advance(now_s)
        lit = self._lamps.lit(now_s)
        self.pins.drive(lit, buzzer=self._buzzer.is_on, light=self._light_on)
        lit_buttons = frozenset(button for button, seat in self._seats.items() if seat in lit)
        self.plug_ins.want(Wanted(frozenset(self._seats), lit_buttons, self._any_key))
        self._changed.notify()


class VirtualButtons:
    """The page's and the demo's buttons, which stand in for wired ones."""

    def __init__(self, buttons: Buttons, clock: Callable[[], float]) -> None:
        self._buttons, self._clock = buttons, clock

    def press(self, seat: int) -> None:
        self._buttons.edge(wired(seat), True, self._clock())

    def release(self, seat: int) -> None:
        self._buttons.edge(wired(seat), False, self._clock())

    def tap(self, seat: int) -> None:
        self._buttons.tap(wired(seat), self._clock())

    def hold(self) -> None:
        """Hold the station button, without waiting for `HOLD_S`."""
        self._buttons.tap(wired(STATION), self._clock(), hold=True)
