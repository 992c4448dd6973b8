"""Made-up tracks, for testing what the tracker makes of them without any pictures."""

import math
from dataclasses import dataclass, replace
from itertools import count

from models.arrivals import Arrival
from tests.vision.tracker.sketches import place
from vision.expected import Expected
from vision.reading import Reading, Reason
from vision.tracker.episodes import Episodes
from vision.tracker.parameters import Parameters
from vision.tracker.tracks import Track, TrayView

THROWN, HIDDEN = Arrival(0.998, 0.001, 0.001, 0.5), Arrival(0.55, 0.35, 0.1, 0.3)
PUT_DOWN, SHIFTED = Arrival(0.002, 0.996, 0.002, 0), Arrival(0.01, 0.01, 0.98, 0.2)


@dataclass(frozen=True)
class Face:
    face: int
    presence: float = 1.0
    confidence: float = 1.0


class Tray:
    """Each act takes time, and `reports` gathers the action and the faces of each throw meanwhile."""

    def __init__(self, counts=(2,), cup=False):
        self.episodes = Episodes(Parameters())
        self.episodes.expected = Expected(frozenset(counts), cup)
        self.tracks, self.reports, self.decisions, self.reasons = [], [], [], []
        self.now_s = self._clear_s = 10.0
        self._numbers = count()

    def allow_keepers(self, faces):
        self.episodes.expected = replace(self.episodes.expected, keepers=faces)

    def land(self, faces, arrival=THROWN, at=None, wait_s=2.2):
        """The dice come to rest, two edges apart, and are left alone."""
        numbers = [next(self._numbers) for _ in faces]
        free_s = self.now_s - 0.3 * (arrival is THROWN)
        for number, face in zip(numbers, faces, strict=True):
            where = place(at or complex(40 + 30 * (number % 8), 40 + 45 * (number // len(faces) % 3)))
            sighting = face and Face(face)
            self.tracks.append(Track(number, where, sighting, arrival, self.now_s, self._clear_s, free_s))
        self.wait(wait_s)
        return numbers

    def lift(self, numbers=None, by_hand=True, wait_s=0.0):
        """The dice leave their places, and the tray is not clear until the next `wait`."""
        self._clear_s = min(self._clear_s, self.now_s - 0.2)  # A hand or a jolt comes first.
        self.tracks = [
            replace(track, left_s=self.now_s, covered=by_hand, reached_s=self._clear_s)
            if track.present and (numbers is None or track.number in numbers)
            else track
            for track in self.tracks
        ]
        self.wait(wait_s, calm=False)

    def gather(self):
        self.lift(wait_s=0.6)
        self.wait(0.6)
        self.wait(0.6, calm=False)

    def wait(self, span_s, calm=True):
        for _ in range(math.ceil(span_s * 10)):
            self.now_s += 0.1
            self._clear_s = self.now_s if calm else self._clear_s
            self.tracks = [
                replace(track, missed_s=min(track.missed_s, self.now_s))
                if calm and not track.present
                else track
                for track in self.tracks
                if self.now_s - track.left_s < 10
            ]
            view = TrayView(self.now_s, tuple(self.tracks), self._clear_s, landing=False, calm=calm)
            for decision, reading in self.episodes.see(view, _read):
                self.decisions.append(decision)
                self.reasons.append(reading.reason)
                self.reports.append(
                    (decision.action.name, sorted(track.face or 0 for track in decision.dice))
                )


def _read(decision):
    if decision.explanation.is_short:
        return Reading((), Reason.MISSING)
    return Reading((), None if all(track.sighting for track in decision.dice) else Reason.UNCLEAR)
