from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.running import running


def scores(game):
    return {row["name"]: int(row["score"]) for row in game["standings"]}


def test_a_typed_game_from_start_to_podium(station, host):
    station.start(rounds=2)
    host.roll(3, 4)
    host.move("bank", player="Bo")
    for faces in [(1, 2), (2, 2), (5, 5)]:
        host.roll(*faces)
    assert host.move("bank", player="Ada").json()["game"]["round"] == 2
    for _ in range(3):
        host.move("roll", dice={"sum": 7})
    host.move("bank", player="Bo")
    game = host.roll(6, 1).json()["game"]
    assert (game["phase"], scores(game)) == ("finished", {"Bo": 280, "Ada": 154})


def test_a_pot_too_large_for_a_float_stays_exact(station, host):
    station.start(safe_rolls=1)
    host.roll(1, 2)
    for _ in range(60):
        host.roll(2, 2)
    assert host.roll(1, 2).json()["game"]["bank"]["pot"] == str(3 * 2**60 + 3)


def test_the_same_roll_arriving_twice_counts_once_even_after_a_restart(tmp_path):
    with running(tmp_path, camera="none") as station:
        station.start()
        assert [station.host.roll(3, 4, key="a").status_code for _ in range(2)] == [200, 200]
        station.host.roll(3, 4, key="b")
    with running(tmp_path, camera="none") as station:
        assert station.host.roll(3, 4, key="a").json()["game"]["bank"]["pot"] == "140"


def test_a_repeated_start_makes_one_game(host):
    players = [{"name": "Ada"}, {"name": "Bo"}]
    answers = [host.ask("start_game", "k", game="bank", players=players) for _ in range(2)]
    assert [answer.json()["game"]["id"] for answer in answers] == [1, 1]


def test_a_refused_bank_that_is_sent_again_stays_refused(station, host):
    station.start()
    assert host.move("bank", "k", player="Bo").status_code == 409
    host.roll(3, 4)
    assert host.move("bank", "k", player="Bo").status_code == 409
    assert scores(host.state()["game"])["Bo"] == 0


def test_a_request_for_another_game_or_round_is_refused(station, host):
    earlier = station.start()
    station.start(safe_rolls=0)
    host.roll(3, 4)
    host.roll(1, 2)
    assert host.roll(1, 2, game_id=earlier).json()["error"] == "wrong_game"
    assert host.roll(1, 2, round=1).json()["error"] == "wrong_round"
    assert host.move("bank", player="Bo", round=1).status_code == 409
    game = host.state()["game"]
    assert (game["bank"]["pot"], scores(game)["Bo"]) == ("3", 0)


def test_banks_at_once_all_count_at_the_same_pot(station, host):
    names = list("ABCDEFGH")
    game = station.start(players=names)
    host.roll(3, 4)
    phones = {name: station.guest() for name in names}
    for name, phone in phones.items():
        phone.post("/access/place", json={"player": name})
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(lambda name: phones[name].ask("bank", "same", game_id=game, round=1, player=name), names)
        )
    assert scores(host.state()["game"]) == dict.fromkeys(names, 70)


def test_a_preview_shows_the_scores_and_changes_nothing(station, host):
    game = station.start()
    line = host.roll(3, 4).json()["game"]["tables"][0]["last_roll"]["id"]
    before = host.move("bank", player="Bo").json()
    correction = {"kind": "change_roll", "line": line, "dice": {"faces": [3, 5]}}
    preview = host.post("/play/preview", json={"type": "correct", "game_id": game, "correction": correction})
    assert {"name": "Bo", "what": "score", "before": "70", "after": "8"} in preview.json()["changes"]
    assert host.state() == before
    corrected = host.move("correct", correction=correction, token=preview.json()["token"])
    assert scores(corrected.json()["game"])["Bo"] == 8


def test_a_qr_code_leads_only_to_the_station(host):
    assert host.get("/qr.svg", params={"path": "/#seat"}).text.startswith("<svg")
    assert host.get("/qr.svg", params={"path": "@other.example"}).status_code == 422


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("x" * 41, "A name can have at most 40 characters."),
        ("", "A name cannot be empty."),
        *(
            (blank, "A name needs a letter, a digit or a sign that can be seen.")
            for blank in " \u200b\u3164\u0301"
        ),
    ],
)
def test_a_bad_name_is_refused_in_a_sentence(station, name, message):
    refused = station.host.ask("set_up", players=[{"name": "Ada"}, {"name": name}])
    assert refused.json() == {"error": "invalid", "message": message, "field": "set_up.players.1.name"}


def test_what_is_too_long_in_a_list_is_named_for_what_it_is(station, host):
    long = "x" * 41
    station.start("bunco-party", list("ABCD"))
    refusals = [
        host.post("/groups", json={"name": "Tuesdays", "roster": [long]}),
        host.post("/history/renames", json={"old": "A", "new": long}),
        host.move("add_table", players=["Yan", long]),
        host.ask("set_up", substitutes=[long]),
        host.ask("set_up", prizes={"most_wins": long}),
    ]
    assert [refusal.json()["message"] for refusal in refusals] == [
        f"A {what} can have at most 40 characters." for what in ("name", "name", "name", "name", "prize")
    ]


def test_a_day_that_is_none_is_refused_in_a_sentence(host):
    refused = host.get("/history/season?first_day=20260-01-01")
    assert refused.json()["message"] == "The first day must be a date such as 2026-12-24."


def test_a_record_with_an_invisible_name_still_opens(station):
    record = {"game": "bank", "players": ["Ada", "\u200b"], "moves": []}
    assert station.host.post("/history/records", json=record).status_code == 201
