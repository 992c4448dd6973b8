"""The virtual tray as a live camera."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace

from hardware.cameras.camera import CameraError
from hardware.virtual.table import Style, VirtualTable, VirtualThrow
from models.frame import Frame

_LIES_S = 0.35


class VirtualCamera:
    """Plays a `VirtualTable` in real time. `speed` hurries the gathering, but never the rolling."""

    def __init__(self, seed: int = 0, frames_per_s: float = 30, speed: float = 1.0) -> None:
        self._table = VirtualTable(seed)
        self._table.haste, self._interval_s = speed, 1 / frames_per_s
        self._lock = threading.Lock()
        self._open = False
        self._shown_s = self._table.planned_s
        """The table's time in the last frame."""
        self._due_s = time.monotonic()

    @property
    def busy(self) -> bool:
        """Whether a throw is under way, or has only just come to rest."""
        return self._shown_s < self._table.planned_s

    def throw(
        self, dice: int, faces: Sequence[int] | None = None, kept: Sequence[int] = ()
    ) -> VirtualThrow | None:
        """Have the hand gather and throw. Returns at once, with None if it is `busy`."""
        if faces is not None and len(faces) != dice:
            raise ValueError(f"{len(faces)} faces were chosen for {dice} dice")
        with self._lock:
            if self.busy:
                return None
            self._table.dice = dice
            self._table.planned_s = self._shown_s
            throw = self._table.throw(faces, Style(lies_s=_LIES_S), kept)
            return replace(
                throw, started_s=self._real_s(throw.started_s), rested_s=self._real_s(throw.rested_s)
            )

    def open(self) -> None:
        with self._lock:
            self._open, self._due_s = True, time.monotonic()

    def read(self) -> Frame:
        with self._lock:
            if not self._open:
                raise CameraError("The virtual camera is not open.")
            # A busy machine gets its frames late rather than never, so that no throw goes unseen.
            self._due_s += self._interval_s
            self._shown_s += self._interval_s
            if not self.busy:
                self._due_s = max(self._due_s, time.monotonic() - self._interval_s)
            due_s, frame = self._due_s, self._table.frame(self._shown_s)
        if frame is None:
            return self.read()
        time.sleep(max(0.0, due_s - time.monotonic()))
        return replace(frame, at_s=due_s)

    def close(self) -> None:
        self._open = False

    def _real_s(self, table_s: float) -> float:
        return self._due_s + table_s - self._shown_s
