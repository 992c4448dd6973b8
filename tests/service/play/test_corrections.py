import pytest

from service.schema.values import RefusedError, SetAsideReason
from tests.service.play.room import Room


@pytest.fixture
def room():
    """The pot is 8, the next 7 is fatal, and it is Bo's turn."""
    room = Room(safe_rolls=1, rounds=3)
    room.first = room.throw((3, 5))
    room.heard()
    return room


def test_a_changed_roll_rescores_the_banks_after_it_and_shows_in_the_log(room):
    room.bank("Cy")
    room.correct("change_roll", line=room.first, dice={"faces": [3, 6]})
    assert room.scores == {"Cy": 9}
    assert room.log[0].corrected
    assert room.log[-1].text == "Ada rolls 3 and 5, changed to: Ada rolls 3 and 6"


def test_a_changed_roller_moves_the_points_and_the_turn():
    room = Room("bunco")
    room.correct("change_roll", line=room.type("two"), by="Cy")
    assert (room.scores, room.table.turn) == ({"Cy": 2}, "Cy")


def test_later_rolls_keep_their_rollers_when_an_earlier_one_is_struck():
    room = Room("bunco")
    nothing = room.type("none")
    room.type("two")
    room.correct("strike", line=nothing)
    assert room.scores == {"Bo": 2}


def test_a_missed_roll_can_be_added_in_its_place(room):
    room.bank("Cy")
    room.correct("add_roll", round=1, before=room.log[-1].id, dice={"doubles": True})
    assert (room.scores, room.moves[1]) == ({"Cy": 16}, "Bo rolls doubles")


def test_a_shout_that_the_host_adds_goes_before_the_seven(room):
    room.type(5, 7, 4)
    room.correct("add_bank", round=1, player="Ada")
    assert (room.scores, room.game.round, room.pot) == ({"Ada": 13}, 2, 4)


def test_a_roll_still_counts_when_an_added_bank_takes_its_roller_out(room):
    second = room.type(5)
    room.correct("add_bank", round=1, before=room.type(6), player="Cy")
    room.correct("add_bank", round=1, before=second, player="Ada")
    assert (room.pot, room.scores) == (19, {"Cy": 13, "Ada": 8})


def test_a_round_end_that_was_played_past_stands(room):
    seven = room.type(7)
    room.type(4)
    room.bank("Ada")
    room.correct("change_roll", line=seven, dice={"sum": 6})
    assert (room.game.round, room.pot, room.scores, room.table.turn) == (2, 4, {"Ada": 4}, "Bo")


def test_moves_after_what_is_now_an_earlier_end_are_struck_out_visibly(room):
    six = room.type(6)
    room.bank("Ada")
    room.type(7, 4)
    room.correct("change_roll", line=six, dice={"sum": 7})
    struck = [(line.text, line.why_not) for line in room.log if line.why_not]
    assert struck == [("Ada banks", "the round was over"), ("Cy rolls 7", "the round was over")]
    assert (room.scores, room.game.round, room.pot) == ({}, 2, 4)
    room.ask("undo")
    assert room.scores == {"Ada": 14}


def test_leaving_outlasts_an_earlier_end_of_its_round(room):
    six = room.type(6)
    room.ask("leave", player="Ada")
    room.correct("change_roll", line=six, dice={"sum": 7})
    assert [seat.name for seat in room.table.seats] == ["Bo", "Cy"]


class TestAFalseSeven:
    @pytest.fixture
    def room(self, room):
        room.seven = room.throw((3, 4))
        room.press(1)
        room.press(1, room.now_s + 0.5)
        room.wait(0.1)
        return room

    def test_the_round_resumes_and_the_late_presses_are_offered_back(self, room):
        room.correct("change_roll", line=room.seven, dice={"faces": [3, 5]})
        (offer,) = room.game.restorable
        assert (room.game.round, room.pot, room.table.turn, offer.player) == (1, 16, "Cy", "Ada")
        room.correct("restore", line=offer.id)
        assert (room.scores, room.game.restorable) == ({"Ada": 16}, ())

    def test_they_are_also_offered_after_an_undo_and_a_typed_roll(self, room):
        room.ask("undo")
        room.type(6)
        room.correct("restore", line=room.game.restorable[0].id)
        assert room.scores == {"Ada": 14}

    def test_a_throw_ignored_just_after_it_belongs_to_the_resumed_round(self, room):
        room.hold()
        ignored = room.throw((1, 2))
        room.correct("change_roll", line=room.seven, dice={"sum": 6})
        room.correct("restore", line=ignored)
        assert (room.game.round, room.pot) == (1, 17)

    def test_if_it_was_true_the_host_can_still_overrule_the_photo_finish(self, room):
        room.correct("restore", line=room.log[-1].id)
        assert (room.game.round, room.scores) == (2, {"Ada": 8})


