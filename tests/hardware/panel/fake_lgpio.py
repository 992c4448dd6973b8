"""lgpio as far as gpiozero's real LGPIOFactory uses it, over chips that a test describes."""

import sys
from types import SimpleNamespace

import gpiozero.pins.local

from hardware.panel import pins

PI_5 = 0xC04170


class FakeLgpio:
    BOTH_EDGES, RISING_EDGE, FALLING_EDGE = 3, 1, 2
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    error = type("error", (Exception,), {})

    def __init__(self, labels):
        self.labels = labels
        self.open_chips, self.busy, self.allowed = [], set(), True
        self.modes, self.levels, self.debounce_us, self.callbacks = {}, {}, {}, {}

    def install(self, monkeypatch, folder):
        for number in self.labels:
            (folder / f"gpiochip{number}").touch()
        monkeypatch.setattr(pins, "DEVICES", folder)
        monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: PI_5)
        monkeypatch.setitem(sys.modules, "lgpio", self)
        sys.modules.pop("gpiozero.pins.lgpio", None)
        return self

    def gpiochip_open(self, chip):
        if not self.allowed or chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, handle):
        self.open_chips.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.labels[handle]]

    def gpio_claim_input(self, handle, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.modes[pin] = flags
        if flags & self.SET_PULL_UP:
            self.levels.setdefault(pin, 1)

    def gpio_claim_output(self, handle, pin):
        self.modes[pin], self.levels[pin] = 2, 0

    def gpio_claim_alert(self, handle, pin, edges, flags):
        self.modes[pin] = flags

    def gpio_free(self, handle, pin):
        del self.modes[pin]

    def gpio_get_mode(self, handle, pin):
        return self.modes[pin]

    def gpio_read(self, handle, pin):
        return self.levels[pin]

    def gpio_write(self, handle, pin, level):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.levels[pin] = int(level)

    def gpio_set_debounce_micros(self, handle, pin, micros):
        self.debounce_us[pin] = micros

    def callback(self, handle, pin, edges, function):
        self.callbacks[pin] = function
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(pin))

    def drive(self, pin, level):
        self.levels[pin] = level
        self.callbacks[pin](0, pin, level, 123_456_789)
