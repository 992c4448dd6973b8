"""Version 1 of the journal, as it was first written. Every later version must read this."""

import json
from pathlib import Path

from tests.service.play.room import Room

STORED = json.loads(Path(__file__).with_name("journal_v1.json").read_text())


def test_a_stored_game_opens_where_it_was_and_goes_on():
    room = Room()
    room.setup, room.entries = STORED["setup"], list(STORED["entries"])
    room.restart()
    assert (room.game.round, room.pot, room.scores, room.table.doubt.guess) == (
        2,
        3,
        {"Ada": 9, "Bo": 9},
        (2, 3),
    )
    room.tap()
    room.wait(1, frames=False)
    assert room.scores == {"Ada": 9, "Bo": 9, "Dee": 8}
