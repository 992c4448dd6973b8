"""Players' names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scorer.errors import quoted

LONGEST = 40
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Letters and signs to Unicode, but drawn as nothing."""
_UNSEEN = re.compile(f"[{_BLANKS}\u034f\ufe00-\ufe0f]")
_PLAIN = str.maketrans("\u2018\u2019\u02bc`\u00b4\u201c\u201d\u2010\u2011\u2013\u2014", "'''''\"\"----")
_NAMELESS = re.compile(r"Player ([1-9]|1[0-9]|2[0-4])")
"""One for each of the 24 seats."""


@lru_cache(maxsize=256)  # a party's thousands of rolls then share their rollers' names
def tidy(name: str) -> str:
    """One spelling for what looks the same: composed accents, single spaces, none at the ends."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def key(name: str) -> str:
    """Equal however a keyboard types one name: in any case, with any apostrophe or unseen character."""
    seen = "".join(letter for letter in _UNSEEN.sub("", name) if unicodedata.category(letter) != "Cf")
    return tidy(unicodedata.normalize("NFKC", seen.translate(_PLAIN)).casefold())


def is_nameless(name: str) -> bool:
    """Whether this stands for someone who only pressed a button."""
    return _NAMELESS.fullmatch(name) is not None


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
