"""Asking the reader, with what has been learnt about the dice."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Protocol

from cv2.typing import MatLike

from vision.frame import Frame
from vision.reading import Die, Reading, Reason, Tray
from vision.tracker.change import SHRINK, Blob
from vision.tracker.floor import Floor
from vision.tracker.past import Remembered
from vision.tracker.watcher import Glance

NO_FACE = 0


class DiceReader(Protocol):
    def read(self, picture_bgr: MatLike, dice: int | None = None, tray: Tray | None = None) -> Reading: ...


class Eyes:
    """Learns from sure throws: the dice's size makes a reading quicker, and their lean makes it safer."""

    def __init__(self, reader: DiceReader) -> None:
        self._reader = reader
        self._tray = Tray()
        self._sizes: deque[float] = deque(maxlen=5)
        self._floor = Floor()
        self._glimpsed_size: float | None = None
        """Of the last clear dice, thrown or not. It serves until a throw is sure."""
        self.width_px = 0
        """Of the last picture read."""

    @property
    def tray(self) -> Tray:
        return replace(self._tray, die_size=median(self._sizes)) if self._sizes else self._tray

    def set_tray(self, tray: Tray) -> None:
        self._tray, self._floor, self._glimpsed_size = tray, Floor(), None
        self._sizes.clear()

    def learn(self, reading: Reading) -> None:
        self._sizes.append(median(die.size_px for die in reading.dice) / self.width_px)
        self._floor.learn(reading.dice, self.width_px)

    def read(self, glance: Glance, dice: int | None) -> tuple[Frame, Reading]:
        """Every die in view. Told how many to expect, the reader searches harder for the last.

        If the full picture has been let go, the small one shows where the dice are, but proves no face.
        """
        frame = glance.frame or Remembered(
            glance.at_s, glance.small, max(1, self.width_px / glance.small.shape[1])
        )
        picture = frame.picture()
        self.width_px = picture.shape[1]
        tray = replace(self.tray, die_size=self.tray.die_size or self._glimpsed_size)
        reading = self._reader.read(picture, dice, tray)
        if reading.reason is Reason.EXTRA:
            everything = self._reader.read(picture, None, tray).dice
            reading = replace(reading, dice=max(reading.dice, everything, key=len))
        if clear := [die.size_px for die in reading.dice if die.doubt is None]:
            self._glimpsed_size = median(clear) / self.width_px
        if glance.frame is None:
            reading = Reading(tuple(replace(die, doubt=Reason.BEHIND) for die in reading.dice), Reason.BEHIND)
        return frame, self._floor.check(reading, self.width_px)


def unread_dice(spots: Sequence[Blob], reading: Reading, scale: float, count: int) -> list[Die]:
    """Stand-ins for what settled like dice where the reader sees none, so that no throw goes unasked."""
    if reading.dice and reading.reason in (None, Reason.EXTRA, Reason.COCKED):
        return []
    doubt = reading.reason if reading.reason and not reading.reason.is_bad_throw else Reason.UNCLEAR
    dice = list(reading.dice)
    for spot in spots:
        centre = spot.centre * SHRINK / scale
        # A spot takes in the die's sides and shadow too.
        size_px = (
            reading.dice[0].size_px if reading.dice else 0.6 * min(spot.width, spot.height) * SHRINK / scale
        )
        if all(abs(centre - complex(die.x_px, die.y_px)) > 2 * size_px for die in dice):
            dice.append(Die(NO_FACE, 0, centre.real, centre.imag, size_px, doubt))
    # Where dice can be read, more such things than are missing are parts of a hand.
    hand = len(dice) > count and reading.dice and reading.reason not in (Reason.DARK, Reason.GLARE)
    return [] if hand else dice[len(reading.dice) :]
