"""Turns the watcher's observations into events: scans the tray, reads each throw, and reports it."""

import math
from dataclasses import replace
from functools import partial
from statistics import fmean

from cv2.typing import MatLike

from models.frame import Frame
from vision.events import Abandoned, CaughtUp, Event, Started, Thrown
from vision.expected import Expected
from vision.memory import DiceMemory
from vision.reading import Reading, Reason, Tray
from vision.tracker.arrival import Weigh, weigh_by_network
from vision.tracker.decision import Action, Decision
from vision.tracker.episodes import Episodes
from vision.tracker.faces import read_faces
from vision.tracker.knock import KnockDetector
from vision.tracker.lean import LeanModel
from vision.tracker.outline import OutlineFollower
from vision.tracker.parameters import Parameters
from vision.tracker.rest import STILL_S
from vision.tracker.scanner import DiceReader, Scanner
from vision.tracker.tracks import Track, TrayView
from vision.tracker.watcher import CALM_S, Observation, would_see_motion

_HISTORY_S, _LEAD_IN_S = 4.0, 0.4
_HIDDEN_S, _SHAKEN_S = 0.8, 0.35
"""For how long a hand, and a shake, may keep a die at rest from being known."""
_UNTOLD_S = 3.0
"""A longer outage is shown to the players. A roll that they type so near its end answers its question."""


