"""Handles a linked table's inputs. It sends them to the head station, and shows what the head decides."""

import secrets
from collections import deque
from collections.abc import Callable, Set
from concurrent.futures import Future
from typing import NamedTuple

from service.capture.source import THROWS_REMEMBERED
from service.link.clocks import Clocks
from service.link.membership import MOST_UNSENT, Membership, Playing, SavedThrow
from service.link.messages import (
    BEAT_S,
    MOST_ASKS,
    MOST_THROWS,
    PICTURE_BYTES,
    SILENCE_S,
    Answer,
    Ask,
    PartyUpdate,
    Reply,
    Report,
)
from service.link.mirror import Mirror
from service.play.effects import Answered, Effects
from service.play.handler import OWN_CAMERA, TAKE_BACK_S, Origin
from service.play.wording import STATION_BUTTON
from service.saving.game_store import GameStore
from service.saving.picture_writer import dice_picture
from service.schema import requests
from service.schema.denial import Cause, DeniedError
from service.schema.snapshot import Preview, Snapshot
from service.schema.values import RefusedError, ScoredBy, Sound
from service.store.database import StoreError
from vision.events import Abandoned, Event, Started, Thrown
from vision.expected import Expected
from vision.reading import Reading, Reason

TIMEOUT_S = 6.0
"""How long a request waits for the head's answer."""
PICTURES_KEPT = 50
KEPT_SOUNDS = {None: Sound.CLICK, Reason.PUT_DOWN: Sound.OFFER}
"""The sounds for a throw that is saved while out of touch, if nothing is wrong with the dice."""
NOT_HERE = "this station is a table at a party: the host does that at the head station"


class _Question(NamedTuple):
    ask: Ask
    answer: Future[Answer]
    until_s: float


