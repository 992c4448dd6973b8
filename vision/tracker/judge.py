"""The costly half: reads the picture when something has settled, and reports the throws."""

import math
from dataclasses import replace

from vision.events import Abandoned, Event, Judged, Started, Thrown
from vision.frame import Frame
from vision.reading import Reading, Reason, Tray
from vision.tracker.cue import Cue
from vision.tracker.eyes import DiceReader, Eyes, unread_dice
from vision.tracker.flight import Flights
from vision.tracker.knock import Bearings
from vision.tracker.ledger import Ledger
from vision.tracker.past import Past, Remembered
from vision.tracker.verdict import Verdict, weigh
from vision.tracker.watcher import STILL_S, Glance

_LONGEST_SETTLING_S = 6.0
_ROLLED_OUT_S = 0.3
_HIDDEN_S, _SHAKEN_S = 0.8, 0.35
_LEAD_IN_S = 0.4


class Judge:
    def __init__(self, reader: DiceReader) -> None:
        self.cup: bool = False
        """Cup play: dice that are uncovered or set down anew are a roll."""
        self._eyes, self._ledger, self._bearings = Eyes(reader), Ledger(), Bearings()
        self._dice: int | None = None
        self._past = Past()
        self._cue = Cue()
        self._verdict: Verdict | None = None
        self._read: Frame | None = None
        self._reading = Reading(())
        self._open = False
        self._rolling_s = self._judged_s = -math.inf

    @property
    def knocked(self) -> bool:
        return self._bearings.knocked

    @property
    def tray(self) -> Tray:
        """The tray as told, with the size of the dice as learnt since."""
        return self._eyes.tray

    def set_tray(self, tray: Tray) -> None:
        self._eyes.set_tray(tray)
        self._bearings.forget()

    def expect(self, dice: int | None) -> list[Event]:
        """Look for throws of this many dice, or for none."""
        if dice == self._dice:
            return []
        self._dice = dice
        return self.start_afresh()

    def start_afresh(self) -> list[Event]:
        """What lies in the tray, or is rolling there now, is no roll."""
        self._verdict = self._read = None
        self._cue.clear()
        if not self._past.glances:
            return []
        self._ledger.void(self._past.now.at_s)
        # Only a die known to have lain there can be told from a thrown one when it is bumped.
        self._cue.unread_s = None if self._dice is None else self._past.now.at_s
        return self._abandon(self._past.now)

    def finish(self) -> list[Event]:
        """No more frames will come, so ask about a throw that was waiting for another reading."""
        verdict = self._verdict
        if verdict and verdict.settled and verdict.complete:
            return self._report(verdict, self._past.now)
        return self.start_afresh()

    def skip(self, from_s: float, to_s: float) -> list[Event]:
        """Things moved in frames that were lost, so ask what was thrown meanwhile."""
        events = self.finish()
        if self._dice is None:
            return events
        at_s = max(from_s, self._judged_s)
        return [*events, Started(at_s), Thrown(at_s, at_s, to_s, 0, Reading((), Reason.BEHIND))]

    def judge(self, glance: Glance) -> list[Event]:
        events = self._remember(glance)
        self._bearings.see(glance)
        if self._dice is not None:
            events += self._follow(glance, self._dice)
        if (judged_s := self._judged_up_to_s(glance)) > self._judged_s:
            self._judged_s = judged_s
            events.append(Judged(judged_s))
        return events

    def _remember(self, glance: Glance) -> list[Event]:
        events = []
        if glance.first:
            lost = self._past.missed_something(glance)
            events = self.skip(self._past.now.at_s, glance.at_s) if lost else self.finish()
            self._past, self._ledger = Past(), Ledger()
        self._past.add(glance)
        return events

    def _follow(self, glance: Glance, dice: int) -> list[Event]:
        events: list[Event] = []
        if glance.motion is not None and not self._open:
            self._open = True
            events.append(Started(glance.at_s))
        self._cue.see(glance)
        if glance.flying and (die_size := self.tray.die_size):
            self._past.steps.prepare(die_size * glance.small.shape[1], dice)
        if self._verdict and not self._verdict.settled and self._ledger.settle(self._past.glances):
            self._verdict = weigh(self._ledger, self._reading, dice)
        due = self._cue.is_due(self._past.glances, self._ledger, self._verdict, dice)
        if due and (glance.frame or self._cue.cannot_wait(glance)):
            events += self._look(glance, dice)
        if self._verdict and (verdict := self._ripe(self._verdict, glance, dice)):
            events += self._report(verdict, glance)
        if self._verdict is None and self._cue.is_over(glance):
            events += self._abandon(glance)
        return events

    def _look(self, glance: Glance, dice: int) -> list[Event]:
        earlier = self._verdict
        waiting = sum(lying.likeness.is_in(glance) for lying in self._ledger.doubted)
        all_there = len(self._cue.spots) + min(waiting, dice - 1) >= dice
        # The die that a throw lacks may lie there all along, too faint for the watcher and a quick search.
        thorough = all_there or (earlier and (earlier.complete or earlier.settled))
        frame, reading = self._eyes.read(glance, dice if thorough else None)
        self._cue.note_reading(glance)
        scale = glance.small.shape[1] / self._eyes.width_px
        unread = unread_dice(self._cue.spots, reading, scale, dice)
        self._ledger.update(self._past, [*reading.dice, *unread], scale, dice)
        verdict = self._verdict = weigh(self._ledger, reading, dice)
        events = []
        if earlier and self._taken_away(earlier, glance, dice):
            self._ledger.close(earlier.rested_s, earlier.is_bad)
            events = self._send(earlier, glance)
            verdict = self._verdict = weigh(self._ledger, reading, dice)
        self._read, self._reading = frame if verdict else None, reading
        return events

    def _ripe(self, verdict: Verdict, glance: Glance, dice: int) -> Verdict | None:
        """The verdict, if waiting longer would not improve it."""
        reading, overdue = verdict.reading, glance.at_s - verdict.started_s > _LONGEST_SETTLING_S
        if not verdict.settled:
            doubted = replace(reading, reason=reading.reason or Reason.BLURRED)
            return replace(verdict, reading=doubted) if overdue else None
        if not reading.sure:
            # With the reader far behind, the picture for a last look may have been let go.
            last_s = glance.at_s if glance.frame is None and self._cue.unread_s is None else self._cue.read_s
            return verdict if last_s >= verdict.due_s else None
        places = [lying.place for lying in self._ledger.lying]
        if glance.flying and not overdue and Flights(self._past, places, dice).another_rolls():
            self._rolling_s = glance.at_s
        return verdict if glance.at_s - self._rolling_s > _ROLLED_OUT_S else None

    def _taken_away(self, earlier: Verdict, glance: Glance, dice: int) -> bool:
        """Whether dice at rest were gathered before the camera was sure. That throw still happened."""
        if not earlier.settled or not earlier.complete:
            return False
        now = self._verdict
        if now is None or not now.complete or now.started_s > earlier.rested_s:
            return True
        # A fingertip can pass for the die that it has just taken.
        overdue = not earlier.reading.sure and glance.at_s >= earlier.due_s
        restless = (lying.place for lying in self._ledger.in_play if not lying.settled)
        return overdue and any(self._past.backdrop.company(glance, place, dice) for place in restless)

    def _report(self, verdict: Verdict, glance: Glance) -> list[Event]:
        reading = verdict.reading
        self._ledger.close(verdict.rested_s, verdict.is_bad)
        if reading.sure:
            self._eyes.learn(reading)
            if self.knocked and not self.tray.outline:
                self._bearings.forget()
        self._verdict = None
        self._cue.clear()
        return self._send(verdict, glance)

    def _send(self, verdict: Verdict, glance: Glance) -> list[Event]:
        rested_s = max(verdict.rested_s, self._judged_s)
        thrown = Thrown(
            started_s=verdict.started_s,
            rested_s=rested_s,
            decided_s=glance.at_s,
            error_s=2 * glance.interval_s,
            reading=verdict.reading,
            frame=self._read,
            lead_up=tuple(
                Remembered(past.at_s, past.small)
                for past in self._past.glances
                if past.at_s >= verdict.started_s - _LEAD_IN_S
            ),
        )
        was_open, self._open, self._read = self._open, False, None
        return [thrown] if was_open else [Started(verdict.started_s), thrown]

    def _abandon(self, glance: Glance) -> list[Event]:
        was_open, self._open = self._open, False
        return [Abandoned(glance.at_s)] if was_open else []

    def _judged_up_to_s(self, glance: Glance) -> float:
        """The earliest moment at which a throw not yet reported could have come to rest."""
        if self._dice is None:
            return glance.at_s
        up_to_s, unread = glance.at_s, self._cue.unread_s is not None
        if self._open or unread:
            # A die may be at rest and not yet known to be, and for longer if a hand or a shake hides it.
            proven = (past for past in reversed(self._past.glances) if glance.seen_s - past.seen_s > STILL_S)
            up_to_s = next(proven, self._past.glances[0]).at_s - 2 * glance.interval_s
            up_to_s -= _HIDDEN_S if unread or glance.at_s - self._cue.flown_s < _HIDDEN_S else _SHAKEN_S
        return min(up_to_s, self._verdict.rested_s) if self._verdict else up_to_s
