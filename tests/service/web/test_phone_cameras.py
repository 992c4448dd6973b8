"""Scripted phones, from pixels. The station's clock is stepped, so its threads' speed changes nothing."""

import io
import os
import socket
import ssl
import time
from contextlib import ExitStack, closing
from itertools import islice

import numpy as np
import pytest
from PIL import Image

from hardware.virtual import VirtualTable
from hardware.virtual.decor import Decor
from hardware.virtual.table import Style
from harness.running import eventually, running
from harness.scripted_phone import FRAMES_PER_S, STRIP_FRAMES, ScriptedPhone, ms
from models.frame import Frame
from service.access.control import CAMERA_KEY_S
from service.capture.phone.capture import CAMERA_LAG_S, KEPT_S
from service.web import https, limits
from vision.events import Thrown
from vision.jpeg import encode_jpeg

PARTY = [f"Player {number}" for number in range(1, 13)]


class Filmed:
    """A station, and a phone over one tray."""

    def __init__(self, data_dir, held, camera="none"):
        self.now_s = 0.0
        self.station = held.enter_context(running(data_dir, camera=camera, clock=lambda: self.now_s))
        self.host, self._held = self.station.host, held
        self.tray = VirtualTable(1, frames_per_s=FRAMES_PER_S, decor=Decor(width_px=720))
        self.locked = False

    @property
    def game(self):
        return self.station.state.game

    @property
    def faults(self):
        self.station.catch_up()
        return " ".join(fault.message for fault in self.station.state.station.faults)

    def new_phone(self):
        url = f"https://127.0.0.1:{self.station.server.https.port}"
        return self._held.enter_context(closing(ScriptedPhone(url, lambda: self.now_s)))

    def start(self, table=1, *game, **more):
        self.phone = self.new_phone().join(self.host, table)
        self.station.start(*game, **more)
        self.tray.dice = self.game.dice
        self.wait(0.5)

    def wait(self, span_s=0):
        self.tray.wait(span_s)
        self.play()

    def throw(self, faces, lies_s=1.0):
        thrown = self.tray.throw(faces, Style(lies_s=lies_s))
        self.play()
        return thrown

    def play(self, presses=()):
        """`presses` are (time, seat)."""
        frames, presses = self.tray.frames(), sorted(presses)
        while strip := list(islice(frames, STRIP_FRAMES)):
            while presses and presses[0][0] <= strip[-1].at_s:
                self.now_s, seat = presses.pop(0)
                self.station.press(seat)
            self.now_s = strip[-1].at_s
            if not self.locked:
                self.phone.record(strip)
                self.deliver()

    def deliver(self):
        while self.phone.online.is_set() and self.phone.send():
            time.sleep(0.1)
            self.now_s += 0.005

    def reconnect(self):
        self.phone.online.set()
        self.deliver()

    def lock(self):
        """Once the station has read all frames: it would rightly ask about those whose pictures are lost."""
        last_s = self.now_s - CAMERA_LAG_S - 0.5 / FRAMES_PER_S
        eventually(
            lambda: all(each.caught_up_s > last_s for each in self.station.live.sources.phones.values())
        )
        self.locked = True

    def unlock(self):
        self.locked = False
        self.phone.reopen()
        self.wait(0.5)

    def moves(self, count):
        """The moves that count, once there are so many."""
        eventually(lambda: sum(line.counts for line in self.game.log) >= count)
        return [line.faces or line.player for line in self.game.log if line.counts]

    def doubt(self):
        return eventually(lambda: self.game.tables[0].doubt)


@pytest.fixture
def filmed(tmp_path):
    with ExitStack() as held:
        yield Filmed(tmp_path, held)


def refusal(response):
    return response.status_code, response.json()["error"]


# Play


@pytest.mark.parametrize("outage_s", [0, 1.5, 6], ids=["quick", "slow", "cut"])
def test_the_network_delays_a_ruling_and_does_not_change_it(filmed, outage_s):
    filmed.start(1, "bank", ["Ada", "Bo", "Cy"])
    filmed.host.roll(2, 3)
    filmed.wait(0.3)
    rested_s = filmed.tray.throw((2, 6), Style(lies_s=1)).rested_s
    if outage_s:
        filmed.phone.online.clear()
        filmed.tray.planned_s = max(rested_s + 0.5, filmed.now_s + outage_s)
    filmed.play([(rested_s - 0.15, 2), (rested_s + 0.3, 3)])
    filmed.reconnect()
    filmed.wait(1.5)
    assert filmed.moves(4) == [(2, 3), "Bo", (2, 6), "Cy"]
    assert {row.name: row.score for row in filmed.game.standings} == {"Ada": 0, "Bo": 5, "Cy": 13}


