import re

import pytest

from harness.running import running
from harness.stepped_server import stepped_station
from service.access import control as access
from service.web import limits

PARTY = [f"Player {number}" for number in range(1, 13)]
ANYONE = {
    "GET /state",
    "GET /events",
    "GET /catalogue",
    "GET /chances",
    "GET /games/{game_id}/chances",
    "GET /qr.svg",
    "GET /access",
    "POST /access/host",
    "POST /access/host-request",
    "POST /access/place",
    "POST /phone-cameras/{table}",
    "GET /link/pictures/{picture}/dice.jpg",
    "GET /games",
    "GET /games/{game_id}",
    "GET /games/{game_id}/rounds",
    "GET /games/{game_id}/record.json",
    "GET /games/{game_id}/log",
    "GET /games/{game_id}/log.csv",
    "GET /games/{game_id}/pictures/{picture}/dice.jpg",
    "GET /games/{game_id}/pictures/{picture}/replay",
    "GET /games/{game_id}/story",
    "GET /history/figures",
    "GET /history/scores.csv",
    "GET /history/season",
    "GET /history/season.csv",
    "GET /groups",
    "GET /voice",
}
HOLDERS = {
    "POST /play",
    "DELETE /access/place",
    "POST /access/hand-over",
    "POST /access/pass",
    "DELETE /phone-cameras/{table}",
}


def is_host(phone):
    return phone.get("/access").json()["host"]


def holding(station, **place):
    phone = station.guest()
    phone.post("/access/place", json=place).raise_for_status()
    return phone


def error(response):
    return response.json().get("error")


def test_every_route_is_the_hosts_unless_it_is_listed_here(station):
    guest = station.guest()
    paths = guest.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}
    assert routes >= ANYONE | HOLDERS
    for route in routes - ANYONE - HOLDERS:
        method, path = re.sub(r"{\w+}", "1", route).split()
        assert error(guest.request(method, path)) == "host_only", route


def test_a_guest_can_watch_but_not_play(station):
    station.start()
    guest = station.guest()
    assert error(guest.roll(3, 4)) == error(guest.move("bank", player="Ada")) == "host_only"
    assert guest.state()["game"]["bank"]["pot"] == "0"
    assert station.pin not in guest.get("/state").text


def test_the_pin_makes_a_host_for_good(tmp_path):
    with running(tmp_path, camera="none") as station:
        phone, pin = station.guest(), station.host.get("/station").json()["pin"]
        assert error(phone.post("/access/host", json={"pin": "ünknown"})) == "wrong_pin"
        assert phone.post("/access/host", json={"pin": f" {pin[:3]} {pin[3:]}"}).json()["host"]
        assert not is_host(station.guest())
    assert not any(
        phone.cookies["dicestation"].encode() in file.read_bytes() for file in tmp_path.glob("*.db*")
    )
    with running(tmp_path, camera="none") as station:
        again = station.guest()
        again.cookies = phone.cookies
        assert is_host(again)
        assert station.pin == pin


def test_wrong_pins_are_limited_for_each_phone_and_for_all(station):
    def attempt(phone, pin="x"):
        return error(phone.post("/access/host", json={"pin": pin}))

    first = station.guest()
    assert [attempt(first) for _ in range(6)] == ["wrong_pin"] * 5 + ["too_many"]
    first.cookies.clear()
    assert attempt(first, station.pin) == "too_many"
    assert attempt(station.guest(), station.pin) is None
    others = [attempt(station.guest()) for _ in range(limits.WRONG_PINS_IN_ALL.burst - 4)]
    assert others[-2:] == ["wrong_pin", "too_many"]


def test_a_new_pin_signs_out_the_other_hosts(station):
    phones, old = [station.guest(), station.guest()], station.pin
    for phone in phones:
        phone.post("/access/host", json={"pin": old})
    new = phones[0].post("/station", json={"type": "new_pin"}).json()["pin"]
    assert [is_host(phone) for phone in phones] == [True, False]
    assert phones[1].post("/access/host", json={"pin": new}).json()["host"]


def test_the_station_button_grants_the_one_request_that_is_shown(station, monkeypatch):
    monkeypatch.setattr(access, "SEEN_S", 0)
    phone, other = station.guest(), station.guest()
    code = phone.post("/access/host-request").json()["code"]
    assert error(other.post("/access/host-request")) == "taken"
    assert station.state.station.host_request.code == code
    station.tap()
    assert (is_host(phone), is_host(other), station.state.station.host_request) == (True, False, None)


