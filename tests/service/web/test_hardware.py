import io
import itertools
import json
import time
from concurrent.futures import Future
from zipfile import ZipFile

import cv2
import numpy as np
import pytest

from hardware.cameras.camera import CameraError
from hardware.cameras.optics import Optics
from hardware.virtual import VirtualCamera
from harness.running import eventually, running
from models.frame import Frame
from service.saving import picture_writer


def size_of(response):
    assert response.headers["Content-Type"] == "image/jpeg"
    return cv2.imdecode(np.frombuffer(response.content, np.uint8), cv2.IMREAD_COLOR).shape[1::-1]


@pytest.fixture(scope="module")
def tray(tmp_path_factory):
    with running(tmp_path_factory.mktemp("data")) as station:
        eventually(lambda: station.host.get("/setup/advice").is_success)
        yield station


def test_the_virtual_tray_is_played_from_the_page(tray):
    tray.start()
    assert size_of(tray.host.get("/camera.jpg?width=320")) == (320, 180)
    eventually(lambda: tray.host.post("/virtual/throw").is_success)
    # What the camera makes of a throw varies with its timing, so it may ask.
    eventually(lambda: (game := tray.state.game).bank.pot or game.tables[0].doubt or game.tables[0].offer)
    if doubt := tray.state.game.tables[0].doubt:
        tray.host.move("settle", doubt=doubt.id, dice={"faces": [3, 5]})
    elif offer := tray.state.game.tables[0].offer:
        tray.host.move("count_offer", offer=offer.id)
    pot = eventually(lambda: tray.state.game.bank.pot)
    for _repeat in range(2):
        tray.host.post("/virtual/button", json={"seat": 0, "hold": True}, headers={"Idempotency-Key": "k"})
    assert tray.state.game.paused
    tray.host.move("resume")
    tray.host.post("/virtual/button", json={"seat": 2})
    assert eventually(lambda: tray.state.game.standings[0].score) == pot


def test_guests_see_only_the_dice_of_a_roll(tray):
    game = tray.start()
    tray.throw((2, 5))
    folder = f"/games/{game}/pictures/{tray.state.game.log[-1].picture}"
    assert size_of(tray.guest().get(f"{folder}/dice.jpg")) == (
        2 * picture_writer.TILE_PX,
        picture_writer.TILE_PX,
    )
    assert size_of(tray.host.get(f"{folder}/picture.jpg")) == (960, 540)
    seen = tray.host.get("/setup/advice").json()["dice"]
    assert sorted(die["face"] for die in seen) == [2, 5]
    assert all(0 < die[share] < 1 for die in seen for share in ("x", "y", "size"))
    tray.host.delete(f"/games/{game}")
    assert tray.host.get(f"{folder}/dice.jpg").status_code == 404
    eventually(lambda: not (tray.live.settings.data_dir / "pictures" / str(game)).exists())


def test_a_corrected_roll_keeps_its_frames_with_the_true_faces(tray):
    game = tray.start()
    tray.throw((2, 3))
    tray.throw((1, 4))
    corrected, plain = (line for line in tray.state.game.log if line.picture and line.counts)
    tray.host.move(
        "correct", correction={"kind": "change_roll", "line": corrected.id, "dice": {"faces": [2, 6]}}
    )
    tray.start()
    eventually(lambda: tray.host.get(f"/games/{game}/pictures/{plain.picture}/frames.zip").status_code == 404)
    with ZipFile(
        io.BytesIO(tray.host.get(f"/games/{game}/pictures/{corrected.picture}/frames.zip").content)
    ) as zipped:
        label = json.loads(zipped.read("labels.jsonl"))
        assert (label["faces"], label["read"]["faces"]) == ([2, 6], [2, 3])
        assert len(zipped.namelist()) > 5


def test_without_a_camera_its_routes_say_so(host):
    answers = [host.get("/camera.jpg"), host.get("/setup/advice"), host.post("/virtual/throw")]
    answers += [
        host.post("/setup", json={"type": action}) for action in ("trial", "hold_optics", "free_optics")
    ]
    assert {answer.json()["error"] for answer in answers} == {"unavailable"}
    assert host.get("/setup").json()["optics"] == "fixed"


class SlowedCamera:
    def __init__(self, frames_per_s):
        self._times = itertools.count(time.monotonic(), 1 / frames_per_s)
        self.open = self.close = lambda: None

    def read(self):
        at_s = next(self._times)
        time.sleep(max(0, at_s - time.monotonic()))
        return Frame.of(at_s, np.full((90, 160, 3), 120, np.uint8))


@pytest.mark.parametrize(("frames_per_s", "advised"), [(15, True), (30, False)])
def test_a_lamp_is_advised_for_a_camera_that_has_slowed(tmp_path, frames_per_s, advised):
    with running(tmp_path, camera=SlowedCamera(frames_per_s)) as station:
        eventually(lambda: station.live.capture.status.frames_per_s == frames_per_s)
        assert ("only 15 frames a second" in station.host.get("/setup/advice").text) == advised


class FocusingCamera(VirtualCamera):
    optics, wedged, found = None, False, None

    def tune(self):
        future = Future()
        if self.found:
            future.set_result(self.found)
        else:
            future.set_exception(CameraError("It cannot focus."))
        return future

    def hold(self, optics):
        self.optics = optics


def test_focus_and_exposure_are_held_once_set(tmp_path):
    camera, later = FocusingCamera(), FocusingCamera()
    with running(tmp_path, camera=camera) as station:
        assert (
            station.host.post("/setup", json={"type": "hold_optics"}).json()["message"] == "It cannot focus."
        )
        camera.found = Optics("imx708", exposure_us=10_000, gain=2.0, focus=4.0)
        assert station.host.post("/setup", json={"type": "hold_optics"}).json()["optics"] == "held"
    with running(tmp_path, camera=later) as station:
        assert later.optics == camera.found
        assert station.host.post("/setup", json={"type": "free_optics"}).json()["optics"] == "automatic"
        assert later.optics is None
        later.wedged = True
        assert not station.live.alive()


def test_a_laptop_is_not_shut_down(host):
    assert host.get("/station").json()["can_shut_down"] is False
    assert host.post("/station", json={"type": "shut_down"}).json()["error"] == "unavailable"
    assert host.get("/station/hotspot.svg").status_code == 404


def test_the_host_reaches_power_date_and_hotspot(tmp_path):
    with running(tmp_path, camera="none", hotspot={"name": "Cabin", "password": "six sided"}) as station:
        asked, appliance = [], station.live.devices.appliance
        appliance.shut_down, appliance.offer_date = lambda: asked.append("off"), asked.append
        station.host.post("/station", json={"type": "offer_date", "unix_s": 1.8e9})
        keys = station.host.post("/station", json={"type": "shut_down"}).json()
        assert asked == [1.8e9, "off"]
        assert keys["hotspot"] == {"name": "Cabin", "password": "six sided"}
        assert station.host.get("/station/hotspot.svg").text.startswith("<svg")
        assert "six sided" not in station.guest().get("/state").text
