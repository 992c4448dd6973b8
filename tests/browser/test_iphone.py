"""Chromium, made to keep the two rules by which iOS silences a page."""

from playwright.sync_api import expect

from harness.browsing import tap
from harness.running import eventually

SPEAKS_ONLY_AFTER_A_TAP = """{
    let allowed = false;
    window.spoken = [];
    speechSynthesis.speak = ({ text }) => {
        allowed ||= window.event?.type === "click";
        if (allowed) spoken.push(text);
    };
}"""


def test_the_caller_speaks_after_any_tap_and_the_bell_rings_past_the_silent_switch(station, visitors):
    page = visitors.open(station, "more", script=f"{SPEAKS_ONLY_AFTER_A_TAP}; navigator.audioSession = {{}}")
    tap(page, "Caller and sounds")
    station.start()
    eventually(lambda: "Ada rolls first" in page.evaluate("spoken.join()"))
    assert page.evaluate("navigator.audioSession.type") == "playback"


def test_an_older_iphone_is_told_to_turn_silent_mode_off(station, visitors):
    older = "navigator.standalone = false; Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
    station.start("bunco-party", list("ABCDEFGH"))
    page = visitors.open(station, "play", guest=True, script=older)
    tap(page, "Score table 2")
    expect(page.get_by_role("main")).to_contain_text("turn silent mode off")
