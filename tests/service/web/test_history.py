import csv
import io
from contextlib import closing

import pytest

from harness.running import eventually, running
from service import history
from service.store.writer import DatabaseWriter

PAPER = {
    "game": "bank",
    "scores": [{"name": "Ada", "score": 300}, {"name": "Bo", "score": "12345678901234567890"}],
}


def finished_game(host, players=("Ada", "Bo")):
    game = host.start(players=players, rounds=1)
    line = host.roll(3, 4).json()["game"]["tables"][0]["last_roll"]["id"]
    host.move("bank", player=players[0])
    host.move("correct", correction={"kind": "change_roll", "line": line, "dice": {"faces": [6, 6]}})
    host.roll(1, 2)
    assert host.move("bank", player=players[1]).json()["game"]["phase"] == "finished"
    return game


def standings(game):
    return [(row["name"], int(row["score"])) for row in game["standings"]]


def test_history_lists_finished_and_running_games_newest_first(station, host):
    first, second = finished_game(host), station.start()
    games = station.guest().get("/games").json()
    assert [(game["id"], game["finished"]) for game in games] == [(second, False), (first, True)]
    assert standings(games[1]) == [("Bo", 15), ("Ada", 12)]
    assert [game["id"] for game in host.get(f"/games?before={second}&limit=1").json()] == [first]


def test_the_list_of_games_reads_no_score_sheets(host, monkeypatch):
    game = finished_game(host)
    read, stored_result = [], history.stored_result
    monkeypatch.setattr(history, "stored_result", lambda stored: read.append(stored) or stored_result(stored))
    assert host.get("/games").json()[0]["winners"] == ["Bo"]
    assert len(host.get(f"/games/{game}").json()["result"]["sheets"]) == 2
    assert [len(stored["sheets"]) for stored in read] == [0, 2]


def test_a_result_of_the_first_release_is_listed_with_the_sheets_that_tell_its_winners(tmp_path):
    result = {"sheets": [{"name": "Ada"}]}
    with closing(DatabaseWriter(tmp_path)) as database:
        game = database.add_game({}, started="2019-05-04", result=result)
        assert database.game_without_sheets(game).result == result


def test_undo_takes_a_game_out_of_the_finished_ones(host):
    game = finished_game(host)
    host.move("undo")
    assert host.get(f"/games/{game}").json()["result"]["finished"] is False


def test_an_exported_game_scores_the_same_when_imported_and_only_once(host):
    game = finished_game(host)
    record = host.get(f"/games/{game}/record.json").json()
    added = {
        host.post("/history/records?again=true", json=record, headers={"Idempotency-Key": "k"}).json()["id"]
        for _ in "12"
    }
    (copy,) = added
    assert standings(host.get(f"/games/{copy}").json()["result"]) == [("Bo", 15), ("Ada", 12)]
    assert host.state()["game"]["id"] == game


def test_a_game_keeps_its_date_when_it_is_exported_and_imported(station, host):
    game = host.post("/history/paper", json=PAPER | {"started": "2019-05-04"}).json()["id"]
    host.post(
        "/history/records?again=true", json=host.get(f"/games/{game}/record.json").json()
    ).raise_for_status()
    station.live.ask(lambda station: station.store.redate()).result()
    assert [game["started"] for game in host.get("/games").json()] == ["2019-05-04"] * 2


def test_a_game_that_is_already_there_is_added_only_if_it_is_wanted_again(host):
    game = finished_game(host)
    record = host.get(f"/games/{game}/record.json").json()
    refused = host.post("/history/records", json=record)
    assert (refused.status_code, refused.json()["error"]) == (409, "duplicate")
    assert host.post("/history/records?again=true", json=record).json() == {"id": game + 1, "warnings": []}
    record["moves"][0]["roll"] = [6, 5]
    for _ in range(2):
        added = host.post("/history/records", json=record, headers={"Idempotency-Key": "once"})
        assert added.json() == {"id": game + 2, "warnings": []}


def test_an_illegal_record_is_refused_by_the_number_of_its_move(host):
    record = {"game": "bank", "players": ["Ada", "Bo"], "moves": [{"roll": [3, 4]}, {"bank": "Cy"}]}
    answer = host.post("/history/records", json=record)
    assert answer.status_code == 422
    assert "2" in answer.json()["message"]
    assert host.get("/games").json() == []


