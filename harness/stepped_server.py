"""A served station whose camera and clock move only when a test says so: whole games from pixels in seconds.

The pixels, the tracker, the reader and everything behind them are the real ones.
"""

from collections import deque
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from hardware.panel import STATION
from hardware.virtual import VirtualCamera, VirtualTable
from harness.running import TIMEOUT_S, Running
from harness.stepped import InlineCapture
from service.schema.calibration import Outline
from service.settings import Settings
from service.station.station_button import DOUBLE_TAP_S, HURRIED_S
from service.web.server import Server
from vision.events import Started, Thrown
from vision.reader import Reader

FRAMES_PER_S = 20
LONGEST_LOOK_S = 3
_reader = cache(Reader)


class SteppedCapture(InlineCapture):
    def __init__(self, *_, **__):
        self.events = deque()
        self.doubt = None
        """While set, every reading is unsure for this reason."""
        super().__init__(_reader(), lambda event: self.events.append(self._doubted(event)))

    def _doubted(self, event):
        if self.doubt and isinstance(event, Thrown):
            return replace(event, reading=replace(event.reading, reason=self.doubt))
        return event

    def alive(self):
        return True

    def start(self):
        pass

    def stop(self):
        pass


class SteppedTray(VirtualCamera):
    """The page's throws are planned on the table, and happen when the test next waits."""

    def __init__(self, table):
        super().__init__()
        self._stepped_table = table

    def throw(self, dice, faces=None, kept=()):
        self._stepped_table.dice = dice
        self.thrown = self._stepped_table.throw(faces, kept=kept)
        return self.thrown


class SteppedStation(Running):
    now_s = 0.0

    def __init__(self, data_dir, held, seed=0, virtual=False, **settings):
        """The page takes the camera for a real one, unless it is `virtual`."""
        self.table = VirtualTable(seed, frames_per_s=FRAMES_PER_S)
        camera = SteppedTray(self.table) if virtual else object()
        chosen = Settings(
            data_dir=data_dir,
            **{"buttons": "virtual", "host": "127.0.0.1", "port": 0, "https_port": 0} | settings,
        )
        with patch("service.runtime.LocalCapture", SteppedCapture):
            server = Server(chosen, camera=camera, clock=lambda: self.now_s)
        super().__init__(held.enter_context(server), held)
        self.capture = self.live.capture

    @property
    def game(self):
        return self.state.game

    def throw(self, faces=None, style=None, presses=(), kept=()):
        """`presses` are (seconds after the dice rest, seat). Returns the truth about the throw."""
        self.table.dice = len(faces) if faces else self.game.dice
        self.table.wait(0.3)
        before, thrown = self._heard(), self.table.throw(faces, style, kept)
        frames = self.table.frames()
        for after_s, seat in sorted(presses):
            self._play(frames, until_s=thrown.rested_s + after_s)
            self.panel.virtual.tap(seat)
        self._play(frames)
        # Before it asks, the station looks again for a while.
        while self._heard() == before and self.now_s < thrown.rested_s + LONGEST_LOOK_S:
            self.wait(0.3)
        return thrown

    def report(self, faces, reason=None):
        """As if the tracker had just found these dice. The picture is of another tray."""
        self.wait(0.3)
        picture = VirtualTable(frames_per_s=FRAMES_PER_S, dice=len(faces))
        picture.put_down(faces)
        frame = picture.frame(picture.planned_s + 0.1)
        reading = replace(_reader().read(frame.picture(), len(faces)), reason=reason)
        thrown = Thrown(self.now_s - 0.01, self.now_s, self.now_s, 0.1, reading, frame)
        self.capture.events.extend([Started(thrown.started_s), thrown])
        self.wait(HURRIED_S)

    def mark_tray(self, corners):
        outline = Outline(type="outline", corners=corners)
        self.live.ask(lambda station: station.calibration.act(outline, self.now_s)).result(TIMEOUT_S)

    def press(self, seat):
        self.panel.virtual.tap(seat)
        self.wait(0.3)
        if self.live.station.button.is_waiting:
            self.wait(DOUBLE_TAP_S)

    def tap(self):
        self.press(STATION)

    def wait(self, span_s):
        self.table.wait(span_s)
        self._play(self.table.frames())

    def film(self):
        """Plays what is planned on the table, and yields each frame once the station has seen it."""
        for frame in self.table.frames():
            self._play([frame])
            yield frame

    def _play(self, frames, until_s=float("inf")):
        def step(station):
            for frame in frames:
                self.now_s = frame.at_s
                self.capture.see(frame)
                while self.capture.events:
                    station.see(self.capture.events.popleft())
                station.tick()
                if frame.at_s >= until_s:
                    break

        self.live.ask(step).result(TIMEOUT_S)


@contextmanager
def stepped_station(data_dir, **options):
    with ExitStack() as held:
        yield SteppedStation(data_dir, held, **options)
