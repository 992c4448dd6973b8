"""Pig, from the set-up screen to the history."""

import re

from playwright.sync_api import expect

from harness.browsing import TV, button, pick_game, tap, visit
from harness.running import eventually


def said(station):
    return station.state.announcements[-1].text


def test_a_game_is_played_to_its_end_with_dice_a_button_a_phone_and_the_pad(station, visitors):
    station.host.ask("set_up", players=[{"name": "Ada"}, {"name": "Bo"}])
    host = visitors.open(station, "new")
    pick_game(host, "Pig")
    host.get_by_label("Points to win: any number").select_option(label="20")
    tap(host, "Start Pig")
    phone = visitors.open(station, "play", guest=True)
    tap(phone, "Bo")

    station.throw([4])
    station.throw([5])
    assert said(station) == "5 makes 9."
    station.press(2)
    expect(phone.locator(".bank-button")).to_contain_text("Wait for your turn")
    station.press(1)
    assert said(station) == "Ada banks 9. Bo to roll."
    station.throw([6])
    station.throw([1])
    assert said(station) == "A pig! Bo loses 6. Ada has the dice."
    tap(host, "Roll a 3")
    tap(host, "Bank for Ada")
    eventually(lambda: station.game.tables[0].turn == "Bo")
    for face in (6, 6, 5, 4):
        station.host.roll(face)
    tap(phone, re.compile(r"BANK\s*to win"))
    station.wait(1)
    expect(phone.get_by_role("main")).to_contain_text("You came 1st, with 21")

    host.set_viewport_size(TV)
    visit(host, "table")
    expect(host.get_by_role("heading", name="Bo wins!")).to_be_visible()
    expect(host.get_by_role("list", name="Awards")).to_have_text(re.compile(r"Most pigs\s*Bo\s*1 pig"))
    visit(host, f"history/{station.game.id}")
    expect(host.locator("td[data-title=Pigs]")).to_have_text(["1", "0"])
    expect(button(host, "Delete")).to_be_visible()


def test_a_late_press_is_offered_back_and_records_and_paper_games_keep_the_pigs(station):
    host = station.host
    game = station.start("pig", target=10)
    host.roll(6)
    one = host.roll(1).json()["game"]["log"][-1]["id"]
    station.press(1)
    assert said(station) == "Ada is too late."
    host.move("correct", correction={"kind": "change_roll", "line": one, "dice": {"faces": [3]}})
    host.move("correct", correction={"kind": "restore", "line": station.game.restorable[0].id})
    for face in (1, 2):
        host.roll(face)
    host.move("bank", player="Ada")
    station.wait(1)
    standings = host.state()["game"]["standings"]
    assert [(row["name"], row["score"], row["pigs"]) for row in standings] == [
        ("Ada", "11", 0),
        ("Bo", "0", 1),
    ]

    record = host.get(f"/games/{game}/record.json").json()
    paper = {"game": "pig", "scores": [{"name": "Ada", "score": 11}, {"name": "Bo", "score": 0, "pigs": 1}]}
    for added in (
        host.post("/history/records?again=true", json=record),
        host.post("/history/paper", json=paper),
    ):
        result = host.get(f"/games/{added.json()['id']}").json()["result"]
        assert (result["standings"], result["awards"][0]["names"]) == (standings, ["Bo"])
