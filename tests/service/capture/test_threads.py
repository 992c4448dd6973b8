import threading

import pytest

from hardware.cameras.camera import CameraError
from hardware.virtual import Style, VirtualCamera, VirtualTable
from service.capture import CameraState, LocalCapture
from service.capture.backlog import MOST_OBSERVATIONS, MOST_PICTURES, Backlog
from service.capture.feed import Timeouts
from service.capture.recorded_throws import live_throws
from tests.service.capture.fakes import FaultyCamera, eventually
from tests.vision.tracker.bench import DECOR, reader
from vision.events import CaughtUp, Seen, Thrown
from vision.expected import Expected
from vision.reader import Reader
from vision.reading import Reading, Reason
from vision.tracker import Observation, ThrowDetector, Tracker, Watcher

QUICK = Timeouts(silence_s=0.2, opening_s=0.6, retry_s=0.02, hang_s=0.6, most_hung=100)
PATIENT = Timeouts(silence_s=60, opening_s=60, hang_s=60)
"""However busy the machine, no fault is found."""


@pytest.fixture
def start():
    started = []

    def start(camera, dice=None, reader=reader(), timeouts=PATIENT):  # noqa: B008
        events, statuses = [], []
        capture = LocalCapture(camera, events.append, statuses.append, reader, timeouts)
        capture.expect(Expected(frozenset([dice] if dice else [])))
        capture.start()
        started.append((capture, camera))
        return capture, events, statuses

    yield start
    for capture, camera in started:
        if isinstance(camera, FaultyCamera):
            camera.release.set()
        capture.stop()


@pytest.fixture(scope="module")
def film():
    table = VirtualTable(1, frames_per_s=20, decor=DECOR)
    return [table.throw(), table.throw()], list(table.frames())


def throws(events):
    return [event for event in events if isinstance(event, Thrown)]


def test_two_threads_report_what_one_does(start, film):
    def paced():
        for frame in film[1]:
            eventually(lambda: started and len(started[0]._backlog) < MOST_PICTURES // 2)
            yield frame

    started = []
    started += start(FaultyCamera(paced()), dice=2)
    eventually(lambda: len(throws(started[1])) == 2)
    assert throws(started[1]) == list(Tracker(reader(), 2).throws(film[1]))


def test_cup_play_reaches_the_detector(start, monkeypatch):
    detector = ThrowDetector(reader())
    monkeypatch.setattr("service.capture.source.ThrowDetector", lambda _: detector)
    capture, _, _ = start(FaultyCamera())
    for cup in (True, False):
        capture.expect(Expected(cup=cup))
        eventually(lambda cup=cup: detector.expected.cup is cup)


def test_capture_never_waits_for_the_reader_and_no_throw_is_lost(start, film):
    camera, go_on = FaultyCamera(film[1]), threading.Event()

    class Stalled(Reader):
        def find(self, *arguments):
            go_on.wait()
            return super().find(*arguments)

    _, events, _ = start(camera, 2, Stalled())
    assert camera.played.wait(30)
    assert max(event.at_s for event in events if isinstance(event, Seen)) > film[0][1].rested_s
    assert all(event.up_to_s < film[0][0].rested_s for event in events if isinstance(event, CaughtUp))
    go_on.set()
    eventually(lambda: len(throws(events)) == 2)
    for thrown, throw in zip(throws(events), film[0], strict=True):
        assert (thrown.reading.faces, thrown.reading.sure) == (throw.faces, True)
        assert thrown.rested_s == pytest.approx(throw.rested_s, abs=0.1)


def test_the_backlog_is_bounded_and_keeps_every_order():
    backlog, watcher, camera = Backlog(), Watcher(), FaultyCamera()
    observations = [watcher.see(camera.read()) for _ in range(2)]
    backlog.put(ThrowDetector.start_afresh)
    for _ in range(2 * MOST_OBSERVATIONS):
        backlog.put(observations[1])
        assert len(backlog) <= MOST_OBSERVATIONS + 1
    order, *kept = [backlog.take() for _ in range(len(backlog))]
    assert (order, kept[0].first) == (ThrowDetector.start_afresh, True)
    assert 0 < sum(observation.frame is not None for observation in kept) <= MOST_PICTURES


def judged_afterwards(frames):
    """What a reader reports that is held up until all these frames have come."""
    backlog, watcher, detector = Backlog(), Watcher(), ThrowDetector(reader())
    detector.expect(Expected(frozenset({2})))
    for frame in frames:
        backlog.put(watcher.see(frame))
    items = [backlog.take() for _ in range(len(backlog))]
    return throws(
        e for item in items for e in (detector.see(item) if isinstance(item, Observation) else item(detector))
    )


def test_a_throw_whose_pictures_were_let_go_is_asked_about():
    table = VirtualTable(1, frames_per_s=12, decor=DECOR)
    staged = [table.throw() for _ in range(MOST_PICTURES + 2)]
    table.wait(1)
    reported = judged_afterwards(table.frames())
    assert [thrown.rested_s for thrown in reported] == pytest.approx([t.rested_s for t in staged], abs=0.2)
    assert {thrown.reading.reason for thrown in reported} == {None, Reason.BEHIND}
    assert all(
        new.reading.faces == t.faces for new, t in zip(reported, staged, strict=True) if new.reading.sure
    )


def test_frames_that_overflow_the_backlog_are_asked_about_and_the_next_throw_is_scored():
    table = VirtualTable(1, frames_per_s=60, decor=DECOR)
    lost = table.throw(style=Style(lies_s=MOST_OBSERVATIONS / 60))
    throw = table.throw()
    question, roll = judged_afterwards(table.frames())
    assert question.reading == Reading((), Reason.BEHIND)
    assert question.rested_s <= lost.rested_s
    assert (roll.reading.faces, roll.reading.sure) == (throw.faces, True)


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({"open": CameraError("It is busy."), "read": CameraError("It is busy.")}, "It is busy."),
        ({"read": CameraError("It is unplugged.")}, "It is unplugged."),
        ({"read": OSError("bad driver")}, "bad driver"),
        ({"read": "hang"}, "no pictures"),
        ({"read": CameraError("It is gone."), "open": "hang"}, "It is gone."),
        ({"read": CameraError("It is gone."), "close": "hang"}, "It is gone."),
    ],
    ids=["busy", "unplugged", "driver error", "hangs in read", "hangs in open", "hangs in close"],
)
def test_a_failing_camera_is_shown_and_reopened(start, faults, message):
    camera = FaultyCamera()
    capture, _, statuses = start(camera, timeouts=QUICK)
    eventually(lambda: capture.status.camera is CameraState.LIVE)
    camera.faults = faults
    eventually(lambda: any(message in (status.message or "") for status in statuses))
    eventually(lambda: faults.get(camera.calls[-1]) == "hang" or "hang" not in faults.values())
    eventually(lambda: (capture.status.camera, capture.latest()) == (CameraState.FAULT, None))
    assert capture.alive()
    camera.faults = {}
    eventually(lambda: ((status := capture.status).camera, status.message) == (CameraState.LIVE, None))
    assert camera.calls.count("open") >= 2