def test_an_import_does_not_displace_the_game_that_is_on_at_a_restart(tmp_path):
    with running(tmp_path, camera="none") as station:
        game = station.start()
        station.host.post("/history/paper", json=PAPER).raise_for_status()
    with running(tmp_path, camera="none") as station:
        assert station.state.game.id == game


def test_figures_follow_games_as_they_are_added_and_deleted(host):
    def wins():
        return {row["name"]: row["won"] for row in host.get("/history/figures").json()["players"]}

    finished_game(host)
    assert wins() == {"Ada": 0, "Bo": 1}
    paper = host.post("/history/paper", json=PAPER).json()["id"]
    assert wins() == {"Ada": 0, "Bo": 2}
    assert standings(host.get("/games").json()[0])[0] == ("Bo", 12345678901234567890)
    assert host.delete(f"/games/{paper}").status_code == 204
    assert wins() == {"Ada": 0, "Bo": 1}
    assert host.get(f"/games/{paper}").status_code == 404


def test_deleting_the_game_that_is_on_leaves_the_station_idle(tmp_path):
    with running(tmp_path, camera="none") as station:
        station.host.delete(f"/games/{station.start()}")
        assert station.host.state()["game"] is None
    with running(tmp_path, camera="none") as station:
        assert station.state.game is None


def test_names_stay_text_in_a_spreadsheet(host):
    game = finished_game(host, players=("=1+1", 'Zoë, "Z"'))
    for path in ("/history/scores.csv", f"/games/{game}/log.csv"):
        cells = [cell for row in csv.reader(io.StringIO(host.get(path).text)) for cell in row]
        assert 'Zoë, "Z"' in cells
        assert host.get(path).content.startswith(b'\xef\xbb\xbf"')
        assert any("=1+1" in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)


def test_only_the_host_may_send_a_long_record(station, host):
    record = {"game": "bank", "players": ["Ada", "Bo"], "moves": [{"roll": [1, 2]}] * 5000}
    assert station.guest().post("/history/records", json=record).status_code == 413
    assert host.post("/history/records", json=record).status_code == 201


def test_a_game_that_makes_no_sense_hides_no_other_and_stops_no_start(tmp_path):
    with running(tmp_path, camera="none") as station:
        good, bad = finished_game(station.host), station.start()
    with closing(DatabaseWriter(tmp_path)) as db:
        db.append(bad, [{"flipped": "bits"}])
    with running(tmp_path, camera="none") as station:
        assert "damaged" in station.state.station.notice
        assert [game["id"] for game in station.host.get("/games").json()] == [good]
        assert "damaged" in station.host.get(f"/games/{bad}").json()["message"]
        station.start()


def test_a_paper_game_is_changed_in_its_place_and_a_played_one_is_not(station):
    def paper(**scores):
        return {"game": "bank", "scores": [{"name": name, "score": n} for name, n in scores.items()]}

    host = station.host
    game = host.post("/history/paper", json=paper(Ada=70, Bob=9) | {"started": "2026-01-02"}).json()["id"]
    for right in (paper(Ada=8, Bo=9), paper(Ada=7, Bo=9, Cy=1)):
        host.post(f"/history/paper/{game}", json=right).raise_for_status()
    story = host.get(f"/games/{game}").json()
    assert (story["started"], story["result"]["winners"]) == ("2026-01-02", ["Bo"])
    assert "Changed from: Ada 70 and Bob 9" in [line["text"] for line in story["log"]]
    assert host.get(f"/games/{game}/record.json").json()["moves"] == [{"final": {"Ada": 7, "Bo": 9, "Cy": 1}}]
    assert {row["name"] for row in host.get("/history/figures").json()["players"]} == {"Ada", "Bo", "Cy"}
    assert host.post(f"/history/paper/{station.start()}", json=paper(Ada=1, Bo=2)).status_code == 409
    assert host.post("/history/paper/999", json=paper(Ada=1, Bo=2)).status_code == 404


def test_a_paper_game_is_not_changed_over_a_change_that_was_not_seen(host):
    game = host.post("/history/paper", json=PAPER).json()["id"]
    path = f"/history/paper/{game}?revision={host.get(f'/games/{game}').json()['revision']}"
    host.post(path, json=PAPER).raise_for_status()
    assert host.post(path, json=PAPER).json()["error"] == "stale"


