"""Asking the reader, with what has been learnt about the dice."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median
from typing import Protocol

from cv2.typing import MatLike

from vision.reading import Die, Reading, Reason, Tray
from vision.tracker.change import SHRINK, Blob

NO_FACE = 0

_THROWS_TO_LEARN = 2


class DiceReader(Protocol):
    def read(self, picture_bgr: MatLike, dice: int | None = None, tray: Tray | None = None) -> Reading: ...


class Eyes:
    """Learns the size of the dice from sure throws, which makes a reading several times quicker."""

    def __init__(self, reader: DiceReader) -> None:
        self._reader = reader
        self._tray = Tray()
        self._sizes: deque[float] = deque(maxlen=5)

    @property
    def tray(self) -> Tray:
        learnt = len(self._sizes) >= _THROWS_TO_LEARN
        return replace(self._tray, die_size=median(self._sizes)) if learnt else self._tray

    def set_tray(self, tray: Tray) -> None:
        self._tray = tray
        self._sizes.clear()

    def learn(self, reading: Reading, width_px: int) -> None:
        self._sizes.append(median(die.size_px for die in reading.dice) / width_px)

    def read(self, picture_bgr: MatLike, dice: int | None) -> Reading:
        """Every die in the picture. Told how many to expect, the reader searches harder for the last."""
        reading = self._reader.read(picture_bgr, dice, self.tray)
        if reading.reason is Reason.EXTRA:
            everything = self._reader.read(picture_bgr, None, self.tray).dice
            reading = replace(reading, dice=max(reading.dice, everything, key=len))
        return reading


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
