"""A tracker that watches a virtual table through the real reader."""

from dataclasses import replace
from functools import cache

from hardware.virtual import Decor, VirtualTable
from vision.events import Thrown
from vision.reader import Reader
from vision.tracker import Tracker

DECOR = Decor(width_px=800)


@cache
def reader():
    return Reader()


class Bench:
    def __init__(self, dice=2, frames_per_s=20, flaws=None, seed=1, tray=None, cup=False, symbol=None):
        self.table = VirtualTable(seed, dice, frames_per_s, flaws, replace(DECOR, symbol=symbol))
        self.tracker = Tracker(self, dice, tray, cup)
        self.events, self.trays = [], []
        self.alter = lambda sightings: sightings
        """May change what the reader makes of each spot, to stand for a picture that is hard to read."""

    @property
    def searches(self):
        return len(self.trays)

    def find(self, picture_bgr, tray, box=None):
        self.trays.append(tray)
        return reader().find(picture_bgr, tray, box)

    def examine(self, picture_bgr, spots):
        return self.alter(reader().examine(picture_bgr, spots))

    def play(self, wait_s=0.0, until_s=float("inf")):
        """The throws reported while everything planned is played."""
        self.table.wait(wait_s)
        before = len(self.events)
        for frame in self.table.frames():
            self.events += self.tracker.see(frame)
            if frame.at_s >= until_s:
                break
        return [event for event in self.events[before:] if isinstance(event, Thrown)]

    def scores(self, throw):
        """Asserts that this throw, and nothing else, is reported: sure, right and timed within two frames."""
        (thrown,) = self.play()
        assert (thrown.reading.faces, thrown.reading.reason) == (throw.faces, None)
        assert abs(thrown.rested_s - throw.rested_s) <= thrown.error_s + 1e-6
        return thrown