class ThrowDetector:
    def __init__(
        self, reader: DiceReader, parameters: Parameters | None = None, weigh: Weigh = weigh_by_network
    ) -> None:
        self.memory = DiceMemory()
        self.view = TrayView(-math.inf, (), -math.inf, landing=False, calm=False)
        self._parameters = parameters or Parameters()
        self.scanner, self._episodes = Scanner(reader, weigh), Episodes(self._parameters)
        self._lean, self._knocks, self._outline = LeanModel(), KnockDetector(), OutlineFollower(())
        self._history: list[Observation] = []
        self._read: tuple[object, Reading, list[Track]] | None = None
        self._picture: tuple[Frame, MatLike]
        self._open, self._caught_up_s = False, -math.inf
        self._broken = self._missed = False

    @property
    def knocked(self) -> bool:
        return self._knocks.knocked

    @property
    def tray(self) -> Tray:
        return self.scanner.tray

    @property
    def expected(self) -> Expected:
        return self._episodes.expected

    def set_tray(self, tray: Tray) -> None:
        self.scanner.set_tray(tray)
        self._lean, self._outline = LeanModel(), OutlineFollower(tray.outline)
        self._knocks.forget()

    def expect(self, expected: Expected) -> list[Event]:
        before, counts, self._episodes.expected = self.expected.counts, expected.counts, expected
        return self.start_afresh() if (before or counts) and before.isdisjoint(counts) else []

    def hear_answer(self, rested_s: float, was_roll: bool) -> None:
        """Learns from what people said of the throw that rested at this moment."""
        self._episodes.habits = self._episodes.habits.after_answer(rested_s, was_roll)

    def end_bad_throw(self) -> None:
        """Stops waiting for a die that would complete the last bad throw."""
        self._episodes.end_bad_throw()

    def start_afresh(self) -> list[Event]:
        """Takes what lies in the tray, or is rolling there now, for no roll."""
        if not self._history:
            return []
        self._episodes.void(self._history[-1].at_s)
        self.scanner.unsearched = True
        return self._abandon()

    def finish(self) -> list[Event]:
        """Reports dice that were waiting for another look, since no more frames will come."""
        pending = self._episodes.pending
        if pending and not pending[0].explanation.is_short:
            return self._report(*self._episodes.close())
        return self.start_afresh()

    def break_off(self, *, missed: bool) -> None:
        """Notes a break in the frames. With `missed`, it is asked about even if the tray looks the same."""
        self._broken, self._missed = True, self._missed or missed

    def skip(self, from_s: float, to_s: float) -> list[Event]:
        """Asks what was thrown in frames that were dropped while things moved."""
        events = [*self.finish(), *self._ask_what_was_rolled(from_s, from_s, to_s)]
        self._history, self._missed = [], False
        return events

    def see(self, now: Observation) -> list[Event]:
        now = replace(now, first=True) if self._broken else now
        events = self._begin_again(now) if now.first else []
        self._history.append(now)
        self._knocks.see(now)
        self._outline.see(now)
        if self.expected.counts:
            events += self._follow(now)
        self._history[-1] = replace(now, frame=None)
        self._broken = self._missed = False  # not sooner, or a failed reading would lose the question
        while now.at_s - self._history[0].at_s > _HISTORY_S:
            del self._history[0]
        if (caught_up_s := self._caught_up_to_s(now)) > self._caught_up_s:
            self._caught_up_s = caught_up_s
            events.append(CaughtUp(caught_up_s))
        return events

    def _follow(self, now: Observation) -> list[Event]:
        events: list[Event] = []
        if now.motion is not None and not self._open:
            self._open = True
            events.append(Started(now.at_s))
        self.scanner.moved = self.knocked
        view = self.view = self.scanner.see(self._history, max(self.expected.counts))
        for decision, reading in self._episodes.see(view, partial(self._read_faces, now)):
            events += self._report(decision, reading)
        if self._episodes.pending is None and now.at_s - self.scanner.activity.moved_s >= CALM_S:
            events += self._abandon()
        return events

    def _begin_again(self, first: Observation) -> list[Event]:
        """After a break, it asks what was rolled if something was moving or the tray has changed."""
        last, end_s, events = (self._history or [first])[-1], first.at_s, self.finish()
        was_moving = any(isinstance(event, Abandoned) for event in events)
        if self._missed or was_moving or would_see_motion(last, first, self.tray):
            span_s = (end_s - _UNTOLD_S, end_s) if end_s - last.at_s >= _UNTOLD_S else (last.at_s, last.at_s)
            events += self._ask_what_was_rolled(*span_s, end_s)
        self._history = []
        self.scanner.forget()
        return events

    def _ask_what_was_rolled(self, started_s: float, rested_s: float, now_s: float) -> list[Event]:
        started_s, rested_s = (min(max(at_s, self._caught_up_s), now_s) for at_s in (started_s, rested_s))
        unknown = Thrown(started_s, rested_s, now_s, 0, Reading((), Reason.BEHIND))
        return [Started(started_s), unknown] if self.expected.counts else []

    def _read_faces(self, now: Observation, decision: Decision) -> Reading:
        """The reading of a decision's dice. Doubtful ones are looked at again when that is due."""
        dice, counts = decision.dice, self.expected.counts
        if self._read and self._read[0] == [(track.number, track.sighting) for track in dice]:
            lain_s = now.at_s - decision.explanation.rested_s
            looks = sum(look_s <= lain_s for look_s in self._parameters.looks_s)
            doubtful = {track.number for track in self._read[2] if track.looks <= looks}
            again = [track for track in dice if track.present and track.number in doubtful]
            if not again or now.repeated or now.frame is None:
                return self._read[1]
            dice = [self.scanner.look_again(now, track) if track in again else track for track in dice]
        if self._read is None or all(track.present for track in dice):
            self._picture = self.scanner.picture(now)
        least = max(len(dice), decision.explanation.picked_up)
        count = min((count for count in counts if count >= least), default=max(counts))
        known = [(track.number, track.sighting) for track in dice]
        self._read = known, *read_faces(self._picture[1], dice, count, self._lean, self.memory)
        return self._read[1]

    def _report(self, decision: Decision, reading: Reading) -> list[Event]:
        explanation, now, (frame, picture) = decision.explanation, self._history[-1], self._picture
        in_the_tray = all(
            self._outline.holds(die, picture.shape[1], picture.shape[0]) for die in reading.dice
        )
        # An offer is counted with one tap, so it cannot hold a symbol whose number is not known.
        if decision.action is Action.OFFER and len(reading.surest_faces) == len(reading.dice):
            reading = replace(reading, reason=Reason.PUT_DOWN)
        elif decision.action is not Action.SCORE or not in_the_tray:
            reading = reading.doubted(Reason.UNSEEN)
        started_s, rested_s = fmean(explanation.first_starts_s), max(explanation.rested_s, self._caught_up_s)
        lead_up = [Frame.of_small(past.at_s, past.small) for past in self._history]
        thrown = Thrown(
            started_s,
            rested_s,
            decided_s=now.at_s,
            error_s=2 * now.interval_s,
            reading=reading,
            stayed=tuple(
                sorted(track.face or 0 for track in explanation.stayed if track not in decision.dice)
            ),
            frame=frame,
            lead_up=tuple(past for past in lead_up if past.at_s >= started_s - _LEAD_IN_S),
        )
        if reading.sure:
            self._lean.learn(reading.dice, picture.shape[1])
            if self.knocked and not self.tray.outline:
                self._knocks.forget()
        was_open, self._open, self._read = self._open, False, None
        return [thrown] if was_open else [Started(started_s), thrown]

    def _abandon(self) -> list[Event]:
        was_open, self._open = self._open, False
        return [Abandoned(self._history[-1].at_s)] if was_open else []

    def _caught_up_to_s(self, now: Observation) -> float:
        """The earliest moment at which a throw not yet reported could have come to rest."""
        up_to_s, pending = now.at_s, self._episodes.pending
        if self.expected.counts and (self._open or self.scanner.waiting):
            proven = (past for past in reversed(self._history) if now.seen_s - past.seen_s > STILL_S)
            up_to_s = next(proven, self._history[0]).at_s - 2 * now.interval_s
            up_to_s -= _HIDDEN_S if now.at_s - self.scanner.activity.flown_s < _HIDDEN_S else _SHAKEN_S
        return min(up_to_s, pending[0].explanation.earliest_rest_s) if pending else up_to_s
