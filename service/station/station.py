"""Takes each input, saves its result and shows it. It runs on the writer's thread."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from typing import Any, Protocol, TypeVar

from hardware.cameras.video import VideoCamera
from hardware.panel import STATION, Beep, Held, HeldLong, PanelEvent, Pressed, Tapped
from service.access.control import AccessControl
from service.access.phones import Phones, Requester
from service.api_types import State
from service.devices import signals
from service.devices.buttons import SeatButtons
from service.devices.calibration import Calibration
from service.devices.chosen import Devices
from service.devices.learning import DiceLearner
from service.devices.sources import Sources
from service.history import Stored
from service.play.effects import Effects
from service.play.handler import OWN_CAMERA, InputHandler, Origin
from service.saving import group_store
from service.saving.game_store import GameStore
from service.saving.picture_writer import PictureWriter
from service.schema import requests, values
from service.schema.denial import DeniedError
from service.schema.snapshot import Announcement, Snapshot
from service.schema.station import LinkView, PhonesView, StationView
from service.schema.values import RefusedError
from service.station.station_button import StationButton
from service.station.writer import Post
from service.store.database import StoreError
from service.store.reader import Json
from service.store.writer import DatabaseWriter
from vision.events import Event, Thrown

T = TypeVar("T")

VERSION = version("dicestation")
ANSWERS_KEPT = 1000
POLL_S = 2.0
FRESH_OFFER_S = 10.0
"""For this long an offer keeps the station button from a phone that asks to be host."""


_NOTHING = Effects()


class LinkPort(Protocol):
    """What a station needs of its link to others."""

    def view(self) -> LinkView: ...

    def publish(self, state: State, news: Sequence[Announcement]) -> None: ...


def local_date() -> datetime:
    return datetime.now().astimezone()


class Station:
    """Has the referee decide each input, saves the result, and only then shows, lights and sounds it."""

    def __init__(
        self,
        db: DatabaseWriter,
        devices: Devices,
        picture_writer: PictureWriter,
        link: LinkPort | None = None,
        *,
        post: Post,
        address: Callable[[], str],
        clock: Callable[[], float] = time.monotonic,
        date: Callable[[], datetime] = local_date,
    ) -> None:
        self.devices, self.picture_writer, self.link, self.clock = devices, picture_writer, link, clock
        self.store = GameStore(db, date, clock)
        self.controller = self.store.controller
        self.handler: InputHandler = self.controller
        """It takes every input. The link puts another here while this station is a table at a party."""
        self.controller.audience.lively = devices.choices.lively
        resumed = self.store.resume()
        self.access = AccessControl(self.store)
        self.sources = Sources(
            devices.capture, lambda origin, event: post(lambda: self.see(event, origin)), clock
        )
        self.learner = DiceLearner(self.store)
        self.calibration = Calibration(self.store, devices, self.sources, self.learner)
        self.seat_buttons = SeatButtons(self.store, devices.panel)
        self.button = StationButton()
        self.demo = False
        self.listeners: list[Callable[[State], object]] = []
        """Called on the writer's thread with each new state. They must not wait for anything."""
        self._find_address, self._address = address, address()
        self._polled_s = clock()
        self._answers: OrderedDict[str, Any] = OrderedDict()
        self._unpublished: list[Announcement] = []
        self._offered_s = -math.inf
        self._shown: tuple[Snapshot, StationView, Phones, PhonesView, tuple[int, ...]] | None = None
        self._followed: object = None
        self.state: State
        """Immutable, and all on the disk, so any thread may read it."""
        self.open_game = self.controller.open_game
        """The same goes for this."""
        self._try_apply(resumed)
        self.publish()

    # From the table

    def see(self, event: Event, origin: Origin = OWN_CAMERA) -> None:
        if not self.sources.take(event, origin):
            return
        capture = self.sources.camera(origin.table)
        if isinstance(event, Thrown) and capture and self.calibration.takes_throws_of(capture):
            with suppress(StoreError):
                self.calibration.see(capture, event, self.clock())
            self.publish()
        else:
            self._try_apply(
                self.handler.see(event, self.clock(), origin), by_player=isinstance(event, Thrown)
            )

    def press(self, event: PanelEvent) -> None:
        try:
            seat = self.seat_buttons.take(event, self.handler.snapshot())
            if seat is not None:
                self._press_at(seat, event)
        except StoreError:
            self.devices.panel.play(Beep.REFUSED)
        self.publish()

    def _press_at(self, seat: int, event: PanelEvent) -> None:
        match event:
            case Pressed() if self.calibration.testing:
                self.calibration.press(seat, event.at_s)
                self.devices.panel.show(self.calibration.lamps() or {})
            case _ if self.calibration.testing:
                pass
            case Pressed() if seat != STATION:
                self._try_apply(self.handler.seat_button(seat, event.at_s), by_player=True)
            case Held() if seat == STATION:
                self._try_apply(self.handler.station_hold(event.at_s), by_player=True)
            case Tapped() if seat == STATION:
                self._tap(event.at_s)
            case HeldLong() if self.seat_buttons.make_station_button(event, self.handler.snapshot()):
                self._try_apply(self.controller.give_up_seat(seat, event.at_s))

    def _tap(self, at_s: float) -> None:
        self._try_apply(self.button.tick(self.handler, at_s), by_player=True)
        asked_for = self.state.station.host_request is not None
        effects = self.button.tap(self.handler, at_s, wanted_elsewhere=asked_for)
        if effects.tap_unused and self.access.grant_request(at_s):
            self.devices.panel.play(Beep.STARTED)
        self._try_apply(effects, by_player=True)

    def tick(self) -> None:
        for event, origin in self.sources.signs_of_life():
            self.see(event, origin)
        self.check_touch()
        now_s = self.clock()
        self.calibration.tick(now_s)
        self.seat_buttons.tick(now_s)
        if now_s >= self._polled_s + POLL_S:
            self._polled_s, self._address = now_s, self._find_address()
            self.store.watch_disk()
        self._try_apply(self.button.tick(self.handler, now_s), by_player=True)
        self._try_apply(self.handler.tick(now_s))
        self.publish()
        self._answer_from_memory(now_s)
        self.learner.save(now_s)

    def check_touch(self) -> None:
        """Tell the game which of its tables have fallen out of touch, or have caught up."""
        for table, in_touch in self.sources.changes_of_touch(self.handler.snapshot().game):
            self._try_apply(self.handler.set_in_touch(table, in_touch, self.clock()))

    def recover(self) -> None:
        """Another thread has met damage. It may have been reading a file that has been replaced since."""
        self.store.check_database()
        self.publish()

    # From the web

    def play(
        self, requester: Requester, request: requests.Request, at_s: float, request_id: str | None = None
    ) -> Future[Any] | None:
        """Like `carry_out`, if the requester may ask for that."""
        sender = self.access.check(requester, request, self.handler.snapshot())
        forwarded = self.carry_out(request, at_s, request_id, sender)
        if isinstance(request, requests.Bank):
            with suppress(StoreError):
                self.access.note_press(requester, request.player)
        return forwarded

    def carry_out(
        self, request: requests.Request, at_s: float, request_id: str | None, by: str | None
    ) -> Future[Any] | None:
        """Raises `DeniedError`, `RefusedError` or `StoreError`. A linked table gives the answer to come."""

        def decide() -> Future[Any] | None:
            if request_id and (earlier := self.store.refusal_of(request_id)):
                raise earlier
            if request_id and self.store.game_of_request(request_id):
                return None
            if isinstance(request, requests.StartGame) and request.group:
                self.store.saving(
                    lambda: group_store.check_exists(self.store.db, request.group), writes=False
                )
            try:
                effects = self.handler.request(request, at_s, request_id, by)
            except RefusedError as refusal:
                self.store.keep_refusal(request_id, refusal)
                raise
            self.calibration.stop()
            self.apply(effects, request_id)
            if effects.refused:
                raise effects.refused
            return effects.forwarded

        self.demo = False
        if (forwarded := self.once(request_id, decide)) and request_id:
            del self._answers[request_id]  # the head station answers a repeat itself
        return forwarded

    def tell_of_seat(self, player: str, text: str | None) -> None:
        if text:
            self._try_apply(self.handler.note_seat(text, player, self.clock()))

    def add_to_history(self, added: Stored, request_id: str | None) -> int:
        if request_id and (earlier := self.store.game_of_request(request_id)):
            return earlier
        game = self.store.add_past_game(added, request_id)
        self.picture_writer.forget(game)
        return game

    def delete_game(self, game: int) -> None:
        self.apply(self.store.delete(game))
        self.picture_writer.forget(game)
        self.access.follow(self.handler.snapshot())

    def once(self, request_id: str | None, step: Callable[[], T]) -> T:
        """Answer a repeat as the first time. A refused BANK stays refused, whatever has been rolled since."""
        if request_id is None:
            return step()
        if request_id not in self._answers:
            try:
                self._answers[request_id] = step()
            except RefusedError as refusal:
                self._answers[request_id] = RefusedError(str(refusal), refusal.code)
            if len(self._answers) > ANSWERS_KEPT:
                self._answers.popitem(last=False)
        answer: T = self._answers[request_id]
        if isinstance(answer, RefusedError):
            raise RefusedError(str(answer), answer.code)
        return answer

    # Outwards

    def apply(self, effects: Effects, request_id: str | None = None) -> None:
        """Save what the referee has decided, and then let it be known. Raises `StoreError` instead."""
        try:
            self.store.commit(effects, request_id)
            self._announce(effects)
            self._learn(effects)
            if effects.new_game is not None:
                self._start_game(effects.new_game, effects.asked_for, request_id)
        finally:
            self.publish()

    def publish(self) -> None:
        """Bring camera, lamps and listeners in line with the present state. Cheap if nothing changed."""
        self.open_game = self.controller.open_game
        self.calibration.follow_phones(self.access.phones.cameras)
        self.sources.follow(self.handler, self.learner.memory, self.calibration.trials)
        snapshot = self.handler.snapshot()
        self._follow_game(snapshot)
        phones, held = self.access.phones, self.access.view()
        view, stuck = self._view(snapshot), self.seat_buttons.stuck_seats()
        before, self._shown = self._shown, (snapshot, view, phones, held, stuck)
        if self._shown == before:
            return
        play = dict(snapshot) | ({"tap": None} if view.host_request else {})
        self.state = State.model_construct(**play, stuck_seats=stuck, station=view, phones=held)
        self.devices.appliance.voice.expect(signals.names(snapshot))
        news, self._unpublished = self._unpublished, []
        testing = self.calibration.lamps()
        self.devices.panel.show(signals.lamps(snapshot.lamps) if testing is None else testing)
        if self.link:
            self.link.publish(self.state, news)
        for listener in self.listeners:
            listener(self.state)

    def _follow_game(self, snapshot: Snapshot) -> None:
        """Whether it was started here or at the head station."""
        game = snapshot.game
        if game is None or (self._shown and self._shown[0] is snapshot):
            return
        seating = game.id, game.round, [[seat.name for seat in table.seats] for table in game.tables]
        if seating != self._followed:
            self._followed = seating
            with suppress(StoreError):
                self.access.follow(snapshot)

    def _try_apply(self, effects: Effects, *, by_player: bool = False) -> None:
        """Nobody waits for an answer, so the state's fault and the buzzer tell of a failure."""
        try:
            if effects != _NOTHING:
                self.apply(effects)
        except StoreError:
            if by_player:
                self.devices.panel.play(Beep.REFUSED)

    def _start_game(
        self, setup: Json, asked_for: requests.GameChoices | None, request_id: str | None
    ) -> None:
        earlier = self.controller.open_game
        effects = self.store.start_game(setup, asked_for, request_id)
        if earlier:
            self.picture_writer.prune_frames(*earlier)
        assert self.controller.game_id is not None
        self.picture_writer.forget(
            self.controller.game_id
        )  # a restored backup hands out the ids of lost games again
        self.apply(effects)
        if isinstance(self.devices.camera, VideoCamera):
            self.devices.camera.play()

    def _announce(self, effects: Effects) -> None:
        for sound in signals.sounds(effects.sounds):
            self.devices.panel.play(sound)
        if values.Sound.OFFER in effects.sounds:
            self._offered_s = self.clock()
        self._unpublished += effects.announcements
        self.sources.pass_on(effects)
        if effects.announcements:
            signals.call(self.devices.appliance, self.handler.snapshot().game, effects.announcements)
        if (effects.pictures or effects.withdrawn) and (game := self.handler.snapshot().game):
            for picture in effects.pictures:
                if picture.offered:
                    self.picture_writer.keep_offer(game.id, picture.id, picture.thrown)
                else:
                    outline = self.calibration.outline(picture.table)
                    self.picture_writer.keep(game.id, picture.id, picture.thrown, outline)
            for picture_id in effects.withdrawn:
                self.picture_writer.discard(game.id, picture_id)

    def _learn(self, effects: Effects) -> None:
        handler = self.handler
        if effects.readings or not self._shown or handler.snapshot() is not self._shown[0]:
            self.learner.follow(handler, effects.readings)

    def _answer_from_memory(self, now_s: float) -> None:
        """Throws that waited behind the question about a symbol need not raise it again."""
        game = self.state.game
        for table in game.tables if game else ():
            if game and table.doubt and (faces := self.learner.answer_to(table.doubt)):
                dice = requests.Dice(faces=faces)
                answer = requests.Settle(game_id=game.id, table=table.number, doubt=table.doubt.id, dice=dice)
                with suppress(DeniedError, RefusedError, StoreError):
                    self.carry_out(answer, now_s, f"symbol {game.id} {table.doubt.id}", None)

    def _view(self, snapshot: Snapshot) -> StationView:
        passed_over = snapshot.tap == "count_offer" and self.clock() >= self._offered_s + FRESH_OFFER_S
        button_is_free = (snapshot.tap in (None, "rematch") or passed_over) and not self.calibration.testing
        capture = self.sources.camera()
        lost = self.seat_buttons.faults(snapshot, self.access.phones.players)
        return StationView(
            version=VERSION,
            address=self._address,
            camera="phone" if self.sources.stand_in else self.devices.camera_kind,
            camera_state=capture.status.camera.value if capture else "off",
            phone_cameras=self.sources.phone_views(),
            buttons=self.seat_buttons.kind,
            seat_buttons=self.seat_buttons.summary(),
            faults=(*self.sources.faults(), *self.devices.faults(), *lost, *self.store.faults()),
            notice=self.store.notice,
            host_request=self.access.show_request(self.clock(), button_is_free=button_is_free),
            history_changes=self.store.history_changes,
            testing=self.calibration.testing,
            natural_voice=self.devices.appliance.voice.is_installed,
            demo=self.demo,
            first_start=not (self.devices.choices.guided or self.store.has_played),
            link=self.link.view() if self.link else LinkView(),
        )