def test_a_throws_time_allows_for_a_browser_that_dates_its_frames_late(filmed):
    filmed.start()
    phone, events = filmed.station.live.sources.camera(), []
    phone._on_event = events.append
    dated_s = filmed.tray.throw((2, 6), Style(lies_s=1)).rested_s
    filmed.play()
    [thrown] = eventually(lambda: [event for event in events if isinstance(event, Thrown)])
    assert thrown.rested_s - thrown.error_s < dated_s - 0.15
    assert dated_s < thrown.rested_s + thrown.error_s < dated_s + 0.2
    assert filmed.station.state.station.phone_cameras[0].clock_error_s >= 0.08


def test_a_symbol_is_asked_about_once_and_then_known_to_the_phone(filmed):
    filmed.tray = VirtualTable(0, frames_per_s=FRAMES_PER_S, decor=Decor(width_px=720, symbol=6))
    filmed.start()
    filmed.throw((2, 6))
    assert filmed.doubt().reason == "symbol"
    filmed.host.move("settle", doubt=filmed.doubt().id, dice={"faces": [2, 6]})
    filmed.throw((3, 6))
    assert filmed.moves(2) == [(2, 6), (3, 6)]


def test_a_throw_keeps_its_pictures(filmed):
    filmed.start()
    filmed.throw((3, 5))
    filmed.moves(1)
    folder = f"/games/{filmed.game.id}/pictures/{filmed.game.log[-1].picture}"
    assert Image.open(io.BytesIO(filmed.host.get(f"{folder}/picture.jpg").content)).width == 720
    assert filmed.host.get(f"{folder}/frames.zip").status_code == 200


def test_play_goes_on_by_hand_and_no_roll_counts_twice(filmed):
    filmed.start()
    filmed.phone.online.clear()
    filmed.throw((3, 5), lies_s=2.2)
    assert "sends no pictures" in filmed.faults
    filmed.host.roll(3, 5)
    filmed.station.press(2)
    filmed.wait(0.6)
    assert filmed.moves(2) == [(3, 5), "Bo"]
    filmed.throw((1, 2))
    filmed.reconnect()
    assert filmed.moves(3) == [(3, 5), "Bo", (1, 2)]
    eventually(lambda: not filmed.faults)


def test_a_throw_that_a_locked_phone_missed_is_asked_about(filmed):
    filmed.start()
    filmed.lock()
    filmed.wait(2.6)
    assert "sends no pictures" in filmed.faults
    filmed.throw((3, 5), lies_s=4)
    filmed.unlock()
    filmed.host.move("settle", doubt=filmed.doubt().id, dice={"faces": [3, 5]})
    filmed.throw((1, 2))
    assert filmed.moves(2) == [(3, 5), (1, 2)]
    assert not filmed.faults


def test_a_lock_over_a_quiet_tray_raises_no_question(filmed):
    filmed.start()
    filmed.lock()
    filmed.wait(5)
    filmed.unlock()
    filmed.throw((1, 2))
    assert filmed.moves(1) == [(1, 2)]


def test_a_throw_whose_pictures_are_lost_is_asked_about(filmed):
    filmed.start()
    filmed.phone.online.clear()
    filmed.throw((3, 5))
    filmed.phone.send()
    filmed.phone.reopen()
    filmed.phone.online.set()
    filmed.wait(0.5)
    assert filmed.doubt().reason == "fell behind"


def test_a_turned_phone_is_a_fault_until_it_reads_a_throw(filmed):
    filmed.start()
    filmed.phone.angle = 90
    filmed.wait(0.3)
    filmed.host.move("dismiss", doubt=filmed.doubt().id)
    assert "moved or turned" in filmed.faults
    filmed.throw((1, 2))
    assert filmed.moves(1) == [(1, 2)]
    assert not filmed.faults


def test_a_phone_reads_only_its_own_table_and_not_one_on_paper(filmed):
    filmed.start(2, "bunco-party", PARTY)
    filmed.host.move("start_round")
    filmed.throw((1, 2, 4))
    assert eventually(lambda: filmed.game.tables[1].last_roll).faces == (1, 2, 4)
    assert filmed.station.state.station.camera == "none"
    filmed.host.move("set_way", table=2, way="paper")
    filmed.lock()
    filmed.wait(3)
    assert not filmed.faults
    assert not filmed.station.state.station.phone_cameras[0].in_use


def ring_while_cut_off(filmed, **rules):
    """Table 2 throws on either side of the bell, and every table confirms before word of that comes."""
    filmed.start(2, "bunco-party", PARTY, **rules)
    filmed.host.move("start_round")
    filmed.host.roll(1, 2, 3, table=3)
    filmed.host.roll(1, 2, 3, table=2)
    filmed.wait(0.3)
    filmed.phone.online.clear()
    filmed.throw((1, 1, 4))
    filmed.host.roll(1, 1, 1, table=1)
    filmed.throw((1, 5, 6))
    eventually(lambda: filmed.game.tables[1].out_of_touch)
    for table in (1, 2, 3):
        filmed.host.move("confirm", table=table).raise_for_status()
    assert filmed.game.round == 1


