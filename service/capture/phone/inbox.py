"""Between a phone's requests and the tracker's thread: frames in order, and the picture that it awaits."""

import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field

from cv2.typing import MatLike

from service.capture.phone.clock import PhoneClock
from service.capture.phone.upload import Batch, SentFrame

MOST_FRAMES = 150
"""Beyond these the phone is told to keep its frames, so a slow station loses none."""
_RUNS_REMEMBERED = 16


class RunOverError(Exception):
    """The phone has opened its camera again since."""


class PictureGoneError(Exception):
    """The phone can no longer send that picture."""


@dataclass(eq=False)
class Run:
    name: str
    clock: PhoneClock = field(default_factory=PhoneClock)
    taken_ms: int = -1
    """The last frame that was taken from the phone."""
    needed_ms: int = 0
    """The phone may forget the pictures before this one."""


@dataclass(frozen=True)
class _Wanted:
    run: Run
    picture_ms: int
    picture: Future[MatLike | None] = field(default_factory=Future)


class Inbox:
    """Any thread may call its methods."""

    def __init__(self) -> None:
        self.run: Run | None = None
        self._ended: deque[str] = deque(maxlen=_RUNS_REMEMBERED)
        self._frames: deque[tuple[Run, SentFrame]] = deque()
        self._wanted: _Wanted | None = None
        self._listener: Future[None] | None = None
        self._changed = threading.Condition()
        self._closed = False

    # For the phone

    def put(self, batch: Batch, frames: Sequence[SentFrame], arrived_s: float) -> Run:
        """Frames that are sent again are passed over. Raises `RunOverError`."""
        with self._changed:
            run = self._run_named(batch.run)
            answered = batch.answered and (batch.answered[0], batch.answered[1] / 1000)
            run.clock.compare(batch.sent_ms / 1000, arrived_s, answered)
            new = [frame for frame in frames if frame.at_ms > run.taken_ms]
            if new and len(self._frames) < MOST_FRAMES:
                self._frames += [(run, frame) for frame in new]
                run.taken_ms = new[-1].at_ms
                self._changed.notify()
            return run

    def wanted_ms(self, run: str) -> int | None:
        wanted = self._wanted
        return wanted.picture_ms if wanted and wanted.run.name == run else None

    def news(self, run: str) -> Future[None]:
        """Done when a picture may be wanted. Only the latest listener goes on waiting."""
        with self._changed:
            self._wake_listener()
            news = self._listener = Future()
            news.set_running_or_notify_cancel()
            if self._closed or self.wanted_ms(run) is not None:
                self._wake_listener()
            return news

    def deliver(self, run: str, picture_ms: int, picture: MatLike | None) -> None:
        """None if the phone has it no longer. A picture that is not wanted is passed over."""
        with self._changed:
            if self.wanted_ms(run) == picture_ms:
                self._answer(picture)

    # For the tracker

    def take(self) -> tuple[Run, SentFrame] | None:
        """Wait for the next frame. None once closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._frames or self._closed)
            if self._closed:
                return None
            run, frame = self._frames.popleft()
            run.needed_ms = frame.picture_ms
            return run, frame

    def fetch(self, run: Run, picture_ms: int) -> MatLike:
        """Waits for as long as the network takes. Raises `PictureGoneError`."""
        with self._changed:
            if self._closed or run is not self.run:
                raise PictureGoneError
            wanted = self._wanted = _Wanted(run, picture_ms)
            self._wake_listener()
        if (picture := wanted.picture.result()) is None:
            raise PictureGoneError
        return picture

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._answer(None)
            self._wake_listener()
            self._changed.notify()

    def _run_named(self, name: str) -> Run:
        if name in self._ended:
            raise RunOverError
        if self.run is None or self.run.name != name:
            self._ended += [self.run.name] if self.run else []
            self.run = Run(name)
            self._answer(None)
        return self.run

    def _answer(self, picture: MatLike | None) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted:
            wanted.picture.set_result(picture)

    def _wake_listener(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.set_result(None)
