"""A compressed sequence, for the early rounds of a long party."""

import io
import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar, overload

from scorer.game import Call
from service.play.journal.entries import Line, Timing

T = TypeVar("T")

_BLOCK = 128


class Packed(Sequence[T]):
    """A sequence in compressed blocks. Reading an item unpacks only its block, and gives an equal copy."""

    def __init__(self, items: Sequence[T]) -> None:
        self._length = len(items)
        self._blocks = [_packed(items[at : at + _BLOCK]) for at in range(0, len(items), _BLOCK)]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(map(_unpacked, self._blocks))

    def __reversed__(self) -> Iterator[T]:
        return chain.from_iterable(reversed(_unpacked(block)) for block in reversed(self._blocks))

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...

    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        at = range(self._length)[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        item: T = _unpacked(self._blocks[at // _BLOCK])[at % _BLOCK]
        return item


def _by_fields(kind: type) -> Callable[[object], Any]:
    """Several times as fast as the way in which a dataclass with slots pickles itself."""
    values = attrgetter(*(field.name for field in fields(kind)))
    return lambda item: (kind, values(item))


_REDUCERS: dict[type, Callable[[object], Any]] = {kind: _by_fields(kind) for kind in (Line, Timing, Call)}


def _packed(items: Sequence[object]) -> bytes:
    pickler = pickle.Pickler(pickled := io.BytesIO())
    pickler.dispatch_table = _REDUCERS
    pickler.dump(items)
    return zlib.compress(pickled.getvalue(), level=1)


@lru_cache(maxsize=128)
def _unpacked(block: bytes) -> Any:
    """The cache holds about one round of the largest party, since a correction goes through it many times."""
    return pickle.loads(zlib.decompress(block))
