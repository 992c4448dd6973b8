"""What the scorer refuses. Every message is one line, fit to show to a player."""

from collections.abc import Iterable
from difflib import get_close_matches


class ScorerError(ValueError):
    """The base of the three below."""


class SetUpError(ScorerError):
    """No such game, or not with these players or house rules."""


class IllegalMoveError(ScorerError):
    """The rules do not allow this move now."""


class RecordError(ScorerError):
    """A game record, or a move in it, cannot be used."""


def quoted(value: object) -> str:
    """A piece of someone's input, short and on one line."""
    text = repr(value)
    return text if len(text) <= 50 else f"{text[:47]}..."


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """A message for a word that is none of the known ones."""
    known = list(known)
    close = get_close_matches(str(word)[:50].lower(), known, n=1)
    hint = f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
    return f"unknown {what} {quoted(word)}: {hint}"
