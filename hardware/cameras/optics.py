"""Focus and exposure, found once and then held, so that a hand in the tray changes neither."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future
from dataclasses import asdict, dataclass
from typing import Any, Generic, Protocol, Self, TypeVar, runtime_checkable

from hardware.cameras.camera import Camera, CameraError

FORMAT_VERSION = 1
WEDGED_S = 30.0

Seen = TypeVar("Seen")


@dataclass(frozen=True)
class Optics:
    """What a camera is held at. None marks something that it cannot hold."""

    camera: str
    """The model. The values mean nothing to another, which ignores them."""
    exposure_us: int | None = None
    gain: float | None = None
    colour_gains: tuple[float, float] | None = None
    focus: float | None = None
    """One over the distance in metres for a Pi camera; a USB camera has a scale of its own."""

    def to_json(self) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        try:
            if stored["version"] != FORMAT_VERSION:
                raise ValueError(f"format {stored['version']} is unknown")
            exposure_us, colours = _amount(stored["exposure_us"]), stored["colour_gains"]
            red, blue = map(_amount, colours or (None, None))
            return cls(
                str(stored["camera"]),
                round(exposure_us) if exposure_us else None,
                _amount(stored["gain"]),
                (red, blue) if red and blue else None,
                _amount(stored["focus"]),
            )
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"The stored focus and exposure cannot be read: {error}") from None


def _amount(value: Any) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise ValueError(f"{value} is out of range")
    return None if value is None else float(value)


@runtime_checkable
class Adjustable(Camera, Protocol):
    """A real camera. These may be called from any thread while another keeps calling `read`."""

    @property
    def optics(self) -> Optics | None:
        """What is held, or None while exposure is automatic. It outlasts `close` and `open`."""

    @property
    def wedged(self) -> bool:
        """Whether releasing the device has hung for so long that only a new process can help."""

    def tune(self) -> Future[Optics]:
        """Focus, meter and hold, over the next few seconds of frames. Fails with `CameraError`."""

    def hold(self, optics: Optics | None) -> None:
        """Hold these values from the next frame on, or with None go back to automatic exposure."""


@runtime_checkable
class Compensable(Protocol):
    def compensate(self, stops: float) -> None:
        """Expose so much darker, if negative, than what is automatic or held. Any thread may call it."""


class Tunable(ABC, Generic[Seen]):
    """Runs each adjustment as a generator that is sent what every frame shows, so frames never stop."""

    def __init__(self, optics: Optics | None) -> None:
        self._optics = optics
        self._lock = threading.RLock()
        self._routine: Generator[None, Seen, Optics | None] | None = None
        self._begun = False
        self._tuning: Future[Optics] | None = None
        self._model: str | None = None

    @property
    def optics(self) -> Optics | None:
        foreign = self._optics and self._model and self._optics.camera != self._model
        return None if foreign else self._optics

    def tune(self) -> Future[Optics]:
        with self._lock:
            if self._tuning:
                return self._tuning
            tuning: Future[Optics] = Future()
            tuning.set_running_or_notify_cancel()
            if self._model is None:
                tuning.set_exception(CameraError("The camera is not working, so it cannot be adjusted."))
            else:
                self._routine, self._begun, self._tuning = self._tuned(), False, tuning
            return tuning

    def hold(self, optics: Optics | None) -> None:
        with self._lock:
            self._optics = optics
            self._give_up("Focus and exposure were changed meanwhile.")

    @abstractmethod
    def _tuned(self) -> Generator[None, Seen, Optics]:
        """Find good values, and leave the camera holding them."""

    @abstractmethod
    def _held(self, optics: Optics | None) -> Generator[None, Seen, None]:
        """Put the camera to these values."""

    def _opened(self, model: str) -> None:
        with self._lock:
            self._model = model
            self._give_up("The camera was restarted.")

    def _closed(self) -> None:
        with self._lock:
            self._model = None
            self._give_up("The camera stopped while it was being adjusted.")

    def _give_up(self, why: str) -> None:
        tuning, self._tuning = self._tuning, None
        self._routine, self._begun = self._held(self.optics), False
        if tuning:
            tuning.set_exception(CameraError(why))

    def _adjust(self, seen: Callable[[], Seen]) -> None:
        """Call with every frame, on the thread that talks to the device."""
        # The lock is not held during the step, which may hang with the device.
        with self._lock:
            routine, begun, self._begun = self._routine, self._begun, True
        if routine is None:
            return
        try:
            routine.send(seen()) if begun else next(routine)
        except StopIteration as end:
            self._finish(routine, end.value)
        except CameraError as error:
            with self._lock:
                if routine is self._routine:
                    self._give_up(str(error))

    def _finish(self, routine: object, found: Optics | None) -> None:
        with self._lock:
            if routine is not self._routine:
                return
            tuning, self._tuning, self._routine = self._tuning, None, None
            if tuning and found:
                self._optics = found
                tuning.set_result(found)


def flicker_period_us(mains_hz: int) -> int:
    return 1_000_000 // (2 * mains_hz)


def whole_flickers(exposure_us: float, mains_hz: int, longest_us: int) -> int:
    """The nearest exposure that spans whole flickers of a mains lamp, and so sees none."""
    period_us = flicker_period_us(mains_hz)
    return period_us * max(1, min(round(exposure_us / period_us), longest_us // period_us))
