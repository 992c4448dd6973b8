"""A game of Farkle to its end, with thrown and typed rolls, buttons and a phone."""

from playwright.sync_api import expect

from harness.browsing import SMALL, dialog, tap, visit
from harness.running import eventually
from tests.browser.test_whole_games import assert_final_standings, set_up


def tap_faces(within, faces):
    for face in faces:
        tap(within.get_by_role("group", name="Add a die"), str(face))


def test_a_game_of_farkle(station, visitors):
    page = visitors.open(station, size=SMALL)
    set_up(page, "Farkle", ["Ada", "Bo"])
    page.get_by_label("Points to reach: any number").select_option(label="1000")
    eventually(lambda: station.state.set_up.rules.get("target") == 1000)
    tap(page, "Start Farkle")
    expect(page.get_by_role("banner")).to_contain_text("Round 1")

    def throw(faces, kept=()):
        """If the tracker asks, it gets the true faces."""
        station.throw(faces, kept=kept)
        if station.game.tables[0].doubt:
            station.host.move("settle", doubt=station.game.tables[0].doubt.id, dice={"faces": faces})

    at_stake = page.locator(".pot .figure")
    throw([6, 6, 6, 5, 2, 3])
    expect(at_stake).to_have_text("650")
    expect(page.locator(".last-roll .die.gold")).to_have_count(4)
    expect(page.locator(".keeps .chance")).to_have_text(["44% farkle", "28% farkle", "8% farkle"])
    throw([1, 2, 4], kept=[6, 6, 6])
    expect(page.locator(".kept")).to_contain_text("Kept 600")
    station.press(2)
    station.press(1)
    expect(page.locator(".turn-banner")).to_contain_text("Bo to roll")
    throw([2, 2, 3, 3, 4, 6])
    expect(page.locator(".moment")).to_contain_text("Farkle!")

    visit(page, "host")
    tap_faces(page, [4, 4, 4, 2, 3, 6])
    tap(page, "Score these")
    expect(at_stake).to_have_text("400")
    station.host.roll(1, 1, 5)
    page.locator(".line", has_text="4, 4, 4").click()
    tap(dialog(page), "Change the dice")
    dialog(page).get_by_role("button", name="Take away the 4").first.click()
    tap_faces(dialog(page), [1])
    tap(dialog(page), "Preview")
    expect(dialog(page)).to_contain_text("Ada rolls 1, 1 and 5: Ada has 5 dice to throw, not 3")
    tap(dialog(page), "Leave it")
    page.keyboard.press("Escape")
    tap(page, "Bank for Ada")

    visit(page, "table")
    expect(page.locator(".risk")).to_contain_text("Last turn! 1,350 to beat")
    phone = visitors.open(station, "play", guest=True)
    tap(phone, "Bo")
    station.host.roll(1, 2, 3, 4, 5, 6)
    expect(phone.locator(".bank-button")).to_contain_text("to be 1st with 1,500")
    phone.locator(".bank-button").click()
    eventually(lambda: station.wait(0.3) or station.game.phase == "finished")
    assert_final_standings(page, {"Ada": (1350,), "Bo": (1500,)})
