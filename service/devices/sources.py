"""The station's sources of throws: which table each one reads, and how it is doing."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from service.capture import CameraState, Capture, ThrowSource
from service.capture.phone.capture import CAMERA_LAG_S, PhoneCapture
from service.capture.shared_reader import SharedReader
from service.play.effects import Effects
from service.play.handler import InputHandler, Origin
from service.schema.snapshot import GameView
from service.schema.station import Fault, PhoneCameraView
from service.schema.values import ScoredBy
from vision.events import CaughtUp, Event, Seen
from vision.expected import Expected
from vision.memory import DiceMemory

KNOCKED = "The camera or the tray has moved. Put it back, or mark the tray again in the set-up."


class Sources:
    """A phone reads its table in place of the station's camera, or beside the phone that keeps its score.

    `reader`, `camera` and `capture_of` are for any thread, and the rest for the writer.
    """

    def __init__(
        self, local: Capture | None, post: Callable[[Origin, Event], object], clock: Callable[[], float]
    ) -> None:
        """`post` hands a phone's event to the writer."""
        self.local, self._post, self._clock = local, post, clock
        self.reader = SharedReader()
        self.phones: Mapping[int, PhoneCapture] = {}
        self.linked: Mapping[int, ThrowSource] = {}
        self.holders: Mapping[int, str] = {}
        """The phone that is each table's camera."""
        self._own_table: int | None = None

    def camera(self, table: int | None = None) -> Capture | None:
        """What films that table, or by default the station's own."""
        if table in (None, self._own_table):
            return self.stand_in or self.local
        return self.phones.get(table or 0)

    @property
    def stand_in(self) -> PhoneCapture | None:
        """The phone that has taken the place of the station's camera."""
        return self.phones.get(self._own_table or 0)

    def capture_of(self, phone: str) -> PhoneCapture | None:
        return next((self.phones.get(table) for table, held in self.holders.items() if held == phone), None)

    def let_in(self, holders: Mapping[int, str]) -> None:
        kept = {
            table: self.phones[table] for table, phone in holders.items() if self.holders.get(table) == phone
        }
        for table in self.phones.keys() - kept.keys():
            self.phones[table].stop()
        self.holders = {}  # so that no phone's request meets another's capture
        self.phones = {
            table: kept.get(table)
            or PhoneCapture(self.reader, partial(self._post, Origin(table)), self._clock)
            for table in holders
        }
        self.holders = holders

    def follow(self, handler: InputHandler, memory: DiceMemory, trials: Mapping[Capture, int]) -> None:
        """Tell each camera what to look for. One that is in `trials` looks for that many dice instead."""
        self._own_table, game = handler.camera_table, handler.snapshot().game
        tables: dict[Capture, int | None] = {capture: table for table, capture in self.phones.items()}
        if self.local:
            tables[self.local] = None if self.stand_in else self._own_table
        for capture, table in tables.items():
            expected = handler.expected_at(table)
            if capture in trials:
                expected = Expected(frozenset({trials[capture]}), expected.cup)
            capture.memory = memory
            capture.expect(expected)
        for table, phone in self.phones.items():
            is_numbered = table > 1 or (game is not None and len(game.tables) > 1)
            phone.name = f"The phone camera at table {table}" if is_numbered else "The phone camera"

    def take(self, event: Event, origin: Origin) -> bool:
        """Note that an event has reached the writer. False if its camera has been replaced or cut off."""
        if origin.table is None:
            return self.stand_in is None
        if (phone := self.phones.get(origin.table)) and isinstance(event, CaughtUp):
            phone.caught_up_s = event.up_to_s
        return phone is not None

    def signs_of_life(self) -> Iterator[tuple[Event, Origin]]:
        """A phone sends its frames a few at a time, and presses must wait between those."""
        if self.stand_in and self.stand_in.is_sending:
            yield Seen(self._clock()), Origin(self._own_table)

    def changes_of_touch(self, game: GameView | None) -> Iterator[tuple[int, bool]]:
        """Each table that is not as the game has it, and whether it is in touch."""
        for table in game.own_scoring_tables if game else ():
            if table.way is ScoredBy.LINKED:
                in_touch = table.number in self.linked and self.linked[table.number].is_in_touch()
            else:
                phone = self.phones.get(table.number)
                in_touch = phone is None or not phone.expected.counts or phone.is_in_touch()
            if in_touch == table.out_of_touch:
                yield table.number, in_touch

    def pass_on(self, effects: Effects) -> None:
        """Tell the cameras of the referee's rulings and of people's answers."""
        if effects.start_afresh and (own := self.camera()):
            own.start_afresh()
        for capture in filter(None, map(self.camera, effects.bad_throws_over)):
            capture.end_bad_throw()
        for answer in effects.answers:
            for source in (self.camera(answer.table), self.linked.get(answer.table)):
                if source:
                    source.hear_answer(answer.rested_s, answer.was_roll)

    def phone_views(self) -> tuple[PhoneCameraView, ...]:
        return tuple(self._view(table, phone) for table, phone in sorted(self.phones.items()))

    def faults(self) -> Iterator[Fault]:
        in_use = [phone for _, phone in sorted(self.phones.items()) if self._is_in_use(phone)]
        for capture in filter(None, [*in_use, None if self.stand_in else self.local]):
            status = capture.status
            if status.message or status.camera is CameraState.FAULT:
                yield Fault(part="camera", message=status.message or "The camera has failed.")
            elif status.knocked:
                yield Fault(part="tray", message=KNOCKED)

    def _is_in_use(self, phone: PhoneCapture) -> bool:
        return bool(phone.expected.counts) or phone is self.stand_in

    def _view(self, table: int, phone: PhoneCapture) -> PhoneCameraView:
        status, run = phone.status, phone.inbox.run
        error_s = run.clock.error_s + CAMERA_LAG_S if run else math.inf
        return PhoneCameraView(
            table=table,
            in_use=self._is_in_use(phone),
            state=status.camera.value,
            problem=status.message,
            clock_error_s=math.ceil(100 * error_s) / 100 if math.isfinite(error_s) else None,
        )
