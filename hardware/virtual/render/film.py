"""Turns scenes into frames, with the flaws of a cheap camera."""

import math
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.random import Generator

from hardware.virtual.render.painter import Painter, Scene
from models.frame import SMALL_PX, Frame
from models.render.paint import Floats, blur, floats

_STALE_S = 0.3
"""No frame is repeated after this long."""


@dataclass(frozen=True)
class Flaws:
    noise: float = 2.0
    """Sensor noise, in grey levels of the full picture. The small picture has less."""
    flicker: float = 0
    """The share by which the light differs from frame to frame."""
    exposure_drift: float = 0
    """The share by which the light swells and fades over some seconds."""
    jitter: float = 0
    """How much the camera trembles, in die edges."""
    dropped: float = 0
    """The share of frames that never arrive."""
    repeated: float = 0
    """The share of frames that are a copy of the one before."""
    gain: float = 1
    metering: float = 0
    """How much of a change in brightness the automatic exposure takes back."""
    bands_hz: float = 0
    """How often the dark bands of a cheap lamp roll by. At 0 there are none."""


@dataclass(frozen=True)
class Shot:
    """What is in front of the camera for one frame."""

    at_s: float
    scene: Scene
    earlier: Scene
    """The scene when the shutter opened."""
    light: float
    shift: complex
    """How far the view has moved, in centimetres."""
    defocus: float = 0
    """From 0, sharp, to 1, focused on the hand."""


class Film:
    def __init__(
        self, painter: Painter, flaws: Flaws, frames_per_s: float, rng: Generator, grain: Floats
    ) -> None:
        """`grain` is noise of unit spread. It is longer than a picture, and each frame takes another part."""
        self._painter, self._flaws, self._frames_per_s, self._rng = painter, flaws, frames_per_s, rng
        self._noise = grain * np.float32(flaws.noise)
        self._gain, self._usual_brightness = flaws.gain, 0.0
        self._last: Frame | None = None

    def expose(self, shot: Shot) -> Frame | None:
        """A frame whose full picture is drawn only when asked for, or None if the frame is dropped."""
        flaws, rng, last = self._flaws, self._rng, self._last
        if rng.random() < flaws.dropped:
            return None
        if last and rng.random() < flaws.repeated and shot.at_s - last.at_s < _STALE_S:
            self._last = None
            return replace(last, at_s=shot.at_s)
        if flaws.jitter:
            tremble = flaws.jitter * self._painter.layout.edge * complex(rng.normal(), rng.normal())
            shot = replace(shot, shift=shot.shift + tremble)
        canvas = self._paint(shot, SMALL_PX, grey=True)
        self._meter(shot.light * cv2.mean(canvas)[0])
        level = 255 * self._gain * shot.light * (1 + flaws.flicker * rng.uniform(-1, 1))
        level *= 1 + flaws.exposure_drift * math.sin(0.9 * shot.at_s)
        small = self._develop(canvas, shot.at_s, level, 0.4)
        self._last = Frame(shot.at_s, small, partial(self._picture, shot, level))
        return self._last

    def _meter(self, brightness: float) -> None:
        self._usual_brightness = self._usual_brightness or brightness
        wanted = min(1.4, (self._usual_brightness / max(brightness, 1e-6)) ** self._flaws.metering)
        self._gain += (self._flaws.gain * wanted - self._gain) * 3 / self._frames_per_s

    def _picture(self, shot: Shot, level: float) -> MatLike:
        canvas = self._paint(shot, self._painter.layout.lens.size_px[0], grey=False)
        return self._develop(canvas, shot.at_s, level, 1)

    def _paint(self, shot: Shot, width_px: int, grey: bool) -> MatLike:
        canvas = self._painter.paint(shot.scene, shot.earlier, width_px, grey)
        if shift_px := shot.shift * width_px / self._painter.layout.lens.view_width:
            move = floats([[1, 0, shift_px.real], [0, 1, shift_px.imag]])
            canvas = cv2.warpAffine(canvas, move, canvas.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        if shot.defocus > 0.1:
            canvas = blur(floats(canvas), shot.defocus * 0.003 * width_px)
        if self._flaws.bands_hz:
            phases = np.linspace(0, 3, len(canvas)) + self._flaws.bands_hz * shot.at_s
            bands = floats(0.9 + 0.1 * np.sin(2 * np.pi * phases))
            canvas = canvas * bands.reshape(-1, *[1] * (canvas.ndim - 1))
        return canvas

    def _develop(self, canvas: MatLike, at_s: float, level: float, noise_share: float) -> MatLike:
        first = round(at_s * 120) * 7919 % (len(self._noise) - canvas.size)
        noise = self._noise[first : first + canvas.size].reshape(canvas.shape)
        return cv2.addWeighted(canvas, level, noise, noise_share, 0, dtype=cv2.CV_8U)
