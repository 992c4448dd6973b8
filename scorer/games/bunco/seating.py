"""Who sits where in a Bunco party."""

import itertools
import re
from collections.abc import Container, Sequence

from scorer.errors import SetUpError

Seats = tuple[str, ...]
_GHOST = re.compile(r"ghost [0-9]+", re.IGNORECASE)


def is_ghost(name: str) -> bool:
    return _GHOST.fullmatch(name) is not None


def new_ghost(taken: Container[str]) -> str:
    return next(name for number in itertools.count(1) if (name := f"Ghost {number}") not in taken)


def first_seating(players: Sequence[str], table_size: int) -> tuple[Seats, ...]:
    """Players in order, with one ghost in the last seat of as many of the last tables as it takes."""
    tables = -(-len(players) // table_size)
    ghosts = tables * table_size - len(players)
    if ghosts > tables:
        raise SetUpError(
            f"{len(players)} players at tables of {table_size} would need more than one ghost a table: "
            "play 'bunco' at one table instead"
        )
    waiting = iter(players)
    full = [tuple(itertools.islice(waiting, table_size)) for _ in range(tables - ghosts)]
    haunted = [(*itertools.islice(waiting, table_size - 1), f"Ghost {n}") for n in range(1, ghosts + 1)]
    return (*full, *haunted)


def team(seats: Seats, side: int) -> Seats:
    """Side 0 has the odd seats, side 1 the even."""
    return seats[side::2]


def next_seating(tables: Sequence[Seats], winning_sides: Sequence[int], movement: str) -> tuple[Seats, ...]:
    """Each table gets two teams, seated one after the other, which splits both up."""
    winners = [team(seats, side) for seats, side in zip(tables, winning_sides, strict=True)]
    losers = [team(seats, 1 - side) for seats, side in zip(tables, winning_sides, strict=True)]
    match movement:
        case "drop":
            first, second = [winners[0], *losers[1:]], [*winners[1:], losers[0]]
        case "losers_stay":
            first, second = losers, [*winners[1:], winners[0]]
        case _:
            # On a ladder nobody stays at a middle table: the team that comes down takes the first seats.
            first, second = [winners[0], *losers[:-1]], [*winners[1:], losers[-1]]
            if len(tables) > 1:
                first[-1], second[-1] = second[-1], first[-1]
    return tuple(one + other for one, other in zip(first, second, strict=True))
