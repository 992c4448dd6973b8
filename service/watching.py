"""The throws at any camera, or in any video, for `dicestation watch` and for other programs.

The names in `__all__` are public.
"""

import logging
import os
import random
import time
from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from queue import Empty

from hardware.cameras.camera import Camera, CameraError
from hardware.cameras.real import is_real
from hardware.cameras.video import video_frames
from hardware.virtual import VirtualCamera
from service.appliance.choices import with_choices
from service.capture import CameraState
from service.capture.live import live_reports
from service.capture.recording import recorded_frames
from service.devices.chosen import choose_camera
from service.settings import SettingsError, load_settings
from service.settings.model import CAMERA_WORDS
from vision.events import Thrown
from vision.memory import DiceMemory
from vision.reader import Reader
from vision.tracker import Tracker

__all__ = ["CameraError", "SettingsError", "Throw", "throws"]

MOST_VIRTUAL_DICE = 6
VIRTUAL_PAUSE_S = 1.5
"""The virtual tray is thrown into once nothing has been reported for this long, and its dice lie still."""

Tell = Callable[[str], object]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Throw:
    """One throw. Its times are the video's own, or else seconds since watching began."""

    faces: tuple[int, ...]
    sure: bool
    reason: str | None
    started_s: float
    rested_s: float
    decided_s: float


def throws(
    camera: str | Path | None = None,
    dice: int | Collection[int] = 2,
    *,
    cup: bool = False,
    symbol: int | None = None,
    config: Path | None = None,
    tell: Tell = log.warning,
) -> Generator[Throw, None, None]:
    """Each throw as soon as it is decided. `camera` is as for `serve`, or the folder of a recorded throw.

    Raises `CameraError` or `SettingsError` if nothing can be watched. A camera that fails later is opened
    again, and `tell` is told.
    """
    counts = [dice] if isinstance(dice, int) else sorted(dice)
    if not counts or counts[0] < 1:
        raise ValueError(f"a throw has at least one die, so dice cannot be {dice!r}")
    # A file needs no settings, so broken ones do not stand in its way.
    is_there = camera and os.path.exists(camera)  # noqa: PTH110 (`Path.exists` raises for too long a name)
    if camera and is_there and not CAMERA_WORDS.fullmatch(str(camera)):
        yield from _recorded(Path(camera), counts, cup, symbol, tell)
        return
    settings = with_choices(load_settings(config, camera=None if camera is None else str(camera)))
    source = settings.camera_source
    if source == "none":
        raise CameraError("There is no camera to watch: name one, or a video.")
    if source != "virtual" and not is_real(source):
        yield from _recorded(Path(source).expanduser(), counts, cup, symbol, tell)
        return
    if source == "virtual":
        if counts[-1] > MOST_VIRTUAL_DICE:
            raise CameraError(f"The virtual tray has only {MOST_VIRTUAL_DICE} dice.")
        tell("This is the virtual tray, which throws by itself. For a webcam, name usb:0.")
    live = choose_camera(settings)
    assert live is not None
    yield from _live(live, counts, cup, symbol, tell)


def _recorded(path: Path, counts: list[int], cup: bool, symbol: int | None, tell: Tell) -> Iterator[Throw]:
    frames = recorded_frames(path) if os.path.isdir(path) else video_frames(path, tell)  # noqa: PTH112
    tracker, found = Tracker(Reader(), counts, cup=cup), False
    tracker.detector.memory = DiceMemory(symbol=symbol)
    for thrown in tracker.throws(frames):
        found = True
        yield _throw(thrown, 0)
    if not found:
        tell(f"{path}: no throw was found. It must play at its true speed: slow motion is not read.")


def _live(camera: Camera, counts: list[int], cup: bool, symbol: int | None, tell: Tell) -> Iterator[Throw]:
    began_s, has_worked, fault = time.monotonic(), False, None
    with live_reports(camera, Reader(), counts, cup, symbol) as reports:
        while True:
            try:
                report = reports.get(timeout=VIRTUAL_PAUSE_S)
            except Empty:
                if has_worked and isinstance(camera, VirtualCamera):
                    camera.throw(random.choice(counts))
                continue
            if isinstance(report, Thrown):
                yield _throw(report, began_s)
            elif report.message and not has_worked:
                raise CameraError(report.message)
            elif report.message != fault or not has_worked:
                tell(report.message or "Watching the tray.")
                has_worked, fault = has_worked or report.camera is CameraState.LIVE, report.message


def _throw(thrown: Thrown, from_s: float) -> Throw:
    reading = thrown.reading
    times_s = (round(at_s - from_s, 3) for at_s in (thrown.started_s, thrown.rested_s, thrown.decided_s))
    return Throw(reading.faces, reading.sure, reading.reason and reading.reason.value, *times_s)
