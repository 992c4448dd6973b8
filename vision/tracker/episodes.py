"""Keeps the tray's contents, and ends each episode of arrivals with a report or in silence."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from vision.expected import Expected
from vision.reading import Reading, Reason
from vision.tracker.association import accounts
from vision.tracker.decision import Action, Decision, decide
from vision.tracker.explanation import PLAINLY_THROWN, STRUCK_S, Link, Situation
from vision.tracker.features import LAIN_S
from vision.tracker.habits import USUAL, Habits
from vision.tracker.parameters import Parameters
from vision.tracker.tracks import Track, TrayView

Report = tuple[Decision, Reading]


class Episodes:
    def __init__(self, parameters: Parameters) -> None:
        self.expected = Expected()
        self.habits = Habits(parameters)
        self.pending: Report | None = None
        """What would be reported if the episode ended now."""
        self._parameters = parameters
        self._explained: set[int] = set()
        self._moved_on: set[int] = set()
        self._thrown_last = self._mendable = frozenset[int]()
        """These four hold numbers of tracks."""
        self._reported_s = self._closed_s = self._fresh_from_s = self._void_s = -math.inf
        self._last: tuple[object, Decision] | None = None

    def see(self, view: TrayView, read: Callable[[Decision], Reading]) -> Iterator[Report]:
        """The throws to report at this frame."""
        while report := self._follow(view, read):  # The next throw may lie there already.
            yield report

    def _follow(self, view: TrayView, read: Callable[[Decision], Reading]) -> Report | None:
        decision = self._decide(view)
        if self.pending and self._is_overtaken(self.pending[0], decision, view.at_s):
            has_come = decision and decision.explanation.landed_s > self.pending[0].explanation.rested_s
            return self.close(more_may_come=bool(has_come) or self._may_hold_more(self.pending[0], view))
        if decision is None or decision.action is Action.IGNORE:
            self.pending = None
            if decision:
                old_s = view.at_s - self._parameters.longest_throw_s
                self._settle(decision, [k for k in decision.explanation.links if k.track.rested_s <= old_s])
            return None
        unsettled = self.pending is not None and self._is_unsettled(self.pending[0], decision, view)
        if self.pending is None or not unsettled:
            self.pending = decision, read(decision)
        due = self._is_due(*self.pending, view)
        return self.close(more_may_come=unsettled or self._may_hold_more(decision, view)) if due else None

    def close(self, more_may_come: bool = False) -> Report:
        """Ends the episode with its pending throw. If `more_may_come`, it may still lack a die."""
        assert self.pending
        (decision, reading), self.pending = self.pending, None
        if more_may_come and decision.action is Action.SCORE and not self._stands_alone(decision):
            decision = replace(decision, action=Action.ASK)
        explanation = decision.explanation
        bad = decision.action is not Action.OFFER and reading.reason and reading.reason.is_bad_throw
        if bad and decision.chance_of_a_wrong_die > 1 - self._parameters.sure_of_faces:
            # Another die would complete it with no question, and its doubt would be lost.
            bad, reading = False, replace(reading, reason=Reason.UNSEEN)
        # What came later and is no part of this throw may begin the next.
        self._settle(decision, explanation.links_of_the_throw)
        self._thrown_last = frozenset(track.number for track in decision.dice)
        self._mendable = self._thrown_last if bad else frozenset()
        self._reported_s = explanation.rested_s
        if not bad:
            # Where the throw may have had more dice, one that is found late must still be asked about.
            self._closed_s = explanation.rested_s
            self._fresh_from_s = self._closed_s - STRUCK_S * explanation.may_grow
        if not explanation.is_short and decision.chance_rolled + decision.chance_set_down > 0.5:
            odds = (decision.chance_rolled + 1e-6) / (decision.chance_set_down + 1e-6)
            ways = bool(explanation.stayed), explanation.is_tossed, explanation.keepers_went_first
            self.habits = self.habits.after(explanation.rested_s, odds, *ways)
        return decision, reading

    def void(self, up_to_s: float) -> None:
        """No die that lay there, or was well on its way, by this moment is part of a roll."""
        self.pending, self._void_s, self._mendable = None, up_to_s, frozenset()

    def end_bad_throw(self) -> None:
        """Its dice complete no roll. What has been thrown since is still reported."""
        if self.pending and any(track.number in self._mendable for track in self.pending[0].dice):
            self.pending = None
        self._mendable, self._last, self._closed_s = frozenset(), None, self._reported_s

    def _decide(self, view: TrayView) -> Decision | None:
        # A die that shows again in its place had not moved after all.
        self._moved_on -= {track.number for track in view.tracks if track.present}
        tracks = [track for track in view.tracks if track.number not in self._moved_on]
        arrivals = sorted(filter(self._has_arrived, tracks), key=lambda track: track.rested_s)
        if not arrivals:
            return None
        # The association costs far more than a frame, and most frames change nothing that it depends on.
        lain = [view.at_s - track.rested_s > LAIN_S for track in arrivals]
        key = tracks, arrivals, lain, view.calm, view.landing, self.expected, self.habits
        if self._last is None or self._last[0] != key:
            earlier = [track for track in tracks if track not in arrivals]
            known = earlier, self._closed_s, self._thrown_last, self._mendable, self.expected, self.habits
            self._last = key, self.decide(Situation(view, arrivals, *known))
        return self._last[1]

    def decide(self, situation: Situation) -> Decision:
        return decide(accounts(situation, self._parameters), self._parameters)

    def _has_arrived(self, track: Track) -> bool:
        on_its_way_s = (track.started_s + track.rested_s) / 2
        fresh = track.rested_s > self._fresh_from_s and on_its_way_s > self._void_s
        return fresh and track.number not in self._explained

    def _settle(self, decision: Decision, links: list[Link]) -> None:
        """Makes these arrivals part of the tray's contents."""
        if not links:
            return
        for link in links:
            self._explained.add(link.track.number)
            if link.origin:
                self._moved_on.add(link.origin.number)
                self._mendable |= {link.track.number} if link.origin.number in self._mendable else set()
        tracked = {track.number for track in decision.explanation.situation.view.tracks}
        self._explained, self._moved_on = self._explained & tracked, self._moved_on & tracked
        if decision.chance_slid > 0.5:
            self.habits = self.habits.after_slide()

    def _is_overtaken(self, pending: Decision, now: Decision | None, at_s: float) -> bool:
        """Whether a throw that lay for all to see would be forgotten, or changed by what came after it."""
        before, parameters = pending.explanation, self._parameters
        whole = not before.is_short and all(track.is_a_die for track in pending.dice)
        left_s = (min if whole else max)(track.left_s for track in pending.dice)
        lain_s = min(left_s, at_s) - before.rested_s
        if lain_s < parameters.briefest_rest_s or not (whole or any(t.was_free for t in pending.dice)):
            return False
        if now is None or now.action is Action.IGNORE:
            return lain_s >= parameters.doubt_s or (left_s < at_s and before.is_full)
        after = now.explanation
        hand_has_left = any(path[0].clear_s > before.rested_s for path in after.new)
        more_came = (
            len(after.dice) > len(before.dice) or after.landed_s > before.rested_s + parameters.doubt_s
        )
        if whole and not before.may_grow and lain_s >= parameters.doubt_s and (hand_has_left or more_came):
            return True
        if not {path[-1].number for path in before.new} & {t.number for path in after.new for t in path}:
            return lain_s >= parameters.doubt_s or after.rested_s > left_s
        if before.is_short:
            # Whoever picks up dice has begun another throw, and is not completing this one.
            return hand_has_left and any(t.covered and t.left_s > before.rested_s for t in after.lost)
        gone = (track for track in after.situation.view.tracks if track.left_s < after.rested_s)
        if before.may_grow and not hand_has_left:
            # A hand that throws one die after another hides the first ones, and the later ones strike them.
            gone = (t for t in gone if t not in after.moves and t.missed_s < at_s - STRUCK_S)
        taken = {t.number for t in gone if t.is_readable or (t.is_a_die and t.was_free and t.covered)}
        return any(track.number in taken for track in pending.dice)

    def _is_unsettled(self, pending: Decision, now: Decision, view: TrayView) -> bool:
        """Whether more dice have come, and it is too soon to say if one that went was struck or gathered."""
        before, after = pending.explanation, now.explanation
        went = {track.number for track in view.tracks if track.left_s < after.landed_s}
        if not (before.is_full and before.may_grow and after.landed_s > before.rested_s + STRUCK_S):
            return False
        just_landed = not view.calm and view.at_s - after.landed_s < STRUCK_S / 2
        return any(t.number in went for t in pending.dice) and (just_landed or not after.is_together)

    def _stands_alone(self, decision: Decision) -> bool:
        """Whether nothing that follows can change the throw.

        A hidden die may be one more, or have struck one of these. Dice on an open palm are yet to be thrown.
        """
        explanation = decision.explanation
        others = explanation.stayed or self.habits.leaves_lying >= USUAL
        let_go = (
            explanation.seems_thrown > PLAINLY_THROWN or explanation.is_tossed or explanation.situation.cup
        )
        return len(explanation.new) >= max(self.expected.counts) and let_go and not others

    def _is_due(self, decision: Decision, reading: Reading, view: TrayView) -> bool:
        explanation, parameters = decision.explanation, self._parameters
        lain_s, most = view.at_s - explanation.rested_s, not explanation.may_grow
        # A finger may hide a pip, but seldom keeps still for long.
        seen = lain_s >= parameters.doubt_s or not any(track.read_under_hand for track in decision.dice)
        sure = decision.action is Action.SCORE and reading.sure and seen and not view.landing
        taken = any(track.missed_s < view.clear_s for track in decision.dice)
        if sure and (taken or (most and (view.calm or self._stands_alone(decision)))):
            return True
        if not view.calm:
            waits = self._may_hold_more(decision, view)
            return lain_s >= (parameters.longest_hidden_s if waits else parameters.patience_s)
        # Dice that come one at a time give no sign of which is the last.
        whole = most or (explanation.is_full and len(explanation.first_starts_s) > 2)
        gone = not any(track.present for track in decision.dice)
        return gone or lain_s >= (parameters.doubt_s if whole else parameters.patience_s)

    def _may_hold_more(self, decision: Decision, view: TrayView) -> bool:
        """Whether more dice may be thrown, and the hand has neither left nor begun to gather these."""
        explanation, rested_s = decision.explanation, decision.explanation.rested_s
        gone = (t for t in explanation.situation.gone if t in explanation.dice or t not in explanation.moves)
        gathers = any(t.left_s > rested_s and t.missed_s < view.at_s - STRUCK_S for t in gone)
        return explanation.may_grow and view.clear_s < rested_s and not gathers
