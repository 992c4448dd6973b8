"""Counts and ranks."""

from collections.abc import ItemsView, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from types import SimpleNamespace
from typing import Any


@dataclass(frozen=True, slots=True, init=False)
class Tally:
    """One player's counts, for a round or for a game: the score, and any that the game declares."""

    counts: Mapping[str, int]
    """Only those that are not 0."""

    def __init__(self, /, score: int = 0, **others: int) -> None:
        counts = {"score": score, **others}
        if not all(counts.values()):
            counts = {name: value for name, value in counts.items() if value}
        object.__setattr__(self, "counts", counts)

    @property
    def score(self) -> int:
        return self["score"]

    def __getitem__(self, count: str) -> int:
        return self.counts.get(count, 0)

    def __add__(self, other: "Tally") -> "Tally":
        if not other.counts:
            return self
        if not self.counts:
            return other
        counts = {**self.counts}
        for count, n in other.counts.items():
            counts[count] = counts.get(count, 0) + n
        return Tally(**counts)


NOTHING, WIN, LOSS = Tally(), Tally(wins=1), Tally(losses=1)
_MOST_COPIED = 24


@dataclass(frozen=True, slots=True, eq=False)
class _Layered(Mapping[str, Tally]):
    """A `ChainMap` of two, which is several times as quick to read."""

    recent: dict[str, Tally]
    shared: dict[str, Tally]

    def __getitem__(self, name: str) -> Tally:
        return self.recent.get(name) or self.shared[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.shared | self.recent)

    def __len__(self) -> int:
        return len(self.shared | self.recent)

    def get(self, name: str, default: Any = None) -> Any:
        return self.recent.get(name) or self.shared.get(name, default)

    def items(self) -> ItemsView[str, Tally]:
        return (self.shared | self.recent).items()


def updated(tallies: Mapping[str, Tally], changes: Mapping[str, Tally]) -> Mapping[str, Tally]:
    """A playthrough keeps the game after every move, so in a large party those share most tallies."""
    recent, shared = (tallies.recent, tallies.shared) if isinstance(tallies, _Layered) else ({**tallies}, {})
    if len(recent) > _MOST_COPIED:
        recent, shared = {}, shared | recent
    return _Layered({**recent, **changes}, shared) if shared else {**recent, **changes}


class Standing(SimpleNamespace):
    """A row of the standings, with an attribute for each of its game's counts.

    Equal players share a rank: 1, 1, 3.
    """

    name: str
    rank: int
    score: int


@dataclass(frozen=True)
class PastRound:
    number: int
    tables: tuple[tuple[str, ...], ...]
    tallies: Mapping[str, Tally]
    order: tuple[str, ...] = ()
    """See `Game.order`."""
    team_points: tuple[tuple[int, int] | None, ...] = ()
    """For each table of a game with teams. None if the table said only who won."""


def ranked(tallies: Mapping[str, Tally], by: Sequence[str], counts: Sequence[str]) -> tuple[Standing, ...]:
    """In order of rank, which compares the counts named in `by`, and then in the order given."""
    zeros, key, rows = dict.fromkeys((*by, *counts), 0), itemgetter(*by), []
    full = [(name, {**zeros, **tally.counts}) for name, tally in tallies.items()]
    rank, ahead = 0, None
    for place, (name, row) in enumerate(sorted(full, key=lambda each: key(each[1]), reverse=True), 1):
        rank, ahead = rank if key(row) == ahead else place, key(row)
        rows.append(Standing(name=name, rank=rank, **{count: row[count] for count in counts}))
    return tuple(rows)
