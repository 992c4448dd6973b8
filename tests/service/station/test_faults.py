"""The disk and the camera fail in mid-game."""

import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing

import pytest

from hardware.cameras.camera import CameraError
from hardware.panel import Beep
from hardware.virtual import VirtualCamera
from harness.running import eventually, running
from harness.stepped import stepped
from service.devices import chosen as devices
from service.schema import requests
from service.settings import Settings
from service.station.station import POLL_S
from service.store import backups, database, writer
from service.store.database import DiskError
from service.store.pictures import PicturePart


def roll_until_refused(table):
    """A full disk still has some room in the database's last page."""
    for _ in range(200):
        pot = table.game.bank.pot
        try:
            table.type_roll(1, 2)
        except DiskError:
            return pot
    pytest.fail("the disk never filled up")


@pytest.mark.parametrize(("fault", "cause"), [("fill", "disk is full"), ("protect", "read-only")])
def test_what_cannot_be_saved_is_not_shown(tmp_path, disk, fault, cause):
    with stepped(tmp_path) as table:
        table.start()
        table.type_roll(1, 2)
        getattr(disk, fault)()
        pot = roll_until_refused(table)
        assert table.game.bank.pot == pot
        assert cause in table.state.station.faults[0].message
        disk.mend()
        table.wait(2.5)
        assert table.state.station.faults == ()
        assert "has not been scored" in table.state.station.notice
        table.type_roll(1, 3)
    with stepped(tmp_path) as table:
        assert table.game.bank.pot == pot + 4


def test_a_throw_or_press_that_cannot_be_saved_is_refused_audibly(tmp_path, disk):
    with stepped(tmp_path) as table:
        table.start()
        table.type_roll(3, 4)
        disk.protect()
        table.sounds.clear()
        table.throw((2, 3))
        table.press(1)
        assert table.sounds == [Beep.REFUSED] * 2
        assert (table.game.bank.pot, table.scores["Ada"]) == (70, 0)
        disk.mend()
        table.press(1)
        assert table.scores["Ada"] == 70


def test_pictures_give_way_before_a_move_is_refused(tmp_path, disk):
    with stepped(tmp_path) as table:
        table.start()
        table.throw((2, 3))
        picture = table.game.id, table.game.log[-1].picture, PicturePart.FRAMES
        assert table.picture_writer.load(*picture)
        disk.fill()
        roll_until_refused(table)
        assert table.picture_writer.load(*picture) is None


def test_a_read_only_station_shows_its_game_and_says_why_it_takes_no_move(tmp_path, disk):
    with running(tmp_path, camera="none") as station:
        station.start()
        station.host.roll(3, 4)
    disk.protect()
    with running(tmp_path, camera="none") as station:
        assert "read-only" in station.state.station.faults[0].message
        refused = station.host.roll(1, 2, key="k")
        assert (refused.status_code, refused.json()["error"]) == (507, "storage")
        assert "read-only" in refused.json()["message"]
        assert station.state.game.bank.pot == 70
        disk.mend()
        assert station.host.roll(1, 2, key="k").json()["game"]["bank"]["pot"] == "73"


def test_the_host_is_told_of_a_restored_backup_until_they_dismiss_it(tmp_path):
    with running(tmp_path, camera="none") as station:
        station.start()
        station.host.roll(3, 4)
        pin = station.pin
    eventually(lambda: "backups" not in [thread.name for thread in threading.enumerate()])
    (tmp_path / database.FILE_NAME).write_bytes(b"junk" * 999)
    for dismiss in (False, True):
        with running(tmp_path, camera="none") as station:
            assert "backup has been restored" in station.state.station.notice
            assert (station.state.game.bank.pot, station.pin) == (70, pin)
            if dismiss:
                station.host.post("/station", json={"type": "dismiss_notice"})
                assert station.state.station.notice is None
    assert (tmp_path / "damaged-1" / database.FILE_NAME).read_bytes() == b"junk" * 999


def test_damage_found_after_the_start_costs_nothing_of_the_present_game(tmp_path, monkeypatch):
    with stepped(tmp_path) as table:
        table.start()
        table.ask(requests.EndGame(game_id=1))
        backups.back_up(tmp_path)
        table.start()
        table.type_roll(3, 4)
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as other, other:
        other.execute("UPDATE games SET setup = '{garbled' WHERE id = 1")
    monkeypatch.setattr(writer, "CHECKED_AT_START_BYTES", 0)
    with running(tmp_path, camera="none") as station:
        assert "present game is complete" in eventually(lambda: station.state.station.notice)
        station.host.roll(1, 2).raise_for_status()
    with running(tmp_path, camera="none") as station:
        assert (station.state.game.bank.pot, len(station.host.get("/games").json())) == (73, 2)


