"""The referee puts throws and presses in the order in which they happened at the table.

Each goes into the journal's queue, which is sorted by that time. The first in a table's queue is ruled
on as soon as nothing can turn up before it any more and, for a throw, its dice are known.
"""

import math
from dataclasses import replace

from scorer.moves import Roll, SeatMove
from service.play import offers, rulings, wording
from service.play.effects import Picture
from service.play.handler import Origin
from service.play.journal.entries import Enqueue, PendingPress, PendingThrow, Release, Timing, Waiting
from service.play.match import Match, Placement
from service.schema.values import RefusedError, ScoredBy, SetAsideReason, Sound, Source
from vision.events import Abandoned, CaughtUp, Event, Started, Thrown
from vision.reading import Reason

SILENCE_S = 0.5
"""With no frame for this long, a press counts as it stands."""
TYPED_WAITS_S = 3.0
"""The longest that a typed roll waits for the camera to place the presses before it."""
TYPED_COVERS_S = 10.0
"""A typed roll stands for a throw that had begun by then, and came to rest at most this long before."""
OVERTAKEN_S = 2.0
"""A throw is asked about if another roll was typed this long after it, and before word of it came."""
LATE_OFFER_S = 3.0
"""Dice that were set down are asked about if a camera's word of them takes this long."""
MOST_HELD_PRESSES = 50
"""For each player. Every press is held, since the first may prove to have met an empty pot."""


