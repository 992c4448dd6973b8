"""Which pieces are made ahead, and which of them say a text."""

import re
from collections.abc import Container, Iterator

from scorer import names
from service.calls.catalogue import catalogue, phrases

Words = tuple[str, ...]
"""Words, numbers and signs, in one case. A piece is known by them."""

PAUSES_S = {",": 0.04, ":": 0.1, ".": 0.1, "!": 0.1, "?": 0.2}
MOST_WORDS = 200
"""In one call, signs included."""

_WORD = re.compile(r"\d+(?:[.,]\d+)*|\w+|\S")


def words(text: str) -> Words:
    return tuple(_WORD.findall(names.key(text)))


def made_ahead() -> dict[Words, str]:
    """The text of every piece but the names."""
    whole_below, limit, *_ = _number_rules()
    numbers = map(str, (*range(whole_below), *range(whole_below, limit, whole_below)))
    return {words(text): text for text in (*sorted(phrases()), *numbers)}


def pieces_for(text: str, known: Container[Words]) -> list[Words] | None:
    """The fewest pieces that say it, with a sign alone for a pause. None if they cannot."""
    said = words(text)
    if len(said) > MOST_WORDS:
        return None
    best: dict[int, list[Words]] = {len(said): []}
    for start in reversed(range(len(said))):
        ways = [[said[start:end], *rest] for end, rest in best.items() if said[start:end] in known]
        alone = [(said[start],)] if said[start] in PAUSES_S else _number(said[start], known)
        if alone and start + 1 in best:
            ways.append(alone + best[start + 1])
        if ways:
            best[start] = min(ways, key=len)
    return best[0] if 0 in best and len(best[0]) <= MOST_WORDS else None


def _number(written: str, known: Container[Words]) -> list[Words] | None:
    say = catalogue().sentence
    whole, _, digits = written.replace(say("signs.thousands"), "").partition(say("signs.decimal"))
    if not (whole + digits).isdecimal():
        return None
    pieces = [*_spelt(int(whole)), *(say("voice.decimal").split() if digits else ()), *digits]
    found = list(map(words, pieces))
    return found if all(piece in known for piece in found) else None


def _spelt(number: int) -> Iterator[str]:
    rules = _number_rules()
    unit = max((unit for unit in rules if unit <= number), default=None)
    if unit is None:
        yield str(number)
        return
    many, rest = divmod(number, unit)
    for part in rules[unit].split():
        if part == "{many}":
            yield from _spelt(many)
        elif part == "{rest}":
            yield from _spelt(rest) if rest else ()
        else:
            yield str(number - rest) if part == "{round}" else part


def _number_rules() -> dict[int, str]:
    rules = ((key.partition("number."), rule) for key, (rule, *_) in catalogue().wordings.items())
    return dict(sorted((int(unit), rule) for (before, _, unit), rule in rules if not before))
