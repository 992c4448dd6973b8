"""Checked copies of the database, and putting one in place of a damaged file."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from service.store import database
from service.store.database import DiskError, StoreError

KEPT = 3
SPARE_BYTES = 20_000_000


def backups(data_dir: Path) -> list[Path]:
    """Newest first. They are numbered, since a Pi's clock cannot be trusted."""
    return sorted((data_dir / "backups").glob(f"station-{8 * '[0-9]'}.db"), reverse=True)


def back_up(data_dir: Path) -> Path:
    """Copy the database beside a running writer. A damaged one raises, and displaces no good backup."""
    source, earlier = data_dir / database.FILE_NAME, backups(data_dir)
    number = int(earlier[0].stem.rpartition("-")[2]) + 1 if earlier else 1
    target, draft = data_dir / "backups" / f"station-{number:08}.db", data_dir / "backups" / "draft"
    try:
        if shutil.disk_usage(data_dir).free < source.stat().st_size + SPARE_BYTES:
            raise DiskError("The disk has no room for a backup.")
        database.check(source)
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        with database.reading(source) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        _put_in_place(draft, target)
        for old in earlier[KEPT - 1 :]:
            old.unlink()
    except OSError as error:
        raise DiskError(f"No backup could be made: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return target


def restore(data_dir: Path) -> str:
    """Set the database aside and put the newest sound backup in its place. Returns what to tell the host."""
    path = data_dir / database.FILE_NAME
    backup = next(filter(_is_sound, backups(data_dir)), None)
    existed, draft = path.exists(), data_dir / "restoring"
    try:
        if backup:
            shutil.copyfile(backup, draft)
        aside = _set_aside(data_dir)
        if backup:
            _put_in_place(draft, path)
    except OSError as error:
        raise DiskError(f"The database is damaged, and cannot be replaced: {error.strerror}.") from error
    found = "The database was missing."
    if aside and existed:
        found = f"The database was damaged, and is kept in the data folder under {aside.name}."
    if not backup:
        return f"{found} There was no backup, so the history starts afresh."
    return f"{found} The last backup has been restored, so the latest games or moves may be missing."


def _is_sound(backup: Path) -> bool:
    try:
        database.check(backup)
    except StoreError:
        return False
    return True


def _set_aside(data_dir: Path) -> Path | None:
    """Move the database and its log into a new folder: the log first, lest it meet the restored file."""
    parts = (data_dir / f"{database.FILE_NAME}{ending}" for ending in ("-wal", "-shm", ""))
    files = [part for part in parts if part.exists()]
    if not files:
        return None
    number = 1
    while (folder := data_dir / f"damaged-{number}").exists():
        number += 1
    folder.mkdir()
    for file in files:
        file.rename(folder / file.name)
    return folder


def _put_in_place(draft: Path, target: Path) -> None:
    _flush(draft)
    draft.replace(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
