"""When to run the reader. A reading takes a Pi several frames, so a needless one delays the next."""

import math
from collections.abc import Sequence

import cv2

from vision.tracker.change import Blob
from vision.tracker.ledger import Ledger
from vision.tracker.rest import keeps_still
from vision.tracker.verdict import Verdict
from vision.tracker.watcher import STILL_S, Glance

_LONGEST_PUT_OFF_S, _LONGEST_WANT_S = 0.6, 0.2
_FIRST_PAUSE_S = 0.03
_SECOND_LOOK_S = 0.25
_PROOF_S = 1.6 * STILL_S
_LANDED_S, _CALM_S = 0.22, 0.3
_SWEEP_EVERY_S, _SWEPT_S = 0.45, 0.7


class Cue:
    def __init__(self) -> None:
        self.unread_s: float | None = None
        """Since when something settled has waited to be read."""
        self.spots: list[Blob] = []
        """What has settled like a die since the last throw, and has not moved since."""
        self.moved_s = self.flown_s = self._heeded_s = -math.inf
        self._stirred = False
        self.read_s = self._read_seen_s = self._wanted_s = -math.inf

    def see(self, glance: Glance) -> None:
        if (motion := glance.motion) is not None:
            self.moved_s, self._stirred = glance.at_s, True
            self.spots = [spot for spot in self.spots if not cv2.countNonZero(spot.within(motion))]
        self.spots = [*self.spots, *glance.spots][-32:]
        if glance.flying:
            self.flown_s = glance.at_s
        # A shake just after the landing, and then a quick hand, can leave the watcher no lull.
        landed = glance.motion is None and self._heeded_s < self.flown_s <= glance.at_s - _LANDED_S
        if (glance.settled or glance.first or landed) and self.unread_s is None:
            self.unread_s = glance.at_s
        if self.unread_s is not None:
            self._heeded_s = glance.at_s

    def clear(self) -> None:
        self.unread_s, self.spots, self._stirred = None, [], False

    def is_over(self, now: Glance) -> bool:
        """Whether whatever moved has stopped, and has been looked into."""
        return now.at_s - self.moved_s >= _CALM_S and self.unread_s is None and not self._stirred

    def note_reading(self, glance: Glance) -> None:
        self.unread_s, self.read_s, self._read_seen_s = None, glance.at_s, glance.seen_s
        self._stirred &= glance.at_s - self.moved_s < _SWEPT_S

    def is_due(self, history: Sequence[Glance], ledger: Ledger, verdict: Verdict | None, dice: int) -> bool:
        now = history[-1]
        # Faint dice on a patterned tray can land unseen, so a calm after a stir is searched too.
        calm = now.at_s - self.moved_s >= _CALM_S and now.at_s - self.read_s >= _SWEEP_EVERY_S
        sweep = calm and (not verdict.complete if verdict else self._stirred)
        if self.unread_s is not None and self._is_known(now, ledger, verdict, dice):
            self.unread_s = None
        if sweep and len(ledger.lying) >= dice and ledger.lies_as_read(now):
            self._stirred = sweep = False
        if self.unread_s is None:
            return sweep or (verdict is not None and self._is_due_again(history, ledger, verdict, dice))
        rolling = now.at_s - self.flown_s < STILL_S and len(self.spots) < dice
        if rolling or (verdict and self._may_yet_stand(now, ledger, verdict, dice)):
            return now.at_s - self.unread_s >= _LONGEST_PUT_OFF_S
        return True

    def cannot_wait(self, now: Glance) -> bool:
        """A reading is due, but the full picture has been let go. Might the dice be gone before the next?"""
        if self.unread_s is None:
            return False
        if self._wanted_s < self.unread_s:
            self._wanted_s = now.at_s
        return now.at_s - self._wanted_s >= _LONGEST_WANT_S

    def _may_yet_stand(self, now: Glance, ledger: Ledger, verdict: Verdict, dice: int) -> bool:
        """Whether a sure reading only waits for proof that the dice were already at rest."""
        early = not verdict.settled and now.seen_s - self._read_seen_s < _PROOF_S
        all_read = verdict.reading.sure and len(self.spots) <= dice
        return early and all_read and all(lying.likeness.is_in(now) for lying in ledger.in_play)

    def _is_known(self, now: Glance, ledger: Ledger, verdict: Verdict | None, dice: int) -> bool:
        """Whether the dice of a roll all lie as they were read, and at most a hand has come."""
        if verdict:
            known = verdict.reading.sure and verdict.settled and len(self.spots) <= dice
        else:
            known = len(ledger.lying) == dice and not ledger.in_play and len(self.spots) < dice
        return known and ledger.lies_as_read(now)

    def _is_due_again(self, history: Sequence[Glance], ledger: Ledger, verdict: Verdict, dice: int) -> bool:
        now = history[-1]
        since_s = now.at_s - self.read_s
        if since_s < (STILL_S if now.repeated else _FIRST_PAUSE_S):
            return False
        if restless := [lying.place for lying in ledger.in_play if not lying.settled]:
            return since_s >= _LONGEST_PUT_OFF_S or all(keeps_still(history, place) for place in restless)
        if verdict.reading.sure or now.at_s >= verdict.due_s:
            return not verdict.reading.sure
        at_rest_s = self.read_s - verdict.rested_s
        if not verdict.complete:
            return at_rest_s < _SECOND_LOOK_S <= now.at_s - verdict.rested_s and len(self.spots) >= dice
        # Second opinions thin out.
        return since_s >= 2 * (at_rest_s - STILL_S)
