"""The camera's thread, the reader's thread and the queue between them, on a simulated clock."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from cv2.typing import MatLike

from models.finder import Spot
from models.frame import Frame
from service.capture.backlog import Backlog
from service.capture.pipeline import Pipeline
from vision.events import Event, Seen, Thrown
from vision.expected import Expected
from vision.reading import Tray
from vision.search import Box
from vision.sighting import Sighting
from vision.tracker import DiceReader, Observation, ThrowDetector


@dataclass(frozen=True)
class Speed:
    slowdown: float = 0
    """Detecting takes this many times as long as it does here. At 0 it takes no time."""
    delay_s: float = 0
    """Added to each look at a die."""


class Timeline:
    def __init__(
        self,
        reader: DiceReader,
        dice: int,
        tray: Tray,
        cup: bool,
        speed: Speed,
        on_thrown: Callable[[Thrown], object] = lambda thrown: None,
        make_detector: Callable[[DiceReader], ThrowDetector] = ThrowDetector,
    ) -> None:
        """`on_thrown` hears of each throw, with its pictures, before the next frame is read."""
        self.heard: list[tuple[float, Event]] = []
        """Each event, with when the station had it."""
        self.spent_s: Counter[str] = Counter()
        """Processor time in watching, in reading, and in detecting with its reading."""
        self.readings: list[tuple[float, float]] = []
        """For each frame that was read, its time and the processor time that its reading took."""
        self.frames = 0
        self.knocked_s = float("inf")
        """From when the station warned that the camera had moved."""
        self._reader, self._speed, self._on_thrown = reader, speed, on_thrown
        self._backlog, self.detector = Backlog(), make_detector(self)
        self._pipeline = Pipeline(self.detector)
        self._pipeline.set_tray(tray)
        self.detector.expect(Expected(frozenset({dice}), cup))
        self._free_s = 0.0

    def find(self, picture_bgr: MatLike, tray: Tray, box: Box | None = None) -> list[Spot]:
        with self._timed("reading"):
            return self._reader.find(picture_bgr, tray, box)

    def examine(self, picture_bgr: MatLike, spots: Sequence[Spot]) -> list[Sighting]:
        self._free_s += self._speed.delay_s
        with self._timed("reading"):
            return self._reader.examine(picture_bgr, spots)

    def play(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            self._detect_until(frame.at_s)
            with self._timed("watching"):
                observation = self._pipeline.watch(replace(frame, picture=partial(self._draw, frame.picture)))
            self._backlog.put(observation)
            self.heard.append((frame.at_s, Seen(frame.at_s)))
            self.frames += 1
        # A real camera runs on until the reader has caught up. If it stopped, presses would count at once.
        last_s = self.heard[-1][0]
        self._detect_until(float("inf"))
        self.heard += [
            (step / 10, Seen(step / 10)) for step in range(int(10 * last_s) + 1, int(10 * self._free_s))
        ]
        self.heard.sort(key=lambda pair: pair[0])

    def _detect_until(self, now_s: float) -> None:
        while len(self._backlog) and self._free_s <= now_s:
            item, before_s = self._backlog.take(), self.spent_s["detecting"]
            assert item is not None
            if isinstance(item, Observation):
                self._free_s = max(self._free_s, item.at_s)
            read_before_s = self.spent_s["reading"]
            with self._timed("detecting"):
                events = self._pipeline.step(item)
            if isinstance(item, Observation):
                self.readings.append((item.at_s, self.spent_s["reading"] - read_before_s))
                self.knocked_s = min(self.knocked_s, item.at_s) if self.detector.knocked else float("inf")
            self._free_s += self._speed.slowdown * (self.spent_s["detecting"] - before_s)
            for event in events:
                if isinstance(event, Thrown):
                    self._on_thrown(event)
            light = [replace(e, frame=None, lead_up=()) if isinstance(e, Thrown) else e for e in events]
            self.heard += [(self._free_s, event) for event in light]

    def _draw(self, picture: Callable[[], MatLike]) -> MatLike:
        """A real camera has its picture ready, so drawing is taken off the detector's time."""
        with self._timed("detecting", sign=-1):
            return picture()

    @contextmanager
    def _timed(self, work: str, sign: int = 1) -> Iterator[None]:
        before_s = time.thread_time()
        yield
        self.spent_s.update({work: sign * (time.thread_time() - before_s)})
