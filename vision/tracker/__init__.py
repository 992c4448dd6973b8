"""Timed frames in, throws out. `Watcher` and `ThrowDetector` may have a thread each; `Tracker` joins them."""

from collections.abc import Collection, Iterable, Iterator

from models.frame import Frame
from vision.events import Event, Thrown
from vision.expected import Expected
from vision.reading import Tray
from vision.tracker.detector import ThrowDetector
from vision.tracker.scanner import DiceReader
from vision.tracker.watcher import Observation, Watcher

__all__ = ["DiceReader", "Observation", "ThrowDetector", "Tracker", "Watcher"]


class Tracker:
    def __init__(
        self, reader: DiceReader, dice: int | Collection[int], tray: Tray | None = None, cup: bool = False
    ) -> None:
        """`dice` is how many make a throw, or all the numbers that may."""
        self.watcher, self.detector = Watcher(), ThrowDetector(reader)
        self.watcher.set_tray(tray or Tray())
        self.detector.set_tray(tray or Tray())
        self.detector.expect(Expected(frozenset([dice] if isinstance(dice, int) else dice), cup))

    def see(self, frame: Frame) -> list[Event]:
        return self.detector.see(self.watcher.see(frame))

    def throws(self, frames: Iterable[Frame]) -> Iterator[Thrown]:
        """Every throw in a recording, as soon as it is decided."""
        for frame in frames:
            yield from (event for event in self.see(frame) if isinstance(event, Thrown))
        yield from (event for event in self.detector.finish() if isinstance(event, Thrown))
