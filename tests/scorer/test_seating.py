"""The seating rules, for every size of party that they allow."""

import random

import pytest

from scorer import SetUpError
from scorer.games.bunco.seating import is_ghost
from tests.scorer.playing import play, start

TOO_MANY_GHOSTS = {2: {5}, 3: {3, 4, 7, 8, 9, 13, 14, 19}}
SIZES = [(team, n) for team, refused in TOO_MANY_GHOSTS.items() for n in range(3, 49) if n not in refused]


def destination(movement, table, won, tables):
    if won and table == 1:
        return tables if movement == "losers_stay" else 1
    if won:
        return table - 1
    if movement == "ladder":
        return min(table + 1, tables)
    return tables if movement == "drop" and table == 1 else table


@pytest.mark.parametrize(("team_size", "players"), SIZES)
def test_ghosts_take_the_last_seat_of_the_last_tables(team_size, players):
    game = start("bunco-party", players, team_size=team_size)
    seating, ghosts = game.seating(), -players % (2 * team_size)
    assert {len(table) for table in seating} == {2 * team_size}
    assert [name for table in seating for name in table if not is_ghost(name)] == list(game.totals)
    assert [table[-1] for table in seating[len(seating) - ghosts :]] == [
        f"Ghost {n + 1}" for n in range(ghosts)
    ]


@pytest.mark.parametrize(
    ("team_size", "players"), [(t, n) for t, sizes in TOO_MANY_GHOSTS.items() for n in sizes]
)
def test_more_ghosts_than_tables_is_refused_with_a_suggestion(team_size, players):
    with pytest.raises(SetUpError, match="play 'bunco'"):
        start("bunco-party", players, team_size=team_size)


@pytest.mark.parametrize("movement", ["drop", "ladder", "losers_stay"])
def test_every_round_moves_everyone_as_the_house_rule_says(movement):
    chance = random.Random(movement)
    for team_size, players in SIZES:
        game = start("bunco-party", players, team_size=team_size, movement=movement)
        for _ in range(5):
            old = game.seating()
            sides = [chance.randrange(2) for _ in old]
            for number in range(len(old), 0, -1):
                game = play(
                    game, {"outcome": "bunco", "table": number, "by": old[number - 1][sides[number - 1]]}
                )
            check_move(old, sides, game.seating(), movement)
        assert {row.wins + row.losses for row in game.standings()} == {5}
        assert {game.roller(n) == seats[0] for n, seats in enumerate(game.seating(), 1)} == {True}


def check_move(old, sides, new, movement):
    assert sorted(sum(old, ())) == sorted(sum(new, ()))
    half = len(old[0]) // 2
    for number, (seats, side) in enumerate(zip(old, sides, strict=True), 1):
        for team, won in ((seats[side::2], True), (seats[1 - side :: 2], False)):
            goes_to = destination(movement, number, won, len(old))
            there = new[goes_to - 1]
            assert team in (there[:half], there[half:])
            if goes_to == number and len(old) > 1:
                assert there[:half] == team
            assert team not in (there[0::2], there[1::2])
