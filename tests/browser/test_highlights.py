"""Replays, the story of a game, and the calm TV."""

from PIL import Image
from playwright.sync_api import expect

from harness.browsing import HELD_TIMERS, SMALL, button, dialog, tap, visit

REPLAYS_ON = HELD_TIMERS + ";localStorage['dicestation.1.replays'] ??= true"


def test_a_replay_gives_way_to_a_bank_and_to_a_roll_and_can_be_turned_off(station, visitors):
    station.start(players=["Ada", "Bo", "Cy", "Dee", "Eve"], safe_rolls=0)
    station.host.roll(5, 6)
    tv, off = (visitors.open(station, guest=True, size=SMALL, script=REPLAYS_ON) for _ in "12")
    visit(off, "more")
    tap(off, "No replays")
    visit(off, "table")
    asked = []
    off.on("request", lambda request: asked.append(request.url))
    replay = tv.get_by_role("region", name="Replay")

    station.throw((2, 3), presses=[(-0.15, 5)])
    expect(replay).to_contain_text("Photo finish")
    expect(replay.get_by_role("listitem")).to_contain_text("Eve")
    expect(tv.locator(".pot")).to_be_visible()
    station.wait(1)
    station.press(4)
    expect(tv.locator(".player").filter(has_text="Dee")).to_contain_text("Banked 16")
    assert replay.count() == 0

    station.throw((1, 2), presses=[(-0.15, 2)])
    expect(replay.get_by_role("listitem")).to_contain_text("Bo")
    station.throw((4, 5))
    expect(tv.locator(".pot")).to_contain_text("28")
    assert replay.count() == 0
    expect(tv.locator(".last-roll")).to_contain_text("+9")
    assert not [url for url in asked if url.endswith("/replay")]

    visit(off, "log")
    off.locator(".line").first.click()
    tap(dialog(off), "Replay")
    expect(dialog(off).get_by_role("img", name="slow motion")).to_be_visible()


def test_a_guest_saves_the_story_as_a_picture(station, visitors):
    station.start(rounds=1, safe_rolls=0)
    station.host.roll(5, 6)
    station.host.move("bank", player="Bo")
    station.host.roll(3, 4)
    phone = visitors.open(station, "play", guest=True)
    phone.get_by_role("link", name="The story of the game").click()
    expect(phone.get_by_role("img", name="Biggest pot: 11")).to_be_visible()
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Save the picture").click()
    assert saved.value.suggested_filename == "dicestation-story-1.png"
    picture = Image.open(saved.value.path())
    assert picture.size == (1080, 1120)
    assert (255, 200, 61) in {colour for _, colour in picture.convert("RGB").getcolors(100_000)}


def test_the_tv_is_calm_until_it_is_touched_or_stopped_and_says_how_far_behind(station, visitors):
    station.start(safe_rolls=0)
    station.host.roll(5, 6)
    station.host.move("bank", player="Bo")
    station.host.roll(3, 4)
    station.host.roll(1, 2)
    tv = visitors.open(station, guest=True, size=SMALL)
    expect(tv.locator(".player .worth small")).to_have_text(["11 ahead", "11 behind"])
    tabs = tv.get_by_role("navigation", name="Screens")
    expect(tabs).to_have_css("opacity", "0")
    expect(button(tv, "Tap for sound")).to_have_css("opacity", "1")
    station.host.move("pause")
    expect(tabs).to_have_css("opacity", "1")
    station.host.move("resume")
    expect(tabs).to_have_css("opacity", "0")
    tv.mouse.move(200, 200)
    expect(tabs).to_have_css("opacity", "1")

    visit(tv, "more")
    linked = tv.get_by_role("link", name="Linked tables")
    expect(tv.get_by_role("link", name="Rules")).to_be_visible()
    assert linked.count() == 0
    station.host.move("end_game")
    station.start("bunco-party", ["Ada", "Bo", "Cy", "Dee"])
    expect(linked).to_be_visible()


def test_a_past_free_roll_has_no_rounds(station, visitors):
    station.start("free-roll", [])
    station.host.roll(1, 2)
    station.host.move("end_game")
    page = visitors.open(station, "history/1", guest=True)
    page.locator(".line").last.click()
    expect(dialog(page)).to_contain_text("1 and 2 make 3")
    assert "Round 1" not in page.locator("body").inner_text()
