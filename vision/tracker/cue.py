"""When to run the reader. A reading takes a Pi several frames, so a needless one delays the next."""

import math
from collections.abc import Sequence

import cv2

from vision.tracker.change import Blob
from vision.tracker.ledger import Lying
from vision.tracker.rest import keeps_still
from vision.tracker.verdict import Verdict
from vision.tracker.watcher import STILL_S, Glance

_LONGEST_PUT_OFF_S = 0.6
_FIRST_PAUSE_S = 0.03
_SECOND_LOOK_S = 0.25


class Cue:
    def __init__(self) -> None:
        self.unread_s: float | None = None
        """Since when something settled has waited to be read."""
        self.spots: list[Blob] = []
        """What has settled like a die since the last throw, and has not moved since."""
        self.flown_s = -math.inf
        self._read_s = -math.inf

    def see(self, glance: Glance) -> None:
        if (motion := glance.motion) is not None:
            self.spots = [spot for spot in self.spots if not cv2.countNonZero(spot.within(motion))]
        self.spots = [*self.spots, *glance.spots][-32:]
        if glance.flying:
            self.flown_s = glance.at_s
        if (glance.settled or glance.first) and self.unread_s is None:
            self.unread_s = glance.at_s

    def clear(self) -> None:
        self.unread_s, self.spots = None, []

    def note_reading(self, glance: Glance) -> None:
        self.unread_s, self._read_s = None, glance.at_s

    def is_due(
        self, history: Sequence[Glance], in_play: Sequence[Lying], verdict: Verdict | None, dice: int
    ) -> bool:
        now = history[-1]
        restless = [lying.place for lying in in_play if not lying.settled] if verdict else []
        if self.unread_s is not None:
            rolling = now.at_s - self.flown_s < STILL_S and len(self.spots) < dice
            return not rolling or now.at_s - self.unread_s >= _LONGEST_PUT_OFF_S
        since_s = now.at_s - self._read_s
        if verdict is None or since_s < (STILL_S if now.repeated else _FIRST_PAUSE_S):
            return False
        if restless:
            return since_s >= _LONGEST_PUT_OFF_S or all(keeps_still(history, place) for place in restless)
        if now.at_s >= verdict.due_s:
            return True
        at_rest_s = self._read_s - verdict.rested_s
        if not verdict.complete:
            return at_rest_s < _SECOND_LOOK_S <= now.at_s - verdict.rested_s and len(self.spots) >= dice
        # Second opinions thin out.
        return since_s >= 2 * (at_rest_s - STILL_S)
