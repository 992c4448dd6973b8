"""Reads a game's catalogue, and fills in its sentences. `en/shared.toml` explains the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "en"
SHARED = "shared"

_BETWEEN_PHRASES = re.compile(r"\{\w+\}|(?<=[.!?:]) ")


@dataclass(frozen=True)
class Catalogue:
    wordings: Mapping[str, tuple[str, ...]]
    """By key, such as `banked` or `advice.dark`. The first of each is the brief one."""

    def sentence(self, key: str, **facts: object) -> str:
        """In its brief wording."""
        return self.fill(self.wordings[key][0], facts)

    def fill(self, wording: str, facts: Mapping[str, object]) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: self._written(facts[slot[1]]), wording)

    def _written(self, fact: object) -> str:
        match fact:
            case int():
                return f"{fact:,}".replace(",", self.sentence("signs.thousands"))
            case float():
                return f"{fact:.2f}".replace(".", self.sentence("signs.decimal"))
            case [only]:
                return self._written(only)
            case [*most, last]:
                others = self.sentence("signs.list").join(map(self._written, most))
                return self.sentence("list", most=others, last=last)
        return str(fact)


@cache
def catalogue(game: str = SHARED) -> Catalogue:
    """A game that brings none has the shared one."""
    path = FOLDER / f"{game}.toml"
    if not path.exists():
        return catalogue()
    own = tomllib.loads(path.read_text(encoding="utf-8"))
    inherited = {} if game == SHARED else catalogue(own.pop("extends", SHARED)).wordings
    return Catalogue({**inherited, **dict(_flattened(own))})


def phrases() -> set[str]:
    """What lies between the slots and the full stops, in every wording of every game."""
    every = (catalogue(path.stem).wordings for path in FOLDER.glob("*.toml"))
    wordings = {wording for each in every for choices in each.values() for wording in choices}
    parts = (part.lstrip(" .,:!?").rstrip() for each in wordings for part in _BETWEEN_PHRASES.split(each))
    return set(filter(None, parts))


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[str, ...]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, (value,) if isinstance(value, str) else tuple(value)
