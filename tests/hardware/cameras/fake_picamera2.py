"""The real picamera2 package over a pretend sensor.

libcamera exists only on a Pi, so it and picamera2's other native imports are mocks. The constructor,
the making and checking of configurations and the checking of controls are picamera2's own code; every
other call is held to the real signature.
"""

import importlib
import os
import sys
import threading
import time
from collections import deque
from functools import cache
from inspect import signature
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np

NATIVE = (
    "libcamera kms pykms videodev2 simplejpeg pidng pidng.camdefs pidng.core piexif prctl av OpenEXR Imath"
)
BLUE_BGR = (200, 0, 0)
GREY, PADDING = 90, 255
LAG_FRAMES = 4


def mode(size, fps, crop, bit_depth=10):
    return {"size": size, "fps": fps, "crop_limits": crop, "bit_depth": bit_depth}


MODES = {
    "imx708": [
        mode((1536, 864), 120.13, (768, 432, 3072, 1728)),
        mode((2304, 1296), 56.03, (0, 0, 4608, 2592)),
        mode((4608, 2592), 14.35, (0, 0, 4608, 2592)),
    ],
    "imx219": [
        mode((1640, 1232), 83.7, (0, 0, 3280, 2464), bit_depth=8),
        mode((640, 480), 206.65, (1000, 752, 1280, 960)),
        mode((1640, 1232), 41.85, (0, 0, 3280, 2464)),
        mode((1920, 1080), 47.57, (680, 692, 1920, 1080)),
        mode((3280, 2464), 21.19, (0, 0, 3280, 2464)),
    ],
}
LIMITS = {"ExposureTime": (26, 220_000), "AnalogueGain": (1.12, 16.0), "LensPosition": (0.0, 15.0)}
CONTROLS = "ExposureTime AnalogueGain ColourGains AwbEnable FrameDurationLimits NoiseReductionMode"
CONTROLS += " AeFlickerMode AeFlickerPeriod ExposureValue"
FOCUS_CONTROLS = "AfMode AfRange AfTrigger LensPosition"


@cache
def real_package():
    mocks = {name: MagicMock() for name in NATIVE.split()}
    libcamera = mocks["libcamera"]
    libcamera._libcamera.ColorSpace = libcamera._libcamera.Transform = object
    sys.modules.update(mocks)
    try:
        return importlib.import_module("picamera2")
    finally:
        for name in [name for name in sys.modules if name in mocks or name.split(".")[0] == "picamera2"]:
            del sys.modules[name]


class Rig:
    """A camera module above a tray, with the things that can go wrong."""

    def __init__(self, monkeypatch, model="imx708"):
        self.model = model
        self.listed = [{"Id": "/base/soc/i2c0mux/i2c@1/camera@1a", "Model": model, "Num": 0}]
        self.busy = self.cable_loose = self.ignores_exposure = False
        self.can_stop = threading.Event()
        self.can_stop.set()
        self.light = (14_000, 2.0)
        self.focus = 4.0
        self.stamp_ns = time.monotonic_ns
        self.devices = []
        self.allocator = MagicMock()
        monkeypatch.setattr(real_package().picamera2, "DmaAllocator", self.allocator)
        monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=device_class(self)))

    @property
    def device(self):
        return self.devices[-1]


def like(real):
    """Make a method of the fake reject any call that the real one would."""

    def decorate(fake):
        def checked(*arguments, **keywords):
            signature(getattr(real, fake.__name__)).bind(*arguments, **keywords)
            return fake(*arguments, **keywords)

        return checked

    return decorate


def device_class(rig):
    real = real_package().Picamera2

    class Device(Sensor, real):
        _cm = MagicMock()
        global_camera_info = staticmethod(lambda: rig.listed)

    Device.rig = rig
    for name in ("configure", "start", "stop", "close", "capture_request", "cancel_all_and_flush"):
        setattr(Device, name, like(real)(getattr(Sensor, name)))
    return Device


