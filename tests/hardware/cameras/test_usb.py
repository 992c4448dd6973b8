import struct
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.cameras import usb
from hardware.cameras.camera import CameraError
from hardware.cameras.real import real_camera
from hardware.cameras.usb import UsbCamera, usb_cameras
from tests.hardware.cameras.fake_picamera2 import Rig


class Webcam:
    """Stands in for cv2.VideoCapture. Its picture is mid-grey at `right_exposure`, in units of 100 us."""

    def __init__(self):
        self.plugged_in = self.permitted = self.adjustable = True
        self.flowing = threading.Event()
        self.flowing.set()
        self.reads_to_wake = 0
        self.device, self.frames, self.right_exposure = None, 0, 210
        self.values = {cv2.CAP_PROP_GAIN: 12, cv2.CAP_PROP_FOCUS: 35, cv2.CAP_PROP_AUTO_EXPOSURE: 3}

    def open(self, device, _backend):
        self.device = device if self.permitted else None
        return self.permitted

    def release(self):
        self.device = None

    def set(self, name, value):
        if self.adjustable:
            self.values[name] = value
        return self.adjustable

    def get(self, name):
        return (
            (time.monotonic() - 0.04) * 1000 if name == cv2.CAP_PROP_POS_MSEC else self.values.get(name, -1)
        )

    def read(self):
        self.flowing.wait()
        time.sleep(0.0005)
        self.frames += 1
        manual = self.values[cv2.CAP_PROP_AUTO_EXPOSURE] == 1
        light = self.values[cv2.CAP_PROP_EXPOSURE] / self.right_exposure if manual else 1
        picture = np.full((36, 64, 3), min(255, 120 * light**0.45), np.uint8)
        picture[0, 0] = self.frames % 256
        return (True, picture) if self.plugged_in and self.frames > self.reads_to_wake else (False, None)


@pytest.fixture
def sysfs(monkeypatch, tmp_path_factory):
    root = tmp_path_factory.mktemp("sys")

    def add(number, bus, index, name):
        (root / bus).mkdir(exist_ok=True)
        (folder := root / f"video{number}").mkdir()
        (folder / "device").symlink_to(root / bus)
        (folder / "index").write_text(f"{index}\n")
        (folder / "name").write_text(f"{name}\n")

    monkeypatch.setattr(usb, "VIDEO_DEVICES", root)
    monkeypatch.setattr(usb, "DEVICES", root / "dev")
    add(0, "csi", 0, "rp1-cfe")
    return SimpleNamespace(plug_in=lambda: [add(8 + index, "usb1", index, "C920") for index in (0, 1)])


@pytest.fixture
def webcam(monkeypatch, sysfs):
    webcam = Webcam()
    sysfs.plug_in()
    monkeypatch.setattr(cv2, "VideoCapture", lambda: webcam)
    monkeypatch.setattr(usb, "FRAME_WAIT_S", 20)
    monkeypatch.setattr(usb, "FIRST_FRAME_WAIT_S", 20)
    monkeypatch.setattr(usb, "RELEASE_WAIT_S", 20)
    return webcam


@pytest.fixture
def camera(webcam):
    with closing(UsbCamera()) as camera:
        camera.open()
        yield camera


def let_pass(webcam, frames):
    wanted, deadline_s = webcam.frames + frames, time.monotonic() + 20
    while webcam.frames < wanted:
        assert time.monotonic() < deadline_s
        time.sleep(0.002)


def test_only_webcams_are_counted(webcam, camera):
    assert (usb_cameras(), webcam.device) == ([(8, "C920")], 8)
    with pytest.raises(CameraError, match="usb:0 is C920"):
        UsbCamera(1).open()


def test_a_slow_reader_gets_the_newest_frame_with_the_drivers_stamp(webcam, camera):
    first = camera.read()
    let_pass(webcam, 20)
    waited_s = time.monotonic()
    second = camera.read()
    assert first.at_s + 0.008 < second.at_s < max(waited_s, time.monotonic()) - 0.039


def test_a_webcam_that_is_slow_to_wake_opens(webcam):
    webcam.reads_to_wake = 3
    with closing(UsbCamera()) as camera:
        camera.open()
        assert camera.read().small.shape == (36, 64)


