"""A game without players, through the referee and the history."""

import pytest

from service import history
from service.history.figures import fairness, player_records
from service.schema.history import Result
from service.schema.values import RefusedError
from tests.service.play.room import Room
from vision.reading import Reason


def sums(room):
    return {each.sum: each.rolls for each in room.game.free_roll.sums if each.rolls}


def test_rolls_are_called_asked_about_corrected_and_kept_across_a_restart():
    room = Room("free-roll", 0)
    first = room.throw((3, 5))
    room.throw((4, 4))
    room.throw((6,))
    assert [each.text for each in room.said[:3]] == [
        "Free roll! Throw the dice.",
        "3 and 5 make 8.",
        "4 and 4 make 8. Doubles!",
    ]
    assert (room.table.doubt.reason, room.table.doubt.roller) == (Reason.MISSING, None)
    room.throw((1, 6))
    room.throw((2, 3), reason=Reason.GLARE)
    room.tap()
    room.correct("change_roll", line=first, dice={"faces": [3, 6]})
    room.restart()
    assert sums(room) == {5: 1, 7: 1, 8: 1, 9: 1}
    room.ask("undo")
    assert sums(room) == {5: 1, 7: 1, 8: 2}


def test_any_number_of_dice_is_a_roll():
    room = Room("free-roll", 0, dice="any")
    room.throw((6,), (1, 2, 3, 4, 5))
    assert (room.camera_dice, room.moves) == ({1, 2, 3, 4, 5, 6}, ["A 6", "1, 2, 3, 4 and 5 make 15"])


def test_what_needs_players_is_refused_and_seat_buttons_do_nothing():
    room = Room("free-roll", ["Ada", "Bo"])
    assert (room.game.standings, room.game.can_join, room.game.can_leave) == ((), False, False)
    asked = {"skip": {}, "last_round": {}, "bank": {"player": "Ada"}, "join": {"player": {"name": "Cy"}}}
    for kind, fields in asked.items():
        with pytest.raises(RefusedError):
            room.ask(kind, **fields)
    assert not room.press(1).changed


def test_it_counts_only_towards_fairness_and_starts_again_at_a_tap():
    room = Room("free-roll", 0, dice=3)
    room.throw((1, 1, 6), (2, 5, 6))
    room.ask("end_game")
    assert room.said[-1].text == "Free roll is over."
    record = history.export_record(history.playthrough_of(room.setup, room.entries))
    for result in map(Result.model_validate, (room.result, history.import_record(record).result)):
        assert fairness([result]).counts == (2, 1, 0, 0, 1, 2)
        assert player_records([(1, "2026-12-24", result)]) == ()
    room.wait(5)
    room.tap()
    assert (room.game.phase, room.game.dice, sums(room)) == ("playing", 3, {})
