"""Trying the camera, the pins, the speaker and the reader for real."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from hardware.cameras.camera import Camera, CameraError, advice_on_rate
from hardware.cameras.real import connected_cameras, is_real, real_camera
from hardware.cameras.video import VideoCamera
from hardware.panel import STATION, Panel
from hardware.panel.identity import wired_seat
from hardware.panel.plug_ins import look_for_devices
from service.appliance.doctor.finding import Finding, fault, fine
from service.appliance.speaker import Speaker, chosen_device
from service.calls.catalogue import catalogue
from service.settings import Settings
from service.voice.voice import Voice

FRAMES = 30
LEAST_FPS = 8
DARKEST_GREY = 15
SLOWEST_MS = 400
"""The longest that a reading may take. A healthy Pi 4 needs an estimated 150 ms."""


def check_camera(settings: Settings) -> Iterator[Finding]:
    source = settings.camera_source
    try:
        if source in ("virtual", "none"):
            yield fine("camera", f"No real camera is in use ({source}). Pick one on the page, under Camera.")
        elif is_real(source):
            yield _watch(real_camera(source, settings.mains_hz))
        else:
            with closing(VideoCamera(Path(source).expanduser())) as video:
                video.open()
            yield fine("camera", f"The video {source} can be played.")
    except CameraError as error:
        yield fault("camera", str(error))


def list_cameras(_: Settings) -> Iterator[Finding]:
    for camera in connected_cameras():
        yield fine("cameras", f'{camera.name} is camera = "{camera.source}".')


def _watch(camera: Camera) -> Finding:
    with closing(camera):
        camera.open()
        first = last = camera.read()
        for _ in range(FRAMES):
            last = camera.read()
    fps = FRAMES / (last.at_s - first.at_s)
    height, width = last.picture().shape[:2]
    seen = f"{width}x{height} at {fps:.0f} frames a second"
    if last.small.mean() < DARKEST_GREY:
        return fault("camera", f"{seen}, but the picture is black. Uncover the lens, and light the tray.")
    if fps < LEAST_FPS:
        cure = "Add light. Plug a webcam straight into the Pi, or raise a network camera's frame rate."
        return fault("camera", f"{seen} is too slow. {cure}")
    return fine("camera", " ".join([f"{seen}.", *advice_on_rate(fps)]))


def check_pins(settings: Settings) -> Iterator[Finding]:
    wiring = settings.pins.wiring()
    with closing(Panel(settings.buttons, lambda _: None, pins=wiring, chip=settings.gpiochip)) as panel:
        down = sorted(seat for button in panel.stuck() if (seat := wired_seat(button)) is not None)
    if panel.fault:
        yield fault("pins", panel.fault)
    elif panel.kind != "gpio":
        yield fine("pins", f"No wired buttons are in use ({panel.kind}).")
    elif not down:
        yield fine("pins", f"All {len(wiring.parts())} are free, and no button is stuck.")
    for seat in down:
        name = "The station button" if seat == STATION else f"Seat {seat}'s button"
        yield fault(
            "pins",
            f"{name} (GPIO {wiring.buttons()[seat]}) reads as pressed. "
            "Free it, or move its wire from the switch's NC terminal to NO.",
        )


def check_plug_ins(settings: Settings) -> Iterator[Finding]:
    """Only an installed station is sure to have the rights. A laptop's page hears keys and gamepads."""
    found = look_for_devices()
    for device in found.devices:
        serial = f", known as {device.serial}" if device.serial else ""
        yield fine("buttons", f"{device.name} ({device.model}), at {device.port}{serial}.")
    for problem in found.problems:
        yield (fault if settings.appliance else fine)("buttons", problem)
    if not found.devices and not found.problems:
        yield fine("buttons", "No plug-in buttons are connected.")


def check_speaker(settings: Settings) -> Iterator[Finding]:
    if settings.speaker.enabled:
        with closing(Speaker(settings.speaker, Voice(settings.voice_dir, settings.data_dir))) as speaker:
            speaker.speak(catalogue().sentence("speaker_test"))
        where = f"It was tried on {chosen_device(settings.speaker) or 'the default output'}."
        if speaker.fault:
            yield fault("speaker", f"{speaker.fault} {where}")
        else:
            yield fine("speaker", f"{where} If you heard nothing, set `device` to a name from `aplay -L`.")


def check_reader(_settings: Settings) -> Iterator[Finding]:
    # Imported here, so that an onnxruntime that does not load is one more finding.
    from models.network import NetworkError
    from service import speed

    try:
        measured = speed.measure_speed(pictures=3, repeats=3)
    except NetworkError as error:
        yield fault("models", f"{error} Run the installer again.")
        return
    read = f"{measured.read_right} of {measured.readings} readings of rendered dice were right."
    if 2 * measured.read_right < measured.readings:
        yield fault("models", f"Only {read} Run the installer again.")
    else:
        yield fine("models", read)
    took = f"A reading takes {measured.known_tray_ms:.0f} ms."
    if measured.known_tray_ms > SLOWEST_MS:
        yield fault("speed", f"{took} Cool the Pi, stop other programs, or use a Pi 4 or 5.")
    else:
        yield fine("speed", took)
