"""A phone camera's throw can arrive after play has gone on without it."""

from tests.service.play.room import Room, thrown


def unheard_throw(room, faces):
    room.wait(3, frames=False)
    event = thrown(faces, room.now_s)
    room.wait(1, frames=False)
    return event


def test_a_late_seven_beats_the_banks_that_ended_its_round():
    room = Room(players=2)
    room.throw((1, 2), (1, 2), (1, 2))
    seven = unheard_throw(room, (3, 4))
    room.bank("Ada", "Bo")
    assert room.scores == {"Ada": 9, "Bo": 9}
    room.see(seven)
    assert (room.scores, room.game.round) == ({}, 2)


def test_a_late_throw_is_asked_about_once_another_roll_has_been_typed():
    room = Room()
    first, second = unheard_throw(room, (1, 2)), unheard_throw(room, (2, 6))
    room.type((2, 6))
    room.see(first)
    room.see(second)
    assert (room.pot, room.table.doubt.guess) == (8, (2, 6))


def test_late_throws_that_were_each_typed_count_once():
    room, unheard = Room(), []
    for faces in (1, 2), (2, 6):
        unheard.append(unheard_throw(room, faces))
        room.type(faces)
    for event in unheard:
        room.see(event)
    assert (room.pot, room.table.doubt) == (11, None)
