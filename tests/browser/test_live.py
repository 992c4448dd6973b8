"""Staying in touch with the station, and announcing everything exactly once."""

from playwright.sync_api import expect

from harness.browsing import SMALL, button, tap, visit
from harness.running import eventually
from harness.scenes import CLUB, roll
from harness.stepped_server import stepped_station
from service.capture import CameraState, CaptureStatus

# Notes what the page says and plays, which streams it opens, and every moment that it shows.
LISTENER = """
    Object.assign(window, { said: [], notes: [], streams: [], moments: [] });
    speechSynthesis.speak = ({ text }) => text && said.push(text);
    window.OscillatorNode = class extends OscillatorNode {
        start(when) { super.start(when); notes.push(this.frequency.value) }
    };
    window.EventSource = class extends EventSource { constructor(url) { super(url); streams.push(this) } };
    window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
    new MutationObserver((changes) => {
        for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
            if (node.classList?.contains("moment")) moments.push(node.textContent || "confetti");
        }
    }).observe(document, { childList: true, subtree: true });
"""
OPEN_STREAMS = "streams.filter((stream) => stream.readyState !== EventSource.CLOSED).length"


def pot(page):
    return page.locator(".pot .figure")


def listen(visitors, station, address="", **options):
    page = visitors.open(station, address, script=LISTENER, guest=True, **options)
    page.locator(".heading").click()
    expect(button(page, "Mute")).to_be_visible()
    return page


def test_the_caller_speaks_once_and_can_be_muted(station, visitors):
    station.start(safe_rolls=1)
    roll(station, "34")
    tv = listen(visitors, station, size=SMALL)
    roll(station, "55")
    expect(pot(tv)).to_have_text("140")
    assert tv.evaluate("[said, moments]") == [["Doubles! The pot is 140. Ada."], ["Doubled!140"]]
    assert tv.evaluate("notes")

    # A correction is called from the present state, and the old total is not read again.
    line = station.game.log[0].id
    station.host.move("correct", correction={"kind": "change_roll", "line": line, "dice": {"sum": 5}})
    expect(pot(tv)).to_have_text("10")
    assert tv.evaluate("said")[1:] == ["Corrected. Round 1. The pot is 10. Ada to roll."]

    tap(tv, "Mute")
    tv.reload()
    tv.locator(".heading").click()
    roll(station, "61")
    expect(pot(tv)).to_have_text("0")
    assert tv.evaluate("[said, notes, moments]") == [[], [], ["Seven!10 gone"]]
    tap(tv, "Unmute")
    roll(station, "12")
    expect(pot(tv)).to_have_text("3")
    assert len(tv.evaluate("said")) == 1


def test_a_phone_that_slept_catches_up_and_repeats_no_victory(station, visitors):
    station.start(rounds=1)
    tv = listen(visitors, station, size=SMALL)
    assert tv.evaluate(OPEN_STREAMS) == 1
    tv.evaluate("hide(true)")
    assert tv.evaluate(OPEN_STREAMS) == 0
    roll(station, "34")
    station.press(2)
    station.press(1)
    tv.evaluate("hide(false)")
    expect(tv.get_by_role("heading", level=1)).to_have_text("Ada and Bo win!")
    assert tv.evaluate(f"[said, notes, moments, {OPEN_STREAMS}]") == [[], [], [], 1]


def test_a_restart_of_the_station_is_shown_and_survived(tmp_path, visitors):
    with stepped_station(tmp_path) as station:
        station.start()
        roll(station, "34", "12")
        tv = listen(visitors, station, size=SMALL)
    expect(tv.get_by_role("banner")).to_contain_text("Offline")
    expect(tv.locator(".troubles")).to_contain_text("these scores may be old")

    with stepped_station(tmp_path, port=station.server.port) as station:
        expect(tv.get_by_role("banner")).to_contain_text("Live")
        roll(station, "11")
        expect(pot(tv)).to_have_text("75")
        assert tv.evaluate("said") == ["2 makes 75. No more safe rolls. Bo."]
        visitors.close()


def test_a_stream_that_falls_silent_is_given_up(station, visitors):
    tv = visitors.open(station, script=LISTENER)
    tv.clock.install()
    tv.evaluate("hide(false)")
    expect(tv.get_by_role("banner")).to_contain_text("Live")
    opened = tv.evaluate("streams.at(-1).close(), streams.length")
    tv.clock.run_for(14_000)
    assert tv.evaluate("streams.length") == opened + 1
    station.start()
    expect(pot(tv)).to_have_text("0")


def test_a_roll_whose_answer_is_lost_is_sent_again_and_counts_once(station, visitors):
    station.start()
    host = visitors.open(station, "host")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    host.route("**/play", lose_the_answer, times=1)
    with host.expect_response("**/play"):
        tap(host, "8")
    assert station.game.bank.pot == 8
    expect(host.locator(".toast")).to_have_count(0)


def test_a_camera_fault_is_plain_until_it_is_over(station, visitors):
    tv = visitors.open(station, guest=True, size=SMALL)
    station.capture.status = CaptureStatus(CameraState.FAULT, "Check its cable.")
    station.wait(0.1)
    expect(tv.get_by_role("banner")).to_contain_text("Camera fault")
    expect(tv.locator(".troubles")).to_have_text("Check its cable.")
    station.capture.status = CaptureStatus(CameraState.LIVE)
    station.wait(0.1)
    expect(tv.get_by_role("banner")).to_contain_text("Camera on")
    expect(tv.locator(".troubles")).to_be_empty()


def test_phones_are_silent_but_for_the_bell_and_the_tv_calls_its_own_table(station, visitors):
    station.start("bunco-party", CLUB)
    station.host.move("start_round")
    tv, phone = listen(visitors, station, size=SMALL), listen(visitors, station, "play")
    roll(station, "123", table=2)
    roll(station, "111", table=3)
    expect(phone.locator(".points").nth(4)).to_have_text("21")
    expect(tv.locator(".points").nth(4)).to_have_text("21")
    assert phone.evaluate("[said, notes, moments]") == [[], [], []]
    assert tv.evaluate("[said, moments]") == [["Bunco for Hana!"], ["Bunco!Hanaat table 3"]]

    visit(phone, "history")
    roll(station, "111")
    expect(phone.get_by_role("log", name="Caller")).to_contain_text("The bell!")
    assert phone.evaluate("[said, moments]") == [[], ["Bell!Stop rolling"]]
    assert phone.evaluate("notes")


def test_nothing_moves_for_those_who_ask_for_less_motion(station, visitors):
    station.start(safe_rolls=1)
    counter = "window.begun = 0; addEventListener('animationstart', () => begun++)"
    page = visitors.open(station, size=SMALL, script=counter)
    roll(station, "34", "55")
    station.press(2)
    expect(page.locator(".player").first).to_contain_text("Bo")
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    assert page.evaluate("[begun, document.getAnimations().length]") == [0, 0]

    page.emulate_media(reduced_motion="no-preference")
    roll(station, "55")
    eventually(lambda: page.evaluate("begun"))
