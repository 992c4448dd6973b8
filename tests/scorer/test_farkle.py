from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from scorer import IllegalMoveError, SetUpError
from scorer.games.farkle.scoring import FarkleRules, farkle_chance, keeps, points_for
from tests.scorer.playing import counts, play, ranks, start

FARKLE = [2, 2, 3, 3, 4, 6]
ONE_AND_FIVE = [1, 5, 2, 3, 4, 4]
STRAIGHT = [1, 2, 3, 4, 5, 6]
DOUBLING = {"more_of_a_kind": "doubling"}


def bank(name):
    return {"bank": name}


@pytest.mark.parametrize(
    ("faces", "rules", "points"),
    [
        ("15", {}, 150),
        ("111", {}, 300),
        ("111", {"three_ones": 1000}, 1000),
        ("1111", {"three_ones": 1000}, 1100),
        ("44451", {}, 550),
        ("2222", {}, 1000),
        ("22222", {}, 2000),
        ("222222", {}, 3000),
        ("2222", DOUBLING, 400),
        ("666666", DOUBLING, 4800),
        ("123456", {}, 1500),
        ("223344", {}, 1500),
        ("222233", DOUBLING, 1500),
        ("666611", DOUBLING, 1500),
        ("111155", {"three_ones": 1000, **DOUBLING}, 2100),
        ("222333", {}, 2500),
        ("12", {}, None),
        ("2233", {}, None),
        ("12345", {}, None),
    ],
)
def test_dice_count_in_the_way_that_gives_most_and_all_must_score(faces, rules, points):
    assert points_for(tuple(map(int, faces)), FarkleRules(**rules)) == points


def test_so_many_rolls_of_one_to_six_dice_are_farkles():
    assert [round(farkle_chance(dice) * 6**dice) for dice in range(1, 7)] == [4, 16, 60, 204, 600, 1080]


def test_the_best_play_averages_542_063_points_a_turn():
    @cache
    def outcomes(dice):
        """The chance of each set of keeps, as their points and the dice that they leave."""
        chances = Counter()
        for faces in combinations_with_replacement(range(1, 7), dice):
            orders = factorial(dice) / prod(map(factorial, Counter(faces).values()))
            open_keeps = keeps(faces, FarkleRules()).items()
            chances[tuple((keep.points, dice - size or 6) for size, keep in open_keeps)] += orders / 6**dice
        return [(choices, chance) for choices, chance in chances.items() if choices]

    def throwing(kept, dice):
        return sum(
            chance * max(worth.get((kept + points, left), kept + points) for points, left in choices)
            for choices, chance in outcomes(dice)
        )

    worth = {}
    # Above 20,000 even six dice lose more by a farkle than they gain.
    for kept in range(20_000, 0, -50):
        worth |= {(kept, dice): max(kept, throwing(kept, dice)) for dice in range(1, 7)}
    assert round(throwing(0, 6), 3) == 542.063


def test_the_next_roll_tells_how_many_were_kept_and_they_are_the_best():
    game = play(start("farkle"), ONE_AND_FIVE)
    assert (game.at_stake, game.next_dice) == (150, {4, 5})
    assert play(game, [5, 2, 3, 3, 4]).at_stake == 100 + 50
    assert play(game, [5, 2, 3, 3]).at_stake == 150 + 50


def test_hot_dice_are_all_thrown_again():
    game = play(start("farkle"), [4, 4, 4, 1, 2, 3], [1, 5])
    assert ([call.kind for call in game.calls], game.next_dice) == (["hot_dice"], {1, 6})
    assert counts(play(game, ONE_AND_FIVE, bank("Ada"))) == {"Ada": 500 + 150 + 150}


