"""Teaches the reader the owner's dice from what the log says of each throw, and keeps what it learns."""

import logging
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Literal, Self

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from service.play.handler import InputHandler
from service.saving.game_store import GameStore
from service.schema.calibration import KnownFace
from service.schema.snapshot import Doubt
from service.schema.values import Face
from service.store.database import StoreError
from vision.appearance import PORTRAIT_PX, Appearance
from vision.jpeg import encode_jpeg
from vision.memory import DiceMemory, Example
from vision.reading import Reading, Reason

DICE = "dice"
READINGS_KEPT = 300
SAVE_EVERY_S = 60.0
"""For what sure rolls add, to spare the card. An answer, or taking something back, is saved at once."""

log = logging.getLogger(__name__)


class _StoredExample(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    jpeg: bytes
    face: Face
    roll: tuple[int, ...] = Field(min_length=3)
    symbol: bool
    told: bool
    misread_as: Face | None

    @classmethod
    def of(cls, example: Example) -> Self:
        facts = {name: getattr(example, name) for name in cls.model_fields if name != "jpeg"}
        return cls(jpeg=_jpeg(example), **facts)

    def example(self) -> Example:
        portrait = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if portrait is None or portrait.shape != (PORTRAIT_PX, PORTRAIT_PX, 3):
            raise ValueError("an example's picture is damaged")
        return Example(Appearance(portrait), **self.model_dump(exclude={"jpeg"}))


class _Stored(BaseModel):
    version: Literal[1] = 1
    examples: tuple[_StoredExample, ...] = ()


class DiceLearner:
    """Learns the dice. It follows answers, corrections and undo by comparing each example with the log.

    An example's `roll` is its game, its line, and the faces that the line had when it was learnt.
    """

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._following: tuple[InputHandler, int | None] | None = None
        self._readings: dict[int, tuple[Reading, tuple[int, ...]]] = {}
        """By line of the open game: what was read, and the faces that have been learnt for it."""
        self._save_due_s = 0.0
        self.memory = self._saved = _read(store.recall(DICE))

    def view(self) -> tuple[KnownFace, ...]:
        groups: dict[tuple[int, bool], list[Example]] = {}
        for example in self.memory.examples:
            groups.setdefault((example.face, example.symbol), []).append(example)
        return tuple(
            KnownFace(
                face=face,
                symbol=symbol,
                examples=len(examples),
                picture=f"data:image/jpeg;base64,{b64encode(_jpeg(examples[-1])).decode()}",
            )
            for (face, symbol), examples in sorted(groups.items())
        )

    def follow(self, handler: InputHandler, new_readings: Mapping[int, Reading]) -> None:
        """Learn from each line that has got its faces, and forget what came from one that has changed."""
        game, memory = handler.game_id, self.memory
        if self._following != (handler, game):
            self._following, self._readings = (handler, game), {}
        for line, reading in new_readings.items():
            if any(die.appearance for die in reading.dice):
                self._readings[line] = reading, ()
        self._readings = dict(list(self._readings.items())[-READINGS_KEPT:])
        taught = {example.roll for example in memory.examples if example.roll[0] == game}
        rolls = handler.rolls({roll[1] for roll in taught} | self._readings.keys())
        for roll in taught:
            if rolls.get(roll[1], roll[2:]) != roll[2:]:
                memory = memory.forget(roll)
        for line, (reading, learnt) in self._readings.items():
            if game and (faces := rolls.get(line, learnt)) != learnt:
                self._readings[line] = reading, faces
                memory = memory.learn((game, line, *faces), reading, faces)
        self.memory = memory

    def answer_to(self, doubt: Doubt) -> tuple[int, ...] | None:
        """The faces, if the question is about a symbol that has been explained since the throw was read."""
        if doubt.reason != Reason.SYMBOL or doubt.id not in self._readings:
            return None
        reading, _ = self._readings[doubt.id]
        symbols = [die.appearance for die in reading.dice if die.doubt and die.appearance]
        faces = [face for symbol in symbols if (face := self.memory.recall(symbol).symbol)]
        return tuple(sorted((*doubt.seen, *faces))) if len(faces) == len(symbols) else None

    def save(self, now_s: float) -> None:
        """Save what has changed, if it is due. A disk that fails is tried again, and shows its own fault."""
        if self.memory is self._saved:
            return
        now, before = set(self.memory.examples), set(self._saved.examples)
        urgent = len(now) < len(before) or any(each.told or each.symbol for each in before - now)
        urgent = (urgent or any(each.told for each in now - before)) and not self._store.fault
        if urgent or now_s >= self._save_due_s:
            self._save_due_s = now_s + SAVE_EVERY_S
            stored = _Stored(examples=tuple(map(_StoredExample.of, self.memory.examples)))
            with suppress(StoreError):
                self._store.remember(DICE, stored.model_dump_json())
                self._saved = self.memory

    def adopt(self, stored: str | None) -> None:
        """Take what another station has learnt, unless this one has dice of its own."""
        if not self.memory.examples:
            # Its games have other ids here, and no game has 0.
            examples = (replace(each, roll=(0, *each.roll[1:])) for each in _read(stored).examples)
            self.memory = DiceMemory(tuple(examples))
            self.save(now_s=self._save_due_s)

    def forget_all(self) -> None:
        """Raises `StoreError`, and then forgets nothing."""
        self._store.remember(DICE, None)
        self._readings.clear()
        self.memory = self._saved = DiceMemory()


def _read(text: str | None) -> DiceMemory:
    try:
        stored = _Stored.model_validate_json(text or "{}")
        return DiceMemory(tuple(each.example() for each in stored.examples))
    except ValueError:
        log.exception("What was learnt of the dice cannot be read, and will be learnt again")
        return DiceMemory()


def _jpeg(example: Example) -> bytes:
    return encode_jpeg(example.appearance.portrait, 92)