LOSSES = {
    "folder": shutil.rmtree,
    "database": lambda folder: (folder / "station.db").unlink(),
    "log": lambda folder: (folder / "station.db-wal").unlink(),
    "index": lambda folder: (folder / "station.db-shm").unlink(),
    "database cut": lambda folder: os.truncate(folder / "station.db", 1),
    "log cut": lambda folder: os.truncate(folder / "station.db-wal", 0),
}


@pytest.mark.parametrize("then", ["move", "wait", "stop"])
@pytest.mark.parametrize("loss", LOSSES)
def test_files_that_go_in_mid_game_take_no_move_with_them(tmp_path, loss, then):
    folder, copy = tmp_path / "data", tmp_path / "after a power cut"
    with stepped(folder) as table:
        table.start()
        table.ask(requests.EndGame(game_id=1))
        table.start()
        backups.back_up(folder)
        table.type_roll(3, 4)
        LOSSES[loss](folder)
        if then == "move":
            table.type_roll(1, 2)
        elif then == "wait":
            table.now_s += POLL_S
            table.station.tick()
        if then != "stop":
            assert "present game is complete" in table.state.station.notice
            subprocess.run(["cp", "-r", folder, copy], check=True)  # closing them here would drop their locks
    with stepped(folder if then == "stop" else copy) as table:
        assert (table.game.bank.pot, len(list(table.db.every_game()))) == (73 if then == "move" else 70, 2)
        assert table.state.station.notice


@pytest.mark.parametrize("rolls", [[], [(3, 4), (6, 1)], [(3, 4), (6, 1), (2, 2), (6, 1)]])
def test_a_refused_bank_stays_refused_after_a_restart(tmp_path, rolls):
    """On an empty pot, just after the 7, and a round too late."""
    with running(tmp_path, camera="none") as station:
        station.start(safe_rolls=1)
        for faces in rolls:
            station.host.roll(*faces)
        first = station.host.move("bank", "key", player="Ada", round=1)
        station.host.roll(2, 3)
    with running(tmp_path, camera="none") as station:
        again = station.host.move("bank", "key", player="Ada", round=1)
        assert (again.status_code, again.json()) == (409, first.json())
        assert station.state.game.standings[0].score == 0


class FailingCamera(VirtualCamera):
    def __init__(self, fault):
        super().__init__()
        self.fault = fault
        self.mended = threading.Event()
        self.mended.set()

    def open(self):
        if not self.mended.is_set():
            raise CameraError(f"The camera is {self.fault}.")
        super().open()

    def read(self):
        if self.fault == "hanging":
            self.mended.wait()
        elif not self.mended.is_set():
            raise CameraError(f"The camera is {self.fault}.")
        return super().read()


@pytest.mark.parametrize("fault", ["missing", "unplugged", "hanging"])
def test_play_goes_on_without_the_camera_which_comes_back_by_itself(tmp_path, fault):
    camera = FailingCamera(fault)
    if fault == "missing":  # or busy: either way it does not open
        camera.mended.clear()
    with running(tmp_path, camera=camera) as station:
        station.start(players=["Ada", "Bo"])
        if fault != "missing":
            eventually(lambda: station.state.station.camera_state == "live")
            camera.mended.clear()
        assert eventually(lambda: station.state.station.faults)[0].part == "camera"
        station.host.roll(3, 4).raise_for_status()
        station.press(2)
        eventually(lambda: station.state.game.standings[0].score == 70)
        assert station.live.alive()
        camera.mended.set()
        eventually(lambda: not station.state.station.faults)
        # What moves while the camera first looks is no throw.
        first_s = eventually(station.live.capture.latest).at_s
        eventually(lambda: (frame := station.live.capture.latest()) and frame.at_s > first_s + 0.5)
        station.throw((2, 3))
        assert station.state.game.bank.pot == 75


@pytest.mark.parametrize(("on_a_pi", "kind"), [(True, "real"), (False, "virtual")])
def test_auto_never_invents_dice_on_a_pi(monkeypatch, tmp_path, on_a_pi, kind):
    monkeypatch.setattr("service.settings.model.is_pi", lambda: on_a_pi)
    camera = devices.choose_camera(Settings(data_dir=tmp_path))
    assert devices.Devices(camera, None, None, None).camera_kind == kind
