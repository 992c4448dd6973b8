"""Counts and awards, as the scoreboard and the history both show them."""

from scorer import Game
from scorer.awards import Winners
from scorer.standings import Tally
from service.schema.snapshot import Award, Standing

_NAMED = frozenset(Standing.model_fields)


def other_counts(game: Game) -> list[str]:
    """Those that the game keeps, and that have no field of their own."""
    return [count for count in game.kept_counts if count not in _NAMED]


def others_in(tally: Tally, game: Game) -> dict[str, int]:
    return {count: tally[count] for count in other_counts(game)}


def award_view(game: Game, found: Winners) -> Award:
    prize = game.prizes[found.award]
    return Award(award=found.award, names=found.names, value=found.value, among=found.among, prize=prize)
