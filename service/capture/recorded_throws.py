"""Throws from whichever camera the settings name, for recording."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from hardware.cameras.camera import Camera, CameraError
from hardware.cameras.real import is_real, real_camera
from hardware.cameras.video import video_frames
from hardware.virtual import VirtualThrow
from hardware.virtual.untidy import Untidy, untidy_table
from service.capture import CaptureStatus
from service.capture.live import live_reports
from service.settings import Settings
from vision.events import Thrown
from vision.reader import Reader
from vision.tracker import Tracker

Throws = Iterator[tuple[Thrown, VirtualThrow | None]]
"""Each throw as it was reported, with the truth if it was staged."""

_MOST_UNSEEN = 20


@contextmanager
def throws_from(settings: Settings, reader: Reader, dice: int, seed: int) -> Iterator[Throws]:
    camera = settings.camera_source
    if camera == "none":
        raise CameraError("There is no camera to record from: choose one with --camera.")
    if camera == "virtual":
        yield _staged(reader, dice, seed)
    elif is_real(camera):
        with live_throws(real_camera(camera, settings.mains_hz), reader, dice) as source:
            yield source
    else:
        yield (
            (thrown, None) for thrown in Tracker(reader, dice).throws(video_frames(Path(camera).expanduser()))
        )


@contextmanager
def live_throws(camera: Camera, reader: Reader, dice: int) -> Iterator[Throws]:
    """A live camera's throws. Its first fault raises `CameraError`, since someone is there to fix it."""

    def source(reports: SimpleQueue[Thrown | CaptureStatus]) -> Throws:
        while True:
            if isinstance(item := reports.get(), Thrown):
                yield item, None
            elif item.message:
                raise CameraError(item.message)

    with live_reports(camera, reader, {dice}) as reports:
        yield source(reports)


def _staged(reader: Reader, dice: int, seed: int) -> Throws:
    table = untidy_table(seed, dice)
    untidy, tracker, unseen = Untidy(table, seed), Tracker(reader, dice), 0
    while unseen < _MOST_UNSEEN:
        _, throw = untidy.throw()
        table.wait(1)
        events = [event for frame in table.frames() for event in tracker.see(frame)]
        reports = [event for event in events if isinstance(event, Thrown)]
        unseen = 0 if reports else unseen + 1
        yield from ((thrown, throw) for thrown in reports)
    raise CameraError(f"No throw can be seen on the virtual tray of seed {seed}. Try another.")
