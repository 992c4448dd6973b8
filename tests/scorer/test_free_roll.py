import itertools
from collections import Counter

import pytest

import scorer
from tests.scorer.playing import play, start


def test_it_counts_sums_and_nobody_wins():
    game = play(start("free-roll", 0), [3, 4], [6, 1], [2, 2], {"end": True})
    assert (game.summary()["rolls"], game.summary()["sums"]) == (3, {"4": 1, "7": 2})
    assert (game.finished, game.standings(), game.winners()) == (True, (), ())


@pytest.mark.parametrize("players", ["", '"players": [],', '"players": ["Ada"],'])
def test_a_record_needs_no_players(players):
    game = scorer.score(f'{{"game": "free-roll", {players} "moves": [{{"roll": [1, 2]}}]}}')
    assert (game.summary()["sums"], game.standings()) == ({"3": 1}, ())


@pytest.mark.parametrize(
    ("dice", "move", "why"),
    [
        (3, [1, 2], "played with 3 dice, not 2"),
        ("any", [1] * 7, "not 7"),
        ("any", [], "not 0"),
        (2, {"sum": 7}, "known by its faces"),
        (2, {"bank": "Ada"}, "no 'bank' move"),
        (2, {"join": "Ada"}, "no 'join' move"),
        (2, {"final": {}}, "no 'final' move"),
    ],
)
def test_illegal_moves_are_named(dice, move, why):
    with pytest.raises(scorer.IllegalMoveError, match=why):
        play(start("free-roll", 0, dice=dice), move)


@pytest.mark.parametrize("dice", [0, 7, True, "2", None])
def test_a_wrong_number_of_dice_is_refused(dice):
    with pytest.raises(scorer.SetUpError, match="dice must be a whole number from 1 to 6 or any"):
        start("free-roll", 0, dice=dice)


@pytest.mark.parametrize("dice", range(1, 7))
def test_fair_shares_are_those_of_all_possible_rolls(dice):
    ways = Counter(map(sum, itertools.product(range(1, 7), repeat=dice)))
    shares = start("free-roll", 0, dice=dice).fair_shares()
    assert shares == pytest.approx({total: count / 6**dice for total, count in ways.items()})


def test_with_any_number_fair_dice_are_thrown_as_the_real_ones_were():
    shares = play(start("free-roll", 0, dice="any"), [6], [6], [1, 1]).fair_shares()
    assert list(shares) == list(range(1, 13))
    assert [shares[1], shares[2], shares[7]] == pytest.approx([1 / 9, 1 / 9 + 1 / 108, 1 / 18])
