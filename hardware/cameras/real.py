"""Choosing among the real cameras."""

from concurrent.futures import Future

from hardware.cameras.camera import Camera, Frame
from hardware.cameras.network import SCHEMES, NetworkCamera
from hardware.cameras.optics import Adjustable, Optics
from hardware.cameras.pi import NoPiCameraError, PiCamera
from hardware.cameras.usb import UsbCamera, usb_cameras


def is_real(source: str) -> bool:
    return source in ("auto", "pi") or source.startswith(("usb:", *SCHEMES))


def real_camera(source: str, mains_hz: int = 50, optics: Optics | None = None) -> Camera:
    """The camera for `auto`, `pi`, `usb:N` or an address, not yet opened."""
    if source.startswith(SCHEMES):
        return NetworkCamera(source)
    if source == "auto":
        return AnyCamera(mains_hz, optics)
    if source == "pi":
        return PiCamera(mains_hz, optics)
    kind, _, number = source.partition(":")
    if kind != "usb" or not number.isdecimal():
        raise ValueError(f"{source!r} is no real camera: choose auto, pi or usb:N")
    return UsbCamera(int(number), mains_hz, optics)


class AnyCamera:
    """The camera module if there is one, else the first webcam. It looks again whenever it is opened."""

    def __init__(self, mains_hz: int, optics: Optics | None) -> None:
        self._pi, self._usb = PiCamera(mains_hz, optics), UsbCamera(0, mains_hz, optics)
        self._chosen: Adjustable = self._pi

    @property
    def optics(self) -> Optics | None:
        return self._chosen.optics

    @property
    def wedged(self) -> bool:
        return self._chosen.wedged

    def open(self) -> None:
        self.close()
        self._chosen = self._pi
        try:
            self._pi.open()
        except NoPiCameraError as error:
            if not usb_cameras():
                raise NoPiCameraError(f"{error} Or plug in a USB camera.") from error
            self._chosen = self._usb
            self._usb.open()

    def read(self) -> Frame:
        return self._chosen.read()

    def close(self) -> None:
        self._chosen.close()

    def tune(self) -> Future[Optics]:
        return self._chosen.tune()

    def hold(self, optics: Optics | None) -> None:
        self._pi.hold(optics)
        self._usb.hold(optics)
