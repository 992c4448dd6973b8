"""A season's tables: what the games of a span of dates add up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from scorer.games import GAMES
from scorer.standings import Tally, ranked
from service.history.groups import alphabetical
from service.play.lobby import is_nameless
from service.schema.groups import SeasonQuery, SeasonRow, SeasonTable
from service.schema.history import Result
from service.schema.snapshot import Standing

_RANK_BY = ("wins", "buncos", "won", "score")


@dataclass
class _Sums:
    """Of one kind of game. People are known by their names in lower case."""

    games: int = 0
    names: dict[str, str] = field(default_factory=dict)
    counts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result, substitutes: Collection[str]) -> None:
        self.games += 1
        for row in result.standings:
            if row.name not in substitutes and not is_nameless(row.name):
                self.names[row.name.casefold()] = row.name
                won = int(row.name in result.winners)
                self.counts[row.name.casefold()].update(_counts(row), played=1, won=won)


def in_span(started: str, season: SeasonQuery) -> bool:
    """By the day where it was played, so an evening is not split by another zone's midnight."""
    day = started[:10]
    return str(season.first_day or day) <= day <= str(season.last_day or day)


def season_tables(games: Iterable[tuple[Result, Collection[str]]]) -> tuple[SeasonTable, ...]:
    """A table for each kind of game that someone won. The games come with their substitutes."""
    sums: dict[str, _Sums] = defaultdict(_Sums)
    for result, substitutes in games:
        if result.winners:
            sums[result.game].add(result, substitutes)
    return tuple(_table(game, sums[game]) for game in GAMES if game in sums)


def _counts(row: Standing) -> dict[str, int]:
    return {count: getattr(row, count) for count in ("score", "wins", "losses", "buncos")} | row.other_counts


def _table(game: str, sums: _Sums) -> SeasonTable:
    kept = [c for c in GAMES[game].counts if c != "score" and any(c in own for own in sums.counts.values())]
    people = sorted(sums.names, key=alphabetical)
    rows = (
        SeasonRow(
            name=row.name,
            rank=row.rank,
            played=row.tally["played"],
            won=row.tally["won"],
            score=row.score,
            counts={count: row.tally[count] for count in kept},
        )
        for row in ranked({sums.names[key]: Tally(**sums.counts[key]) for key in people}, _RANK_BY)
    )
    return SeasonTable(game=game, title=GAMES[game].title, games=sums.games, rows=tuple(rows))
