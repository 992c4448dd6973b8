import itertools
from collections import Counter

import pytest

from scorer import IllegalMoveError
from tests.scorer.playing import counts, play, ranks, start

ROLLS = list(itertools.product(range(1, 7), repeat=3))


@pytest.mark.parametrize("target", range(1, 7))
@pytest.mark.parametrize(("name", "table"), [("bunco", None), ("bunco-party", 1)])
def test_every_roll_for_every_target(name, table, target):
    game = play(start(name, 4), *({"close": number} for number in range(1, target)))
    roller, seen = game.roller(), Counter()
    for faces in ROLLS:
        hits = faces.count(target)
        points = 21 if hits == 3 else 5 if faces[0] == faces[1] == faces[2] else hits
        after = play(game, faces, table=table)
        assert counts(after) == ({roller: points} if points else {})
        assert counts(after, "buncos") == ({roller: 1} if hits == 3 else {})
        assert points == 21 or (after.roller() == roller) == (points > 0)
        seen[points] += 1
    assert seen == {0: 120, 1: 75, 2: 15, 5: 5, 21: 1}


def test_a_roll_can_be_known_by_its_outcome():
    assert counts(play(start("bunco"), "one", "two", "triple", "none", "bunco")) == {"Bo": 21, "Ada": 8}


def test_the_first_to_21_wins_at_once_and_the_next_seat_starts():
    game = play(start("bunco"), "none", *["triple"] * 4, "one")
    assert (game.round, game.roller()) == (2, "Cy")
    assert (counts(game, "wins"), counts(game, "losses")) == ({"Bo": 1}, {"Ada": 1, "Cy": 1})


def test_there_is_no_seventh_round_in_a_set():
    assert play(start("bunco"), *["bunco"] * 6).finished
    second_set = play(start("bunco", sets=2), *["bunco"] * 6)
    assert (second_set.finished, second_set.round, second_set.details()["target"]) == (False, 7, 1)


def test_a_bunco_can_be_worth_five():
    game = play(start("bunco", bunco_points=5), (1, 1, 1))
    assert (game.round, counts(game), counts(game, "buncos")) == (1, {"Ada": 5}, {"Ada": 1})


class TestEqualTurns:
    def test_the_circuit_is_finished_and_the_most_points_win(self):
        game = play(start("bunco", equal_turns=True), "bunco", "none", "bunco", "one", "none")
        assert game.round == 1
        game = play(game, "none")
        assert (game.round, counts(game, "wins"), game.roller()) == (2, {"Bo": 1}, "Cy")

    def test_the_circuit_ends_before_whoever_began_the_round(self):
        game = play(start("bunco", equal_turns=True), "bunco", *["none"] * 3)
        assert play(game, "none", "bunco", "none").round == 2
        assert play(game, "none", "bunco", "none", {"skip": "Ada"}).round == 3

    def test_a_tie_is_a_win_for_both(self):
        game = play(start("bunco", equal_turns=True), "bunco", "none", "none", "bunco", "none")
        assert (counts(game, "wins"), counts(game, "losses")) == ({"Ada": 1, "Cy": 1}, {"Bo": 1})


def test_closing_a_round_early_makes_the_leader_its_winner():
    assert counts(play(start("bunco"), "one", "none", "two", {"close": 1}), "wins") == {"Bo": 1}
    assert counts(play(start("bunco"), "none", {"close": 1}), "losses") == {}


def test_people_come_and_go_between_rounds_only():
    game = play(start("bunco"), "bunco", {"leave": "Bo"}, {"join": "Dee"})
    assert game.roller() == "Cy"
    assert counts(play(game, "bunco"), "losses") == {"Bo": 1, "Cy": 1, "Ada": 1, "Dee": 1}
    for move in ({"leave": "Ada"}, {"join": "Eve"}):
        with pytest.raises(IllegalMoveError, match="between rounds"):
            play(game, "none", move)


PAPER = {
    "Ada": {"score": 90, "buncos": 0, "wins": 3, "losses": 3},
    "Bo": {"score": 90, "buncos": 1, "wins": 1, "losses": 5},
    "Cy": {"score": 90, "buncos": 1, "wins": 2, "losses": 4},
    "Dee": {"score": 90, "buncos": 1, "wins": 1, "losses": 5},
}


@pytest.mark.parametrize(
    ("rank_by", "expected"),
    [
        ("score", [("Cy", 1), ("Bo", 2), ("Dee", 2), ("Ada", 4)]),
        ("wins", [("Ada", 1), ("Cy", 2), ("Bo", 3), ("Dee", 3)]),
    ],
)
def test_a_paper_game_is_ranked_with_the_same_tie_breaks(rank_by, expected):
    assert ranks(play(start("bunco", 4, rank_by=rank_by), {"final": PAPER})) == expected


def test_awards_are_shared_when_tied_and_withheld_when_nobody_earned_them():
    assert play(start("bunco", 4), {"final": PAPER}).summary()["awards"] == {
        "most_wins": ["Ada"],
        "most_buncos": ["Cy", "Bo", "Dee"],
        "highest_score": ["Cy", "Bo", "Dee", "Ada"],
        "most_losses": ["Bo", "Dee"],
    }
    game = play(start("bunco"), *["triple"] * 5, {"end": True})
    assert list(game.summary()["awards"]) == ["most_wins", "highest_score", "most_losses"]


@pytest.mark.parametrize(
    ("name", "moves", "message"),
    [
        ("bunco", ["none", {"final": PAPER}], "no play can come before"),
        ("bunco", [{"final": {"Ada": 3}}], "the total for Bo is missing"),
        ("bunco", [{"final": {**PAPER, "Zed": 3}}], "there is no 'Zed'"),
        ("bunco", [{"final": {**PAPER, "Bo": {"wins": 7}}}], "more wins and losses than the 6 rounds"),
        ("bank", [{"final": PAPER}], "Bank has only a score"),
        ("bunco", [{"sum": 9}], "not by a sum"),
        ("bunco", [{"bank": "Ada"}], "no 'bank' move"),
    ],
)
def test_illegal_moves_say_why(name, moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        play(start(name, 4), *moves)
