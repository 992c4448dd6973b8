"""Players' names."""

import unicodedata
from collections.abc import Iterable

from scorer.errors import quoted

LONGEST = 40
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and signs to Unicode, but drawn as nothing."""


def tidy(name: str) -> str:
    """One spelling for what looks the same: composed accents, single spaces, none at the ends."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_visible(name: str) -> bool:
    return any(unicodedata.category(letter)[0] in "LNPS" and letter not in _BLANKS for letter in name)


def listed(items: Iterable[object]) -> str:
    """Such as "Ada, Bo and Cy"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def fault_in(name: str, others: Iterable[str]) -> str | None:
    """Why a new player cannot have this name, if they cannot."""
    if not name.strip():
        return "a name cannot be empty"
    if len(name) > LONGEST:
        return f"the name {quoted(name)} is longer than {LONGEST} characters"
    if any(unicodedata.category(letter) in _UNPRINTABLE for letter in name):
        return f"the name {quoted(name)} has a character that cannot be shown"
    if any(name.casefold() == other.casefold() for other in others):
        return f"two players cannot both be called {name}"
    return None
