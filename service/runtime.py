"""Builds a station from the settings, with its devices and its link, and runs its threads."""

import logging
import math
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import TypeVar

from hardware.cameras.camera import Camera
from hardware.cameras.optics import Adjustable
from hardware.panel import Panel, PanelEvent
from service.access.phones import Phones
from service.api_types import State
from service.appliance.addresses import urls
from service.appliance.appliance import Appliance
from service.appliance.choices import Choices
from service.appliance.heap import collect_seldom, keep_heap_small
from service.capture import LocalCapture
from service.devices.chosen import Devices, choose_camera
from service.devices.sources import Sources
from service.link.link import Link
from service.saving.backup_scheduler import BackupScheduler
from service.saving.game_reader import GameReader
from service.saving.picture_writer import PictureWriter
from service.settings import Settings
from service.station.autoplay import Autoplay
from service.station.station import Station
from service.station.writer import Writer
from service.store.database import StoreError
from service.store.pictures import Pictures
from service.store.writer import DatabaseWriter
from vision.events import Event

T = TypeVar("T")

log = logging.getLogger(__name__)


class LiveStation:
    """Takes the data folder and the pins when it is made, and gives everything back in `stop`.

    Any thread may use its properties. It reaches `station` only through `ask` and `post`.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        camera: Camera | None = None,
        demo: str | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`camera` takes the place of the one that the settings name. Raises `StoreError`."""
        keep_heap_small()
        collect_seldom()
        self.settings, self.clock = settings, clock
        self.db_reader = GameReader(settings.data_dir, lambda: self.station.open_game)
        self._writer = Writer(self._tick)
        self.link = Link(settings.mqtt, self.post)
        pictures = self.picture_files = Pictures(settings.data_dir, settings.picture_cap_mb * 1_000_000)
        self._changing_camera = threading.Lock()
        with ExitStack() as held:
            self._db = DatabaseWriter(settings.data_dir, make_room=pictures.free_space)
            held.callback(self._db.close)
            choices = Choices.recall(self._db)
            chosen = choices.over(settings)
            camera = camera or choose_camera(chosen)
            self.capture = LocalCapture(camera, self._see) if camera else None
            panel = Panel(
                settings.buttons,
                self._press,
                pins=settings.pins.wiring(),
                chip=settings.gpiochip,
                clock=clock,
            )
            held.callback(panel.close)
            appliance = Appliance(chosen, lambda: self.state.station.link.table is not None)
            self.devices = Devices(camera, self.capture, panel, appliance, choices)
            self.station = Station(
                self._db,
                self.devices,
                PictureWriter(pictures),
                self.link,
                post=self.post,
                address=self._address,
                clock=clock,
            )
            if choices.speaker == settings.speaker.enabled:  # the settings have caught up
                with suppress(StoreError):
                    self.devices.choose(self.station.store, speaker=None)
            held.pop_all()
        self._autoplay = Autoplay(self.station, demo, random.Random()) if demo else None
        self._backups = BackupScheduler(settings.data_dir, lambda: self.saves, self.recover)

    @property
    def state(self) -> State:
        return self.station.state

    @property
    def phones(self) -> Phones:
        return self.station.access.phones

    @property
    def pin(self) -> str:
        return self.station.access.pin

    @property
    def pictures(self) -> PictureWriter:
        return self.station.picture_writer

    @property
    def sources(self) -> Sources:
        return self.station.sources

    @property
    def saves(self) -> int:
        """A number that grows whenever something is saved."""
        return self._db.changes

    def recover(self) -> None:
        self.post(self.station.recover)

    def start(self) -> None:
        self.link.open(self.station)
        self._writer.start()
        if self.capture:
            self.capture.start()
        self._backups.start()
        self.devices.appliance.start(self.alive)

    def stop(self) -> None:
        """Inputs first, then the writer, so that every press that was heard is saved."""
        self.devices.appliance.stop()
        self.devices.panel.close()
        if self.capture:
            self.capture.stop()
        finished = self._writer.stop(timeout_s=5)  # only a stalled disk takes long, and moves come first
        self.link.close()
        self.sources.let_in({})
        if not finished:
            log.error("The disk does not answer. Stopping without it.")
            return
        self.station.learner.save(now_s=math.inf)
        self.station.picture_writer.close(timeout_s=0.3)
        self._backups.stop(timeout_s=0.3)
        self.station.store.close()

    def post(self, step: Callable[[], object]) -> None:
        self._writer.post(step)

    def ask(self, step: Callable[[Station], T]) -> Future[T]:
        """Have the writer take a step. Whatever it changes is published before the answer comes."""

        def job() -> T:
            try:
                return step(self.station)
            finally:
                self.station.publish()

        return self._writer.ask(job)

    def use_camera(self, source: str, *, is_another: bool) -> None:
        """Remember the host's choice, and change over to it. Not for the writer: a camera is slow to stop."""

        def choose(station: Station) -> None:
            if is_another:
                station.calibration.forget_camera()
            self.devices.choose(station.store, camera=source)

        def change_over(station: Station) -> None:
            self.devices.camera = camera
            self.capture = self.devices.capture = station.sources.local = capture
            if capture:
                capture.start()

        with self._changing_camera:
            self.ask(choose).result()
            if is_another:
                camera = choose_camera(self.devices.choices.over(self.settings))
                capture = LocalCapture(camera, self._see) if camera else None
                if self.capture:
                    self.capture.stop()
                self.ask(change_over).result()

    def alive(self) -> bool:
        wedged = isinstance(self.devices.camera, Adjustable) and self.devices.camera.wedged
        return self._writer.alive() and not wedged and (self.capture is None or self.capture.alive())

    def _see(self, event: Event) -> None:
        self.post(lambda: self.station.see(event))

    def _press(self, event: PanelEvent) -> None:
        self.post(lambda: self.station.press(event))

    def _tick(self) -> None:
        self.link.tick()
        self.station.tick()
        if self._autoplay:
            with suppress(StoreError):
                self._autoplay.step()

    def _address(self) -> str:
        return urls(self.settings.host, self.settings.port)[0].rstrip("/")
