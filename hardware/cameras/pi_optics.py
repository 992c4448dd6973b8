"""Steering a Pi camera's focus and exposure. A change shows some frames later, in their metadata."""

from collections.abc import Callable, Generator
from dataclasses import replace
from math import isclose
from typing import Any

from hardware.cameras.camera import CameraError
from hardware.cameras.optics import Optics, flicker_period_us, whole_flickers

Metadata = dict[str, Any]

FRAME_US = 33333
LAG_FRAMES = 12
PATIENCE_FRAMES = 120
USUAL_FOCUS = 1 / 0.3
"""A tray 30 cm away. The lens itself starts at 1 m."""

# libcamera's enumerations, whose Python names differ between its versions.
AF_MODE_MANUAL, AF_MODE_AUTO = 0, 1
AF_RANGE_FULL = 2
AF_TRIGGER_START = 0
AF_SCANNING, AF_FOCUSED = 1, 2
FLICKER_MANUAL = 1
NOISE_REDUCTION_FAST = 1


class PiOptics:
    def __init__(self, mains_hz: int) -> None:
        self._mains_hz = mains_hz
        self._device: Any = None
        self._model = ""
        self._limits: dict[str, tuple[Any, Any, Any]] = {}
        self._focus: float | None = None
        self._optics = Optics("")
        self._stops = 0.0

    def attach(self, device: Any, model: str, optics: Optics | None) -> None:
        """Take over a configured camera before it starts, so that its first frame is already held."""
        self._device, self._model, self._limits = device, model, device.camera_controls
        self._set(
            FrameDurationLimits=(FRAME_US, FRAME_US),
            NoiseReductionMode=NOISE_REDUCTION_FAST,
            AeFlickerMode=FLICKER_MANUAL,
            AeFlickerPeriod=flicker_period_us(self._mains_hz),
        )
        self._apply(optics if optics and optics.camera == model else None)

    def held(self, optics: Optics | None) -> Generator[None, Metadata, None]:
        """With nothing to hold, exposure is automatic, and the lens focuses once and then stays."""
        self._apply(optics)
        if self._focus is None:
            yield from self._focus_once()

    def tuned(self) -> Generator[None, Metadata, Optics]:
        # What is held is the camera's own choice, so that compensation means the same with it as without.
        self._stops = 0.0
        self._apply(None)
        yield from self._settle()
        yield from self._focus_once()
        metered = yield from self._settle()
        optics = self._without_flicker(metered)
        self._apply(optics)
        if not (yield from _until(lambda metadata: _shows(metadata, optics))):
            raise CameraError("The camera would not hold its exposure. Try again.")
        return optics

    def compensate(self, stops: float) -> None:
        if stops != self._stops:
            self._stops = stops
            self._expose()

    def _apply(self, optics: Optics | None) -> None:
        optics = self._optics = optics or Optics(self._model)
        self._expose()
        self._set(ColourGains=optics.colour_gains) if optics.colour_gains else self._set(AwbEnable=True)
        if optics.focus is not None:
            self._focus = self._within("LensPosition", optics.focus)
        self._hold_focus()

    def _expose(self) -> None:
        exposure_us, gain = self._optics.exposure_us, self._optics.gain
        if exposure_us and gain and self._stops:
            exposure_us, gain = self._shared_out(exposure_us * gain * 2**self._stops, exposure_us)
        # Zero means automatic, and only automatic exposure heeds ExposureValue.
        self._set(
            ExposureTime=self._within("ExposureTime", exposure_us) if exposure_us else 0,
            AnalogueGain=self._within("AnalogueGain", gain) if gain else 0.0,
            ExposureValue=self._stops,
        )

    def _shared_out(self, light: float, longest_us: int) -> tuple[int, float]:
        """Exposure and gain with this product: the least gain, and whole flickers if one fits."""
        exposure_us = min(longest_us, int(light / self._limits["AnalogueGain"][0]))
        period_us = flicker_period_us(self._mains_hz)
        exposure_us = exposure_us // period_us * period_us or max(1, exposure_us)
        return exposure_us, light / exposure_us

    def _hold_focus(self) -> None:
        self._set(AfMode=AF_MODE_MANUAL, LensPosition=USUAL_FOCUS if self._focus is None else self._focus)

    def _focus_once(self) -> Generator[None, Metadata, None]:
        if "AfMode" not in self._limits:
            return
        self._set(AfMode=AF_MODE_AUTO, AfRange=AF_RANGE_FULL, AfTrigger=AF_TRIGGER_START)
        yield from _until(lambda metadata: int(metadata.get("AfState", 0)) == AF_SCANNING)
        ended = yield from _until(lambda metadata: int(metadata.get("AfState", 0)) != AF_SCANNING)
        # An empty tray may offer nothing to focus on; then the lens goes back to where it was.
        if ended and int(ended.get("AfState", 0)) == AF_FOCUSED:
            self._focus = ended.get("LensPosition", self._focus)
        self._hold_focus()

    def _settle(self) -> Generator[None, Metadata, Metadata]:
        """Wait until automatic exposure has stopped moving."""
        steady, light = 0, 0.0
        for _ in range(PATIENCE_FRAMES):
            metadata = yield
            now = metadata["ExposureTime"] * metadata["AnalogueGain"]
            steady, light = (steady + 1, light) if isclose(now, light, rel_tol=0.04) else (0, now)
            if steady >= LAG_FRAMES:
                return metadata
        raise CameraError("The light keeps changing. Take hands and shadows off the tray, and try again.")

    def _without_flicker(self, metered: Metadata) -> Optics:
        """Flicker control steers only automatic exposure, so a held one must span whole flickers itself."""
        exposure_us, gain = metered["ExposureTime"], metered["AnalogueGain"]
        colours = metered.get("ColourGains")
        optics = Optics(self._model, exposure_us, gain, colours and (colours[0], colours[1]), self._focus)
        nearest_us = whole_flickers(exposure_us, self._mains_hz, FRAME_US - 1000)
        for whole_us in (nearest_us, nearest_us - flicker_period_us(self._mains_hz)):
            if whole_us and (needed := gain * exposure_us / whole_us) >= self._limits["AnalogueGain"][0]:
                return replace(optics, exposure_us=whole_us, gain=self._within("AnalogueGain", needed))
        return optics

    def _within(self, control: str, value: Any) -> Any:
        low, high, _default = self._limits.get(control, (value, value, None))
        return max(low, min(value, high))

    def _set(self, **controls: object) -> None:
        # picamera2 raises on a control that this module lacks.
        self._device.set_controls({name: value for name, value in controls.items() if name in self._limits})


def _until(wanted: Callable[[Metadata], bool]) -> Generator[None, Metadata, Metadata | None]:
    for _ in range(PATIENCE_FRAMES):
        if wanted(metadata := (yield)):
            return metadata
    return None


def _shows(metadata: Metadata, optics: Optics) -> bool:
    """A sensor rounds exposure to whole lines, and gain to its own steps."""
    exposed = isclose(metadata["ExposureTime"], optics.exposure_us or 0, rel_tol=0.02, abs_tol=100)
    return exposed and isclose(metadata["AnalogueGain"], optics.gain or 0, rel_tol=0.08)
