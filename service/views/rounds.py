"""Who sat where in each round, and what they scored there: what the host corrects a table's totals from."""

from scorer import Game
from scorer.game import PastRound
from scorer.standings import NOTHING
from service.schema.history import RoundTables, SeatTotal


def rounds_of(game: Game) -> tuple[RoundTables, ...]:
    under_way = () if game.finished else (PastRound(game.round, game.seating(), game.tallies),)
    return tuple(
        RoundTables(
            round=played.number,
            tables=tuple(tuple(_seat(played, name) for name in seats) for seats in played.tables),
        )
        for played in (*game.past, *under_way)
    )


def _seat(played: PastRound, name: str) -> SeatTotal:
    tally = played.tallies.get(name, NOTHING)
    return SeatTotal(name=name, points=tally.score, buncos=tally["buncos"])