def test_a_camera_that_is_slow_to_open_is_no_fault_and_is_not_given_up(start):
    camera = FaultyCamera()
    camera.faults = {"open": "hang"}
    capture, _, statuses = start(camera, timeouts=Timeouts(silence_s=0.02, opening_s=60, hang_s=0.02))
    eventually(lambda: camera.calls)
    assert not camera.played.wait(0.3)
    assert (capture.status.camera, camera.calls) == (CameraState.STARTING, ["open"])
    assert all(status.message is None for status in statuses)


def test_a_fault_is_shown_within_three_seconds():
    assert Timeouts().silence_s * 1.05 < 3


def test_a_driver_stuck_for_good_asks_for_a_restart_and_does_not_block_stopping(start):
    camera = FaultyCamera()
    camera.faults = {"open": "hang", "close": "hang"}
    capture, _, _ = start(camera, timeouts=Timeouts(silence_s=0.05, opening_s=0.1, hang_s=0.1))
    eventually(lambda: not capture.alive())
    assert "Restart" in capture.status.message
    stopping = threading.Thread(target=capture.stop)
    stopping.start()
    stopping.join(10)
    assert not stopping.is_alive()


def test_stopping_releases_the_camera(start):
    camera = FaultyCamera()
    capture, _, _ = start(camera)
    eventually(capture.latest)
    capture.stop()
    eventually(lambda: camera.calls[-1] == "close" and not capture.alive())


def test_a_reading_that_fails_is_shown_and_the_next_throw_is_read(start, film):
    class FailsOnce(Reader):
        failed = False

        def find(self, *arguments):
            if not self.failed:
                self.failed = True
                raise RuntimeError("out of memory")
            return super().find(*arguments)

    capture, events, statuses = start(FaultyCamera(film[1]), 2, FailsOnce())
    eventually(lambda: any(thrown.reading.faces == film[0][1].faces for thrown in throws(events)))
    assert any("out of memory" in (status.message or "") for status in statuses)
    assert capture.alive()


def test_live_from_the_virtual_camera():
    camera = VirtualCamera(seed=1, speed=2)
    with live_throws(camera, reader(), 2) as source:
        camera.throw(2, [3, 5])
        assert next(source)[0].reading.faces == (3, 5)


def test_recording_ends_at_a_camera_fault():
    camera = FaultyCamera()
    camera.faults = {"open": CameraError("It is busy.")}
    with live_throws(camera, reader(), 2) as source, pytest.raises(CameraError, match="busy"):
        next(source)


def test_inspecting_reads_the_latest_frame(start, film):
    assert LocalCapture(FaultyCamera(), print).inspect() is None
    camera = FaultyCamera(film[1][-1] for _ in iter(lambda: threading.Event().wait(0.02), True))
    capture, _, _ = start(camera)
    eventually(capture.latest)
    inspection = capture.inspect()
    assert (inspection.reading.faces, inspection.advice) == (film[0][1].faces, ())
