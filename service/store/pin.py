"""The PIN that makes a phone the host."""

import secrets
from pathlib import Path

from service.store.archive import Archive
from service.store.journal import Journal

KEY = "pin"
DIGITS = 6


def read_pin(data_dir: Path) -> str | None:
    """None before the station's first start. Safe beside a running station; may raise `StoreError`."""
    archive = Archive(data_dir)
    return archive.recall(KEY) if archive.path.exists() else None


def ensure_pin(journal: Journal) -> str:
    pin: str | None = journal.recall(KEY)
    if pin is None:
        pin = random_pin()
        journal.remember({KEY: pin})
    return pin


def random_pin() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
