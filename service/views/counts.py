"""Standings, counts and awards, as the scoreboard and the history both show them."""

from functools import lru_cache
from operator import attrgetter
from typing import Any

from scorer import Game
from scorer.awards import Winners
from scorer.standings import Tally
from service.schema.snapshot import Award, Standing
from service.views.kept import Kept

_latest: Kept[tuple[Standing, ...]] = Kept()


def counts_in(tally: Tally, game: Game) -> dict[str, Any]:
    """The fields of a `Counted` view: the counts that the game keeps, beside the score."""
    return {count: tally[count] for count in game.kept_counts if count != "score"}


def if_banked(game: Game, name: str) -> dict[str, Any]:
    """The fields of a `SeatView` whose player may bank the pot now."""
    score = game.score_of(name) + (game.at_stake or 0)
    rank = 1 + sum(game.score_of(other) > score for other in game.totals)
    return {"score_if_banked": score, "rank_if_banked": rank}


def standings(game: Game) -> tuple[Standing, ...]:
    basis = game.name, game.rules, game.kept_counts, [*game.totals.items()], game.tallies, game.seating()
    return _latest.get(basis, lambda: _standings(game))


def _standings(game: Game) -> tuple[Standing, ...]:
    seated = {name for table in game.seating() for name in table}
    fields = ("name", "rank", "score", *game.kept_counts)
    values = attrgetter(*fields)
    return tuple(_standing(fields, values(row), row.name not in seated) for row in game.standings())


@lru_cache(maxsize=500)
def _standing(fields: tuple[str, ...], values: tuple[Any, ...], left: bool) -> Standing:
    """A roll changes only a few of a party's 200."""
    return Standing(left=left, **dict(zip(fields, values, strict=True)))


def awards(game: Game) -> tuple[Award, ...]:
    return tuple(award_view(game, found) for found in game.awards())


def award_view(game: Game, found: Winners) -> Award:
    prize = game.prizes[found.award]
    return Award(award=found.award, names=found.names, value=found.value, among=found.among, prize=prize)
