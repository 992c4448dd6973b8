from functools import cache

import pytest

from scorer import IllegalMoveError, SetUpError
from tests.scorer.playing import counts, play, start


def test_faces_add_up_until_the_roller_banks_or_rolls_a_one():
    game = play(start("pig"), [4], [5], {"bank": "Ada"}, [6], [6], [1], [2])
    assert (counts(game), counts(game, "pigs")) == ({"Ada": 9}, {"Bo": 1})
    assert (game.summary()["turn"], game.summary()["pot"]) == ("Cy", 2)


def test_the_first_to_bank_to_the_target_wins_at_once():
    game = play(start("pig"), [1], *[[5]] * 20)
    assert not game.finished
    game = play(game, {"bank": "Bo"})
    assert (game.winners(), game.summary()["awards"]) == (("Bo",), {"most_pigs": ["Ada"]})


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([{"bank": "Ada"}], "nothing to bank"),
        ([[4], {"bank": "Bo"}], "only the roller"),
        ([[3, 4]], "played with 1 die, not 2"),
        ([{"sum": 5}], "known by its faces"),
    ],
)
def test_illegal_moves_are_named(moves, why):
    with pytest.raises(IllegalMoveError, match=why):
        play(start("pig"), *moves)


def test_it_takes_two_to_sixteen_players():
    assert len(start("pig", 16).standings()) == 16
    for players in (1, 17):
        with pytest.raises(SetUpError, match="2 to 16 players"):
            start("pig", players)


def test_banking_at_twenty_averages_the_known_8_142_points_a_turn():
    games = {0: start("pig")}

    @cache
    def worth(pot):
        if pot >= 20:
            return counts(play(games[pot], {"bank": "Ada"}))["Ada"]
        going_on = [game for face in range(1, 7) if (game := play(games[pot], [face])).turn == "Ada"]
        games.update({game.pot: game for game in going_on})
        return sum(worth(game.pot) for game in going_on) / 6

    assert worth(0) == pytest.approx(8.142, abs=0.0005)
