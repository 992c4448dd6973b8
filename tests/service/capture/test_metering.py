"""The meter, in a loop with a simulated camera and the real reader."""

from functools import cache

import cv2
import pytest

from hardware.virtual import VirtualTable
from harness.exposure import GAMMA, DarkTray, read
from models.frame import Frame
from service.capture import LocalCapture
from service.capture.metering import Meter
from tests.service.capture.fakes import FaultyCamera, eventually
from tests.vision.tracker.bench import Bench
from vision.events import Thrown
from vision.expected import Expected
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
    assert abs(meter.stops - settled) < 0.9, "more than one trim of a face that was not burnt"


def test_the_picture_comes_back_when_the_lamp_is_dimmed_but_never_beyond_the_cameras_choice():
    tray, meter = DarkTray(0), Meter()
    gain = tray.metered()
    for light in [1] * 6 + [0.003] * 6:
        throw(tray, meter, gain * light)
    assert meter.stops == 0


@pytest.mark.parametrize("light", [2**-1.5, 2**1.5])
def test_the_largest_step_does_not_make_a_new_roll_of_dice_that_lie_there_even_in_cup_play(light):
    bench = Bench(cup=True)
    bench.scores(bench.table.throw())
    bench.table.wait(2)
    for frame in bench.table.frames():
        picture = cv2.convertScaleAbs(frame.picture(), alpha=light ** (1 / GAMMA))
        assert not any(isinstance(e, Thrown) for e in bench.tracker.see(Frame.of(frame.at_s, picture)))


def test_live_capture_steers_a_camera_that_can_be_steered():
    table = VirtualTable(1, frames_per_s=20)
    table.throw()
    camera, asked = FaultyCamera(table.frames()), []
    camera.compensate = asked.append
    capture = LocalCapture(camera, lambda _: None, reader=reader())
    capture.expect(Expected(frozenset({2})))
    capture.start()
    try:
        eventually(lambda: asked, 120)
    finally:
        capture.stop()
    assert -1.5 <= asked[0] <= 0
