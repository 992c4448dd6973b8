"""The data folder's files as the operating system sees them: held, replaced whole, or set aside."""

import fcntl
import itertools
import os
from collections.abc import Iterable
from pathlib import Path

from service.store.database import FILE_NAME, StoreError


def database_files(data_dir: Path) -> list[Path]:
    """The log first: moved in this order, it never meets another database."""
    return [data_dir / f"{FILE_NAME}{ending}" for ending in ("-wal", "-shm", "")]


class FolderLock:
    """On the folder itself: that works on a read-only disk, and ends with the process however it dies."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._descriptor: int | None = None

    def take(self) -> None:
        """Makes the folder if need be. Does nothing if it is already held."""
        try:
            self._data_dir.mkdir(mode=0o750, parents=True, exist_ok=True)
            if self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._data_dir.stat()
            ):
                return
            descriptor = os.open(self._data_dir, os.O_RDONLY)
        except OSError as error:
            raise StoreError(f"Cannot use the data folder {self._data_dir}: {error.strerror}.") from error
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(descriptor)
            message = f"Another station is using {self._data_dir}. Stop it, or choose another --data-dir."
            raise StoreError(message) from error
        self.release()
        self._descriptor = descriptor

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


class OpenFiles:
    """The files that a connection has open. SQLite goes on writing to them even once they are deleted."""

    def __init__(self, data_dir: Path) -> None:
        self._seen = {file: file.stat() for file in database_files(data_dir) if file.exists()}

    def are_in_place(self) -> bool:
        """Whether each still has its name. None of them ever shrinks while it is open."""
        for file, before in self._seen.items():
            try:
                now = file.stat()
            except OSError:
                return False
            if not os.path.samestat(before, now) or now.st_size < before.st_size:
                return False
            self._seen[file] = now
        return True


def set_aside(data_dir: Path, files: Iterable[Path], kind: str) -> Path | None:
    """Move those that exist into a new folder, which the station never touches again."""
    present = [file for file in files if file.exists()]
    if not present:
        return None
    folder = next(each for n in itertools.count(1) if not (each := data_dir / f"{kind}-{n}").exists())
    folder.mkdir()
    for file in present:
        file.rename(folder / file.name)
    return folder


def put_in_place(draft: Path, target: Path) -> None:
    _flush(draft)
    draft.replace(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