@pytest.mark.parametrize(("mains_hz", "choice"), [(50, 1), (60, 2)])
def test_a_webcam_is_told_the_mains_frequency(webcam, monkeypatch, mains_hz, choice):
    usb.DEVICES.mkdir()
    (usb.DEVICES / "video8").touch()
    told = []
    monkeypatch.setattr(usb.fcntl, "ioctl", lambda _node, _call, control: told.append(control))
    with closing(UsbCamera(0, mains_hz)) as camera:
        camera.open()
    assert told == [struct.pack("Ii", usb.POWER_LINE_FREQUENCY, choice)]


def test_unplugging_is_a_fault_from_which_it_recovers(webcam, camera):
    webcam.plugged_in = False
    with pytest.raises(CameraError, match="Plug it in again"):
        [camera.read() for _ in range(3)]
    webcam.plugged_in = True
    camera.open()
    assert camera.read().picture().shape == (36, 64, 3)
    camera.close()
    assert webcam.device is None
    with pytest.raises(CameraError, match="not open"):
        camera.read()


def test_a_driver_that_hangs_holds_nobody_up(webcam, camera, monkeypatch):
    for name in ("FRAME_WAIT_S", "RELEASE_WAIT_S", "WEDGED_S"):
        monkeypatch.setattr(usb, name, 0.05)
    webcam.flowing.clear()
    with pytest.raises(CameraError, match="no pictures"):
        [camera.read() for _ in range(3)]
    with pytest.raises(CameraError, match="no pictures"):
        camera.open()
    assert camera.wedged
    webcam.flowing.set()
    assert camera._run.ended.wait(20)
    assert not camera.wedged


def test_a_camera_that_may_not_be_opened_names_the_group(webcam):
    webcam.permitted = False
    with pytest.raises(CameraError, match="group video"):
        UsbCamera().open()


def test_autofocus_is_stopped_with_no_set_up(webcam, camera):
    let_pass(webcam, usb.FOCUS_FRAMES + 5)
    assert (webcam.values[cv2.CAP_PROP_AUTOFOCUS], webcam.values[cv2.CAP_PROP_AUTO_EXPOSURE]) == (0, 3)


@pytest.mark.parametrize(("right", "held_us"), [(210, 20_000), (105, 10_000), (15, 1_500), (2000, None)])
def test_tuning_holds_an_exposure_as_bright_as_the_automatic_one_or_none(webcam, camera, right, held_us):
    webcam.right_exposure = right
    optics = camera.tune().result(timeout=20)
    assert (optics.camera, optics.focus) == ("C920", 35)
    assert optics.exposure_us == (held_us and pytest.approx(held_us, rel=0.3 if right < 50 else 0))
    assert webcam.values[cv2.CAP_PROP_AUTO_EXPOSURE] == (1 if held_us else 3)


def test_held_values_come_back_after_a_replug(webcam, camera):
    camera.tune().result(timeout=20)
    camera.close()
    webcam.values = {cv2.CAP_PROP_AUTO_EXPOSURE: 3}
    camera.open()
    let_pass(webcam, 3)
    assert [webcam.values[name] for name in (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_FOCUS)] == [200, 35]


def test_a_camera_with_no_controls_holds_nothing(webcam, camera):
    let_pass(webcam, 2)
    webcam.adjustable = False
    optics = camera.tune().result(timeout=20)
    assert optics.exposure_us is None


def test_auto_prefers_the_module_and_never_hides_its_fault(webcam, monkeypatch):
    rig = Rig(monkeypatch)
    with closing(real_camera("auto")) as camera:
        camera.open()
        assert camera.read().small.shape == (180, 320)
        rig.busy = True
        with pytest.raises(CameraError, match="busy"):
            camera.open()
        rig.listed = []
        camera.open()
        assert camera.read().small.shape == (36, 64)


def test_auto_with_no_camera_is_a_fault(sysfs, monkeypatch):
    Rig(monkeypatch).listed = []
    with pytest.raises(CameraError, match=r"No camera module.*USB"):
        real_camera("auto").open()
    with pytest.raises(CameraError, match="No USB camera"):
        real_camera("usb:0").open()
    with pytest.raises(ValueError, match="no real camera"):
        real_camera("virtual")
