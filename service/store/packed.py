"""A game's entries, kept as compressed text: a large party has tens of thousands."""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

ENTRIES_A_BLOCK = 200


class PackedEntries:
    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._blocks: list[bytes] = []
        self._loose: list[str] = []
        self._add(texts)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for block in self._blocks:
            yield from json.loads(zlib.decompress(block))
        yield from map(json.loads, self._loose)

    def extend(self, entries: Iterable[dict[str, Any]]) -> None:
        self._add(map(json.dumps, entries))

    def _add(self, texts: Iterable[str]) -> None:
        for text in texts:
            self._loose.append(text)
            if len(self._loose) == ENTRIES_A_BLOCK:
                self._blocks.append(zlib.compress(f"[{','.join(self._loose)}]".encode()))
                self._loose = []
