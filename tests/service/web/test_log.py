import asyncio
import socket

import pytest

from harness.running import TIMEOUT_S, eventually
from service.saving.game_reader import GameReader
from service.web.routes import games, log

PARTY = [f"Player {number}" for number in range(1, 9)]


@pytest.fixture
def party(host):
    game = host.start("bunco-party", PARTY, ways=["phone"] * 2)
    host.move("start_round")
    for table in (1, 2, 2, 1, 2, 2):
        host.move("roll", table=table, dice={"outcome": "one"}).raise_for_status()
    for kind in ("ring_bell", "close_round", "start_round"):
        host.move(kind).raise_for_status()
    return game


@pytest.fixture
def playthroughs(monkeypatch):
    made, read = [], GameReader.entry_texts
    monkeypatch.setattr(GameReader, "entry_texts", lambda *asked: made.append(1) or read(*asked))
    return made


def page(client, game, **query):
    return client.get(f"/games/{game}/log", params=query).raise_for_status().json()


def test_the_pages_make_up_the_whole_log(host, party, monkeypatch):
    monkeypatch.setattr(log, "LINES_A_PIECE", 4)
    whole, paged = host.get(f"/games/{party}").json()["log"], []
    latest = page(host, party)
    assert (latest["round"], latest["rounds"], latest["tables"], latest["older"]) == (2, [1, 2], 2, None)
    cursor = {}
    while cursor.get("before", 0) is not None:
        found = page(host, party, round=1, limit=4, **cursor)
        paged, cursor = found["lines"] + paged, {"before": found["older"]}
    assert (paged + latest["lines"], found["total"], len(found["lines"])) == (whole, 9, 1)
    assert len(host.get(f"/games/{party}/log.csv").text.splitlines()) == 1 + len(whole)
    assert host.get(f"/games/{party}?log=false").json()["log"] == []


def test_one_tables_lines_and_what_is_not_there(host, party):
    assert [line["table"] for line in page(host, party, round=1, table=2)["lines"]] == [2] * 4
    assert page(host, party, round=9)["lines"] == page(host, party, table=7)["lines"] == []
    assert page(host, party, before=999) == page(host, party)
    assert [each["round"] for each in host.get(f"/games/{party}/rounds?round=1").json()] == [1]
    assert host.get("/games/99/log").status_code == 404
    assert host.get(f"/games/{party}/log?limit=201").status_code == 422


def test_the_open_game_is_never_played_through_again(station, party, playthroughs):
    guest = station.guest()
    for end in ("", "/log", "/log.csv", "/rounds", "/record.json"):
        guest.get(f"/games/{party}{end}").raise_for_status()
    for path in ("/games", "/history/figures", "/history/season", "/history/scores.csv"):
        guest.get(path).raise_for_status()
    assert playthroughs == []
    assert guest.get("/games").json()[0]["standings"] == guest.state()["game"]["standings"]


def test_a_past_game_is_played_through_once_for_all_its_pages(host, party, playthroughs):
    before = page(host, party, round=1)
    host.start()
    host.get(f"/games/{party}?log=false").raise_for_status()
    assert playthroughs == []
    assert (page(host, party, round=1), page(host, party)["rounds"], playthroughs) == (before, [1, 2], [1])


def test_a_past_game_is_played_through_once_for_all_its_corrections(host, party, playthroughs):
    host.start()
    host.get(f"/games/{party}/scoreboard").raise_for_status()
    for line in page(host, party, round=1, table=2)["lines"][:2]:
        strike = {"type": "correct", "game_id": party, "correction": {"kind": "strike", "line": line["id"]}}
        for path in ("corrections/preview", "corrections"):
            host.post(f"/games/{party}/{path}", json=strike).raise_for_status()
    counts = [line["counts"] for line in page(host, party, round=1, table=2)["lines"]]
    assert (counts, playthroughs) == ([False, False, True, True], [1])


def test_a_request_is_dropped_if_its_asker_hangs_up_while_it_waits(station, party, monkeypatch):
    worked, server = [], station.server
    monkeypatch.setattr(games, "rounds_of", lambda _game, only: worked.append(only) or ())
    turn, [web, *_] = server.app.state.turns["games"], server._webs.values()
    asyncio.run_coroutine_threadsafe(turn.acquire(), server._loop).result(TIMEOUT_S)
    with socket.create_connection(("127.0.0.1", server.port)) as phone:
        phone.sendall(b"GET /api/v1/games/1/rounds?round=1 HTTP/1.1\r\nHost: localhost\r\n\r\n")
        eventually(lambda: turn._waiters)
        address = phone.getsockname()
    eventually(lambda: all(each.client != address for each in list(web.server_state.connections)))
    server._loop.call_soon_threadsafe(turn.release)
    station.host.get("/games/1/rounds?round=2").raise_for_status()
    assert worked == [2]


def test_a_partys_early_rounds_keep_no_games_and_can_still_be_corrected(station, party):
    host = station.host
    for kind in ("ring_bell", "close_round", "start_round") * 2:
        host.move(kind).raise_for_status()
    played = station.live.db_reader.in_memory(party)
    first = played.steps_in(1)
    assert [each.is_packed for each in played.rounds] == [True, True, False, False]
    assert [step.after.rolls - step.before.rolls for step in first[:7]] == [0, *[1] * 6]

    line = page(host, party, round=1, table=2)["lines"][1]
    change = {"kind": "change_roll", "line": line["id"], "dice": {"outcome": "bunco"}}
    host.move("correct", correction=change).raise_for_status()
    assert {row.name: row.score for row in station.state.game.standings}["Player 5"] == 24
    assert [line["points"] for line in page(host, party, round=1, table=2)["lines"]] == ["1", "21", "1", "1"]
