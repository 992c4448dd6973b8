import pytest
from playwright.sync_api import expect

from harness.browsing import SMALL, button, dialog, pick_game, tap, visit
from harness.running import eventually


def test_names_are_picked_again_renamed_and_reordered_while_the_tv_follows(station, visitors):
    station.start(players=["Ada", "Bo"])
    host, tv = visitors.open(station, "new"), visitors.open(station, guest=True, size=SMALL)
    tap(host, "End it and set up another")
    tap(dialog(host), "End it")
    expect(button(host, "Start Bank")).to_be_disabled()
    expect(host.locator(".starter")).to_contain_text("2 to 24")

    for name in ("Bo", "Ada"):
        tap(host.get_by_role("group", name="Earlier players"), name)
    host.get_by_label("Add players").fill("Cy, Di")
    tap(host, "Add")
    tap(host, "Move Cy up")
    tap(host, "Remove Di")
    expect(tv.locator(".guests .name")).to_have_text(["Bo", "Cy", "Ada"])
    expect(tv.locator(".turn-banner")).to_have_text("Bo, press your button")

    # A seat is claimed while a name is half typed.
    host.get_by_label("Player 2").fill("Cyrus")
    station.press(5)
    expect(button(host, "Free seat 5 of Bo")).to_be_visible()
    host.keyboard.press("Enter")
    expect(tv.locator(".turn-banner")).to_have_text("Cyrus, press your button")

    host.get_by_label("Rounds: any number").select_option("7")
    tap(host.get_by_role("group", name="Safe rolls", exact=True), "1")
    host.get_by_text("Club rules").click()
    tap(host.get_by_role("group", name="A BANK counts until"), "are thrown")
    eventually(lambda: len(station.state.set_up.rules) == 3)
    station.tap()
    expect(button(host, "Bank for Cyrus")).to_be_visible()
    assert station.game.rules.items() >= {"rounds": 7, "safe_rolls": 1, "bank_cutoff": "throw"}.items()
    assert [(seat.name, seat.seat) for seat in station.game.tables[0].seats][:2] == [("Bo", 5), ("Cyrus", 1)]

    visit(tv, "rules")
    expect(tv.get_by_role("listitem").filter(has_text="A BANK counts until")).to_contain_text("are thrown")


def test_a_game_is_set_up_and_played_by_keyboard_alone(station, visitors):
    page = visitors.open(station, size=SMALL)

    def tab_to(target):
        target.wait_for()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"the Tab key never reaches {target}")

    def press(target):
        tab_to(target)
        page.keyboard.press("Enter")

    press(page.get_by_role("link", name="New game"))
    tab_to(page.get_by_label("Add players"))
    page.keyboard.type("Ada, Bo\n")
    expect(button(page, "Start Bank")).to_be_enabled()
    press(button(page, "Start Bank"))
    page.locator(".pot").wait_for()
    station.host.roll(3, 4)
    expect(page.get_by_role("log", name="Caller")).to_contain_text("The pot is 70")

    press(page.get_by_role("link", name="Play"))
    press(button(page, "Bo"))
    with page.expect_response("**/play"):
        press(page.locator(".bank-button"))
    station.wait(0.3)
    expect(page.locator(".bank-button")).to_contain_text("Banked")

    press(page.get_by_role("link", name="Host"))
    press(button(page, "Undo"))
    expect(dialog(page)).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, "Undo")).to_be_focused()


def test_every_game_in_the_catalogue_has_a_view_and_a_rules_page(station, visitors):
    page = visitors.open(station, "rules", guest=True)
    for kind in station.host.get("/catalogue").json():
        pick_game(page, kind["title"])
        expect(page.get_by_role("heading", level=1)).to_have_text(f"How to play {kind['title']}")
        expect(page.locator(".example").first).to_be_visible()


@pytest.mark.unbundled
def test_a_game_without_a_view_of_its_own_can_be_played(station, visitors):
    station.start("bunco")
    page = visitors.open(station, "host")
    unlisted = "import { defaultView } from './default.js';"
    unlisted += "import { registerViews } from '../lib/views.js'; registerViews(defaultView, {});"
    page.route(
        "**/games/index.js", lambda route: route.fulfill(body=unlisted, content_type="text/javascript")
    )
    page.reload()
    for die in (1, 2, 3):
        tap(page.get_by_role("group", name=f"Die {die}"), "4")
    tap(page, "Score these")
    visit(page, "table")
    expect(page.locator(".player")).to_have_text(["1stAda5", "2ndBo0"])