class Referee:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._heard_s = -math.inf
        self._caught_up_s = -math.inf
        self._moving_since_s: float | None = None
        self._typed: list[tuple[int, float]] = []
        self._last_typed_s: dict[int, float] = {}
        self._asked: dict[int, tuple[int, int]] = {}
        self._offered: dict[int, Picture] = {}

    def see(self, event: Event, origin: Origin) -> None:
        """Take in what a tracker reports."""
        match = self._match
        table = origin.table or match.camera_table
        if table == match.camera_table and not origin.linked:
            self._follow_camera(event)
        if isinstance(event, Thrown) and table and table <= match.game.table_count:
            self._take_throw(table, event, origin)
        self.work()

    def press(self, player: str, at_s: float, source: Source, round_number: int | None = None) -> int:
        """Take in a press, and give its id."""
        match = self._match
        press = PendingPress(match.new_id(), player, at_s, source, round_number)
        held = sum(isinstance(item, PendingPress) and item.player == player for item in match.journal.queue)
        if match.journal.paused_at(at_s):
            rulings.refuse(match, press, "the game is paused")
        elif held >= MOST_HELD_PRESSES:
            rulings.refuse(match, press, f"{player} has too many presses waiting")
        else:
            match.write("ruling", [Enqueue(press)])
            self.work()
        return press.id

    def type_roll(self, table: int, roll: Roll, by: str | None) -> None:
        match = self._match
        if doubt := match.journal.doubt_at(table):
            self.settle(table, doubt.id, roll, by)
            return
        if match.journal.paused:
            raise RefusedError("the game is paused")
        throw = PendingThrow(match.new_id(), table, match.now_s, match.game.roll_at(roll, table))
        where = match.place_typed(table)
        self._check(where, throw.roll)
        self._typed = [(n, at_s) for n, at_s in self._typed if at_s > match.now_s - 10 * TYPED_COVERS_S]
        self._typed.append((table, match.now_s))
        self._last_typed_s[table] = match.now_s
        if match.journal.waiting_at(table):
            match.write("ruling", [Enqueue(throw)])
        else:
            rulings.score(match, throw, where, throw.roll)
            match.go_on()
        self.work()

    def settle(self, table: int, doubt_id: int, roll: Roll | None, by: str | None) -> None:
        """Score a doubt at its original time, as `roll` or else as it was guessed."""
        match, doubt = self._match, replace(self._doubt(table, doubt_id), answered_by=by)
        if roll is None and not rulings.guess_of(match, doubt):
            raise RefusedError("too few dice were seen to guess: say what was rolled")
        roll = match.game.roll_at(roll or doubt.roll, table)
        where = rulings.place(match, doubt)
        self._check(where, roll)
        if rulings.is_bad(doubt):
            match.effects.bad_throws_over.add(table)
            offers.withdraw(match, table)  # it could only have been this roll, thrown again
        rulings.score(match, doubt, where, roll)
        self.work()
        match.go_on()

    def dismiss(self, table: int, throw_id: int, by: str | None) -> None:
        """Rule that a doubt or an offer was no roll."""
        match = self._match
        if (offer := offers.open_at(match, table)) and offer.id == throw_id and offer.timing:
            offers.withdraw(match, table)
            match.note_answer(table, offer.timing.rested_s, was_roll=False)
            return
        doubt = replace(self._doubt(table, throw_id), answered_by=by)
        rulings.set_aside(match, doubt, rulings.place(match, doubt), SetAsideReason.DISMISSED)
        self.work()
        match.go_on()

    def count_offer(self, table: int, offer_id: int, roll: Roll | None, by: str | None) -> None:
        """Score an offer at its own time, as `roll` or else as it was read."""
        match = self._match
        offer = offers.open_at(match, table)
        if offer is None or offer.id != offer_id:
            raise RefusedError("those dice are no longer on offer", "stale")
        counted = replace(offer, roll=match.game.roll_at(roll or offer.roll, table), answered_by=by)
        self._check(rulings.place(match, counted), counted.roll)
        if (picture := self._offered.get(table)) and picture.id == offer.id:
            match.effects.pictures.append(picture)
        match.write("ruling", [Enqueue(counted)])
        self.work()

    def work(self) -> None:
        """Rule on everything that can be ruled on."""
        match = self._match
        ruled = False
        # A ruling at one table can settle the fate of a doubt at another, as when it rings the bell.
        while any(self._rule_on_first(table) for table in sorted({it.table for it in match.journal.queue})):
            ruled = True
        if ruled:
            match.go_on()
        offers.withdraw_overtaken(match)
        for table in sorted({item.table for item in match.journal.queue}):
            self._ask(table)

    def clear_queue(self) -> None:
        """For the end of the game: what waits counts as it stands, unless it is behind a doubt."""
        match = self._match
        for table in sorted({item.table for item in match.journal.queue}):
            while match.journal.waiting_at(table) and self._rule_on_first(table, at_once=True):
                pass
            for item in match.journal.waiting_at(table):
                rulings.set_aside_at_end(match, item)

    def _rule_on_first(self, table: int, *, at_once: bool = False) -> bool:
        match = self._match
        first, *behind = match.journal.waiting_at(table)
        if isinstance(first, PendingPress):
            if ready := at_once or self._nothing_can_precede(first, behind):
                rulings.rule_on_press(match, first)
            return ready
        where = rulings.place(match, first)
        if where.aside:
            rulings.set_aside(match, first, where, where.aside)
        elif first.timing and not first.offered and (checked := match.checked(first)) != first:
            match.write("ruling", [Enqueue(checked)])
        elif first.reason is None:
            rulings.score(match, first, where, first.roll)
        elif rulings.is_bad(first) and (again := self._thrown_again(first, behind)):
            rulings.set_aside(match, first, where, SetAsideReason.BAD_THROW)
            if again not in behind:
                match.write("ruling", [Enqueue(again)])
        else:
            return False
        return True

    def _nothing_can_precede(self, press: PendingPress, behind: list[Waiting]) -> bool:
        match, now_s = self._match, self._match.now_s
        throws = [item for item in behind if isinstance(item, PendingThrow)]
        if now_s - self._heard_s >= SILENCE_S or any(
            t.timing or now_s - t.at_s >= TYPED_WAITS_S for t in throws
        ):
            return True
        at_throw = match.game.cutoff_is_throw
        if at_throw and self._moving_since_s is not None and self._moving_since_s < press.at_s:
            return False
        return self._caught_up_s >= press.at_s

    def _thrown_again(self, bad: PendingThrow, behind: list[Waiting]) -> PendingThrow | None:
        match = self._match
        for item in behind:
            if isinstance(item, PendingThrow) and item.timing and not rulings.is_paused(match, item):
                return match.replacement(bad, item)
        return None

    def _follow_camera(self, event: Event) -> None:
        """Presses wait for what the camera at their table has yet to read."""
        match = self._match
        self._heard_s = match.now_s
        match event:
            case CaughtUp(up_to_s):
                self._caught_up_s = match.clock(up_to_s)
            case Started(at_s):
                self._moving_since_s = match.clock(at_s)
            case Abandoned() | Thrown():
                self._moving_since_s = None

    def _take_throw(self, table: int, thrown: Thrown, origin: Origin) -> None:
        match = self._match
        # Only a linked table has throws of this game from before the station took it up.
        if match.clock(thrown.rested_s) < match.opened_s and not origin.linked:
            return
        throw, way = self._throw_for(table, thrown, origin), match.ways[table - 1]
        expected = way is not ScoredBy.PAPER and origin.linked == (way is ScoredBy.LINKED)
        if throw.reason is Reason.PUT_DOWN and expected and self._comes_late(table, thrown, origin):
            # Nobody could count an offer in time, and the table's next throw would withdraw it unseen.
            self._hold_throw(replace(throw, reason=Reason.UNSEEN), thrown)
        elif throw.reason is Reason.PUT_DOWN:
            if expected:
                self._offer(throw, thrown)
        elif self._hold_throw(throw, thrown) and not expected:
            rulings.set_aside(match, throw, rulings.place(match, throw), SetAsideReason.NOT_THIS_WAY)

    def _comes_late(self, table: int, thrown: Thrown, origin: Origin) -> bool:
        match = self._match
        delay_s = 0 if origin.linked else match.now_s - match.clock(thrown.decided_s)
        return match.out_of_touch(table) or delay_s > LATE_OFFER_S

    def _throw_for(self, table: int, thrown: Thrown, origin: Origin) -> PendingThrow:
        match, game, reading = self._match, self._match.game, thrown.reading
        timing = Timing(match.clock(thrown.started_s), match.clock(thrown.rested_s), thrown.error_s)
        throws = [item for item in match.journal.waiting_at(table) if isinstance(item, PendingThrow)]
        at_s = rulings.cutoff_s(game, timing) + timing.error_s
        return PendingThrow(
            match.new_id(),
            table,
            max([at_s, *(earlier.at_s for earlier in throws if earlier.timing)]),
            game.roll_at(Roll(tuple(sorted(reading.surest_faces[: max(match.expected_dice)]))), table),
            timing,
            reading.reason or wording.miscount(len(reading.dice), match.expected_dice),
            tuple(sorted(reading.surest_faces)),
            origin.pictured or thrown.frame is not None,
            origin.round,
            stayed=thrown.stayed or None,
            dice=len(reading.dice),
            clear=tuple(sorted(die.face for die in reading.dice if die.doubt is None)),
        )

    def _offer(self, throw: PendingThrow, thrown: Thrown) -> None:
        match = self._match
        if not self._was_typed(throw) and offers.make(match, throw) and throw.pictured:
            picture = self._offered[throw.table] = Picture(throw.id, thrown, throw.table)
            match.effects.pictures.append(picture._replace(offered=True))

    def _hold_throw(self, throw: PendingThrow, thrown: Thrown) -> bool:
        """Queue a throw. False if a typed roll stands for it."""
        match = self._match
        match.effects.readings[throw.id] = thrown.reading
        if throw.pictured:
            match.effects.pictures.append(Picture(throw.id, thrown, throw.table))
        if not self._was_typed(throw):
            # Play has gone on by hand since, so only the players know whether this one was typed too.
            overtaken = self._last_typed_s.get(throw.table, -math.inf) > throw.at_s + OVERTAKEN_S
            reason = throw.reason or (Reason.BEHIND if overtaken else None)
            match.write("ruling", [Enqueue(replace(throw, reason=reason))])
            return True
        throws = (item for item in match.journal.waiting_at(throw.table) if isinstance(item, PendingThrow))
        if typed := next((item for item in throws if item.timing is None), None):
            match.write("ruling", [Release(typed.id), Enqueue(replace(throw, roll=typed.roll, reason=None))])
        else:
            rulings.set_aside(match, throw, rulings.place(match, throw), SetAsideReason.TYPED_INSTEAD)
        return False

    def _was_typed(self, throw: PendingThrow) -> bool:
        table, timing = throw.table, throw.timing
        assert timing is not None
        for typed in self._typed:
            if typed[0] == table and timing.started_s <= typed[1] <= timing.rested_s + TYPED_COVERS_S:
                self._typed.remove(typed)
                return True
        return False

    def _check(self, where: Placement, roll: Roll) -> None:
        if fault := rulings.fault_in(self._match, where, roll):
            raise RefusedError(fault)

    def _doubt(self, table: int, doubt_id: int) -> PendingThrow:
        doubt = self._match.journal.doubt_at(table)
        if doubt is None or doubt.id != doubt_id:
            raise RefusedError("that doubt has been settled", "stale")
        return doubt

    def _ask(self, table: int) -> None:
        """Ask about a doubt once. If play goes on without an answer, only a sound calls for one."""
        match = self._match
        doubt = match.journal.doubt_at(table)
        if doubt is None or doubt.reason is None:
            return
        waiting = len(match.journal.waiting_at(table))
        asked_about, waited = self._asked.get(table, (None, 0))
        self._asked[table] = doubt.id, waiting
        if asked_about != doubt.id:
            advice = match.advice(doubt, doubt.reason)
            question = wording.question(doubt.reason, advice, rulings.guess_of(match, doubt))
            match.say("doubt", question, Sound.LOOK, table=doubt.roll.table, faces=doubt.seen)
        elif waiting > waited:
            match.say("reminder", match.caller.sentence("reminder"), Sound.LOOK, table=doubt.roll.table)

    def takes_presses(self, at_s: float) -> bool:
        """Whether the seat buttons belong to this game. They still do just after the game's last roll."""
        game, last = self._match.game, self._match.playthrough.last_move()
        just_ended = last is not None and at_s <= last.line.at_s + rulings.LATE_S
        return not game.finished or (just_ended and isinstance(last and last.move, Roll | SeatMove))
