"""The PIN that makes a phone the host."""

import secrets
from pathlib import Path

from service.store.reader import DatabaseReader
from service.store.writer import DatabaseWriter

KEY = "pin"
DIGITS = 6


def read_pin(data_dir: Path) -> str | None:
    """None before the station's first start. Safe beside a running station; may raise `StoreError`."""
    db_reader = DatabaseReader(data_dir)
    return db_reader.recall(KEY) if db_reader.path.exists() else None


def ensure_pin(db: DatabaseWriter) -> str:
    pin: str | None = db.recall(KEY)
    if pin is None:
        pin = random_pin()
        db.remember({KEY: pin})
    return pin


def random_pin() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
