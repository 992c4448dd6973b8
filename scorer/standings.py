"""Counts, ranks and awards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's counts, for a round or for a game."""

    score: int = 0
    buncos: int = 0
    wins: int = 0
    losses: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.score + other.score,
            self.buncos + other.buncos,
            self.wins + other.wins,
            self.losses + other.losses,
        )


NOTHING, WIN, LOSS = Tally(), Tally(wins=1), Tally(losses=1)


@dataclass(frozen=True, slots=True)
class Standing:
    """A row of the standings. Equal players share a rank: 1, 1, 3."""

    name: str
    rank: int
    score: int
    buncos: int
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Award:
    award: str
    names: tuple[str, ...]
    value: int


def ranked(tallies: Mapping[str, Tally], by: Sequence[str]) -> tuple[Standing, ...]:
    """In order of rank, which compares the counts named in `by`, and then in the order given."""
    key = attrgetter(*by)
    rows: list[Standing] = []
    for place, (name, tally) in enumerate(sorted(tallies.items(), key=lambda p: key(p[1]), reverse=True), 1):
        rank = rows[-1].rank if rows and key(rows[-1]) == key(tally) else place
        rows.append(Standing(name, rank, tally.score, tally.buncos, tally.wins, tally.losses))
    return tuple(rows)


def awarded(standings: Sequence[Standing], awards: Mapping[str, str]) -> tuple[Award, ...]:
    """Each award goes to all who have the most of its count, and to nobody if that is 0."""
    given = []
    for award, count in awards.items():
        if most := max(getattr(row, count) for row in standings):
            given.append(Award(award, tuple(r.name for r in standings if getattr(r, count) == most), most))
    return tuple(given)