def test_history_is_in_the_order_of_play_and_pages_hear_of_a_game_that_is_added(host):
    def listed(**query):
        return [game["id"] for game in host.get("/games", params=query).json()]

    played, heard = finished_game(host), host.state()["station"]["history_changes"]
    march, january = (
        host.post("/history/paper", json=PAPER | {"started": day}).json()["id"]
        for day in ("2019-03-01", "2019-01-01")
    )
    assert (listed(), listed(before=played, limit=1)) == ([played, march, january], [march])
    eventually(lambda: host.state()["station"]["history_changes"] != heard)


def test_a_set_up_outlasts_a_restart_until_its_game_starts(tmp_path):
    choices = {"game": "bunco", "players": [{"name": "Ada"}, {"name": "Bo"}], "rules": {"sets": 2}}
    with running(tmp_path, camera="none") as station:
        finished_game(station.host)
        draft = station.host.ask("set_up", **choices).json()["set_up"]
    with running(tmp_path, camera="none") as station:
        assert station.host.state()["set_up"] == draft
        station.host.ask("start_game", **choices), station.host.move("end_game")
    with running(tmp_path, camera="none") as station:
        assert station.state.set_up is None


def test_a_game_is_corrected_after_the_next_has_started_and_stays_finished(station, host):
    def correct(game, **correction):
        request = {"type": "correct", "game_id": game, "correction": correction}
        path, once = f"/games/{game}/corrections", {"Idempotency-Key": str(correction["line"])}
        preview = host.post(f"{path}/preview", json=request).json()
        request["token"] = preview.get("token")
        assert station.guest().post(path, json=request).status_code == 403
        return preview, {host.post(path, json=request, headers=once).status_code for _ in "12"}

    def result():
        return host.get(f"/games/{game}").json()["result"]

    game = finished_game(host)
    rematch = host.move("rematch").json()["game"]
    lines = [line["id"] for line in host.get(f"/games/{game}/scoreboard").json()["log"] if line["counts"]]
    preview, answers = correct(game, kind="change_roll", line=lines[0], dice={"faces": [3, 4]})
    assert (preview["changes"][0], answers) == (
        {"name": "Bo", "what": "score", "before": "15", "after": "73"},
        {204},
    )
    assert standings(result()) == [("Bo", 73), ("Ada", 70)]
    correct(game, kind="strike", line=lines[-1])
    assert (result()["finished"], result()["winners"]) == (True, ["Ada"])
    assert host.get("/history/season").json()[0]["rows"][0]["name"] == "Ada"
    assert correct(rematch["id"], kind="strike", line=1)[1] == {409}
    assert host.state()["game"] == rematch


@pytest.mark.parametrize("game", ["bunco", "bunco-party"])
def test_a_score_below_its_buncos_is_saved_with_a_warning_until_it_is_put_right(host, game):
    def paper(score):
        others = [{"name": name, "score": 30, "buncos": 1} for name in ("Bo", "Cy")]
        return {"game": game, "scores": [{"name": "Ada", "score": score, "buncos": 3}, *others]}

    def warnings():
        return host.get("/games/1").json()["result"]["warnings"]

    expected = ["Ada has a score of 10, but their Buncos alone would make 63."]
    assert host.post("/history/paper", json=paper(10)).json()["warnings"] == warnings() == expected
    record = host.get("/games/1/record.json").json()
    assert host.post("/history/records?again=true", json=record).json()["warnings"] == expected
    host.post("/history/paper/1", json=paper(63)).raise_for_status()
    assert warnings() == []


def test_a_win_on_fewer_points_counts_with_a_warning_until_the_losers_have_a_wipeout(host):
    def totals(wipeouts):
        rows = zip("ABCD", (1, 12, 3, 12), (0, wipeouts, 0, 0), strict=True)
        return {"won": 0, "totals": [{"name": n, "points": p, "wipeouts": w} for n, p, w in rows]}

    rules = {"wipeout": True, "first_target": 2}
    start = {"game": "bunco-party", "rules": rules, "prizes": {"most_wipeouts": ""}, "ways": ["paper"]}
    host.post("/play", json={"type": "start_game", "players": [{"name": n} for n in "ABCD"], **start})
    host.move("start_round")
    expected = ["A and C won round 1 by 4 to 24, but B and D had no wipeout."]
    assert host.move("totals", table=1, **totals(0)).json()["game"]["warnings"] == expected
    assert host.post("/history/records?again=true", json=host.get("/games/1/record.json").json()).json() == {
        "id": 2,
        "warnings": expected,
    }
    right = {"kind": "set_totals", "round": 1, "table": 1, **totals(1)}
    assert host.move("correct", correction=right).json()["game"]["warnings"] == []
