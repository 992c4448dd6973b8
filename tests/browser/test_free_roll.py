"""Free roll, from one tap to the history."""

from playwright.sync_api import expect

from harness.browsing import TV, button, dialog, pick_game, tap, visit


def test_one_tap_starts_it_and_the_sums_are_drawn_and_kept(station, visitors):
    screen = visitors.open(station, "table", size=TV)
    tap(screen, "Free roll")
    expect(screen.get_by_role("heading", name="Throw the dice")).to_be_visible()
    phone = visitors.open(station, "play", guest=True)
    station.throw([3, 4])
    for faces in ((6, 1), (2, 3)):
        station.host.roll(*faces)
    for page in (screen, phone):
        expect(page.get_by_role("heading", name="Sum 5")).to_be_visible()
        expect(page.get_by_role("img", name="2 and 3")).to_be_visible()
        expect(page.get_by_role("list", name="Sums")).to_contain_text("7: 2 rolls, and 0.5 from fair dice")
    expect(screen.get_by_role("log")).to_have_text("2 and 3 is 5.")

    visit(screen, "host")
    tap(screen, "Any")
    tap(dialog(screen), "Change them")
    expect(phone.get_by_role("heading", name="Throw the dice")).to_be_visible()
    station.throw([2, 4, 6])
    expect(phone.get_by_role("heading", name="Sum 12")).to_be_visible()
    tap(screen.get_by_role("group", name="Add a die"), "5")
    tap(screen, "Add this roll")
    expect(phone.get_by_role("heading", name="Sum 5")).to_be_visible()
    tap(screen, "End game")
    tap(dialog(screen), "End it")
    expect(phone.get_by_role("heading", name="Finished")).to_be_visible()
    visit(screen, "table")
    expect(screen.get_by_role("heading", name="2 rolls")).to_be_visible()
    visit(screen, "history/1")
    expect(screen.get_by_role("list", name="Sums")).to_contain_text("7: 2 rolls")
    visit(screen, "fairness")
    expect(screen.get_by_role("main")).to_contain_text("10 dice seen")


def test_new_game_opens_on_bank_with_the_names_in_sight_and_keeps_them_past_free_roll(station, visitors):
    host = visitors.open(station, "new")
    names = host.get_by_role("main").get_by_role("textbox").first
    expect(names).to_be_in_viewport(ratio=1)
    names.fill("Ada, Bo")
    names.press("Enter")
    expect(host.get_by_label("Player 2")).to_be_in_viewport(ratio=1)
    expect(button(host, "Start Bank")).to_be_enabled()
    pick_game(host, "Free roll")
    expect(host.get_by_label("Player 2")).to_be_hidden()
    pick_game(host, "Bank")
    expect(host.get_by_label("Player 2")).to_have_value("Bo")
    pick_game(host, "Free roll")
    tap(host, "5")
    tap(host, "Start Free roll")
    expect(button(host, "End game")).to_be_visible()
    assert station.game.next_dice == (5,)
