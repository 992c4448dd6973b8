"""The interface of every source of throws, and the base class of those with a camera."""

import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from models.frame import Frame
from service.capture.inspection import Inspection, advise
from service.capture.metering import Meter
from service.capture.pipeline import Order, Pipeline
from service.capture.shared_reader import SharedReader
from vision.events import Abandoned, CaughtUp, Event, Seen, Started, Thrown
from vision.expected import Expected
from vision.memory import DiceMemory
from vision.reading import Reason, Tray
from vision.tracker import Observation, ThrowDetector

T = TypeVar("T")

THROWS_REMEMBERED = 300
_SAME_MOMENT_S = 1e-4

_log = logging.getLogger(__name__)


class CameraState(StrEnum):
    STARTING = "starting"
    LIVE = "live"
    FAULT = "fault"


@dataclass(frozen=True)
class CaptureStatus:
    """A camera's state, and its fault if it has one."""

    camera: CameraState = CameraState.STARTING
    message: str | None = None
    knocked: bool = False
    frames_per_s: float = 0


class PictureGoneError(Exception):
    """A frame's full picture can no longer be had."""


class ThrowSource(Protocol):
    """The station's own camera, a phone camera or a linked station. Each posts its throws to the writer."""

    def is_in_touch(self) -> bool:
        """False while it may hold throws that the station has not received."""

    def hear_answer(self, rested_s: float, was_roll: bool) -> None:
        """Tell its detector whether the players took the throw that rested at that time for a roll."""


class PastThrows(Generic[T]):
    """Finds a source's own mark for a throw, given when the throw came to rest on the station's clock."""

    def __init__(self) -> None:
        self._marks: deque[tuple[float, T]] = deque(maxlen=THROWS_REMEMBERED)

    def add(self, rested_s: float, mark: T) -> None:
        self._marks.append((rested_s, mark))

    def at(self, rested_s: float) -> list[T]:
        return [mark for at_s, mark in self._marks if abs(at_s - rested_s) < _SAME_MOMENT_S]


class Capture(ABC):
    """A source whose frames are read at this station. Its public methods are for the writer.

    `on_event` is called on the capture's own threads, with times on the station's clock. It must only queue.
    """

    def __init__(self, reader: SharedReader, on_event: Callable[[Event], object]) -> None:
        self.pipeline, self.meter = Pipeline(ThrowDetector(reader)), Meter()
        self.memory = DiceMemory()
        """The learnt dice. A new value is used at once, even for frames that are already queued."""
        self.expected = Expected()
        self._reader, self._on_event = reader, on_event
        self._tray = Tray()
        self._failure: str | None = None
        self._past = PastThrows[float]()
        """Marked by when they came to rest on the detector's clock."""

    @property
    @abstractmethod
    def status(self) -> CaptureStatus: ...

    @abstractmethod
    def latest(self) -> Frame | None:
        """The newest frame, unless the camera has failed. Not for the writer, since it may wait."""

    @abstractmethod
    def _queue(self, order: Order) -> None:
        """Have `_work` called with the order, after the frames that have been taken so far."""

    def is_in_touch(self) -> bool:
        return True

    def expect(self, expected: Expected) -> None:
        if expected != self.expected:
            self.expected = expected
            self._queue(lambda detector: detector.expect(expected))

    def set_tray(self, tray: Tray) -> None:
        """Use this outline and size of dice, and take the camera's present aim as the right one."""
        self._tray = tray
        self._queue(lambda _: self.pipeline.set_tray(tray))

    def start_afresh(self) -> None:
        """Ignore the dice that lie or roll in the tray now."""
        self._queue(lambda detector: detector.start_afresh())

    def end_bad_throw(self) -> None:
        self._queue(lambda detector: detector.end_bad_throw())

    def hear_answer(self, rested_s: float, was_roll: bool) -> None:
        def tell(detector: ThrowDetector) -> None:
            for own_s in self._past.at(rested_s):
                detector.hear_answer(own_s, was_roll)

        self._queue(tell)

    def inspect(self) -> Inspection | None:
        """Read the newest frame, with advice for setting up. Not for the writer."""
        if (frame := self.latest()) is None:
            return None
        picture, tray = frame.picture(), replace(self._tray, die_size=None)
        reading = self._reader.load().read(picture, None, tray, self.memory)
        return Inspection(picture, reading, advise(picture, reading, tray))

    def _work(self, item: Observation | Order, offset_s: float = 0, error_s: float = 0) -> list[Event]:
        """Take one step, and give its events with `offset_s` added to their times."""
        self.pipeline.detector.memory = self.memory
        try:
            events = self.pipeline.step(item)
        except PictureGoneError:
            self.pipeline.detector.break_off(missed=True)
            return []
        except Exception as error:
            self._fail(error)
            events = [CaughtUp(item.at_s)] if isinstance(item, Observation) else []  # or presses would wait
        for thrown in (event for event in events if isinstance(event, Thrown)):
            self._past.add(thrown.rested_s + offset_s, thrown.rested_s)
            self.meter.see(thrown)
            if thrown.reading.reason is not Reason.BEHIND:
                self._failure = None
        return [_shifted(event, offset_s, error_s) for event in events] if offset_s or error_s else events

    def _fail(self, error: Exception) -> None:
        """Show a failed reading as a fault, ask once what was rolled, and go on."""
        if self._failure is None:
            _log.exception("The dice could not be read")
        self.pipeline.detector.break_off(missed=self._failure is None)
        self._failure = f"The dice could not be read ({error}). Type the roll."


def _shifted(event: Event, by_s: float, error_s: float) -> Event:
    match event:
        case Started() | Abandoned() | Seen():
            return replace(event, at_s=event.at_s + by_s)
        case CaughtUp(up_to_s):
            return CaughtUp(up_to_s + by_s)
        case Thrown():
            return replace(
                event,
                started_s=event.started_s + by_s,
                rested_s=event.rested_s + by_s,
                decided_s=event.decided_s + by_s,
                error_s=event.error_s + error_s,
                lead_up=tuple(replace(past, at_s=past.at_s + by_s) for past in event.lead_up),
            )
