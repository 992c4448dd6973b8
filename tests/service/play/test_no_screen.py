"""A table that looks at no screen: the caller says whose roll it is, and the station button plays again."""

import pytest

from service.play.caller import Audience
from tests.service.play.room import Room
from tests.service.play.test_party import started
from tests.service.play.test_slips import seats


def spoken(room):
    text = " ".join(each.text for each in room.said)
    room.heard()
    return text


@pytest.fixture(autouse=True)
def _brief(monkeypatch):
    monkeypatch.setattr("service.play.controller.Audience", lambda: Audience(lively=False))


class TestTheCaller:
    def test_in_bank_whenever_the_dice_pass(self):
        room = Room(safe_rolls=1)
        assert spoken(room) == "A game of Bank! Ada rolls first."
        room.type(5)
        assert spoken(room) == "5 to start. No more safe rolls. Bo."
        room.bank("Ada")
        assert spoken(room) == "Ada banks 5."
        room.bank("Bo")
        assert spoken(room) == "Bo banks 5. Cy to roll."
        room.type(7)
        assert spoken(room) == "Seven! Cy loses 5. Round 2. Ada to roll."
        room.ask("skip")
        assert spoken(room) == "Ada is skipped. Bo to roll."
        room.ask("leave", player="Bo")
        assert spoken(room) == "Bo leaves. Cy to roll."

    def test_once_after_a_correction_and_never_after_the_game(self):
        room = Room(safe_rolls=1, rounds=2)
        eight = room.type(5, 8)
        room.heard()
        room.correct("change_roll", line=eight, dice={"sum": 7})
        assert spoken(room).count("Cy to roll") == 1
        room.type(5)
        room.heard()
        room.type(7)
        assert "to roll" not in spoken(room)

    def test_in_bunco_only_when_a_turn_ends(self):
        room = Room("bunco")
        room.heard()
        room.type("one", "none")
        assert spoken(room) == "1 to start. Nothing. Bo to roll."

    def test_at_a_party_to_the_table_that_it_concerns(self):
        room = started(ways=["phone", "phone"])
        room.heard()
        room.type("none", table=2)
        assert [(each.table, each.text) for each in room.said] == [(2, "Nothing. Flo to roll.")]

    def test_a_ghosts_partner_is_called(self):
        room = Room("bunco-party", 7, ways=["phone", "phone"])
        room.ask("start_round")
        room.type("none", "none", "none", table=2)
        assert room.said[-1].text == "Nothing. Flo to roll for the ghost."


class TestTheStationButtonAfterAGame:
    @pytest.fixture
    def room(self):
        room = Room(rounds=1, safe_rolls=1)
        room.type(5, 7)
        return room

    def test_it_starts_the_rematch_with_the_next_player_first(self, room):
        rules = room.game.rules
        for first in ("Bo", "Cy", "Ada"):
            room.wait(3)
            room.heard()
            room.tap()
            assert (spoken(room), room.game.rules) == (f"A game of Bank! {first} rolls first.", rules)
            assert seats(room) == {"Ada": 1, "Bo": 2, "Cy": 3}
            room.type(5, 7)

    def test_a_tap_that_was_meant_for_the_last_roll_starts_nothing(self, room):
        room.wait(1)
        room.tap()
        assert (room.game.id, room.controller.snapshot().tap) == (1, "rematch")

    def test_one_stray_seat_press_does_not_stand_in_its_way_but_a_named_set_up_does(self, room):
        room.wait(11)
        room.press(5)
        assert room.controller.snapshot().tap == "rematch"
        room.ask("set_up", players=[{"name": "Zed"}])
        assert room.tap().tap_unused

    @pytest.mark.parametrize(("leaver", "order"), [("Ada", ["Bo", "Cy"]), ("Bo", ["Cy", "Ada"])])
    def test_those_who_left_stay_away_and_nobody_is_passed_over(self, leaver, order):
        room = Room()
        room.ask("leave", player=leaver)
        room.ask("end_game")
        room.wait(3)
        room.tap()
        assert list(seats(room)) == order

    def test_it_is_spare_if_too_few_are_left(self):
        room = Room(players=2)
        room.ask("leave", player="Bo")
        room.ask("end_game")
        room.wait(3)
        assert room.tap().tap_unused
