"""Whole games from pixels and virtual buttons, against scores worked out from the dice really thrown."""

import random

from hardware.virtual.table import Style
from harness.stepped import stepped
from service import history

PLAYERS = ("Ada", "Bo", "Cy", "Di")


def next_pot(pot, roll_number, faces):
    """None when the round is lost."""
    if roll_number <= 3:
        return pot + (70 if sum(faces) == 7 else sum(faces))
    return None if sum(faces) == 7 else pot * 2 if faces[0] == faces[1] else pot + sum(faces)


def play_round(table, luck, scores):
    pot, rolls, playing = 0, 0, list(PLAYERS)
    while playing and pot is not None:
        banker = luck.choice(playing) if rolls >= 2 and len(playing) > 1 else None
        early = luck.random() < 0.5
        presses = [(-0.1 if early else 0.2, PLAYERS.index(banker) + 1)] if banker else []
        thrown = table.throw(presses=presses)
        if table.game.tables[0].doubt:
            table.type_roll(*thrown.faces)
            table.wait(0.3)
        rolls += 1
        before, pot = pot, next_pot(pot, rolls, thrown.faces)
        if banker:
            scores[banker] += before if early else pot or 0
            playing.remove(banker)
        if pot and len(playing) == 1:
            table.press(PLAYERS.index(playing[0]) + 1)
            scores[playing.pop()] += pot
    table.wait(2)


def test_a_game_of_bank_with_a_restart_in_the_middle(tmp_path):
    luck, scores = random.Random(4), dict.fromkeys(PLAYERS, 0)
    with stepped(tmp_path, seed=1) as table:
        table.start(players=PLAYERS, rounds=4)
        for _ in range(2):
            play_round(table, luck, scores)
    with stepped(tmp_path, seed=2) as table:
        table.wait(2)
        assert (table.game.round, table.scores) == (3, scores)
        for _ in range(2):
            play_round(table, luck, scores)
        assert (table.game.phase, table.scores) == ("finished", scores)
        stored = table.db.game(1)
        assert stored.result["finished"]
        assert (
            sum(s.line.doubted for s in history.playthrough_of(stored.setup, table.db.entries(1)).steps())
            <= 2
        )


def test_a_doubt_and_the_press_behind_it_survive_a_restart(tmp_path):
    with stepped(tmp_path) as table:
        table.start()
        table.throw((3, 4))
        table.throw(style=Style(lost=True, lies_s=2.5))
        table.press(2)
        assert table.game.tables[0].doubt.kind == "bad_throw"
        assert table.scores["Bo"] == 0
    with stepped(tmp_path) as table:
        table.wait(0.5)
        assert table.game.tables[0].doubt.kind == "bad_throw"
        table.type_roll(1, 2)
        table.wait(0.5)
        assert (table.game.tables[0].doubt, table.scores["Bo"]) == (None, 73)
