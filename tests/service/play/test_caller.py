"""What the caller says, and that it is true."""

import random

import pytest

from harness.players import GAMES, next_request
from service.calls.catalogue import catalogue
from service.play import wording
from service.schema.values import SetAsideReason
from service.voice import script
from tests.service.play.room import NAMES, Room
from tests.service.play.test_no_screen import spoken
from vision.reading import Reason

KNOWN = {*script.made_ahead(), *map(script.words, (*NAMES, "Ghost 1"))}


def last_call(room, *rolls, bank=None):
    *earlier, last = (*rolls, None) if bank else rolls
    room.type(*earlier)
    room.heard()
    room.bank(bank) if bank else room.type(last)
    return spoken(room)


def test_bank_follows_the_lead_the_last_one_in_and_the_last_round():
    room = Room(players=4, safe_rolls=1, rounds=2)
    assert last_call(room, 5, bank="Ada") == "Ada banks 5."
    assert last_call(room, bank="Dee").endswith(" That ties for the lead!")
    assert last_call(room, 8, bank="Bo").endswith(" That takes the lead! Cy is the last one in.")
    assert last_call(room, 7) == (
        "Seven! Cy loses 13. The last round. Ada and Dee must make up 8 on Bo. Dee to roll."
    )
    assert last_call(room, 6, bank="Bo").endswith(" Ada needs a pot of 15 to lead.")
    assert last_call(room, 7) == "Seven! Ada, Cy and Dee lose 6. Game over. Bo wins! By 14, with 19."


def test_a_brief_caller_has_one_wording_and_no_remarks():
    room = Room(safe_rolls=1)
    room.controller.audience.lively = False
    assert [last_call(room, 5, 3), last_call(room, 3)] == ["3 makes 8. Cy.", "3 makes 11. Ada."]
    room.bank("Bo")
    assert last_call(room, 4, bank="Cy") == "Cy banks 15. Ada to roll."


def test_a_wording_rests_for_half_of_the_others():
    room = Room("bunco")
    misses = [last_call(room, "none").partition(".")[0] for _ in range(40)]
    assert len({*misses}) == len(catalogue("bunco").wordings["nothing"]) == 5
    assert all(len({*misses[at : at + 3]}) == 3 for at in range(38))


def test_a_record_is_called_once_a_pot_and_again_only_for_a_bigger_one():
    room = Room(safe_rolls=0)
    room.controller.audience.record_pot = 10
    records = catalogue().wordings["remark.record"]
    rolls = (10, 3, 4, 7, 9, 8, 3, 3)
    called = [any(map(last_call(room, roll).__contains__, records)) for roll in rolls]
    assert called == [False, True, False, False, False, False, True, False]


def test_no_record_is_claimed_in_a_first_game():
    assert last_call(Room(), 12) == "12 to start. Bo."


def test_an_undo_says_where_the_game_stands_and_takes_back_the_lead():
    room = Room(safe_rolls=1)
    last_call(room, 5, bank="Ada")
    assert "takes the lead" in last_call(room, 8, bank="Bo")
    room.ask("undo")
    assert [(each.text, each.spoken) for each in room.said] == [
        ("Undone. Round 1. The pot is 13. Cy to roll.", "at_once")
    ]


def test_farkle_says_what_a_first_bank_and_a_last_turn_need():
    room = Room("farkle", players=2, target=1000, opening=500)
    assert last_call(room, (1, 2, 3, 4, 6, 6)) == "100 to start. You need 500 to open."
    assert last_call(room, (5, 5, 5, 2, 3)) == "600 at stake. Enough to open!"
    assert last_call(room, (1, 1)) == "Hot dice! 800 at stake."
    assert last_call(room, (1, 1, 5, 2, 3, 3)).endswith("1,050 so far. Enough to reach the target!")
    assert last_call(room, bank="Ada").endswith("One last turn for everyone else! Bo must beat 1,050.")


def test_farkle_names_the_pot_last_called_when_the_roller_kept_less():
    room = Room("farkle", players=2, opening=0)
    assert last_call(room, (1, 1, 2, 3, 4, 6), (1, 2, 3, 4, 6)) == "Still 200."
    assert last_call(room, (1, 5, 3, 4)) == "350 at stake."
    assert last_call(room, (2, 3, 4)) == "Farkle! Ada could have banked 350. Bo to roll."
    assert last_call(room, (1, 2, 3, 4, 6, 6), (2, 3, 4, 6, 6)).startswith("Farkle! Bo loses 100.")


def test_doubles_on_an_empty_pot_raise_nothing():
    assert last_call(Room(safe_rolls=0), (2, 2)) == "Doubles, but the pot is empty. Bo."


@pytest.mark.parametrize(("game", "players"), [("bunco", 2), ("bunco-party", 4)])
def test_bunco_says_who_passes_the_leader_of_a_round(game, players):
    room = Room(game, players)
    if room.game.phase == "waiting":
        room.ask("start_round")
    rolls = ("triple", "two", "none", "triple", "two", "one", "one")
    passes = [last_call(room, roll).endswith(" Ahead in this round!") for roll in rolls]
    assert passes == [False] * 5 + [True, False]


def test_a_third_equal_sum_in_free_roll():
    assert last_call(Room("free-roll"), (1, 2), (2, 1), (1, 2)).endswith(" 3 times in a row!")


@pytest.mark.parametrize("game", GAMES)
def test_the_natural_voice_has_every_piece_of_a_whole_game(game):
    rules = {"bank": {"rounds": 5}, "farkle": {"target": 2000}}.get(game, {})
    room, chance = Room(game, 7 if game == "bunco-party" else 3, **rules), random.Random(3)
    while request := next_request(room.game, chance):
        room.now_s += 3
        if "bunco" in game and room.game.round == 2 < room.game.rounds:
            room.ask("last_round")
        room.ask(request[0], **request[1])
    assert [each.text for each in room.said if not script.pieces_for(each.text, KNOWN)] == []


def test_it_has_the_pieces_of_questions_and_refusals():
    room = Room(bank_during_safe_rolls=False, safe_rolls=2)
    for roll in (5, 5, 5):
        room.press(1), room.wait(2), room.type(roll)
    room.press(1), room.wait(2), room.hold(), room.press(2), room.wait(2)
    refusals = {each.text for each in room.said if each.kind == "refused"}
    assert len(refusals) == 4
    doubts = [reason for reason in Reason if reason is not Reason.PUT_DOWN]
    questions = [wording.question(r, wording.advice(r), guess) for r in doubts for guess in (None, (3, 6))]
    ignored = [catalogue().sentence("ignored", why=wording.aside(why)) for why in SetAsideReason]
    assert [text for text in (*refusals, *questions, *ignored) if not script.pieces_for(text, KNOWN)] == []