def test_a_seats_phone_banks_for_that_seat_alone(station):
    station.start(players=["Ada", "Bo", "Cy"])
    phone = holding(station, player="Bo")
    station.host.roll(3, 4)
    assert error(phone.move("bank", player="Ada")) == error(phone.roll(1, 2)) == "not_yours"
    assert error(phone.move("undo")) == error(phone.delete("/access/place?player=Ada")) == "not_yours"
    phone.move("bank", player="Bo").raise_for_status()
    assert {row.name: row.score for row in station.state.game.standings} == {"Bo": 70, "Ada": 0, "Cy": 0}


def test_a_seat_has_one_phone_until_the_host_takes_it_back(station):
    station.start()
    station.host.roll(3, 4)
    phone, other = holding(station, player="Bo"), station.guest()
    assert error(other.post("/access/place", json={"player": "Bo"})) == "taken"
    assert error(other.post("/access/place", json={"player": "Nobody"})) == "not_found"
    assert other.state()["phones"]["players"] == ["Bo"]
    station.host.delete("/access/place?player=Bo").raise_for_status()
    assert phone.move("bank", player="Bo").status_code == 403
    assert other.post("/access/place", json={"player": "Bo"}).json()["players"] == ["Bo"]


def test_a_phone_holds_one_seat_and_keeps_it_while_its_player_plays(station):
    station.start()
    phone = holding(station, player="Ada")
    phone.post("/access/place", json={"player": "Bo"})
    station.start(players=["Cy", "Bo"])
    assert station.state.phones.players == ("Bo",)
    station.start(players=["Cy", "Ada"])
    assert phone.get("/access").json()["players"] == []


@pytest.mark.parametrize("game", ["bank", "bunco"])
def test_only_a_party_has_tables_to_take(station, game):
    station.start(game)
    assert error(station.guest().post("/access/place", json={"table": 1})) == "not_found"


def test_a_tables_phone_scores_for_that_table_alone(station):
    station.start("bunco-party", PARTY, ways=["phone"] * 3)
    station.host.move("start_round")
    phone = holding(station, table=2)
    phone.move("roll", table=2, dice={"outcome": "two"}).raise_for_status()
    assert error(phone.move("roll", table=3, dice={"outcome": "bunco"})) == "not_yours"
    assert error(phone.move("close_round")) == "not_yours"
    assert [table.team_points for table in station.state.game.tables] == [(0, 0), (2, 0), (0, 0)]


def test_a_table_is_handed_over_once_with_a_key(station):
    station.start("bunco-party", PARTY)
    first, second, third = holding(station, table=2), station.guest(), station.guest()
    assert error(second.post("/access/hand-over", json={"table": 2})) == "not_yours"
    assert error(second.post("/access/place", json={"table": 2, "key": "guéss"})) == "taken"
    claim = {"table": 2, "key": first.post("/access/hand-over", json={"table": 2}).json()["key"]}
    for _repeat in range(2):
        assert second.post("/access/place", json=claim).json()["table"] == 2
    assert first.get("/access").json()["table"] is None
    assert error(third.post("/access/place", json=claim)) == "taken"
    station.host.delete("/access/place?table=2").raise_for_status()
    assert second.get("/access").json()["table"] is None


def test_a_seat_can_be_taken_while_the_game_is_being_set_up(station):
    station.host.ask("set_up", players=[{"name": "Ada"}, {"name": "Bo"}])
    phone = holding(station, player="Bo")
    station.start()
    assert phone.get("/access").json()["players"] == ["Bo"]


def test_a_phone_that_has_banked_needs_the_hosts_tap_for_another_seat(tmp_path):
    with running(tmp_path, camera="none") as station:
        station.start(players=["Ada", "Bo", "Cy"])
        phone = holding(station, player="Ada")
        station.host.roll(3, 4)
        phone.move("bank", player="Ada").raise_for_status()
        phone.delete("/access/place?player=Ada").raise_for_status()
    with running(tmp_path, camera="none") as station:
        again, asked = station.guest(), {"player": "Bo", "pressed_for": "Ada", "also": False}
        again.cookies = phone.cookies
        for answer, seat in (("refuse", None), ("allow", "Bo")):
            assert error(again.post("/access/place", json={"player": "Bo"})) == "host_only"
            assert again.state()["phones"]["seat_requests"] == [asked]
            station.host.post("/access/seats", json={"type": answer, **asked}).raise_for_status()
            assert again.get("/access").json()["players"] == ([seat] if seat else [])
            assert again.get("/access").json()["refused_seat"] == (None if seat else "Bo")
        assert station.state.game.log[-1].text == "Ada now plays for Bo"
        assert error(again.post("/access/place", json={"player": "Cy"})) == "host_only"
        station.host.move("end_game")
        assert error(again.post("/access/place", json={"player": "Cy"})) == "host_only"
        station.host.move("rematch").raise_for_status()
        assert error(again.post("/access/place", json={"player": "Cy"})) == "host_only"
        station.start(players=["Ada", "Cy"])
        assert again.post("/access/place", json={"player": "Cy"}).json()["players"] == ["Cy"]


