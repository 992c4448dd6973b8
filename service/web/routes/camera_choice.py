"""Picking the station's own camera from those that are plugged in. It is the host's."""

from fastapi import APIRouter
from pydantic import Field

from hardware.board import is_pi
from hardware.cameras.real import connected_camera, connected_cameras, is_real
from service.schema.denial import Cause, DeniedError
from service.schema.requests import Asked
from service.schema.values import View
from service.web.visit import Host

router = APIRouter(prefix="/station/camera", tags=["station"])


class PickCamera(Asked):
    source: str = Field(max_length=300)


class CameraOption(View):
    source: str
    name: str


class CameraList(View):
    cameras: tuple[CameraOption, ...] = Field(description="Empty if the settings name the camera.")
    chosen: str | None = Field(description="None if it is not among them, as when it is unplugged.")


@router.get("")
def list_cameras(visit: Host) -> CameraList:
    live = visit.live
    if live.settings.camera != "auto":
        return CameraList(cameras=(), chosen=None)
    names = {camera.source: camera.name for camera in connected_cameras()}
    names |= {} if is_pi() else {"virtual": "The virtual tray"}
    names |= {"none": "None: a phone, or typed rolls"}
    source = live.devices.choices.over(live.settings).camera_source
    found = connected_camera(source) if is_real(source) else None
    chosen = found.source if found else source
    return CameraList(
        cameras=tuple(CameraOption(source=each, name=name) for each, name in names.items()),
        chosen=chosen if chosen in names else None,
    )


@router.post("")
def pick_camera(visit: Host, picked: PickCamera) -> CameraList:
    """The tray's mark, the size of the dice and the held focus were the old camera's, and are forgotten."""
    listed = list_cameras(visit)
    if not listed.cameras:
        raise DeniedError(
            Cause.UNAVAILABLE, 'The settings name the camera. Set it to "auto" to pick it here.'
        )
    if all(camera.source != picked.source for camera in listed.cameras):
        raise DeniedError(Cause.NOT_FOUND, "That camera is not plugged in.")
    visit.live.use_camera(picked.source, is_another=picked.source != listed.chosen)
    return list_cameras(visit)
