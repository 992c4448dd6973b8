from dataclasses import replace

import pytest

from hardware.virtual import VirtualTable
from service.capture.pipeline import Pipeline
from tests.vision.tracker.bench import DECOR, reader
from vision.events import Thrown
from vision.expected import Expected
from vision.reading import Reason
from vision.tracker import ThrowDetector


@pytest.mark.parametrize("outage_s", [2, 30])
@pytest.mark.parametrize("thrown", [False, True])
def test_an_outage_of_any_length_raises_one_question_if_the_tray_has_changed(outage_s, thrown):
    table, pipeline = VirtualTable(1, frames_per_s=12, decor=DECOR), Pipeline(ThrowDetector(reader()))
    pipeline.detector.expect(Expected(frozenset({2})))

    def film(from_s):
        table.wait(0.5)
        return [replace(frame, at_s=from_s + n / 12) for n, frame in enumerate(table.frames())]

    frames = film(0)
    if thrown:
        table.throw()
        list(table.frames())
    frames += film(frames[-1].at_s + outage_s)
    events = [event for frame in frames for event in pipeline.step(pipeline.watch(frame))]
    assert [event.reading.reason for event in events if isinstance(event, Thrown)] == [Reason.BEHIND] * thrown