@pytest.mark.parametrize("rules", [{}, {"by_team": True}], ids=["by player", "by team"])
def test_the_round_waits_for_a_phone_and_the_bell_is_judged_by_its_frames(filmed, rules):
    ring_while_cut_off(filmed, **rules)
    filmed.reconnect()
    while filmed.game.tables[1].out_of_touch:  # until the tracker has caught up with the stepped clock
        assert filmed.now_s < KEPT_S
        filmed.wait(0.3)
        time.sleep(0.1)
    table = filmed.game.tables[1]
    assert (filmed.game.round, table.status, table.team_points) == (1, "confirming", (3, 0))
    filmed.host.move("confirm", table=2)
    assert filmed.game.round == 2


def test_the_round_waits_no_longer_than_a_phone_keeps_its_frames(filmed):
    ring_while_cut_off(filmed)
    filmed.now_s += KEPT_S
    eventually(lambda: filmed.game.round == 2)


def test_a_phone_stands_in_for_the_stations_camera_until_it_is_cut_off(tmp_path):
    with ExitStack() as held:
        filmed = Filmed(tmp_path, held, camera="usb:99")
        eventually(lambda: filmed.faults)
        filmed.start()
        assert (filmed.host.state()["station"]["camera"], filmed.faults) == ("phone", "")
        filmed.host.delete("/phone-cameras/1")
        assert filmed.station.state.station.camera == "real"
        assert filmed.faults


def test_a_phone_has_a_picture_a_trial_and_a_marked_tray_until_it_is_cut_off(filmed):
    filmed.phone = filmed.new_phone().join(filmed.host, 2)
    filmed.wait(0.5)
    assert Image.open(io.BytesIO(filmed.host.get("/camera.jpg?table=2&width=1920").content)).width == 720

    def setup(**action):
        return filmed.host.request("POST" if action else "GET", "/setup?table=2", json=action or None).json()

    for throws in range(1, setup(type="trial")["trial"]["needed"] + 1):
        filmed.wait(0.3)
        filmed.throw((2, 5))
        eventually(lambda made=throws: (setup()["trial"] or {"throws": made})["throws"] == made)
    corners = [[0, 0], [0.2, 0], [0.2, 0.2], [0, 0.2]]
    assert 0.02 < setup(type="outline", corners=corners)["die_size"] < 0.1
    assert filmed.host.get("/setup/advice?table=2").json()["dice"] == []
    assert filmed.host.get("/setup").json()["outline"] == []

    filmed.host.delete("/phone-cameras/2")
    assert setup(type="trial")["error"] == "not_found"
    filmed.new_phone().join(filmed.host, 2)
    assert (setup()["outline"], setup()["die_size"]) == ([], None)


def test_a_phone_keeps_its_detector_which_hears_of_a_roll_that_is_undone(filmed, monkeypatch):
    filmed.start()
    detector, heard = filmed.station.live.sources.camera().pipeline.detector, []
    monkeypatch.setattr(detector, "hear_answer", lambda rested_s, was_roll: heard.append(was_roll))
    filmed.lock()
    filmed.unlock()
    filmed.throw((3, 5))
    filmed.moves(1)
    filmed.host.move("undo")
    filmed.wait(0.5)
    assert eventually(lambda: heard) == [False]


def test_a_phone_is_told_how_to_expose_for_the_dice(filmed):
    filmed.start()
    filmed.station.live.sources.camera().meter.stops = -1.5
    assert filmed.phone.post_strips([]).json()["stops"] == -1.5


