"""Setting up the hardware: the tray's outline, the size of the dice, the optics, and tests of the panel."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ValidationError

from hardware.cameras.optics import Adjustable, Optics
from hardware.panel import Beep, LampMode
from service.capture import Capture, Trial
from service.capture.footage import WHOLE_VIEW, Polygon
from service.devices.chosen import Devices
from service.devices.learning import DiceLearner
from service.devices.sources import Sources
from service.saving.game_store import GameStore
from service.schema.calibration import (
    CalibrationAction,
    CalibrationView,
    Corners,
    Light,
    Outline,
    SimpleCalibrationAction,
    StartTrial,
    TrialView,
    TryLamp,
)
from service.schema.denial import Cause, DeniedError
from service.store.database import StoreError
from service.store.reader import Json
from vision.events import Thrown
from vision.reading import Tray

SETUP = "setup"
IDLE_S = 120


class _Marks(BaseModel, frozen=True):
    """What is known of one camera's tray."""

    outline: Corners = ()
    die_size: float | None = None


class _Kept(_Marks, frozen=True):
    optics: Json | None = None
    light: bool = True
    phones: dict[str, _Marks] = {}
    """By phone and table, for as long as it stays that table's camera."""


class Calibration:
    """The hardware's set-up. While `testing`, throws and presses come here instead of to the game.

    A `table` chooses the phone camera there. Without one it is the camera at the station's own table.
    """

    def __init__(self, store: GameStore, devices: Devices, sources: Sources, learner: DiceLearner) -> None:
        self._store, self._devices, self._sources, self._learner = store, devices, sources, learner
        self._kept = _Kept()
        with suppress(ValidationError):
            self._kept = _Kept.model_validate(store.recall(SETUP) or {})
        self.trials: Mapping[Capture, int] = {}
        """The camera that is taking trial throws, if any, and of how many dice."""
        self._trial = Trial()
        self._last_throw: Thrown | None = None
        self._pressed: set[int] | None = None
        self._idle_at_s = 0.0
        self._show_tray(sources.local)
        devices.panel.light(self._kept.light)
        if self._kept.optics and isinstance(devices.camera, Adjustable):
            with suppress(ValueError):
                devices.camera.hold(Optics.from_json(self._kept.optics))

    @property
    def testing(self) -> bool:
        return bool(self.trials) or self._pressed is not None

    def follow_phones(self, holders: Mapping[int, str]) -> None:
        """Let these phones in as cameras. One that is cut off loses its marks, since it will be moved."""
        if holders == self._sources.holders:
            return
        before = {*self._sources.phones.values()}
        self._sources.let_in(holders)
        for capture in {*self._sources.phones.values()} - before:
            self._show_tray(capture)
        keys = set(map(self._key, self._sources.phones.values()))
        if self._kept.phones.keys() - keys:
            with suppress(StoreError):
                self._keep(phones={key: marks for key, marks in self._kept.phones.items() if key in keys})

    def view(self, table: int | None = None) -> CalibrationView:
        capture = self._sources.camera(table)
        marks, is_local = self._marks(capture), capture is self._sources.local
        reading = self._last_throw.reading if self._last_throw else None
        trial = TrialView(
            throws=self._trial.throws,
            needed=self._trial.needed,
            faces=reading.faces if reading else None,
            reason=reading.reason if reading else None,
        )
        held: Literal["held", "automatic"] = "held" if self._kept.optics else "automatic"
        return CalibrationView(
            outline=marks.outline,
            die_size=marks.die_size,
            known_dice=self._learner.view(),
            optics=held if is_local and isinstance(self._devices.camera, Adjustable) else "fixed",
            light=self._kept.light,
            trial=trial if self.trials else None,
            button_test=None if self._pressed is None else tuple(sorted(self._pressed)),
        )

    def outline(self, table: int) -> Polygon:
        """Of that table's tray, if it is known. A virtual camera sees nothing else."""
        capture = self._sources.camera(table)
        is_virtual = capture is self._sources.local and self._devices.camera_kind == "virtual"
        return self._marks(capture).outline or (WHOLE_VIEW if is_virtual else ())

    def lamps(self) -> dict[int, LampMode] | None:
        return None if self._pressed is None else dict.fromkeys(self._pressed, LampMode.ON)

    def act(self, action: CalibrationAction, now_s: float, table: int | None = None) -> None:
        """All but `hold_optics`, which is too slow for the writer: see `adjustable` and `hold`."""
        if table and self._sources.camera(table) is None:
            raise DeniedError(Cause.NOT_FOUND, f"Table {table} has no camera.")
        self._idle_at_s = now_s + IDLE_S
        match action:
            case Outline(corners=corners):
                self._mark(self._sources.camera(table), outline=corners)
            case StartTrial(dice=dice):
                self._start_trial(self._sources.camera(table), dice)
            case TryLamp(seat=seat):
                self._devices.panel.test_lamps(seat)
            case Light(on=on):
                self._keep(light=on)
                self._devices.panel.light(on)
            case SimpleCalibrationAction(type="free_optics"):
                self.hold(None)
            case SimpleCalibrationAction(type="forget_die_size"):
                self._mark(self._sources.camera(table), die_size=None)
            case SimpleCalibrationAction(type="forget_dice"):
                self._learner.forget_all()
            case SimpleCalibrationAction(type="test_buttons"):
                self._check_no_play()
                self.stop()
                self._pressed = set()
            case SimpleCalibrationAction(type="test_buzzer"):
                self._devices.panel.play(Beep.DOUBLED)
            case SimpleCalibrationAction(type="stop"):
                self.stop()

    def forget_camera(self) -> None:
        """Another is about to take its place, and would ignore the dice outside this one's outline."""
        self._check_no_play()
        self.stop()
        self._keep(outline=(), die_size=None, optics=None)

    def adjustable(self) -> Adjustable:
        self._check_no_play()
        return self._adjustable()

    def hold(self, optics: Optics | None) -> None:
        camera = self._adjustable()
        self._keep(optics=optics.to_json() if optics else None)
        camera.hold(optics)

    def takes_throws_of(self, capture: Capture) -> bool:
        return capture in self.trials or (self.testing and capture is self._sources.camera())

    def see(self, capture: Capture, thrown: Thrown, now_s: float) -> None:
        if capture not in self.trials:
            return
        self._idle_at_s, self._last_throw = now_s + IDLE_S, thrown
        self._trial.add(thrown)
        self._devices.panel.play(Beep.SCORED if thrown.reading.sure else Beep.LOOK)
        if self._trial.die_size is not None:
            self._mark(capture, die_size=self._trial.die_size)
            self.stop()

    def press(self, seat: int, at_s: float) -> None:
        if self._pressed is not None:
            self._idle_at_s = at_s + IDLE_S
            self._pressed.add(seat)
            self._devices.panel.play(Beep.NO_POINTS)

    def tick(self, now_s: float) -> None:
        if now_s >= self._idle_at_s:
            self.stop()

    def stop(self) -> None:
        tried, self.trials = self.trials, {}
        self._pressed = self._last_throw = None
        for capture in tried:
            self._show_tray(capture)

    def _start_trial(self, capture: Capture | None, dice: int) -> None:
        if capture is None:
            raise DeniedError(Cause.UNAVAILABLE, "This station has no camera.")
        self._check_no_play()
        self.stop()
        self.trials, self._trial = {capture: dice}, Trial()
        self._show_tray(capture)

    def _adjustable(self) -> Adjustable:
        if not isinstance(self._devices.camera, Adjustable):
            raise DeniedError(Cause.UNAVAILABLE, "This camera's focus and exposure cannot be set.")
        return self._devices.camera

    def _check_no_play(self) -> None:
        game = self._store.controller.snapshot().game
        if game and game.phase != "finished" and not game.paused:
            raise DeniedError(Cause.UNAVAILABLE, "Pause the game first.")

    def _keep(self, **changes: object) -> None:
        kept = self._kept.model_copy(update=changes)
        self._store.remember(SETUP, kept.model_dump(mode="json"))
        self._kept = kept

    def _key(self, capture: Capture | None) -> str:
        sources = self._sources
        return next(
            (f"{sources.holders[n]} {n}" for n, phone in sources.phones.items() if phone is capture), ""
        )

    def _marks(self, capture: Capture | None) -> _Marks:
        if capture is self._sources.local:
            return self._kept
        return self._kept.phones.get(self._key(capture), _Marks())

    def _mark(self, capture: Capture | None, **changes: object) -> None:
        if capture is self._sources.local:
            self._keep(**changes)
        else:
            marks = self._marks(capture).model_copy(update=changes)
            self._keep(phones=self._kept.phones | {self._key(capture): marks})
        self._show_tray(capture)

    def _show_tray(self, capture: Capture | None) -> None:
        """A trial measures without the old size, which may be that of other dice."""
        if capture:
            marks = self._marks(capture)
            capture.set_tray(Tray(marks.outline, None if capture in self.trials else marks.die_size))