def test_the_host_closes_the_free_seats_and_a_seat_taken_in_mid_game_is_logged(station):
    station.start()
    seated, other = holding(station, player="Ada"), station.guest()
    station.host.roll(3, 4)
    station.host.post("/access/seats", json={"type": "close"}).raise_for_status()
    assert error(other.post("/access/place", json={"player": "Bo"})) == "host_only"
    seated.move("bank", player="Ada").raise_for_status()
    station.host.post("/access/seats", json={"type": "open"}).raise_for_status()
    other.post("/access/place", json={"player": "Bo"}).raise_for_status()
    assert [line.text for line in station.state.game.log if line.kind == "note"] == [
        "A phone now plays for Bo"
    ]


def test_with_the_seats_closed_a_table_goes_only_to_those_who_sit_there_or_have_its_code(station):
    station.start("bunco-party", PARTY, ways=["paper"] * 3)
    stranger, seated = station.guest(), holding(station, player="Player 5")
    station.host.post("/access/seats", json={"type": "close"}).raise_for_status()
    station.host.move("start_round")
    for phone in (stranger, seated):
        assert error(phone.post("/access/place", json={"table": 1})) == "host_only"
        assert phone.move("ring_bell").status_code == 403
    assert seated.post("/access/place", json={"table": 2}).json()["table"] == 2
    key = station.host.post("/access/hand-over", json={"table": 1}).json()["key"]
    for _repeat in range(2):
        assert stranger.post("/access/place", json={"table": 1, "key": key}).json()["table"] == 1


def test_a_guest_who_leaves_leaves_her_tables_pad_behind(station):
    station.start("bunco-party", PARTY)
    phones = {number: holding(station, player=f"Player {number}") for number in (5, 6, 9)}
    for number, table in ((5, 2), (9, 3)):
        phones[number].post("/access/place", json={"table": table}).raise_for_status()
        station.host.move("leave", player=f"Player {number}").raise_for_status()
    assert [phone.get("/access").json()["table"] for phone in phones.values()] == [None, 2, None]

    phones[9].post("/access/place", json={"table": 3}).raise_for_status()
    station.host.move("leave", player="Player 1").raise_for_status()
    assert phones[9].get("/access").json()["table"] == 3


def test_a_new_partys_tables_start_free(station):
    station.start("bunco-party", PARTY)
    phone = holding(station, table=2)
    station.start("bunco-party", PARTY)
    assert (phone.get("/access").json()["table"], station.state.phones.tables) == (None, ())


def test_a_phone_holds_several_seats_with_the_hosts_leave_and_keeps_them_in_the_rematch(station):
    station.start(players=["Ada", "Bo", "Cy"])
    phone, asked = holding(station, player="Ada"), {"player": "Cy", "pressed_for": "Ada", "also": True}
    station.host.roll(3, 4)
    assert phone.post("/access/place", json={"player": "Cy", "also": True}).json()["players"] == ["Ada"]
    assert error(phone.move("bank", player="Cy")) == "not_yours"
    assert phone.state()["phones"]["seat_requests"] == [asked]
    station.host.post("/access/seats", json={"type": "allow", **asked}).raise_for_status()
    assert station.state.game.log[-1].text == "Ada now plays for Cy too"
    for player in ("Cy", "Ada"):
        phone.move("bank", player=player).raise_for_status()
    assert phone.move("bank", player="Bo").json()["message"].startswith("This phone plays for Ada and Cy")

    station.host.move("end_game")
    station.host.move("rematch").raise_for_status()
    assert phone.get("/access").json()["players"] == ["Ada", "Cy"]
    assert phone.delete("/access/place?player=Ada").json()["players"] == ["Cy"]


def test_after_a_game_the_station_button_answers_a_phone_before_it_starts_a_rematch(tmp_path):
    with stepped_station(tmp_path) as station:
        station.start()
        station.host.move("end_game")
        phone = station.guest()
        phone.post("/access/host-request").raise_for_status()
        station.wait(3)
        for _ in range(2):
            station.tap()
        assert (is_host(phone), station.game.phase) == (True, "finished")
        station.wait(1.1)
        station.tap()
        assert (station.game.id, station.game.tables[0].turn) == (2, "Bo")