def test_a_farkle_loses_what_was_kept_and_passes_the_dice():
    game = play(start("farkle"), ONE_AND_FIVE, [2, 3, 4, 6, 6])
    assert (game.calls[0].kind, game.calls[0].points) == ("farkle", 100)
    assert (game.roller(), game.at_stake, game.next_dice, counts(game)) == ("Bo", 0, {6}, {})


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([[1, 1, 1]], "a turn starts with 6 dice, not 3"),
        ([ONE_AND_FIVE, [1, 1, 1]], "Ada has 4 or 5 dice to throw, not 3"),
        ([ONE_AND_FIVE, STRAIGHT], "Ada has 4 or 5 dice to throw, not 6"),
        ([bank("Ada")], "nothing to bank"),
        ([STRAIGHT, bank("Bo")], "only the roller can bank"),
        ([ONE_AND_FIVE, bank("Ada")], "a first bank must reach 500"),
        ([{"sum": 7}], "known by its faces"),
        ([FARKLE, {"roll": STRAIGHT, "by": "Ada"}], "Ada's turn was over"),
        ([ONE_AND_FIVE, {"roll": [1, 1, 1, 1], "by": "Bo"}], "a turn starts with 6 dice"),
    ],
)
def test_illegal_moves_say_why(moves, why):
    with pytest.raises(IllegalMoveError, match=why):
        play(start("farkle"), *moves)


def test_a_house_rule_says_which_numbers_it_takes():
    with pytest.raises(SetUpError, match="a multiple of 50 from 0 to 1000, not 333"):
        start("farkle", opening=333)


def test_only_the_first_bank_must_reach_the_opening_and_every_third_farkle_costs():
    game = play(start("farkle", 1, three_farkles=1000), FARKLE, FARKLE, STRAIGHT, bank("Ada"))
    assert counts(play(game, FARKLE, FARKLE)) == {"Ada": 1500}
    game = play(game, *[FARKLE] * 7)
    assert counts(game) == {"Ada": -500}
    assert counts(play(game, ONE_AND_FIVE, bank("Ada"))) == {"Ada": -350}


def test_after_the_target_every_other_player_has_one_more_turn():
    game = play(start("farkle", target=1500), FARKLE, STRAIGHT, bank("Bo"))
    assert [call.kind for call in game.calls] == ["banked", "last_turns"]
    assert [game.has_turn_to_come(name) for name in game.totals] == [True, False, True]
    game = play(game, [2, 2, 2, 3, 3, 3], bank("Cy"), STRAIGHT)
    assert not game.finished
    game = play(game, bank("Ada"))
    assert (game.finished, game.round, ranks(game)) == (True, 2, [("Cy", 1), ("Ada", 2), ("Bo", 2)])


def test_the_last_turns_end_though_whoever_began_them_has_left_and_nobody_joins_them():
    game = play(start("farkle", target=1500), STRAIGHT, bank("Ada"), {"leave": "Ada"})
    assert not game.has_free_seat
    with pytest.raises(IllegalMoveError, match="last turns"):
        play(game, {"join": "Dee"})
    game = play(game, {"skip": "Bo"}, FARKLE)
    assert (game.round, game.winners()) == (1, ("Ada",))


def test_a_leaver_loses_the_turn_and_a_newcomer_rolls_last():
    game = play(start("farkle", 2), STRAIGHT, {"join": "Cy"}, {"leave": "Ada"})
    assert (game.roller(), game.at_stake) == ("Bo", 0)
    game = play(game, FARKLE, STRAIGHT, bank("Cy"))
    assert (game.round, game.roller(), counts(game)) == (2, "Bo", {"Cy": 1500})


def test_the_game_has_no_last_round_until_the_host_names_one():
    game = play(start("farkle", 2), *[FARKLE] * 121)
    assert (game.round, game.open_ended) == (61, True)
    game = play(game, {"last_round": 61})
    assert not game.open_ended
    assert play(game, STRAIGHT, bank("Bo")).winners() == ("Bo",)


def test_a_game_from_paper_has_a_winner_and_a_warning_for_a_score_that_no_dice_make():
    game = play(start("farkle", 2), {"final": {"Ada": 10_450, "Bo": 8_205}})
    assert (game.winners(), game.rounds) == (("Ada",), 1)
    assert game.warnings() == ("Bo has 8,205, but every score is a multiple of 50.",)
