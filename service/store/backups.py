"""Checked copies of the database, and putting one in place of a damaged file."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from service.store import checks, database, folder
from service.store.database import DamagedError, DiskError, StoreError
from service.store.lineage import Lineage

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
        draft.parent.mkdir(exist_ok=True)
        with database.reading(source) as original:
            copy(original, draft)
        set_aside_unrelated(data_dir, Lineage.of(draft))
        folder.put_in_place(draft, target)
        for old in backups(data_dir)[KEPT:]:
            old.unlink()
    except OSError as error:
        raise DiskError(f"No backup could be made: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return target


def copy(original: sqlite3.Connection, draft: Path) -> None:
    """Into one file, which is then checked. Raises `StoreError` or `OSError`."""
    draft.unlink(missing_ok=True)
    with database.explained(), closing(sqlite3.connect(draft)) as copied:
        original.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")
    checks.check(draft)


def check_not_behind(kept: list[Path], lineage: Lineage) -> None:
    """A database that has lost its log is sound in itself, but lacks what a backup has."""
    for backup in kept:
        if (theirs := _lineage(backup)) and lineage.is_behind(theirs) and _is_sound(backup):
            raise DamagedError("The database is damaged (it has less in it than its backup).")


def set_aside_unrelated(data_dir: Path, lineage: Lineage) -> Path | None:
    """A backup gives way only to a later state of the same database. Any other leaves the rotation."""
    unrelated = [
        backup
        for backup in backups(data_dir)
        if not ((theirs := _lineage(backup)) and lineage.continues(theirs))
    ]
    return folder.set_aside(data_dir, unrelated, "earlier-backups")


def restore(data_dir: Path) -> str:
    """Set the database aside and put the newest sound backup in its place. Returns what to tell the host."""
    backup = next(filter(_is_sound, backups(data_dir)), None)
    existed, draft = (data_dir / database.FILE_NAME).exists(), data_dir / "restoring"
    if backup:
        shutil.copyfile(backup, draft)
    aside = replace_database(data_dir, draft if backup else None)
    found = "The database was missing."
    if aside and existed:
        found = f"The database was damaged, and is kept in the data folder under {aside.name}."
    if not backup:
        return f"{found} There was no backup, so the history starts afresh."
    return f"{found} The last backup has been restored, so the latest games or moves may be missing."


def replace_database(data_dir: Path, draft: Path | None) -> Path | None:
    """Returns the folder in which whatever was there is kept."""
    aside = folder.set_aside(data_dir, folder.database_files(data_dir), "damaged")
    if draft:
        folder.put_in_place(draft, data_dir / database.FILE_NAME)
    return aside


def _lineage(backup: Path) -> Lineage | None:
    try:
        return Lineage.of(backup)
    except StoreError:
        return None


def _is_sound(backup: Path) -> bool:
    try:
        checks.check(backup)
    except StoreError:
        return False
    return True
