"""A live camera's throws, with no station around it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from hardware.cameras.camera import Camera
from service.capture.local import LocalCapture
from service.capture.source import CaptureStatus
from vision.events import Event, Thrown
from vision.expected import Expected
from vision.memory import DiceMemory
from vision.reader import Reader


@contextmanager
def live_reports(
    camera: Camera, reader: Reader, counts: Collection[int], cup: bool = False, symbol: int | None = None
) -> Iterator[SimpleQueue[Thrown | CaptureStatus]]:
    """A queue that gets each throw, and each change of the camera's state."""
    reports: SimpleQueue[Thrown | CaptureStatus] = SimpleQueue()

    def on_event(event: Event) -> None:
        if isinstance(event, Thrown):
            reports.put(event)

    capture = LocalCapture(camera, on_event, reports.put, reader)
    capture.memory = DiceMemory(symbol=symbol)
    capture.expect(Expected(frozenset(counts), cup))
    capture.start()
    try:
        yield reports
    finally:
        capture.stop()
