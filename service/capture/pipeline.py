"""Turns one camera's frames into events, with a detector that lasts as long as the camera."""

from collections.abc import Callable

from models.frame import Frame
from vision.events import Event
from vision.reading import Tray
from vision.tracker import Observation, ThrowDetector, Watcher

Order = Callable[[ThrowDetector], list[Event] | None]
"""Something for the detector to do between two frames."""


class Pipeline:
    """Runs a camera's watcher and detector. `watch` may run on one thread, and the rest on another."""

    def __init__(self, detector: ThrowDetector) -> None:
        self.detector = detector
        self._tray, self._watcher = Tray(), Watcher()

    def watch(self, frame: Frame) -> Observation:
        self._watcher.set_tray(self._tray)
        return self._watcher.see(frame)

    def step(self, item: Observation | Order) -> list[Event]:
        return self.detector.see(item) if isinstance(item, Observation) else item(self.detector) or []

    def set_tray(self, tray: Tray) -> None:
        self.detector.set_tray(tray)
        self._tray = tray
