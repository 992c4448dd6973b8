"""The station's camera, buttons and computer, chosen from the settings and on the page."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hardware.cameras.camera import Camera
from hardware.cameras.real import is_real, real_camera
from hardware.cameras.video import VideoCamera
from hardware.panel import Panel
from hardware.virtual import VirtualCamera
from service.appliance.appliance import Appliance
from service.appliance.choices import CHOICES, Choices
from service.capture import Capture
from service.saving.game_store import GameStore
from service.schema.station import CameraKind, Fault
from service.settings import Settings


@dataclass
class Devices:
    """The devices in use. Only the writer changes them."""

    camera: Camera | None
    capture: Capture | None
    panel: Panel
    appliance: Appliance
    choices: Choices = field(default_factory=Choices)

    def choose(self, store: GameStore, **changes: object) -> None:
        """Keep a choice for the next start. Raises `StoreError`."""
        choices = self.choices.model_copy(update=changes)
        store.remember(CHOICES, choices.model_dump())
        self.choices = choices

    @property
    def camera_kind(self) -> CameraKind:
        match self.camera:
            case None:
                return "none"
            case VirtualCamera():
                return "virtual"
            case VideoCamera():
                return "video"
        return "real"

    def faults(self) -> Iterator[Fault]:
        """Those of the panel and the computer."""
        if self.panel.fault:
            yield Fault(part="buttons", message=self.panel.fault)
        yield from (Fault(part="system", message=message) for message in self.appliance.faults())


def choose_camera(settings: Settings) -> Camera | None:
    source = settings.camera_source
    if source == "none":
        return None
    if source == "virtual":
        return VirtualCamera(seed=secrets.randbits(32))
    if is_real(source):
        return real_camera(source, mains_hz=settings.mains_hz)
    video = VideoCamera(Path(source).expanduser())
    video.open()  # unlike a camera, a file that is no video will not come back by itself
    video.close()
    return video
