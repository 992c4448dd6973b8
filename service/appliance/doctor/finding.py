"""One line of the doctor's report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    message: str
    """For a fault: what is wrong, and then what to do."""


def fine(part: str, message: str) -> Finding:
    return Finding(part, True, message)


def fault(part: str, message: str) -> Finding:
    return Finding(part, False, message)
