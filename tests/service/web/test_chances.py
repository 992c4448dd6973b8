import threading
from concurrent.futures import ThreadPoolExecutor

from harness.running import TIMEOUT_S
from service.games.bank import chances


def test_they_are_shown_only_where_the_house_rules_say_so(station):
    guest = station.guest()
    assert guest.get("/chances").status_code == 409
    for game in ("bunco", "bank"):
        station.start(game)
        assert guest.get("/chances").status_code == 409
    station.start(show_chances=True)
    station.host.roll(3, 4)
    station.host.move("bank", player="Bo")
    bo, ada = guest.get("/chances").json()
    assert (bo["name"], bo["if_bank"], ada["name"]) == ("Bo", None, "Ada")
    assert 0.3 < ada["if_bank"] < 0.7
    station.host.move("end_game")
    assert guest.get("/chances").status_code == 409


def test_moves_go_on_while_the_chances_are_being_worked_out(station, monkeypatch):
    begun, may_end, real = threading.Event(), threading.Event(), chances.winning_chances

    def slow(*arguments):
        begun.set()
        assert may_end.wait(TIMEOUT_S)
        return real(*arguments)

    monkeypatch.setattr(chances, "winning_chances", slow)
    station.start(show_chances=True)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(station.guest().get, "/chances")
        assert begun.wait(TIMEOUT_S)
        station.host.roll(3, 4).raise_for_status()
        station.host.move("bank", player="Bo").raise_for_status()
        assert not asked.done()
        may_end.set()
        assert asked.result().status_code == 200


def test_every_game_of_bank_that_was_played_to_a_win_has_its_course(station):
    host = station.host
    game = station.start(rounds=1)
    host.roll(3, 4)
    host.move("bank", player="Bo")
    assert host.get(f"/games/{game}/chances").status_code == 409
    host.move("leave", player="Ada")
    bank = station.guest().get(f"/games/{game}/chances").json()["deciding_bank"]
    assert bank == {"player": "Bo", "round": 1, "points": "70", "chance": 1, "chance_without": 0}
    scores = [{"name": "Ada", "score": 5}, {"name": "Bo", "score": 3}]
    paper = host.post("/history/paper", json={"game": "bank", "scores": scores}).json()["id"]
    assert [host.get(f"/games/{each}/chances").status_code for each in (paper, 99)] == [409, 404]
