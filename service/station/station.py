"""The station's steps, with no thread of their own: the writer takes them, or a test on a stepped clock."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from typing import Any, TypeVar

from hardware.cameras.video import VideoCamera
from hardware.panel import STATION, Held, PanelEvent, Pressed, Released, Sound, Tapped
from service.play.effects import Effects
from service.schema import requests, values
from service.schema.snapshot import Announcement, Snapshot
from service.schema.state import LinkView, PhonesView, State, StationView
from service.schema.values import RefusedError
from service.station import signals
from service.station.album import Album
from service.station.doorkeeper import Doorkeeper
from service.station.phones import Caller, Phones
from service.station.ports import InputHandler, LinkPort
from service.station.rig import Rig
from service.station.scorekeeper import Scorekeeper
from service.station.workshop import Workshop
from service.store.archive import Json
from service.store.database import StoreError, check
from service.store.journal import Journal
from vision.events import Event, Thrown

T = TypeVar("T")

VERSION = version("dicestation")
ANSWERS_KEPT = 1000
LOOK_AROUND_S = 2.0
DOUBLE_TAP_S = 1.0
"""A tap so soon after another counts no offer: the first may only just have uncovered it."""
FRESH_OFFER_S = 10.0
"""For this long an offer keeps the station button from a phone that asks to be host."""


def local_date() -> datetime:
    return datetime.now().astimezone()


class Station:
    """Each input is decided by the referee, saved, and only then shown, lit and sounded."""

    def __init__(
        self,
        journal: Journal,
        rig: Rig,
        album: Album,
        link: LinkPort | None = None,
        *,
        address: Callable[[], str],
        clock: Callable[[], float] = time.monotonic,
        date: Callable[[], datetime] = local_date,
    ) -> None:
        self.rig, self.album, self.link, self.clock = rig, album, link, clock
        self.keeper = Scorekeeper(journal, date, clock)
        self.evening = self.keeper.evening
        resumed = self.keeper.resume()
        self.door = Doorkeeper(self.keeper)
        self.workshop = Workshop(self.keeper, rig)
        self.demo = False
        self.listeners: list[Callable[[State], object]] = []
        """Called on the writer's thread with each new state. They must not wait for anything."""
        self._find_address, self._address = address, address()
        self._looked_around_s = clock()
        self._answers: OrderedDict[str, Any] = OrderedDict()
        self._unpublished: list[Announcement] = []
        self._expected: int | None = None
        self._cup = False
        self._tapped_s = self._offered_s = -math.inf
        self._shown: tuple[Snapshot, StationView, Phones, tuple[int, ...]] | None = None
        self.state: State
        """Immutable, and all on the disk, so any thread may read it."""
        self._hear(resumed)

    @property
    def handler(self) -> InputHandler:
        return self.link.follower if self.link and self.link.follower else self.evening

    # From the table

    def see(self, event: Event) -> None:
        if isinstance(event, Thrown) and self.workshop.testing:
            with suppress(StoreError):
                self.workshop.see(event, self.clock())
            self.publish()
        else:
            self._hear(self.handler.see(event, self.clock()), by_player=isinstance(event, Thrown))

    def press(self, event: PanelEvent) -> None:
        if self.workshop.testing and not isinstance(event, Released):
            self.workshop.hear(event)
            self.rig.panel.show(self.workshop.lamps() or {})
            return
        match event:
            case Pressed(seat, at_s):
                self._hear(self.handler.seat_button(seat, at_s), by_player=True)
            case Held(at_s):
                self._hear(self.handler.station_hold(at_s), by_player=True)
            case Tapped(at_s):
                self._tap(at_s)

    def tick(self) -> None:
        now_s = self.clock()
        self.workshop.tick(now_s)
        if now_s >= self._looked_around_s + LOOK_AROUND_S:
            self._looked_around_s, self._address = now_s, self._find_address()
            if self.keeper.fault:
                self.keeper.try_the_disk()
        self._hear(self.handler.tick(now_s))

    def recover(self) -> None:
        """Another thread has met damage. It may have been reading a file that has been replaced since."""
        with suppress(StoreError):
            self.keeper.saving(lambda: check(self.keeper.journal.path), writes=False)
        self.publish()

    # From the web

    def play(
        self, caller: Caller, request: requests.Request, at_s: float, request_id: str | None = None
    ) -> Future[Any] | None:
        """Raises `DeniedError`, `RefusedError` or `StoreError`. A linked table gives the answer to come."""

        def decide() -> None:
            if request_id and self.keeper.game_of_request(request_id):
                return
            effects = self.evening.request(request, at_s)
            self.workshop.stop()
            self.act_on(effects, request_id)
            if effects.refused:
                raise effects.refused

        self.door.check(caller, request)
        if self.link and self.link.follower:
            return self.link.follower.forward(request, at_s, request_id)
        self.demo = False
        self.once(request_id, decide)
        return None

    def add_to_history(self, setup: Json, entries: list[Json], result: Json, request_id: str | None) -> int:
        if request_id and (earlier := self.keeper.game_of_request(request_id)):
            return earlier
        game = self.keeper.add_game(setup, entries, result, request_id)
        self.album.forget(game)
        return game

    def delete_game(self, game: int) -> None:
        self.act_on(self.keeper.delete(game))
        self.album.forget(game)
        self.door.follow(self.handler.snapshot())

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

    def act_on(self, effects: Effects, request_id: str | None = None) -> None:
        """Save what the referee has decided, and then let it be known. Raises `StoreError` instead."""
        try:
            self.keeper.commit(effects, request_id)
            self._let_it_be_known(effects)
            if effects.new_game is not None:
                self._start_game(effects.new_game, request_id)
        finally:
            self.publish()

    def publish(self) -> None:
        """Bring camera, lamps and listeners in line with the present state. Cheap if nothing changed."""
        self._aim_camera()
        snapshot, phones = self.handler.snapshot(), self.door.phones
        view, stuck = self._view(snapshot), tuple(sorted(self.rig.panel.stuck() - {STATION}))
        before, self._shown = self._shown, (snapshot, view, phones, stuck)
        if self._shown == before:
            return
        held = PhonesView(players=tuple(phones.players), tables=tuple(sorted(phones.tables)))
        play = dict(snapshot) | ({"tap": None} if view.host_request else {})
        self.state = State.model_construct(**play, stuck_seats=stuck, station=view, phones=held)
        news, self._unpublished = self._unpublished, []
        testing = self.workshop.lamps()
        self.rig.panel.show(signals.lamps(snapshot.lamps) if testing is None else testing)
        if self.link:
            self.link.tell(self.state, news)
        for listener in self.listeners:
            listener(self.state)

    def _hear(self, effects: Effects, *, by_player: bool = False) -> None:
        """Nobody waits for an answer, so the state's fault and the buzzer tell of a failure."""
        try:
            self.act_on(effects)
        except StoreError:
            if by_player:
                self.rig.panel.play(Sound.REFUSED)

    def _tap(self, at_s: float) -> None:
        twice, self._tapped_s = at_s < self._tapped_s + DOUBLE_TAP_S, at_s
        if self.handler.snapshot().tap == "count_offer" and (twice or self.state.station.host_request):
            effects = Effects(spare_tap=True)
        else:
            effects = self.handler.station_tap(at_s)
        with suppress(StoreError):
            if effects.spare_tap and self.door.grant_request(at_s):
                self.rig.panel.play(Sound.STARTED)
        self._hear(effects, by_player=True)

    def _start_game(self, setup: Json, request_id: str | None) -> None:
        earlier = self.keeper.open_game
        effects = self.keeper.start_game(setup, request_id)
        if earlier:
            self.album.thin_out(earlier.id, earlier.setup, earlier.entries)
        assert self.evening.game_id is not None
        self.album.forget(self.evening.game_id)  # a restored backup hands out the ids of lost games again
        with suppress(StoreError):
            self.door.follow(self.handler.snapshot())
        self.act_on(effects)
        if isinstance(self.rig.camera, VideoCamera):
            self.rig.camera.play()

    def _let_it_be_known(self, effects: Effects) -> None:
        for sound in signals.sounds(effects.sounds):
            self.rig.panel.play(sound)
        if values.Sound.OFFER in effects.sounds:
            self._offered_s = self.clock()
        self._unpublished += effects.announcements
        if effects.start_afresh and self.rig.eyes:
            self.rig.eyes.start_afresh()
        news = effects.announcements or effects.pictures or effects.withdrawn
        if news and (game := self.handler.snapshot().game):
            signals.call(self.rig.appliance, game, effects.announcements)
            for picture in effects.pictures:
                keep = self.album.keep_offer if picture.offered else self.album.keep
                keep(game.id, picture.id, picture.thrown)
            for picture_id in effects.withdrawn:
                self.album.discard(game.id, picture_id)

    def _aim_camera(self) -> None:
        dice, cup = self.workshop.trial_dice or self.handler.dice, self.handler.cup
        if self.rig.eyes and cup != self._cup:
            self._cup = cup
            self.rig.eyes.set_cup(cup)
        if self.rig.eyes and dice != self._expected:
            self._expected = dice
            self.rig.eyes.expect(dice)

    def _view(self, snapshot: Snapshot) -> StationView:
        passed_over = snapshot.tap == "count_offer" and self.clock() >= self._offered_s + FRESH_OFFER_S
        button_is_free = (snapshot.tap is None or passed_over) and not self.workshop.testing
        return StationView(
            version=VERSION,
            address=self._address,
            camera=self.rig.camera_kind,
            camera_state=self.rig.eyes.sight.camera.value if self.rig.eyes else "off",
            buttons=self.rig.panel.kind,
            faults=self.rig.faults() + self.keeper.faults(),
            notice=self.keeper.notice,
            host_request=self.door.show_request(self.clock(), button_is_free=button_is_free),
            testing=self.workshop.testing,
            demo=self.demo,
            link=self.link.view() if self.link else LinkView(),
        )
