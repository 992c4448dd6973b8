"""Makes backups on a thread of its own, which is also when a large database is checked."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from service.store import backups
from service.store.database import DamagedError, StoreError

EVERY_S = 60
REST_PER_WORK = 200
"""A long history is copied less often, so that backups take at most this share of the card's time."""

log = logging.getLogger(__name__)


class BackupKeeper:
    """Backs up at the start, while anything changes, and at the end."""

    def __init__(self, data_dir: Path, changes: Callable[[], int], on_damage: Callable[[], None]) -> None:
        self._data_dir, self._changes, self._on_damage = data_dir, changes, on_damage
        self._backed_up: int | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, timeout_s: float) -> None:
        """A last backup that takes longer is abandoned, which harms none of the others."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(timeout_s)

    def _run(self) -> None:
        while not self._stopping.is_set():
            began_s = time.monotonic()
            self._back_up()
            self._stopping.wait(max(EVERY_S, REST_PER_WORK * (time.monotonic() - began_s)))
        self._back_up()

    def _back_up(self) -> None:
        changes = self._changes()
        if changes == self._backed_up:
            return
        try:
            backups.back_up(self._data_dir)
        except DamagedError:
            self._on_damage()
        except StoreError as error:
            log.warning("No backup was made. %s", error)
        else:
            self._backed_up = changes
