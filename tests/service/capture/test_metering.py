"""The meter, in a loop with a simulated camera and the real reader."""

from functools import cache

import pytest

from hardware.virtual import VirtualTable
from harness.exposure import DarkTray, read
from service.capture import Capture
from service.capture.metering import Meter
from tests.service.capture.fakes import FaultyCamera, eventually
from vision.reader import Reader

reader = cache(Reader)


def throw(tray, meter, gain=None):
    """The brightest die's level. Without a `gain` to hold, exposure is automatic."""
    tray.throw()
    thrown = read(reader(), tray.picture(gain * 2**meter.stops if gain else tray.metered(meter.stops)))
    meter.see(thrown)
    return max((die.appearance.level for die in thrown.reading.dice), default=None)


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_burnt_dice_are_well_exposed_within_a_few_throws_and_stay_so(seed, held):
    tray, meter = DarkTray(seed), Meter()
    gain = tray.metered() if held else None
    first, *_ = (throw(tray, meter, gain) for _ in range(6))
    settled = meter.stops
    assert first is None or first > 250
    assert all(120 < throw(tray, meter, gain) < 245 for _ in range(6))
    assert abs(meter.stops - settled) < 0.7


def test_the_picture_comes_back_when_the_lamp_is_dimmed_but_never_beyond_the_cameras_choice():
    tray, meter = DarkTray(0), Meter()
    gain = tray.metered()
    for light in [1] * 6 + [0.003] * 6:
        throw(tray, meter, gain * light)
    assert meter.stops == 0


def test_live_capture_steers_a_camera_that_can_be_steered():
    table = VirtualTable(1, frames_per_s=20)
    table.throw()
    camera, asked = FaultyCamera(table.frames()), []
    camera.compensate = asked.append
    capture = Capture(camera, lambda _: None, reader=reader())
    capture.expect(2)
    capture.start()
    try:
        eventually(lambda: asked, 120)
    finally:
        capture.stop()
    assert -1.5 <= asked[0] <= 0
