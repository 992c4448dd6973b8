"""One of Linux's /dev/input/event files, read through python-evdev. A device may have several."""

import struct
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from evdev import InputDevice, ecodes

from hardware.panel import buzz
from hardware.panel.identity import ButtonKind, Device

EVIOCSCLOCKID = 0x400445A0
"""Chooses the clock of a file's events. python-evdev has no call for it."""
POINTING = {*range(ecodes.BTN_MOUSE, ecodes.BTN_JOYSTICK), *range(ecodes.BTN_DIGI, ecodes.KEY_OK)}
"""Clicks and touches. The click that asks for a button must not be taken for the answer."""
REPEAT = 2


class InputNode:
    """One of Linux's input devices. Any call raises `OSError` once the device has gone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = file = InputDevice(path)
        # python-evdev gives these as signed numbers.
        model = f"{file.info.vendor & 0xFFFF:04x}:{file.info.product & 0xFFFF:04x}"
        name = "Buzz!" if model in buzz.MODELS else " ".join(file.name.split())
        self.device = Device(model, file.uniq, file.phys.partition("/input")[0], name)
        is_plug_in = file.info.bustype in (ecodes.BUS_USB, ecodes.BUS_BLUETOOTH)
        codes = set(file.capabilities().get(ecodes.EV_KEY, ()) if is_plug_in else ()) - POINTING
        self.keys = _names(model, sorted(codes))
        """The name and kind of each of its buttons, by code."""
        self.is_pad = any(kind == "button" for _, kind in self.keys.values())
        self._is_grabbed = False
        try:
            self._use_monotonic_clock()
        except OSError:
            file.close()
            raise

    def fileno(self) -> int:
        return self._file.fd

    def down(self) -> set[int]:
        """The kernel also discards the key events that are waiting, since this includes them."""
        try:
            return set(self._file.active_keys()) & self.keys.keys()
        except SystemError as error:  # python-evdev sets no exception when this ioctl fails
            raise OSError("The device has gone") from error

    def edges(self) -> Iterator[tuple[int | None, bool, float]]:
        """The code, direction and time of all that wait. A last code of None says that some were lost."""
        lost_s = None
        with suppress(BlockingIOError):
            while True:
                for event in self._file.read():
                    if (event.type, event.code) == (ecodes.EV_SYN, ecodes.SYN_DROPPED):
                        lost_s = event.timestamp()
                    elif event.type == ecodes.EV_KEY and event.code in self.keys and event.value != REPEAT:
                        yield event.code, bool(event.value), event.timestamp()
        if lost_s is not None:
            yield None, False, lost_s

    def grab(self, wanted: bool) -> None:
        """While it is grabbed, no other program hears it."""
        if wanted and not self._is_grabbed:
            self._file.grab()
        elif self._is_grabbed and not wanted:
            self._file.ungrab()
        self._is_grabbed = wanted

    def close(self) -> None:
        self._file.close()

    def _use_monotonic_clock(self) -> None:
        if sys.platform == "linux":
            import fcntl

            fcntl.ioctl(self._file.fd, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))


def _names(model: str, codes: list[int]) -> dict[int, tuple[str, ButtonKind]]:
    if model in buzz.MODELS:
        return dict(zip(codes, buzz.BUTTONS, strict=False))
    on_pad = [code for code in codes if code in ecodes.BTN or code >= ecodes.BTN_TRIGGER_HAPPY]
    names: dict[int, tuple[str, ButtonKind]] = {code: (_key_name(code), "key") for code in codes}
    # A keyboard may list every code there is, and must still not be taken for a gamepad.
    kind: ButtonKind = "key" if ecodes.KEY_A in codes else "button"
    return names | {code: (f"button {number}", kind) for number, code in enumerate(on_pad, 1)}


def _key_name(code: int) -> str:
    names = ecodes.KEY.get(code, str(code))
    return "key " + (names if isinstance(names, str) else max(names)).removeprefix("KEY_")
