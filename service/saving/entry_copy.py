"""A copy in memory of the open game's entries."""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator

from service.store.reader import Json

_AS_GZIP = 31


class EntryCopy:
    """A game's entries, compressed, since a large party has tens of thousands and they are much alike."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._packer, self._packed = zlib.compressobj(wbits=_AS_GZIP), bytearray()
        self.add(texts)

    def add(self, texts: Iterable[str]) -> None:
        """Each is an entry as one line of JSON."""
        for text in texts:
            self._packed += self._packer.compress(f"{text}\n".encode())

    def __iter__(self) -> Iterator[Json]:
        with gzip.open(
            io.BytesIO(self._packed + self._packer.copy().flush()), "rt", encoding="utf-8"
        ) as lines:
            yield from map(json.loads, lines)