class Sensor:
    @property
    def sensor_modes(self):
        return MODES[self.rig.model]

    @property
    def camera_controls(self):
        return {name: (*LIMITS.get(name, (0, 1)), None) for name in self.camera_ctrl_info}

    def _open_camera(self):
        if self.rig.busy:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        names = CONTROLS.split() + (FOCUS_CONTROLS.split() if self.rig.model == "imx708" else [])
        self.camera, self.camera_ctrl_info = MagicMock(), dict.fromkeys(names)
        self.sensor_resolution, self.sensor_format = self.sensor_modes[-1]["size"], "SRGGB10_CSI2P"
        self.camera_properties_ = {"ColorFilterArrangement": 0}
        self.is_open, self.stuck_job, self.unreleased = True, False, 0
        self.in_force, self.on_their_way, self.scan_left, self.af_state, self.scans = {}, deque(), 0, 0, 0
        self.rig.devices.append(self)

    def configure(self, camera_config):
        self.check_camera_config(camera_config)
        self.camera_config = camera_config
        self.controls = real_package().Controls(self, camera_config["controls"])

    def start(self):
        self.in_force, self.started = self._take_controls(), True

    def cancel_all_and_flush(self):
        self.stuck_job = False

    def stop(self):
        assert not self.stuck_job, "a capture that timed out blocks stop()"
        self.rig.can_stop.wait()
        self.started = False

    def close(self):
        if self.is_open and not self.started:
            self.is_open = False
            self.notifymeread.close()
            os.close(self.notifyme_w)

    def capture_request(self, wait=None):
        assert isinstance(wait, float) and 0 < wait <= 5, "a loose cable would block this for ever"  # noqa: PT018
        if self.rig.cable_loose or self.unreleased >= self.camera_config["buffer_count"]:
            self.stuck_job = True
            raise TimeoutError
        self.on_their_way.append(self._take_controls())
        if len(self.on_their_way) > LAG_FRAMES:
            self.in_force |= self.on_their_way.popleft()
        self.unreleased += 1
        return Request(self, self._metadata())

    def _take_controls(self):
        controls, self.controls = self.controls.make_dict(), real_package().Controls(self)
        return controls

    def _metadata(self):
        rig, held = self.rig, {} if self.rig.ignores_exposure else self.in_force
        metadata = {
            "SensorTimestamp": rig.stamp_ns(),
            "ExposureTime": (
                held.get("ExposureTime") or round(rig.light[0] * 2 ** held.get("ExposureValue", 0))
            )
            // 13
            * 13,
            "AnalogueGain": held.get("AnalogueGain") or rig.light[1],
            "ColourGains": (1.9, 1.6),
        }
        if self.in_force.pop("AfTrigger", None) == 0 and self.in_force["AfMode"] == 1:
            self.scan_left, self.af_state, self.scans = 10, 1, self.scans + 1
        elif self.scan_left:
            self.scan_left -= 1
            if not self.scan_left:
                self.af_state, self.in_force["LensPosition"] = (2, rig.focus) if rig.focus else (3, 1.0)
        if "AfMode" in self.camera_ctrl_info:
            metadata |= {"AfState": self.af_state, "LensPosition": self.in_force.get("LensPosition", 1.0)}
        return metadata


class Request:
    def __init__(self, device, metadata):
        self.device, self.metadata = device, metadata

    def get_metadata(self):
        signature(real_package().CompletedRequest.get_metadata).bind(self)
        return self.metadata

    def make_array(self, name):
        signature(real_package().CompletedRequest.make_array).bind(self, name)
        stream = self.device.camera_config[name]
        width, height = stream["size"]
        if stream["format"] == "YUV420":
            yuv = np.full((height * 3 // 2, width + 64), PADDING, np.uint8)
            yuv[:height, :width] = GREY
            return yuv
        pixel = {"RGB888": BLUE_BGR, "BGR888": BLUE_BGR[::-1]}[stream["format"]]
        return np.broadcast_to(np.array(pixel, np.uint8), (height, width, 3))

    def release(self):
        signature(real_package().CompletedRequest.release).bind(self)
        self.device.unreleased -= 1
        self.metadata = None
