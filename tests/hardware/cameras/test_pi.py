import json
import math
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from hardware.cameras import pi
from hardware.cameras.camera import CameraError
from hardware.cameras.optics import Adjustable, Compensable, Optics
from hardware.cameras.pi import PiCamera
from hardware.cameras.pi_optics import USUAL_FOCUS
from tests.hardware.cameras.fake_picamera2 import BLUE_BGR, GREY, Rig


@pytest.fixture
def rig(monkeypatch):
    return Rig(monkeypatch)


@pytest.fixture
def camera(rig):
    with closing(PiCamera()) as camera:
        camera.open()
        yield camera


def run(camera, frames=30):
    return [camera.read() for _ in range(frames)][-1]


def tuned(camera, each_frame=lambda: None):
    tuning = camera.tune()
    for _ in range(600):
        if not tuning.done():
            each_frame()
            camera.read()
    return tuning.result(timeout=0)


@pytest.mark.parametrize(
    ("model", "sensor", "picture", "small"),
    [("imx708", (2304, 1296), (720, 1280), (180, 320)), ("imx219", (1640, 1232), (962, 1280), (240, 320))],
)
def test_frames_show_the_full_view_in_bgr_and_unpadded_grey(monkeypatch, model, sensor, picture, small):
    rig = Rig(monkeypatch, model)
    with closing(PiCamera()) as camera:
        camera.open()
        frame = run(camera)
        assert isinstance(camera, Adjustable)
    assert rig.device.camera_config["sensor"] == {"output_size": sensor, "bit_depth": 10}
    assert (frame.picture().shape, tuple(frame.picture()[0, 0])) == ((*picture, 3), BLUE_BGR)
    assert (frame.small.shape, set(frame.small.flat)) == (small, {GREY})
    assert rig.device.in_force["FrameDurationLimits"] == (33333, 33333)
    assert (rig.device.unreleased, rig.device.is_open) == (0, False)


def test_a_frame_is_dated_by_the_sensor_to_the_middle_of_its_exposure(rig, camera):
    stamp_ns = time.monotonic_ns() - 50_000_000
    rig.stamp_ns, rig.light = lambda: stamp_ns, (13_000, 2.0)
    assert camera.read().at_s == pytest.approx(stamp_ns / 1e9 - 0.0065, abs=1e-6, rel=0)


def test_a_stamp_from_another_clock_is_not_believed(rig, camera):
    rig.stamp_ns = lambda: time.monotonic_ns() + 3600 * 10**9
    before_s = time.monotonic()
    assert before_s - 0.1 < camera.read().at_s < camera.read().at_s < time.monotonic()


@pytest.mark.parametrize(("focus", "held_at"), [(4.0, 4.0), (None, USUAL_FOCUS)])
def test_with_no_set_up_the_lens_focuses_once_and_then_stays(rig, camera, focus, held_at):
    rig.focus = focus
    run(camera)
    rig.focus = 9.0
    run(camera, 100)
    held = rig.device.in_force
    assert (rig.device.scans, held["AfMode"], held["LensPosition"]) == (1, 0, held_at)
    assert (held["ExposureTime"], held["AeFlickerPeriod"], camera.optics) == (0, 10_000, None)


def test_a_hand_changes_neither_focus_nor_exposure_once_they_are_set(rig, camera):
    optics = tuned(camera)
    rig.light, rig.focus = (30_000, 8.0), 9.0
    run(camera, 100)
    held = rig.device.in_force
    assert (held["AfMode"], held["LensPosition"], held["ExposureTime"]) == (0, 4.0, 10_000)
    assert (held["AnalogueGain"], held["ColourGains"]) == (optics.gain, (1.9, 1.6))
    assert camera.optics == optics


@pytest.mark.parametrize(
    ("mains_hz", "light", "exposure_us"),
    [
        (50, (14_300, 2.0), 10_000),
        (60, (14_300, 2.0), 16_666),
        (50, (32_500, 4.0), 30_000),
        (50, (16_900, 1.12), 10_000),
        (50, (2_600, 1.12), 2_600),
    ],
)
def test_a_held_exposure_spans_whole_flickers_and_is_as_bright(rig, mains_hz, light, exposure_us):
    rig.light = light
    with closing(PiCamera(mains_hz)) as camera:
        camera.open()
        optics = tuned(camera)
    assert optics.exposure_us == exposure_us
    assert optics.exposure_us * optics.gain == pytest.approx(light[0] * light[1])


def test_a_module_with_no_focus_motor_is_tuned_too(monkeypatch):
    Rig(monkeypatch, "imx219")
    with closing(PiCamera()) as camera:
        camera.open()
        optics = tuned(camera)
    assert (optics.camera, optics.focus, optics.exposure_us) == ("imx219", None, 10_000)


def test_stored_optics_hold_from_the_first_frame_and_can_be_let_go(rig, camera):
    stored = Optics.from_json(json.loads(json.dumps(tuned(camera).to_json())))
    assert stored == camera.optics
    camera.close()
    with closing(PiCamera(optics=stored)) as again:
        again.open()
        assert (rig.device.in_force["ExposureTime"], rig.device.in_force["LensPosition"]) == (10_000, 4.0)
        again.hold(replace(stored, focus=99))
        run(again)
        assert (rig.device.in_force["LensPosition"], rig.device.scans) == (15.0, 0)
        again.hold(None)
        run(again)
        assert (rig.device.in_force["ExposureTime"], rig.device.in_force["AnalogueGain"]) == (0, 0)