class TestThePreview:
    def test_it_shows_every_score_that_will_change_and_changes_nothing(self, room):
        room.bank("Ada")
        six = room.type(6)
        room.bank("Cy")
        before = room.game
        preview = room.preview("change_roll", line=six, dice={"sum": 7})
        changes = {(change.name, change.what): (change.before, change.after) for change in preview.changes}
        assert changes == {
            ("Cy", "score"): (14, 0),
            ("Cy", "rank"): (1, 2),
            ("Ada", "rank"): (2, 1),
            ("Bo", "rank"): (3, 2),
        }
        assert (preview.pot, preview.round) == ((14, 0), (1, 2))
        assert [line.text for line in preview.struck] == ["Cy banks"]
        assert room.game == before

    def test_its_token_holds_only_while_the_same_scores_would_change(self, room):
        change = {"line": room.first, "dice": {"sum": 9}}
        token = room.preview("change_roll", **change).token
        room.bank("Ada")
        with pytest.raises(RefusedError, match="look again"):
            room.correct("change_roll", token, **change)
        room.correct("change_roll", room.preview("change_roll", **change).token, **change)
        assert room.scores == {"Ada": 9}


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("strike", {"line": 99}, "no line 99"),
        ("restore", {"line": 1}, "already counts"),
        ("change_roll", {"line": 1}, "right dice or its right roller"),
        ("change_roll", {"line": 1, "by": "Zed"}, "no 'Zed'"),
        ("change_roll", {"line": 1, "dice": {"doubles": True}}, "the sum is needed"),
        ("add_bank", {"round": 2, "player": "Ada"}, "not been reached"),
        ("add_bank", {"round": 1, "player": "Ada", "before": 1}, "the pot is empty"),
        ("add_bank", {"round": 1, "player": "Cy"}, "Cy has already banked"),
        ("add_roll", {"round": 1, "table": 2, "dice": {"sum": 4}}, "no table 2"),
    ],
)
def test_an_impossible_correction_is_refused(room, kind, fields, message):
    room.bank("Cy")
    with pytest.raises(RefusedError, match=message):
        room.correct(kind, **fields)


class TestUndo:
    def test_it_crosses_the_end_of_a_round_and_of_the_game(self, room):
        room.type(7, 5, 7, 9)
        room.bank("Ada")
        room.type(7)
        assert room.result["finished"]
        room.ask("undo")
        assert (room.result, room.game.round, room.pot) == (None, 3, 9)
        for _ in range(3):
            room.ask("undo")
        assert (room.game.round, room.pot, room.scores) == (2, 5, {})

    def test_redo_restores_until_a_new_move_is_made(self, room):
        room.type(5, 6)
        room.ask("undo")
        room.ask("undo")
        room.ask("redo")
        assert (room.pot, room.game.redo.text) == (13, "Cy rolls 6")
        room.type(4)
        with pytest.raises(RefusedError, match="nothing to redo"):
            room.ask("redo")

    def test_it_takes_back_a_correction_and_passes_over_a_pause(self, room):
        room.correct("change_roll", line=room.first, dice={"sum": 9})
        room.hold()
        room.ask("undo")
        assert (room.pot, room.game.paused, room.log[0].corrected) == (8, True, False)
        assert [line.text.split(":")[0] for line in room.log[2:]] == ["Paused", "Undo"]

    def test_it_works_across_a_restart(self, room):
        room.type(5)
        room.ask("undo")
        room.restart()
        room.ask("redo")
        assert room.pot == 13

    def test_it_is_refused_when_something_else_has_happened_since_the_host_looked(self, room):
        action = room.game.undo.action
        room.bank("Ada")
        with pytest.raises(RefusedError, match="look again"):
            room.ask("undo", action=action)

    def test_the_undone_move_stays_in_the_log(self, room):
        room.ask("undo")
        assert (room.log[0].aside, room.log[0].can_restore, room.game.undo) == (
            SetAsideReason.UNDONE,
            True,
            None,
        )


class TestNothingIsAnnouncedTwice:
    def test_a_correction_is_announced_from_the_present_state(self, room):
        room.type(5)
        room.heard()
        room.correct("change_roll", line=room.first, dice={"sum": 9})
        assert [said.text for said in room.said] == ["Corrected. Round 1. The pot is 14. Cy to roll."]

    def test_a_correction_that_busts_is_news(self, room):
        six = room.type(6)
        room.heard()
        room.correct("change_roll", line=six, dice={"sum": 7})
        assert room.heard() == ["corrected", "bust", "round"]

    def test_neither_redo_nor_a_restart_nor_a_correction_repeats_the_victory(self, room):
        room.type(7, 5, 7, 5, 7)
        assert room.heard().count("game_over") == 1
        room.ask("undo")
        room.ask("redo")
        room.restart()
        room.correct("change_roll", line=room.first, dice={"sum": 9})
        assert room.heard() == ["undone", "redone", "corrected"]


def test_a_bunco_round_that_was_played_past_goes_to_its_leader_after_a_correction():
    room = Room("bunco")
    bunco = room.type("triple", "none", "bunco")
    room.type("one")
    room.correct("change_roll", line=bunco, dice={"outcome": "two"})
    wins = {row.name: row.wins for row in room.game.standings if row.wins}
    assert (wins, room.game.round, room.scores) == ({"Ada": 1}, 2, {"Ada": 5, "Bo": 2, "Cy": 1})


def test_correcting_an_early_round_changes_every_later_total_and_nothing_else():
    room = Room(safe_rolls=1)
    rolls = []
    for _ in range(4):
        rolls.append(room.type(8))
        room.bank("Ada")
        room.type(7)
    for line in (rolls[0], rolls[2], rolls[1]):
        room.correct("change_roll", line=line, dice={"sum": 10})
    shown = room.game
    room.restart()
    assert (room.scores, room.game) == ({"Ada": 38}, shown)
