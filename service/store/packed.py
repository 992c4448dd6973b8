"""A game's entries, kept as text: as objects, those of a large party take eight times the memory."""

import json
from collections.abc import Iterable, Iterator
from typing import Any


class PackedEntries:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._texts = list(texts)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(json.loads, self._texts)

    def extend(self, entries: Iterable[dict[str, Any]]) -> None:
        self._texts += map(json.dumps, entries)
