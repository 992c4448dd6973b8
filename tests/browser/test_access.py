"""What each kind of visitor is offered, and that the station refuses them the rest."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from harness.browsing import SMALL, button, dialog, tap, visit
from harness.scenes import CLUB, roll, throw_surely

HOSTS_SCREENS = ("host", "new", "people", "paper", "camera", "station")


def status_of(page, path, body=None):
    """A request that the page has no button for, made with its cookie."""
    return page.evaluate(
        """async ([path, body]) => {
            const headers = { "Content-Type": "application/json" };
            const post = { method: "POST", headers, body: JSON.stringify(body) };
            return (await fetch(`/api/v1${path}`, body ? post : {})).status;
        }""",
        [path, body],
    )


def move(type, **fields):
    return {"type": type, "game_id": 1, "round": 1, **fields}


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_guest_sees_the_scores_and_the_crop_but_controls_nothing(station, visitors):
    station.start()
    throw_surely(station, [3, 4])
    guest = visitors.open(station, guest=True, size=SMALL, tray=True)
    expect(heading(guest)).to_have_text("Pot 70")
    expect(guest.get_by_role("main").get_by_role("button")).to_have_count(0)

    visit(guest, "log")
    guest.locator(".line").click()
    expect(dialog(guest).get_by_role("img")).to_have_attribute("src", re.compile("/dice.jpg$"))
    expect(dialog(guest).get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    expect(dialog(guest).get_by_role("button")).to_have_text(["", "Replay"])  # the first closes it

    for address in HOSTS_SCREENS:
        visit(guest, address)
        expect(heading(guest)).to_have_text("Become the host")
    picture = station.game.log[-1].picture
    for path in ("/camera.jpg", "/setup", "/station", f"/games/1/pictures/{picture}/picture.jpg"):
        assert status_of(guest, path) == 403
    assert status_of(guest, "/play", move("bank", player="Bo")) == 403


def test_the_pin_makes_a_host_until_there_is_a_new_one(station, visitors):
    screen, phone = visitors.open(station, "station"), visitors.open(station, "host", guest=True)
    expect(screen.get_by_role("main")).to_contain_text("••••••")
    tap(screen, "Show it")
    phone.get_by_label("PIN").fill(screen.locator(".code").text_content())
    tap(phone, "Enter")
    expect(heading(phone)).to_have_text("You are the host")

    old_pin = station.pin
    tap(screen, "New PIN")
    tap(dialog(screen), "Make a new one")
    expect(heading(phone)).to_have_text("Become the host")
    expect(screen.locator(".code")).to_have_text(station.pin)

    # Wrong PINs run out, and then even the right one has to wait.
    statuses = []
    while 429 not in statuses:
        assert len(statuses) < 20
        with phone.expect_response("**/access/host") as answer:
            phone.get_by_label("PIN").fill(old_pin)
            tap(phone, "Enter")
        statuses.append(answer.value.status)
        expect(phone.locator(".refused")).to_have_text(answer.value.json()["message"])
        expect(phone.get_by_label("PIN")).to_have_value("")
    assert status_of(phone, "/access/host", {"pin": station.pin}) == 429


def test_the_station_button_makes_a_host_only_while_nothing_else_waits_for_it(station, visitors):
    station.start("bunco-party", CLUB)
    tv, phone = visitors.open(station, size=SMALL), visitors.open(station, "host", guest=True)
    tap(phone, "Ask the station")
    expect(phone.get_by_role("main")).to_contain_text("needed for something else")
    station.tap()
    expect(heading(tv)).to_have_text("Roll for ones")
    expect(heading(phone)).to_have_text("Become the host")

    expect(tv.locator(".host-request .code")).to_have_text(phone.locator(".code").text_content())
    station.wait(0.6)
    station.tap()
    expect(button(phone, "Pause")).to_be_visible()
    expect(tv.locator(".host-request")).to_have_count(0)


def test_a_seats_phone_banks_for_that_seat_until_the_host_takes_it_back(station, visitors):
    station.start(players=["Ada", "Bo", "Cy"])
    phone, rival = (visitors.open(station, "play", guest=True) for _ in range(2))
    tap(phone, "Bo")
    expect(button(rival, re.compile("^Bo"))).to_be_disabled()
    expect(phone.locator(".bank-button")).to_be_disabled()
    expect(phone.locator(".bank-button")).to_contain_text("The pot is empty")

    station.host.roll(3, 4)
    expect(phone.locator(".bank-button")).to_contain_text("to be 1st with 70")
    assert status_of(phone, "/play", move("bank", player="Ada")) == 403
    assert status_of(phone, "/play", move("roll", dice={"sum": 8})) == 403
    station.wait(0.1)
    with phone.expect_response("**/play"):
        phone.locator(".bank-button").hover()
        phone.mouse.down()  # It counts as the finger lands.
    station.wait(0.3)
    expect(phone.locator(".bank-button")).to_have_text("Banked+70")
    phone.mouse.up()

    visit(rival, "host")
    rival.get_by_label("PIN").fill(station.pin)
    tap(rival, "Enter")
    rival.get_by_role("link", name="People").click()
    tap(rival, "Free the phone of Bo")
    expect(heading(phone)).to_have_text("Who are you?")
    assert status_of(phone, "/play", move("bank", player="Bo")) == 403


def test_a_tables_phone_scores_that_table_and_hands_it_on(station, visitors):
    station.start("bunco-party", CLUB)
    station.host.move("start_round")
    first, second = (visitors.open(station, "play", guest=True) for _ in range(2))
    tap(first, "Score table 2")
    expect(button(second, "Table 2 has a phone")).to_be_disabled()
    assert status_of(first, "/play", move("roll", table=3, dice={"outcome": "one"})) == 403
    assert status_of(first, "/play", move("ring_bell")) == 403

    tap(first, "Hand over to another phone")
    code = dialog(first).get_by_role("img").get_attribute("src")
    (scanned,) = parse_qs(urlsplit(code).query)["path"]
    second.goto(station.url + scanned)
    tap(second, "2 points")
    expect(second.locator(".points")).to_have_text(["2", "0"])
    expect(heading(first)).to_have_text("Which table is yours?")
    expect(first.get_by_role("dialog")).to_have_count(0)

    first.goto(station.url + scanned)
    expect(first.locator(".toast")).to_contain_text("Another phone scores table 2")

    host = visitors.open(station, "host")
    tap(host.get_by_role("group", name="Table"), "2")
    tap(host, "Take back from its phone")
    expect(heading(second)).to_have_text("Which table is yours?")


@pytest.fixture
def other_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def test_another_site_in_the_hosts_own_browser_can_do_nothing(station, browser, other_site):
    station.start()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(other_site)
        outcomes = page.evaluate(
            """async (url) => {
                const body = JSON.stringify({ type: "end_game", game_id: 1 });
                const headers = { "Content-Type": "application/json" };
                const tried = (path, how) => fetch(url + path, how).then(({ type }) => type, () => "blocked");
                return [
                    await tried("/api/v1/station"),
                    await tried("/api/v1/play", { method: "POST", mode: "no-cors", body }),
                    await tried("/api/v1/play", { method: "POST", headers, body }),
                ];
            }""",
            station.url,
        )
        assert set(outcomes) <= {"blocked", "opaque"}
        assert station.game.phase == "playing"

        # Chromium takes any name under localhost to loopback, as a rebound name would be.
        rebound = page.goto(station.url.replace("127.0.0.1", "rebound.localhost") + "/api/v1/station")
        assert rebound.status == 421
        assert station.pin not in page.content()


def test_names_stay_text_on_every_screen(station, visitors):
    names = ["<img src=x onerror=alert(1)>", "</bdi><b id=bold>&amp", "__proto__", "${1+1}\"'`"]
    host = visitors.open(station, "new")
    host.on("dialog", lambda alert: visitors.problems.append(alert.message))
    host.get_by_label("Add players").fill(",".join(names))
    tap(host, "Add")

    def check(*addresses):
        for address in addresses:
            visit(host, address)
            expect(host.get_by_role("main")).to_contain_text(names[0])
            expect(host.locator("#bold, img[src=x]")).to_have_count(0)

    check("table")
    tap(host, "Start")
    expect(host.locator(".player .name")).to_have_text(names)
    station.host.roll(3, 4)
    station.press(1)
    check("table", "host", "play", "people", "log")
    station.host.move("last_round")
    roll(station, "12", "12", "34")
    check("table", "play", "new", "history", "history/1", "history/1/sheets", "records")
