"""What a step of play costs does not depend on how many rounds lie behind it."""

import pytest

from scorer.games.bunco.party import Party
from service.play.journal import packed, state
from service.schema.values import RefusedError
from service.views.log import Log
from tests.service.play.room import Room

ROLLS_A_ROUND = 10


@pytest.fixture
def room():
    room = Room("bunco-party", 8, ("camera", "phone"), sets=2)
    for _ in range(8):
        room.ask("start_round")
        room.type(*["one", "none"] * (ROLLS_A_ROUND // 2), table=2)
        room.ask("ring_bell")
        room.throw((2, 3, 4))
        room.ask("close_round")
    room.ask("start_round")
    return room


@pytest.fixture
def played(room, monkeypatch):
    rounds, play = [], Party.play
    monkeypatch.setattr(Party, "play", lambda game, move: rounds.append(game.round) or play(game, move))
    return rounds


def test_a_table_is_shown_anew_only_if_it_has_changed(room):
    def check(step):
        before = room.game.tables
        done = step()
        shown = room.game.tables
        assert shown[0] is before[0]
        assert shown[1] != before[1]
        fresh = Room(None)
        fresh.controller.open(1, room.setup, room.entries, room.now_s)
        assert shown == fresh.game.tables
        return done

    first = check(lambda: room.type((3, 1, 2), table=2))
    last = check(lambda: room.type((1, 2, 4), table=2))
    check(lambda: room.correct("change_roll", line=first, dice={"faces": (3, 3, 2)}))
    room.ask("ring_bell")
    check(lambda: room.ask("confirm", table=2))
    check(lambda: room.correct("change_roll", line=last, dice={"faces": (1, 2, 5)}))


def test_an_early_round_s_log_is_shown_without_playing_it_again(room, played):
    lines = Log(room.controller.open_game[1]).page(2, None, None, 50).lines
    assert played == []
    assert lines[1].text == "Flo rolls one point"
    assert [(line.faces, line.can_restore) for line in lines if not line.counts] == [((2, 3, 4), True)]


def test_a_correction_plays_its_own_round_once_even_if_play_goes_on_after_its_preview(room, played):
    line = Log(room.controller.open_game[1]).page(2, 2, None, 50).lines[4]
    preview = room.preview("strike", line=line.id)
    room.type("two", table=2)
    room.correct("strike", preview.token, line=line.id)
    assert {*played} == {2, 9}
    assert played.count(2) <= ROLLS_A_ROUND + 4
    shown = room.game
    room.restart()
    assert (room.game.standings, len(preview.changes) > 0) == (shown.standings, True)


def test_a_preview_that_is_not_carried_out_leaves_no_trace(room):
    first, *_, last = Log(room.controller.open_game[1]).page(2, 2, None, 50).lines
    room.preview("strike", line=first.id)
    room.correct("change_roll", line=last.id, dice={"outcome": "bunco"})
    room.type("two", table=2)
    shown = room.game
    room.restart()
    assert (room.game.standings, room.game.log) == (shown.standings, shown.log)


def test_a_round_reads_the_same_once_it_is_packed(room):
    def round_9():
        playthrough, ids = room.controller.open_game[1], set(range(room.game.log[-1].id))
        whole = Log(playthrough).page(9, None, None, 200)
        pages = [Log(playthrough).page(9, table, whole.lines[-3].id, 5) for table in (None, 1, 2)]
        games = [(step.before.rolls, step.after.rolls) for step in reversed(playthrough.steps_in(9))]
        thrown = room.controller.rolls(ids & {line.id for line in whole.lines})
        return playthrough.rounds[8].is_packed, [page.lines for page in (whole, *pages)], games, thrown

    room.throw((3, 3, 4))
    room.type(*["one", "none"] * (packed._BLOCK // 2), table=2)
    for kind in ("ring_bell", "close_round", "start_round"):
        room.ask(kind)
    was_packed, *before = round_9()
    for kind in ("ring_bell", "close_round", "start_round"):
        room.ask(kind)
    is_packed, *after = round_9()
    assert (was_packed, is_packed, after) == (False, True, before)
    assert [*before[-1].values()] == [(3, 3, 4)]


def test_undo_goes_back_into_a_packed_round_which_can_be_played_on(room):
    while (room.game.round, room.game.phase) != (5, "bell"):
        room.ask("undo")
    room.type("bunco", table=2)
    shown = room.game
    room.restart()
    assert (room.game.standings, room.game.tables) == (shown.standings, shown.tables)
    assert [each.is_packed for each in room.controller.open_game[1].rounds[2:5]] == [True, False, False]


def test_undo_goes_back_as_far_as_its_limit_and_redo_all_the_way_forward(monkeypatch):
    monkeypatch.setattr(state, "MOST_UNDOS", 3)
    room = Room(safe_rolls=0)
    room.type(4, 5, 6, 8, 9)
    room.restart()
    for _ in range(3):
        room.ask("undo")
    with pytest.raises(RefusedError, match="nothing to undo"):
        room.ask("undo")
    assert room.pot == 9
    for _ in range(3):
        room.ask("redo")
    assert room.pot == 32