class Follower:
    """Takes the place of the station's `Controller`, on the writer's thread."""

    def __init__(
        self, kept: Membership, store: GameStore, clocks: Clocks, send: Callable[[Report], object]
    ) -> None:
        self.kept = kept
        self.in_touch = False
        self._store, self._clocks, self._send = store, clocks, send
        self._mirror = Mirror(kept.table)
        self._pictures: dict[str, bytes] = {}
        self._readings: dict[str, Reading] = {}
        self._rests_s: deque[tuple[str, float]] = deque(maxlen=THROWS_REMEMBERED)
        self._questions: dict[str, _Question] = {}
        self._tapped: Future[Answer] | None = None
        self._report_due_s = self._silent_at_s = 0.0
        self._moving = self._bad_throw = False

    @property
    def game_id(self) -> int | None:
        return self._mirror.game.id if self._mirror.game else None

    @property
    def camera_table(self) -> int:
        return self.kept.table

    def expected_at(self, table: int | None) -> Expected:
        playing = self.kept.playing
        return Expected(playing.dice, playing.cup) if playing and table == self.kept.table else Expected()

    def snapshot(self) -> Snapshot:
        return self._mirror.snapshot()

    def rolls(self, ids: Set[int]) -> dict[int, tuple[int, ...]]:
        lines = self._mirror.game.log if self._mirror.game else ()
        return {
            line.id: () if line.aside else line.faces or ()
            for line in lines
            if line.id in ids and line.kind == "roll"
        }

    # From this table

    def see(self, event: Event, now_s: float, origin: Origin = OWN_CAMERA) -> Effects:
        if origin.table not in (None, self.kept.table):
            return Effects()
        if isinstance(event, Started | Abandoned | Thrown):
            self._moving = isinstance(event, Started)
        if isinstance(event, Thrown) and self.kept.playing:
            return Effects(sounds=self._save(event, self.kept.playing, now_s))
        return Effects()

    def set_in_touch(self, table: int, in_touch: bool, now_s: float) -> Effects:
        return Effects()

    def note_seat(self, text: str, player: str, now_s: float) -> Effects:
        return Effects()

    def seat_button(self, seat: int, at_s: float) -> Effects:
        return Effects()

    def station_tap(self, at_s: float) -> Effects:
        request = self._mirror.request_for_tap()
        try:
            return self.request(request, at_s, by=STATION_BUTTON) if request else Effects(tap_unused=True)
        except DeniedError:
            return Effects(sounds=[Sound.REFUSED])

    def request_for_double_tap(self, at_s: float) -> requests.Request | None:
        just_rolled = any(at_s <= rested_s + TAKE_BACK_S for _, rested_s in self._rests_s)
        return self._mirror.request_for_double_tap(just_rolled=just_rolled)

    def request(
        self, request: requests.Request, now_s: float, request_id: str | None = None, by: str | None = None
    ) -> Effects:
        if not request.may_come_from(self.kept.table):
            raise DeniedError(Cause.NOT_YOURS, f"This station scores only table {self.kept.table}.")
        answer = self.ask(Ask(id=request_id or secrets.token_hex(16), request=request, by=by), now_s)
        if by == STATION_BUTTON:
            self._tapped = answer
        return Effects(forwarded=answer)

    def station_hold(self, at_s: float) -> Effects:
        return Effects(sounds=[Sound.REFUSED])

    def preview(self, request: requests.Correct | requests.Undo | requests.Redo, now_s: float) -> Preview:
        raise RefusedError(NOT_HERE)

    def ask(self, ask: Ask, now_s: float) -> Future[Answer]:
        """Send a request to the head. Out of touch it is refused and not kept, since someone waits for it."""
        if not self.in_touch:
            raise DeniedError(Cause.UNAVAILABLE, "This table is out of touch with the head station.")
        if ask.id not in self._questions:
            if len(self._questions) >= MOST_ASKS:
                raise DeniedError(Cause.TOO_MANY, "Too much is waiting for the head station.", 1)
            answer: Future[Answer] = Future()
            answer.set_running_or_notify_cancel()
            self._questions[ask.id] = _Question(ask, answer, now_s + TIMEOUT_S)
            self.report(now_s)
        return self._questions[ask.id].answer

    def tick(self, now_s: float) -> Effects:
        if now_s >= self._silent_at_s:
            self.lose_touch()
        if now_s >= self._report_due_s:
            self.report(now_s)
        self.give_up(now_s)
        effects = Effects()
        if self._tapped and self._tapped.done():
            effects.sounds += [Sound.REFUSED] * bool(self._tapped.exception())
            self._tapped = None
        return effects

    def give_up(self, now_s: float) -> None:
        for question in [each for each in self._questions.values() if now_s >= each.until_s]:
            message = "The head station does not answer. Check the scores before you try again."
            self._questions.pop(question.ask.id).answer.set_exception(DeniedError(Cause.UNAVAILABLE, message))

    def report(self, now_s: float) -> None:
        party, run = self._mirror.party, self._clocks.run
        throws = self.kept.unsent[:MOST_THROWS] if run else ()
        report = Report(
            station=self.kept.station,
            sent_s=now_s,
            run=run,
            serial=party.serial if party else -1,
            unsent=len(self.kept.unsent),
            throws=tuple(t.timed(self._clocks.moment_of(t.rested), self._pictures.get(t.id)) for t in throws),
            asks=tuple(question.ask for question in self._questions.values()),
        )
        self._report_due_s = now_s + BEAT_S
        self._send(report)

    # From the head

    def follow(self, party: PartyUpdate) -> Effects:
        effects = self._mirror.follow(party)
        if party.run != self._clocks.run:
            self.lose_touch()
            self._report_due_s = 0.0  # the reply carries the clock
        game, here = self._mirror.game, self._mirror.here
        playing = None
        if game and here and here.way is ScoredBy.LINKED and game.phase != "finished":
            playing = Playing(game_id=game.id, round=game.round, dice=frozenset(game.next_dice), cup=game.cup)
        self.kept = self.kept.noted(self._store, playing=playing)
        return effects

    def handle(self, reply: Reply, received_s: float, now_s: float) -> Effects:
        before = self._clocks.run, len(self.kept.unsent)
        self._clocks.compare(reply, received_s)
        unsent = tuple(
            throw.model_copy(update={"rested": self._clocks.completed(throw.rested)})
            for throw in self.kept.unsent
            if throw.id not in reply.saved
        )
        self.kept = self.kept.noted(self._store, unsent=unsent)
        effects, rests_s = Effects(), dict(self._rests_s)
        for throw_id, was_roll in reply.were_rolls.items():
            if throw_id in rests_s:
                effects.answers.append(Answered(self.kept.table, rests_s[throw_id], was_roll))
        for throw_id in reply.saved:
            self._pictures.pop(throw_id, None)
            if (reading := self._readings.pop(throw_id, None)) and throw_id in reply.lines:
                effects.readings[reply.lines[throw_id]] = reading
        for answer in reply.answers:
            self._answer(answer)
        if before != (self._clocks.run, len(unsent)):
            self.report(now_s)
        party = self._mirror.party
        if not (reply.caught_up and party and party.run == reply.run and party.serial >= reply.serial):
            return effects
        self.in_touch, self._silent_at_s = True, received_s + SILENCE_S
        self._mirror.set_in_touch(True)
        if self._bad_throw_is_over():
            effects.bad_throws_over.add(self.kept.table)
        return effects

    def lose_touch(self) -> None:
        self.in_touch = False
        self._mirror.set_in_touch(False)

    def _save(self, thrown: Thrown, playing: Playing, now_s: float) -> list[Sound]:
        """Keep a throw for the head. It gives a sound only out of touch, since no ruling comes then."""
        if len(self.kept.unsent) >= MOST_UNSENT:
            return [Sound.REFUSED]
        run, reason = self._mirror.party.run if self._mirror.party else None, thrown.reading.reason
        throw = SavedThrow.of(thrown, playing, self._clocks.stamp(thrown.rested_s, run))
        try:
            self.kept = self.kept.saved(self._store, unsent=(*self.kept.unsent, throw))
        except StoreError:
            return [Sound.REFUSED]
        if reason is not Reason.PUT_DOWN:
            self._bad_throw = reason is not None and reason.is_bad_throw
        self._readings[throw.id] = thrown.reading
        self._rests_s.append((throw.id, thrown.rested_s))
        picture = dice_picture(thrown) if len(self._pictures) < PICTURES_KEPT else None
        if picture and len(picture) <= PICTURE_BYTES:
            self._pictures[throw.id] = picture
        self.report(now_s)
        return [] if self.in_touch else [KEPT_SOUNDS.get(reason, Sound.LOOK)]

    def _answer(self, answer: Answer) -> None:
        question = self._questions.pop(answer.id, None)
        if question and answer.refusal:
            question.answer.set_exception(RefusedError(*answer.refusal))
        elif question:
            question.answer.set_result(answer)

    def _bad_throw_is_over(self) -> bool:
        """Whether a bad throw's question has closed, so that the tracker must stop waiting for a die."""
        here = self._mirror.here
        if not self._bad_throw or self._moving or self.kept.unsent or (here and here.doubt):
            return False
        self._bad_throw = False
        return True
