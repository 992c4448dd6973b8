import itertools
from statistics import mean

import pytest

from scorer import IllegalMoveError
from tests.scorer.playing import counts, play, ranks, start

ROLLS = list(itertools.product(range(1, 7), repeat=2))
SEVEN = (3, 4)


def bank(player):
    return {"bank": player}


@pytest.fixture
def risky():
    """The pot is 30, the safe rolls are over, and it is Ada's turn."""
    return play(start("bank"), (4, 6), (4, 6), (4, 6))


@pytest.mark.parametrize("faces", ROLLS)
def test_every_safe_roll(faces):
    assert play(start("bank"), faces).pot == (70 if sum(faces) == 7 else sum(faces))


@pytest.mark.parametrize("faces", ROLLS)
def test_every_risky_roll_by_its_faces_and_by_its_sum(risky, faces):
    doubles = faces[0] == faces[1]
    expected = (2, 0) if sum(faces) == 7 else (1, 60) if doubles else (1, 30 + sum(faces))
    for move in (faces, {"sum": sum(faces), "doubles": doubles}):
        game = play(risky, move)
        assert (game.round, game.pot) == expected


def test_the_pot_after_the_safe_rolls_has_the_known_mean_and_range():
    one = [play(start("bank"), faces).pot for faces in ROLLS]
    assert (3 * mean(one), 3 * min(one), 3 * max(one)) == (52.5, 6, 210)
    assert play(start("bank"), SEVEN, SEVEN, SEVEN).pot == 210


@pytest.mark.parametrize("move", [{"doubles": True}, {"sum": 2}, {"sum": 12}])
def test_doubles_only_double(risky, move):
    assert play(risky, move).pot == 60


def test_pots_stay_exact_however_large(risky):
    assert counts(play(risky, *[(1, 1)] * 200, (1, 2), bank("Bo"))) == {"Bo": 30 * 2**200 + 3}


def test_banking_leaves_the_pot_for_the_others_and_a_seven_takes_it(risky):
    game = play(risky, bank("Bo"), (1, 2), bank("Cy"), SEVEN)
    assert counts(game) == {"Cy": 33, "Bo": 30}


@pytest.mark.parametrize(
    ("moves", "turn"),
    [
        ([bank("Bo")], "Ada"),
        ([bank("Ada")], "Bo"),
        ([bank("Bo"), bank("Ada")], "Cy"),
        ([bank("Bo"), (1, 2)], "Cy"),
        ([bank("Bo"), bank("Cy"), (1, 2)], "Ada"),
        ([bank("Bo"), SEVEN], "Bo"),
        ([(1, 2), bank("Cy"), bank("Bo"), bank("Ada")], "Bo"),
        ([bank("Ada"), {"roll": (1, 2), "by": "Ada"}], "Bo"),
        ([{"roll": (1, 2), "by": "Bo"}], "Cy"),
        ([{"skip": "Ada"}], "Bo"),
        ([{"leave": "Ada"}], "Bo"),
        ([(1, 2), {"leave": "Ada"}, {"leave": "Bo"}, bank("Cy")], "Cy"),
    ],
)
def test_whose_turn_it_is(risky, moves, turn):
    assert play(risky, *moves).roller() == turn


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([SEVEN, bank("Bo")], "the pot is empty"),
        ([bank("Bo"), bank("Bo")], "Bo has already banked"),
        ([bank("Zed")], "there is no 'Zed'"),
        ([bank("Bo"), {"roll": (1, 2), "by": "Bo"}], "Bo has already banked"),
        ([bank("Ada"), (1, 2), {"roll": (1, 2), "by": "Ada"}], "Ada has already banked"),
        ([(1, 2, 3)], "2 dice, not 3"),
        ([SEVEN, {"doubles": True}], "the sum is needed"),
        ([{"sum": 5, "doubles": True}], "doubles cannot make 5"),
        ([{"roll": (1, 2), "table": 2}], "at one table"),
        ([{"bell": True}], "no 'bell' move"),
        ([{"join": "bo"}], "cannot both be called"),
        ([{"join": "Dee"}, bank("Dee")], "Dee is not playing in this round"),
        ([{"leave": "Bo"}, bank("Bo")], "Bo has left"),
        ([{"leave": "Bo"}, {"leave": "Cy"}, {"leave": "Ada"}], "the last player cannot leave"),
        ([{"close": 2}], "this is round 1"),
        ([{"last_round": 21}], "from 1 to 20"),
        ([{"end": True}, (1, 2)], "the game is over"),
    ],
)
def test_illegal_moves_say_why(risky, moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        play(risky, *moves)


def test_equal_totals_share_a_rank():
    game = play(start("bank", rounds=1, safe_rolls=1), (1, 2), bank("Cy"), bank("Bo"), SEVEN)
    assert (game.finished, ranks(game)) == (True, [("Bo", 1), ("Cy", 1), ("Ada", 3)])


def test_with_no_safe_rolls_the_first_seven_is_fatal_and_doubles_double_nothing():
    assert play(start("bank", safe_rolls=0), SEVEN).round == 2
    assert play(start("bank", safe_rolls=0), (5, 5)).pot == 0


def test_banking_can_be_closed_during_the_safe_rolls():
    game = play(start("bank", bank_during_safe_rolls=False), (1, 2), (1, 2))
    with pytest.raises(IllegalMoveError, match="opens after the last safe roll"):
        play(game, bank("Ada"))
    assert counts(play(game, (1, 2), bank("Ada"))) == {"Ada": 9}


def test_a_leaver_keeps_their_score_and_can_come_back_to_it(risky):
    game = play(risky, bank("Bo"), {"leave": "Bo"}, SEVEN)
    assert (counts(game), game.roller()) == ({"Bo": 30}, "Cy")
    assert counts(play(game, {"join": "Bo"}, (1, 2), bank("Bo"))) == {"Bo": 33}


def test_the_round_ends_when_the_last_player_in_it_leaves(risky):
    assert play(risky, bank("Ada"), bank("Bo"), {"leave": "Cy"}).round == 2


def test_a_newcomer_plays_from_the_next_round_at_zero(risky):
    game = play(risky, {"join": "Dee"}, bank("Ada"), bank("Bo"), bank("Cy"))
    assert (game.round, game.roller(), game.standings()[-1].score) == (2, "Dee", 0)


def test_the_table_is_full_at_24():
    full = play(start("bank", 23), {"join": "Yo"})
    with pytest.raises(IllegalMoveError, match="the table is full"):
        play(full, {"join": "Zed"})


def test_doubles_can_add_their_sum_after_doubling():
    game = play(start("bank", safe_rolls=1, doubles_add_faces=True), (5, 5))
    assert [game.pot, play(game, (3, 3)).pot, play(game, {"sum": 12}).pot] == [10, 26, 32]
    with pytest.raises(IllegalMoveError, match="the sum is needed"):
        play(game, {"doubles": True})


def test_the_present_round_can_be_made_the_last(risky):
    assert not play(risky, {"last_round": 1}).finished
    assert play(risky, {"last_round": 1}, SEVEN).finished
    assert play(risky, SEVEN, {"last_round": 1}).finished


def test_closing_a_round_pays_only_those_who_banked(risky):
    game = play(risky, bank("Bo"), {"close": 1})
    assert (game.round, counts(game)) == (2, {"Bo": 30})
    assert play(game, {"close": 1}).round == 2


def test_a_game_never_changes(risky):
    before = repr(risky)
    play(risky, bank("Bo"), {"join": "Dee"}, SEVEN)
    assert repr(risky) == before
