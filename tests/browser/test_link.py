"""Linking two stations from their pages, through a real broker."""

import time
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from harness.browsing import PHONE, SMALL, TV, button, dialog, pick_faces, tap, visit
from harness.misfits import MISFITS
from tests.browser.test_screens import AXE, VIOLATIONS
from tests.service.link.club import BUNCO, ONE, TWO, Club
from vision.reading import Reason


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path) as opened:
        yield opened


def fits_and_is_accessible(page):
    for size in (TV, SMALL, PHONE):
        page.set_viewport_size(size)
        assert page.evaluate(MISFITS) == []
    page.evaluate(AXE.read_text())
    assert page.evaluate(VIOLATIONS) == []


def join(page, head, code):
    page.get_by_label("name or address").fill(head)
    page.get_by_label("The code").fill(code)
    page.get_by_role("button", name="Join the party").click()


def test_a_station_joins_by_the_code_and_is_unlinked_and_leaves(club, visitors):
    head, table = visitors.open(club.head, "station"), visitors.open(club.table, "link")
    head.get_by_role("link", name="Linked tables").click()
    tap(head, "Show a code")
    expect(head.get_by_role("main")).to_contain_text(club.broker.address)
    join(table, club.broker.address, "AAA-AAA-AAA")
    expect(table.get_by_text("That is not the code")).to_be_visible()
    join(table, club.broker.address, head.locator(".code").inner_text())
    expect(table.get_by_text("Waiting for the head station to start a party")).to_be_visible()
    expect(head.get_by_role("listitem")).to_contain_text("Table 2 In touch")
    fits_and_is_accessible(head)

    tap(head, "Unlink table 2")
    tap(dialog(head), "Unlink it")
    expect(table.get_by_text("has unlinked this table")).to_be_visible()
    visit(table, "link")
    fits_and_is_accessible(table)
    tap(table, "Leave the party")
    tap(dialog(table), "Leave")
    expect(button(table, "Show a code")).to_be_visible()


def test_a_linked_table_answers_its_doubt_and_offer_misses_the_bell_and_confirms(club, visitors):
    club.link_up()
    club.start_party()
    host = visitors.open(club.head, "host")
    screen, phone = visitors.open(club.table, size=SMALL), visitors.open(club.table, "play", guest=True)
    tap(phone, "Answer for this table")
    frame = SimpleNamespace(picture=lambda: np.full((100, 300, 3), 200, np.uint8))
    club.table.see(ONE, Reason.BLURRED, frame=frame)
    expect(screen.get_by_alt_text("What the camera saw")).to_have_js_property("naturalWidth", 480)
    tap(screen, "Other faces")
    pick_faces(screen, TWO, "Score these")
    expect(screen.get_by_role("region", name="Doubtful roll")).to_be_hidden()

    club.table.see(ONE, Reason.PUT_DOWN, frame=frame)
    for page in (host, screen, phone):
        expect(
            button(page.get_by_role("region", name="Dice set down at table 2"), "Count it")
        ).to_be_visible()
    fits_and_is_accessible(screen)
    tap(phone, "Count it")
    expect(phone.locator(".team-0 .points")).to_have_text("3")

    club.wifi.cut()
    club.head.see(BUNCO)
    time.sleep(0.6)
    club.table.see(BUNCO)
    expect(phone.get_by_text("1 throw is waiting")).to_be_visible()
    host.get_by_role("group", name="Table", exact=True).get_by_role("button", name="2 needs help").click()
    expect(host.get_by_text("Its station is out of touch")).to_be_visible()
    fits_and_is_accessible(screen)

    club.wifi.mend()
    expect(phone.get_by_text("Not counted: table 2 has stopped for the bell")).to_be_visible()
    fits_and_is_accessible(phone)
    tap(phone, "Confirm 3 to 0")
    club.head.tap()
    expect(screen.get_by_role("heading", name="Round 2 Take your seats")).to_be_visible()
    expect(button(screen, "Start round 2")).to_be_hidden()


def test_a_linked_tables_phone_is_handed_on_freed_and_forgotten_in_a_new_party(club, visitors):
    club.link_up()
    club.start_party()
    first, second = (visitors.open(club.table, "play", guest=True) for _ in range(2))
    tap(first, "Answer for this table")
    tap(first, "Hand over to another phone")
    (scanned,) = parse_qs(urlsplit(dialog(first).get_by_role("img").get_attribute("src")).query)["path"]
    second.goto(club.table.url + scanned)
    tap(second, "Stop answering for this table")
    tap(first, "Answer for this table")
    expect(button(second, "Another phone answers for this table")).to_be_visible()
    club.start_party()
    expect(button(first, "Answer for this table")).to_be_enabled()
