"""Games that phones film. The fake camera and both clocks are stepped, so a busy machine changes nothing."""

from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from hardware.virtual import VirtualTable
from hardware.virtual.decor import Decor
from hardware.virtual.table import Style
from harness.browsing import button, dialog, tap, visit
from harness.filming import NAME, SteppedVideo, browser_phone
from harness.running import eventually, running

PARTY = ["Ada", "Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lu"]
FRAME_S = 1 / 15
DECOR = Decor(width_px=720)
FRAME_RATE = "document.querySelector('video').srcObject?.getTracks()[0].getSettings().frameRate"
LENS = "document.querySelector('video')?.srcObject?.getTracks()[0].label"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Room:
    def __init__(self, folder, browser, held):
        self.now_s = 0.0
        self.station = held.enter_context(
            running(folder / "data", camera="none", allowed_hosts=[NAME], clock=lambda: self.now_s)
        )
        self.host = self.station.host
        self._folder, self._browser, self._held, self._trays = folder, browser, held, {}

    @property
    def game(self):
        return self.station.state.game

    def phone(self, number):
        """A phone over an empty tray."""
        tray, server = VirtualTable(number, decor=DECOR), self.station.server
        video = SteppedVideo(self._folder / f"{number}.y4m", tray.frame(0).picture())
        opening = browser_phone(
            self._browser.browser_type, video.path, server.port, server.https.port, stepped=True
        )
        phone = self._held.enter_context(opening)
        self._trays[number] = tray, video, phone
        return phone

    def throw(self, by_table):
        for number, faces in by_table.items():
            tray = self._trays[number][0]
            tray.dice, tray.planned_s = len(faces), self.now_s
            tray.throw(faces, Style(lies_s=0.9))
        self.wait(max(self._trays[number][0].planned_s for number in by_table) - self.now_s)

    def wait(self, span_s):
        for _ in range(round(span_s / FRAME_S)):
            self.now_s += FRAME_S
            for tray, video, _ in self._trays.values():
                if self.now_s < tray.planned_s:
                    video.write(tray.frame(self.now_s).picture())
            for _, video, phone in self._trays.values():
                video.hand_to(phone.page, self.now_s)

    def rolls(self, count, table=None):
        """The faces that count, once there are so many."""

        def scored():
            assert not any(each.doubt or each.offer for each in self.game.tables)
            rolls = [
                line.faces for line in self.game.log if line.counts and line.faces and line.table == table
            ]
            return len(rolls) >= count and rolls

        return eventually(scored)


@pytest.fixture
def room(tmp_path, browser):
    with ExitStack() as held:
        yield Room(tmp_path, browser, held)


def test_a_phone_reads_a_game_of_bank_through_a_loss_of_wifi_and_a_lock(room, visitors):
    phone, host = room.phone(1), visitors.open(room.station, "phone-cameras")
    tap(host, "Show its code")
    code = dialog(host).get_by_role("img", name="QR code").get_attribute("src")
    phone.scan(parse_qs(urlsplit(code).query)["path"][0])
    assert phone.page.url == f"https://{NAME}:{room.station.server.https.port}/#phone-camera"
    room.station.start("bank", ["Ada", "Bo"])
    room.host.move("last_round")
    room.wait(0.8)
    room.throw({1: (3, 4)})
    assert room.rolls(1) == [(3, 4)]
    expect(phone.page.get_by_role("img", name="3 and 4")).to_be_visible()

    phone.wifi.cut()
    room.station.press(1)
    cut_s = room.now_s
    room.throw({1: (2, 6)})
    room.wait(cut_s + 2.9 - room.now_s)
    expect(host.get_by_role("alert").first).to_contain_text("The phone camera sends no pictures")
    unheard = phone.page.get_by_text("The station is not getting these pictures")
    expect(unheard).to_be_visible()
    phone.wifi.mend()
    assert room.rolls(2) == [(3, 4), (2, 6)]
    expect(unheard).to_be_hidden()

    expect(phone.page.get_by_text("The camera has slowed down")).to_be_visible()  # to 15 frames a second

    phone.page.evaluate(HIDE, True)
    room.now_s += 2.9
    expect(host.get_by_role("banner")).to_contain_text("Camera fault")
    phone.page.evaluate(HIDE, False)
    room.wait(0.8)
    room.station.press(2)
    room.wait(0.8)
    eventually(lambda: room.game.phase == "finished")
    assert {row.name: row.score for row in room.game.standings} == {"Ada": 70, "Bo": 78}
    expect(host.get_by_role("banner")).to_contain_text("Phone camera")