def test_the_optics_of_another_model_are_ignored(rig):
    with closing(PiCamera(optics=Optics("imx219", 500, 9.0))) as camera:
        camera.open()
        run(camera)
        assert (camera.optics, rig.device.in_force["ExposureTime"]) == (None, 0)


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"gain": "2"}, {"focus": float("nan")}, {"gain": -1}, {"colour_gains": [1]}]
)
def test_damaged_optics_are_refused(change):
    with pytest.raises(ValueError, match="cannot be read"):
        Optics.from_json(Optics("imx708").to_json() | change)


def test_tuning_that_fails_says_why_and_keeps_what_was_held(rig, camera):
    before = tuned(camera)

    def wave():
        rig.light = (44_000 - rig.light[0], 2.0)

    with pytest.raises(CameraError, match="light keeps changing"):
        tuned(camera, wave)
    run(camera)
    assert (camera.optics, rig.device.in_force["ExposureTime"]) == (before, before.exposure_us)
    rig.ignores_exposure, rig.light = True, (14_000, 2.0)
    with pytest.raises(CameraError, match="would not hold"):
        tuned(camera)


def test_tuning_ends_with_the_camera(camera):
    tuning = camera.tune()
    assert camera.tune() is tuning
    camera.close()
    for future in (tuning, camera.tune()):
        assert isinstance(future.exception(timeout=0), CameraError)


def test_a_loose_cable_is_a_fault_from_which_it_recovers_with_its_optics(rig, camera):
    tuned(camera)
    rig.cable_loose = True
    for attempt in (camera.read, camera.open):
        with pytest.raises(CameraError, match="ribbon cable"):
            attempt()
    assert [device.is_open for device in rig.devices] == [False, False]
    rig.cable_loose = False
    camera.open()
    assert (run(camera).small[0, 0], rig.device.in_force["ExposureTime"]) == (GREY, 10_000)


def test_a_stop_that_hangs_holds_nobody_up(rig, camera, monkeypatch):
    monkeypatch.setattr(pi, "RELEASE_WAIT_S", 0.01)
    rig.can_stop.clear()
    camera.close()
    with pytest.raises(CameraError, match="hung"):
        camera.open()
    assert not camera.wedged
    monkeypatch.setattr(pi, "WEDGED_S", 0)
    assert camera.wedged
    rig.can_stop.set()
    camera._releasing.join()
    camera.open()
    assert not camera.wedged


def test_a_busy_camera_can_be_tried_all_evening(rig):
    rig.busy = True
    before = len(list(Path("/dev/fd").iterdir()))
    for _ in range(20):
        with pytest.raises(CameraError, match=r"busy.*Failed to acquire"):
            PiCamera().open()
    assert len(list(Path("/dev/fd").iterdir())) < before + 10


@pytest.mark.parametrize("listed", [[], [{"Id": "/base/scb/pcie@7d500000/usb@0,0-1.1", "Num": 0}]])
def test_no_module_is_said_so_even_beside_a_webcam(rig, listed):
    rig.listed = listed
    with pytest.raises(CameraError, match="No camera module"):
        PiCamera().open()


@pytest.mark.parametrize(
    ("failure", "advice"),
    [
        ("raise ImportError('no libcamera')", "apt install"),
        ("raise ValueError('numpy.dtype size changed')", "another numpy"),
        ("class Picamera2: pass", "older than 0.3.20"),
    ],
)
def test_a_picamera2_that_does_not_load_names_the_fix(monkeypatch, tmp_path, failure, advice):
    (tmp_path / "picamera2.py").write_text(failure)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "picamera2", None)  # so that whatever is imported here is forgotten
    del sys.modules["picamera2"]
    with pytest.raises(CameraError, match=advice):
        PiCamera().open()


def test_a_camera_whose_buffers_are_forbidden_is_given_back(rig):
    rig.allocator.side_effect = PermissionError("/dev/dma_heap/vidbuf_cached")
    with pytest.raises(CameraError, match="group video"):
        PiCamera().open()
    assert not rig.device.is_open


def exposure(rig, camera):
    run(camera)
    metadata = rig.device.capture_request(wait=1.0)
    shown = metadata.get_metadata()
    metadata.release()
    return shown["ExposureTime"], shown["AnalogueGain"]


def test_compensation_darkens_automatic_exposure_and_outlasts_a_restart(rig, camera):
    assert isinstance(camera, Compensable)
    camera.compensate(-1)
    assert exposure(rig, camera) == pytest.approx((7000, 2), rel=0.01)
    camera.open()
    assert exposure(rig, camera) == pytest.approx((7000, 2), rel=0.01)


@pytest.mark.parametrize(("stops", "held"), [(-1, (20_000, 2)), (-2, (10_000, 2)), (-4, (4464, 1.12))])
def test_a_held_exposure_is_darkened_by_gain_and_then_by_whole_flickers(rig, camera, stops, held):
    camera.hold(Optics("imx708", 20_000, 4.0))
    camera.compensate(stops)
    assert exposure(rig, camera) == pytest.approx(held, rel=0.01)


def test_compensation_is_not_counted_twice_when_the_exposure_is_then_held(rig, camera):
    camera.compensate(-1)
    before = math.prod(exposure(rig, camera))
    tuned(camera)
    assert math.prod(exposure(rig, camera)) == pytest.approx(before, rel=0.02)
