"""One phone camera at the station: its thread, and how it is doing."""

import logging
import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from service.capture.phone.inbox import Inbox, PictureGoneError, Run
from service.capture.phone.tracking import PhoneTracker
from service.capture.phone.upload import Batch, SentFrame
from vision.events import Event, Judged, Seen
from vision.memory import DiceMemory
from vision.tracker import DiceReader

SILENCE_S = 2.5
"""Without a frame for this long, the fault is shown, and presses wait no longer."""
OPENING_S = 20.0
"""The first frame gets this long, since someone has to allow the camera."""
BEHIND_S = 5.0
KEPT_S = 60.0
"""How long a phone keeps the frames that it cannot send."""
_LAST_THROW_S = 1.0
"""A throw that had come to rest by some frame has been reported this much later."""

_log = logging.getLogger(__name__)


class Health(Enum):
    STARTING = auto()
    LIVE = auto()
    SILENT = auto()
    BEHIND = auto()
    MOVED = auto()
    UNREADABLE = auto()


class PhoneCapture:
    """`inbox` and `receive` are for the phone's requests, and the rest for the writer."""

    def __init__(self, reader: DiceReader, clock: Callable[[], float]) -> None:
        self.inbox, self._clock = Inbox(), clock
        self.memory = DiceMemory()
        self._events: deque[Event] = deque()
        self._orders: deque[tuple[float, Callable[[], None]]] = deque()
        self._tracker = PhoneTracker(reader, self.inbox.fetch, self._events.append)
        self._expected: tuple[int | None, bool] = None, False
        self._opened_s = clock()
        self._heard_s = -math.inf
        self._looked_at_s = math.inf
        self._owed_s = -math.inf
        self._unreadable = False
        self._thread = threading.Thread(target=self._track, name="phone camera", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Waits briefly, since a process must not end while a network runs."""
        self.inbox.close()
        self._thread.join(0.3)

    def receive(self, batch: Batch, frames: Sequence[SentFrame], arrived_s: float) -> Run:
        """Raises `RunOverError`."""
        run = self.inbox.put(batch, frames, arrived_s)
        if frames:
            self._heard_s = arrived_s
        return run

    def expect(self, dice: int | None, cup: bool) -> None:
        if (dice, cup) != self._expected:
            self._expected = dice, cup
            self._order(partial(self._tracker.expect, dice, cup))

    def start_afresh(self) -> None:
        self._order(self._tracker.start_afresh)

    def take_events(self) -> list[Event]:
        """What has happened since the last call. Presses wait for as long as it holds a `Seen`."""
        now_s = self._clock()
        events: list[Event] = [Seen(now_s)] if now_s - self._heard_s < SILENCE_S else []
        for _ in range(len(self._events)):
            event = self._events.popleft()
            if events and isinstance(event, Judged) and isinstance(events[-1], Judged | Seen):
                events.pop()
            events.append(event)
        return events

    def health(self) -> Health:
        now_s = self._clock()
        if now_s - self._heard_s >= SILENCE_S:
            starting = self._heard_s == -math.inf and now_s - self._opened_s < OPENING_S
            return Health.STARTING if starting else Health.SILENT
        if self._unreadable:
            return Health.UNREADABLE
        if now_s - self._looked_at_s >= BEHIND_S:
            return Health.BEHIND
        return Health.MOVED if self._tracker.moved else Health.LIVE

    def may_owe_throws(self) -> bool:
        """From when it falls silent or behind until its frames of that time are read, or it is given up."""
        now_s = self._clock()
        if self.health() in (Health.SILENT, Health.BEHIND):
            self._owed_s = now_s + _LAST_THROW_S
        return now_s - self._heard_s < KEPT_S and self._looked_at_s < self._owed_s

    def _order(self, order: Callable[[], None]) -> None:
        """It takes effect at the frame that is being taken now, however late that arrives."""
        self._orders.append((self._clock(), order))

    def _track(self) -> None:
        while taken := self.inbox.take():
            run, frame = taken
            self._looked_at_s = frame.at_ms / 1000 + run.clock.offset_s
            while self._orders and self._orders[0][0] <= self._looked_at_s:
                self._orders.popleft()[1]()
            try:
                self._tracker.see(run, frame, self.memory)
            except PictureGoneError:
                continue
            except Exception:
                if not self._unreadable:
                    _log.exception("The dice could not be read")
                self._unreadable = True
            else:
                self._unreadable = False