def test_in_real_time_a_phone_matches_the_clocks_checks_its_aim_and_shows_the_scores(tmp_path, browser):
    tray = VirtualTable(decor=Decor(width_px=960))
    tray.put_down((2, 5))
    video = SteppedVideo(tmp_path / "still.y4m", list(tray.frames())[-1].picture())
    with (
        running(tmp_path / "data", camera="none", allowed_hosts=[NAME]) as station,
        browser_phone(
            browser.browser_type, video.path, station.server.port, station.server.https.port
        ) as phone,
    ):
        phone.join(station.host, 1)
        expect(phone.page.get_by_role("main").get_by_role("status")).to_contain_text(
            "It sees 2 and 5.The aim is good."
        )
        eventually(
            lambda: (
                [(c.state, bool(c.clock_error_s)) for c in station.state.station.phone_cameras]
                == [("live", True)]
            )
        )

        visit(phone.page, "table")
        expect(phone.page.get_by_role("link", name="This device is filming")).to_be_in_viewport()
        for _ in range(12):  # more than were waiting to be sent
            with phone.page.expect_request("**/frames"):
                pass


def tap_other_lens(page):
    """Gives its place. The page ignores a tap on what has only just appeared."""
    place = button(page, "Other lens").bounding_box()
    page.wait_for_timeout(500)
    tap(page, "Other lens")
    return place


def test_a_phone_opens_its_main_lens_exposes_for_the_dice_and_remembers_another_lens(tmp_path, browser):
    with (
        running(tmp_path / "data", camera="none", allowed_hosts=[NAME]) as station,
        browser_phone(browser.browser_type, None, station.server.port, station.server.https.port) as phone,
    ):
        page = phone.page
        phone.join(station.host, 1)
        page.wait_for_function(f"() => {LENS} === 'camera 0, facing back'")
        eventually(lambda: station.live.sources.camera()).meter.stops = -1.4
        page.wait_for_function("() => window.exposures.join() === '-1.5'")

        place = tap_other_lens(page)
        expect(page.get_by_text("Lens: camera 2, facing back")).to_be_visible()
        page.wait_for_function("() => window.exposures.join() === '-1.5,-1.5'")
        page.locator(".troubles").evaluate("faults => (faults.style.cssText = 'display: block; height: 5em')")
        assert button(page, "Other lens").bounding_box() == place
        page.reload()
        expect(page.get_by_text("Lens: camera 2, facing back")).to_be_visible()
        page.wait_for_function(f"() => {LENS} === 'camera 2, facing back'")
        tap_other_lens(page)
        page.wait_for_function(f"() => {LENS} === 'camera 0, facing back'")


def test_three_phones_read_a_party_and_one_is_cut_off_and_let_in_again(room, visitors):
    phones = {table: room.phone(table) for table in (1, 2, 3)}
    for table, phone in phones.items():
        phone.join(room.host, table)
    room.station.start("bunco-party", PARTY)
    room.host.move("start_round")
    first, second = ([table.seats[place].name for table in room.game.tables] for place in (0, 1))
    phones[2].page.wait_for_function(f"() => {FRAME_RATE} === 20")
    room.wait(0.8)
    room.throw({1: (2, 3, 6), 2: (1, 1, 4), 3: (1, 2, 5)})
    assert [room.rolls(1, table) for table in phones] == [[(2, 3, 6)], [(1, 1, 4)], [(1, 2, 5)]]
    expect(phones[2].page.get_by_role("img", name="1, 1 and 4")).to_be_visible()

    host = visitors.open(room.station, "phone-cameras")
    tap(host.locator(".card", has=host.get_by_role("heading", name="Table 3")), "Cut it off")
    tap(dialog(host), "Cut it off")
    expect(phones[3].page.get_by_role("heading", name="This phone is not filming")).to_be_visible()
    phones[3].join(room.host, 3)
    room.wait(0.8)
    room.throw({3: (4, 4, 4)})
    room.throw({1: (1, 1, 1)})
    assert (room.rolls(2, 3)[1], room.rolls(2, 1)[1], room.game.phase) == ((4, 4, 4), (1, 1, 1), "bell")

    for table in phones:
        room.host.move("confirm", table=table).raise_for_status()
    scores = {row.name: row.score for row in room.game.standings if row.score}
    assert (room.game.round, scores) == (2, {second[0]: 21, first[1]: 2, first[2]: 6})