def test_the_aim_is_checked(filmed):
    phone = filmed.new_phone().join(filmed.host, 1)
    filmed.tray.put_down((2, 5))
    picture = list(filmed.tray.frames())[-1].picture()
    assert sorted(die["face"] for die in phone.post("/aim", encode_jpeg(picture, 80)).json()["dice"]) == [
        2,
        5,
    ]
    assert phone.post("/aim", encode_jpeg(picture // 12, 80)).json()["advice"][0]["topic"] == "light"


# Admission


def test_only_a_phone_that_is_let_in_may_send(filmed):
    first, second = filmed.new_phone(), filmed.new_phone()
    assert refusal(first.post_strips([])) == (403, "not_yours")
    key = filmed.host.post("/phone-cameras/2/invitation").json()["key"]
    assert refusal(first.client.post("/phone-cameras/1", json={"key": key})) == (403, "wrong_code")
    assert refusal(first.client.post("/phone-cameras/1", json={"key": ""})) == (403, "wrong_code")
    assert first.client.post("/phone-cameras/2", json={"key": key}).json()["camera"] == 2
    assert first.post_strips([]).status_code == 200
    assert refusal(second.client.post("/phone-cameras/2", json={"key": key})) == (403, "wrong_code")
    assert refusal(second.client.delete("/phone-cameras/2")) == (403, "not_yours")
    assert refusal(first.client.ask("set_up")) == (403, "host_only")
    filmed.host.delete("/phone-cameras/2")
    assert refusal(first.post_strips([])) == (403, "not_yours")


def test_a_code_grows_old_and_a_new_phone_replaces_the_last(filmed):
    first, second = filmed.new_phone().join(filmed.host, 1), filmed.new_phone()
    key = filmed.host.post("/phone-cameras/1/invitation").json()["key"]
    filmed.now_s += CAMERA_KEY_S
    assert refusal(second.client.post("/phone-cameras/1", json={"key": key})) == (403, "wrong_code")
    second.join(filmed.host, 1)
    assert refusal(first.post_strips([])) == (403, "not_yours")


def test_a_phone_and_the_certificate_outlive_a_restart(tmp_path):
    def certificate(filmed):
        return ssl.get_server_certificate(("127.0.0.1", filmed.station.server.https.port))

    with ExitStack() as held:
        filmed = Filmed(tmp_path, held)
        cookies, first = filmed.new_phone().join(filmed.host, 3).client.cookies, certificate(filmed)
    with ExitStack() as held:
        filmed = Filmed(tmp_path, held)
        phone = filmed.new_phone()
        phone.client.cookies = cookies
        assert (phone.post_strips([]).status_code, certificate(filmed)) == (200, first)
    assert (tmp_path / https.FILE_NAME).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_bytes(path.read_bytes()[:300]), lambda path: os.utime(path, (0, 0))]
)
def test_a_damaged_or_old_certificate_is_made_anew(tmp_path, spoil):
    path = https.kept_certificate(tmp_path)
    first = path.read_bytes()
    spoil(path)
    assert not first.startswith(https.kept_certificate(tmp_path).read_bytes())


def test_the_station_plays_on_if_its_https_port_is_taken(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as other,
        running(tmp_path, camera="none", https_port=other.getsockname()[1]) as station,
    ):
        station.start()
        assert "--https-port" in station.host.post("/phone-cameras/1/invitation").json()["message"]


# Limits


def test_a_bad_picture_is_refused_with_its_cause_and_the_next_is_taken(filmed):
    phone = filmed.new_phone().join(filmed.host, 1)
    phone.record([Frame.of(at_s, np.zeros((180, 320, 3), np.uint8)) for at_s in (0.1, 0.2)])
    head, jpeg = phone.strips[0]
    filmed.now_s = 1

    def strip(content=jpeg, **changes):
        return phone.post_strips([(head | {"size": len(content)} | changes, content)])

    for answer, cause in [
        (strip(b"no picture"), "no JPEG"),
        (strip(jpeg[:-200]), "damaged"),
        (strip(size=5), "should have 5 bytes"),
        (strip(encode_jpeg(np.zeros((100, 320), np.uint8), 50)), "too small for 2 frames"),
        (strip(encode_jpeg(np.zeros((4000, 4000), np.uint8), 50)), "larger than 320"),
        (strip(width=640), "more than 320"),
        (strip(frames=[(ms(0.1), 0), (ms(0.105), 0)]), "20 ms apart"),
        (strip(frames=[(ms(5), 0)]), "after it is sent"),
        (phone.post("/frames", jpeg), "JSON"),
        (phone.post_strips([], answered=(float("nan"), 0)), "finite"),
        (phone.post("/pictures/1?run=a", encode_jpeg(np.zeros((8, 961), np.uint8), 50)), "larger than 960"),
        (phone.post("/aim", b"no picture"), "no JPEG"),
    ]:
        assert (refusal(answer), cause in answer.json()["message"]) == ((422, "invalid"), True), answer.text
    assert refusal(phone.post("/frames", bytes(limits.CAMERA.most_bytes + 1))) == (413, "too_large")
    assert strip().json()["taken_ms"] == ms(0.2)


def test_a_flood_is_refused(filmed):
    phone = filmed.new_phone().join(filmed.host, 1)
    answers = [phone.post_strips([]).status_code for _ in range(limits.CAMERA_REQUESTS.burst)]
    assert (answers[0], answers[-1]) == (200, 429)
    filmed.now_s += 1
    assert phone.post_strips([]).status_code == 200


def test_a_request_from_an_earlier_run_is_refused(filmed):
    phone = filmed.new_phone().join(filmed.host, 1)
    earlier = phone.run
    phone.reopen()
    phone.send()
    assert refusal(phone.post_strips([], run=earlier)) == (409, "stale")
