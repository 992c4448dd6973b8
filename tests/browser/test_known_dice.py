"""The question about a symbol, and what the Camera screen shows of the dice."""

from playwright.sync_api import expect

from hardware.virtual import VirtualTable
from hardware.virtual.decor import Decor
from harness.browsing import SMALL, button, dialog, tap, visit
from harness.stepped_server import FRAMES_PER_S
from tests.browser.test_host import pot


def question(page):
    return page.get_by_role("region", name="Doubtful roll")


def test_a_symbol_is_asked_about_once_and_can_be_forgotten(station, visitors):
    station.table = VirtualTable(0, frames_per_s=FRAMES_PER_S, decor=Decor(symbol=1))
    station.start()
    host, tv = visitors.open(station, "host"), visitors.open(station, guest=True, size=SMALL)
    station.throw([1, 4])
    expect(question(tv)).to_contain_text("Is this a 1 or a 6?")
    expect(question(tv).get_by_alt_text("What the camera saw")).not_to_have_js_property("naturalWidth", 0)
    expect(question(tv).get_by_role("button")).to_have_count(0)
    expect(button(host, "It is a 6")).to_be_in_viewport()
    tap(host, "It is a 1")
    expect(pot(tv)).to_have_text("5")
    station.throw([1, 2])
    expect(pot(tv)).to_have_text("8")

    visit(host, "camera")
    known = host.locator(".known-dice li")
    expect(known.locator("b")).to_have_text(["Symbol: 1", "2", "4"])
    expect(known.first.locator("img")).to_have_js_property("naturalWidth", 32)
    tap(host, "Forget the dice")
    tap(dialog(host), "Forget them")
    expect(host.get_by_text("Nothing is learned yet")).to_be_visible()
    station.throw([1, 1])
    visit(host, "host")
    tap(host, "It is a 6")
    expect(pot(tv)).to_have_text("20")
