"""Totals that cannot be right. They count as given, since only the players know which number is wrong."""

from collections.abc import Iterator, Mapping

from scorer.games.bunco.scoring import SharedRules
from scorer.games.bunco.seating import Seats, team
from scorer.names import listed
from scorer.standings import Tally


def about_scores(totals: Mapping[str, Tally], rules: SharedRules) -> Iterator[str]:
    for name, tally in totals.items():
        if tally.score < (least := rules.least_score(tally)):
            what = "Buncos and Baby Buncos" if tally["triples"] else "Buncos"
            yield f"{name} has a score of {tally.score}, but their {what} alone would make {least}."


def about_winners(number: int, seats: Seats, side: int, tallies: Mapping[str, Tally]) -> Iterator[str]:
    """For a table whose wipeouts are counted. Only a wipeout takes points away."""
    winners, losers = team(seats, side), team(seats, 1 - side)
    ours, theirs = (sum(tallies[name].score for name in names) for names in (winners, losers))
    if ours < theirs and not any(tallies[name]["wipeouts"] for name in losers):
        yield (
            f"{listed(winners)} won round {number} by {ours} to {theirs}, "
            f"but {listed(losers)} had no wipeout."
        )
