"""A part of a view that is made again only when it would differ. A roll changes little of a large party."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Kept(Generic[T]):
    def __init__(self) -> None:
        self._last: tuple[object, T] | None = None

    def get(self, basis: object, make: Callable[[], T]) -> T:
        """`basis` is everything that `make` depends on."""
        last = self._last  # read once, so that threads may share it
        made = last[1] if last and last[0] == basis else make()
        self._last = basis, made
        return made
