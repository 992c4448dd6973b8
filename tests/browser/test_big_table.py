"""Bank for more players than there are buttons, and what their phones show."""

from playwright.sync_api import expect

from harness.browsing import SMALL, button, dialog, tap, visit
from harness.running import eventually
from harness.scenes import CLUB
from tests.browser.test_whole_games import assert_final_standings, set_up

PLAYERS = CLUB[:11]
SPEECH = "window.said = []; speechSynthesis.speak = ({ text }) => said.push(text)"


def test_eleven_play_with_buttons_a_shared_phone_and_the_host(station, visitors):
    station.host.post("/station", json={"type": "caller", "lively": False})
    host, tv = visitors.open(station), visitors.open(station, guest=True, size=SMALL, script=SPEECH)
    set_up(host, "Bank", PLAYERS)
    tap(host, "Give Kit a seat")
    host.get_by_label("Rounds: any number").select_option("2")
    host.get_by_text("Club rules").click()
    for rule in ("Doubles also add their sum", "Show winning chances"):
        tap(host.get_by_role("group", name=rule), "Yes")
    tap(host, "Start Bank")
    eventually(lambda: station.game)
    assert [seat.seat for seat in station.game.tables[0].seats] == [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 1]
    expect(tv.locator("li:not(.other-page) .player")).to_have_count(11)

    # Ines banks for her child Jo too. Hana tells the host.
    phone = visitors.open(station, "play", guest=True)
    tap(phone, "Ines")
    tap(phone, "Bank for someone else too")
    tap(dialog(phone), "Jo")
    tap(host, "Allow it")
    ines, jo = (phone.locator(".bank-button").filter(has_text=name) for name in ("Ines", "Jo"))

    def roll(key, pot):
        tap(host.locator(".sums"), key)
        expect(tv.locator(".pot .figure")).to_have_text(str(pot))

    def phone_banks(control):
        expect(control).to_have_attribute("aria-disabled", "false")
        control.click()
        expect(control).to_contain_text("Banked")

    for key, pot in (("7", 70), ("5", 75), ("6", 81)):
        roll(key, pot)
    expect(tv.locator(".chances:not(.old)").filter(has_text="Stay")).to_have_count(11)
    for seat in (1, 5, 6, 7, 8):  # Kit, Dev, Esme, Femi and Greta
        station.press(seat)
    expect(phone.locator(".latest")).to_contain_text("Hana to roll")
    tap(host, "Bank for Hana")
    expect(phone.locator(".your-roll")).to_contain_text("Ines to roll")
    eventually(lambda: tv.evaluate("said.at(-1)").endswith("Hana banks 81. Ines to roll."))
    tap(host, "Doubles")
    tap(dialog(host), "3 and 3")
    expect(jo).to_contain_text("168")
    phone_banks(jo)
    expect(jo.locator(".chances:not(.old)")).to_contain_text("to win")
    roll("9", 177)
    phone_banks(ines)
    roll("7", 0)

    for key, pot in (("4", 4), ("8", 12)):
        roll(key, pot)
    phone_banks(jo)
    station.press(2)
    roll("3", 15)
    tap(host.locator(".sums"), "7")
    scores = dict.fromkeys(PLAYERS, 81) | {"Ada": 12, "Bo": 0, "Carmen": 0, "Ines": 177, "Jo": 180}
    assert_final_standings(tv, {name: (score,) for name, score in scores.items()})
    expect(tv.locator(".deciding")).to_have_text("The BANK that decided it: Jo's 12 in round 2 won the game.")
    expect(phone.get_by_role("main")).to_contain_text("Ines came 2nd, with 177.")

    station.wait(2.1)
    station.tap()
    expect(tv.locator(".turn-banner")).to_have_text("Bo to roll")
    expect(phone.locator(".bank-button")).to_have_count(2)
    visit(host, "history/1")
    expect(button(host, "Jo")).to_be_visible()


def test_a_phone_says_when_it_is_your_roll_and_asks_for_no_chances_unless_they_are_on(station, visitors):
    phone, asked = visitors.open(station, "play", guest=True), []
    phone.on("request", lambda request: request.url.endswith("/chances") and asked.append(request.url))
    station.start()
    tap(phone, "Bo")
    for game, faces in (("bank", (1, 2)), ("bunco", (2, 3, 4))):
        station.start(game)
        expect(phone.locator(".latest")).to_have_text("Ada to roll")
        station.host.roll(*faces)
        expect(phone.locator(".your-roll")).to_contain_text("Your roll!")
    assert asked == []


def test_slow_chances_take_one_connection_and_then_catch_up(station, visitors):
    station.start(show_chances=True)
    phone, held = visitors.open(station, "play", guest=True), []
    phone.route("**/chances", lambda route: held.append(route))
    with phone.expect_request("**/chances"):
        tap(phone, "Bo")
    for faces in ((3, 4), (1, 2), (2, 3)):
        station.host.roll(*faces)
    expect(phone.locator(".pot .figure")).to_have_text("78")
    phone.locator(".bank-button").click()
    expect(phone.locator(".bank-button")).to_contain_text("Banked")
    assert len(held) == 1
    with phone.expect_request("**/chances"):
        held[0].fulfill(json=[{"name": "Bo", "chance": 0.5, "if_bank": 0.25, "if_stay": 0.75}])
    expect(phone.locator(".chances.old")).to_have_text("Bank 25% Stay 75%")
    held[1].continue_()
    expect(phone.locator(".chances:not(.old)")).to_contain_text("to win")
