"""Tracks one phone camera's frames. It uses the phone's own times, so network delays change no result."""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from cv2.typing import MatLike

from models.frame import Frame
from service.capture.phone.inbox import Inbox, Run
from service.capture.phone.upload import Batch, SentFrame
from service.capture.pipeline import Order
from service.capture.shared_reader import SharedReader
from service.capture.source import CameraState, Capture, CaptureStatus, PictureGoneError
from vision.events import CaughtUp, Event, Thrown
from vision.expected import Expected
from vision.reading import Tray

SILENCE_S = 2.5
"""Without a frame for this long, the fault is shown, and presses wait no longer."""
OPENING_S = 20.0
"""The first frame gets this long, since someone has to allow the camera."""
BEHIND_S = 5.0
KEPT_S = 60.0
"""How long a phone keeps the frames that it cannot send."""
MOST_GRACE_S = 0.05
"""The clocks' error is added to a throw's up to this, or a slow network would let late presses count."""
CAMERA_LAG_S = 0.075
"""How long a picture takes to reach the browser, which dates it, give or take as much. An estimate."""
_CAUGHT_UP_EVERY_S = 0.3

SILENT = "{} sends no pictures. Unlock it, show its page, and check its Wi-Fi. Type the rolls meanwhile."
BEHIND = "{} is behind the dice, so rolls come late. The Wi-Fi or the station is slow."
UNREADABLE = "{} works, but the station cannot read its pictures. Type the rolls."
MOVED = "{} has been moved or turned. Check that it sees the whole tray."
MOVED_OFF_MARK = "{} has been moved or turned. Mark its tray again."


class _Read(NamedTuple):
    run: Run
    frame: SentFrame
    base_s: float
    """Added to the run's times, so that the pipeline's clock goes on from one run to the next."""
    picture: Callable[[], MatLike]

    @property
    def at_s(self) -> float:
        return self.frame.at_ms / 1000 + self.base_s


class PhoneCapture(Capture):
    """A phone as a source of throws. The phone's requests use `inbox` and `receive`."""

    def __init__(
        self, reader: SharedReader, on_event: Callable[[Event], object], clock: Callable[[], float]
    ) -> None:
        super().__init__(reader, on_event)
        self.name = "The phone camera"
        self.inbox, self._clock = Inbox(), clock
        self.caught_up_s = -math.inf
        """The writer has received every throw that came to rest before this time."""
        self._orders: deque[tuple[float, Order]] = deque()
        self._newest: tuple[Run, SentFrame] | None = None
        self._turned = False
        self._opened_s = clock()
        self._heard_s = self._owed_s = -math.inf
        self._read_s = math.inf
        self._thread = threading.Thread(target=self._read_all, name="phone camera", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop the thread and wait briefly, since a process must not end while a network runs."""
        self.inbox.close()
        self._thread.join(0.3)

    def receive(self, batch: Batch, frames: Sequence[SentFrame], arrived_s: float) -> Run:
        """Queue frames from the phone. Raises `RunOverError`."""
        run = self.inbox.put(batch, frames, arrived_s)
        if frames:
            self._heard_s, self._newest = arrived_s, (run, frames[-1])
        return run

    @property
    def is_sending(self) -> bool:
        return self._clock() - self._heard_s < SILENCE_S

    @property
    def status(self) -> CaptureStatus:
        if self._newest is None and self._clock() - self._opened_s < OPENING_S:
            return CaptureStatus(CameraState.STARTING)
        problem = self._delay() or (UNREADABLE if self._failure else None)
        if not problem and self.expected.counts and (self._turned or self.pipeline.detector.knocked):
            problem = MOVED_OFF_MARK if self._tray.outline else MOVED
        if problem:
            return CaptureStatus(CameraState.FAULT, problem.format(self.name))
        return CaptureStatus(CameraState.LIVE)

    def is_in_touch(self) -> bool:
        """False once it is silent or behind, until the frames of that time are read or are lost."""
        if self._delay():
            self._owed_s = self._clock()
        return self.caught_up_s >= self._owed_s or self._clock() - self._heard_s >= KEPT_S

    def latest(self) -> Frame | None:
        if self._newest is None or not self.is_sending:
            return None
        run, frame = self._newest
        try:
            picture = self.inbox.fetch(run, frame.picture_ms, SILENCE_S)
        except (PictureGoneError, TimeoutError):
            return None
        return Frame(frame.at_ms / 1000 + run.clock.offset_s, frame.small, lambda: picture)

    def expect(self, expected: Expected) -> None:
        if expected.counts and not self.expected.counts and not self._tray.outline:
            self.set_tray(self._tray)  # it may have been aimed since the last game
        super().expect(expected)

    def set_tray(self, tray: Tray) -> None:
        super().set_tray(tray)
        self._queue(lambda _: setattr(self, "_turned", False))

    def _delay(self) -> str | None:
        return SILENT if not self.is_sending else BEHIND if self._clock() - self._read_s >= BEHIND_S else None

    def _queue(self, order: Order) -> None:
        """Queue an order for the frame that is being filmed now, however late that arrives."""
        self._orders.append((self._clock(), order))

    def _read_all(self) -> None:
        now: _Read | None = None
        told_s = -math.inf
        while taken := self.inbox.take():
            now = self._following(now, *taken)
            for event in self._read(now):
                if isinstance(event, CaughtUp):
                    # Frames come several at a time, and the writer need not hear of each.
                    if not self.inbox.is_empty and now.at_s < told_s + _CAUGHT_UP_EVERY_S:
                        continue
                    told_s = now.at_s
                elif isinstance(event, Thrown) and event.reading.sure and not self._tray.outline:
                    self._turned = False
                self._on_event(event)

    def _following(self, last: _Read | None, run: Run, frame: SentFrame) -> _Read:
        """Prepare the next frame, and note any break. Frames that share a picture fetch it once."""
        if last and last.run is run and last.frame.picture_ms == frame.picture_ms:
            picture = last.picture
        else:
            picture = cache(partial(self.inbox.fetch, run, frame.picture_ms))
        if last is None:
            return _Read(run, frame, run.clock.offset_s, picture)
        turned = (frame.small.shape, frame.angle) != (last.frame.small.shape, last.frame.angle)
        self._turned |= turned
        if turned or run is not last.run:
            self.pipeline.detector.break_off(missed=turned)
        if run is not last.run:
            return _Read(run, frame, max(run.clock.offset_s, last.at_s + 0.001 - frame.at_ms / 1000), picture)
        return _Read(run, frame, last.base_s, picture)

    def _read(self, now: _Read) -> list[Event]:
        clock = now.run.clock
        offset_s = clock.offset_s - now.base_s - CAMERA_LAG_S
        error_s = min(clock.error_s, MOST_GRACE_S) + CAMERA_LAG_S
        self._read_s, events = now.at_s + offset_s, []
        while self._orders and self._orders[0][0] <= self._read_s:
            events += self._work(self._orders.popleft()[1], offset_s, error_s)
        observation = self.pipeline.watch(Frame(now.at_s, now.frame.small, now.picture))
        return events + self._work(observation, offset_s, error_s)
