import pytest

from scorer import IllegalMoveError, SetUpError, new_game
from scorer.games.bunco.party import TableStatus
from tests.scorer.playing import counts, play, start


def party(players=8, **rules):
    return start("bunco-party", players, **rules)


def statuses(game):
    return [table.status for table in game.tables]


def test_the_other_tables_play_on_past_21_until_the_head_table_gets_there():
    game = play(party(), "bunco", "bunco", "none", "one", table=2)
    game = play(game, *["triple"] * 2, "none", "none", *["triple"] * 2, table=1)
    assert game.round == 1
    game = play(game, "one", table=1)
    assert (game.round, counts(game, "wins")) == (2, {"Eve": 1, "Cy": 1, "Ada": 1, "Gus": 1})
    assert game.seating() == (("Ada", "Cy", "Eve", "Gus"), ("Flo", "Hana", "Bo", "Dee"))


def test_buncos_at_two_tables_in_one_round_both_count():
    game = play(play(party(), "bunco", table=2), "bunco", table=1)
    assert counts(game, "buncos") == {"Ada": 1, "Eve": 1}


def test_a_tied_table_rolls_off_from_whoever_holds_the_dice_until_it_is_decided():
    game = play(play(party(), "none", table=2), "bunco", table=1)
    assert (statuses(game), game.roller(2), game.roller(1)) == (
        [TableStatus.DONE, TableStatus.ROLL_OFF],
        "Flo",
        None,
    )
    game = play(game, "one", "none", "one", "none", "none", "none", table=2)
    game = play(game, "two", "none", "none", "none", table=2)
    assert (game.round, game.roller(2)) == (1, "Eve")
    game = play(game, "none", table=2)
    assert (game.round, counts(game)["Flo"], counts(game, "wins")["Hana"]) == (2, 3, 1)


def test_a_turn_under_way_can_be_played_out_after_the_bell():
    game = play(play(party(12, finish_turn_after_bell=True), "one", table=2), "one", "none", table=3)
    game = play(game, "bunco", table=1)
    assert statuses(game) == [TableStatus.DONE, TableStatus.FINISHING, TableStatus.DONE]
    game = play(game, "two", "none", table=2)
    assert (game.round, counts(game)["Eve"]) == (2, 3)


def test_a_ghosts_points_count_for_its_team_only():
    game = play(party(3), {"outcome": "bunco", "by": "Ghost 1", "table": 1})
    assert (counts(game), counts(game, "wins"), len(game.standings())) == ({}, {"Bo": 1}, 3)


def test_a_leaver_becomes_a_ghost_and_a_newcomer_takes_one_over():
    game = play(party(7), {"leave": "Bo"}, {"join": "Zed", "ghost": "Ghost 1"})
    assert game.seating() == (("Ada", "Ghost 2", "Cy", "Dee"), ("Eve", "Flo", "Gus", "Zed"))
    assert play(game, {"join": "Bo"}).seating()[0][1] == "Bo"


def test_a_table_can_give_its_totals_in_place_of_rolls():
    second = {"totals": {"Eve": 3, "Flo": {"score": 25, "buncos": 1}, "Gus": 4, "Ghost 1": 0}, "table": 2}
    head = {"totals": {"Ada": 11, "Bo": 2, "Cy": 10, "Dee": 0}, "table": 1}
    game = play(party(7), "one", second, head, table=2)
    assert (game.round, counts(game, "buncos"), counts(game)["Eve"]) == (2, {"Flo": 1}, 3)
    assert play(party(7), head, second).standings() == game.standings()


class TestARoundRunByHand:
    @pytest.fixture
    def game(self):
        return play(play(party(), {"start": 1}, "one", table=2), "bunco", table=1)

    def test_it_waits_for_every_confirmation_and_for_the_close(self, game):
        assert statuses(game) == [TableStatus.CONFIRMING] * 2
        game = play(game, {"confirm": 2}, {"confirm": 1})
        assert (game.round, counts(game, "wins")) == (1, {})
        assert len(counts(play(game, {"close": 1}), "wins")) == 4

    def test_the_close_can_fix_the_seating_whatever_the_points_say(self, game):
        game = play(game, {"close": 1, "advance": ["Ada", "Cy", "Flo", "Hana"]})
        assert (game.seating()[0], counts(game, "wins")["Eve"]) == (("Ada", "Cy", "Flo", "Hana"), 1)

    def test_a_table_that_is_closed_while_tied_has_no_winner(self):
        game = play(party(), {"start": 1}, "bunco", {"close": 1}, table=1)
        assert {*counts(game, "wins"), *counts(game, "losses")} == {"Ada", "Bo", "Cy", "Dee"}


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([{"outcome": "one"}], "needs its table"),
        ([{"outcome": "one", "table": 3}], "there is no table 3"),
        ([{"outcome": "one", "table": 1, "by": "Eve"}], "no 'Eve' at table 1"),
        (["bunco", "one"], "table 1 has stopped for the bell"),
        ([{"confirm": 1}], "the bell has not rung"),
        ([{"start": 1}, "bunco", {"confirm": 1}, {"confirm": 1}], "already confirmed"),
        (["none", {"start": 1}], "already started"),
        ([{"join": "Zed"}], "every seat is taken"),
        ([{"leave": "Bo"}, {"join": "ghost 7"}], "kept for a ghost"),
        ([{"leave": "Bo"}, {"join": "Zed", "ghost": "Ada"}], "no ghost called 'Ada'"),
        (["none", {"leave": "Bo"}], "between rounds"),
        ([{"totals": {"Ada": 1, "Bo": 1, "Cy": 1, "Dee": 1}, "table": 1}], "neither team"),
        ([{"totals": {"Ada": {"buncos": 1}, "Bo": 0, "Cy": 0, "Dee": 0}, "table": 1}], "Buncos alone"),
    ],
)
def test_illegal_moves_say_why(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        play(party(), *moves, table=1)


def test_nobody_can_be_named_like_a_ghost():
    with pytest.raises(SetUpError, match="kept for a ghost"):
        new_game("bunco-party", ["Ada", "Bo", "Ghost 1"])
