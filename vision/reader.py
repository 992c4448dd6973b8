"""Reads the dice in one picture."""

from dataclasses import replace
from pathlib import Path

from cv2.typing import MatLike

from models.faces import FaceReader
from models.finder import Finder
from models.network import WEIGHTS
from vision.reading import Reading, Reason, Tray
from vision.search import search
from vision.sighting import Sighting, examine
from vision.verdict import verdict

MOST_SPOTS = 80


class Reader:
    def __init__(self, weights: Path = WEIGHTS, threads: int = 1) -> None:
        self._finder = Finder(weights, threads)
        self._faces = FaceReader(weights, threads)

    def read(self, picture_bgr: MatLike, dice: int | None = None, tray: Tray | None = None) -> Reading:
        """With `dice`, the reading is sure only if exactly that many are there."""
        tray = tray or Tray()
        reading = verdict(picture_bgr, self.sightings(picture_bgr, tray), dice)
        if tray.die_size and reading.reason is Reason.MISSING:
            # Someone may have brought dice of another size.
            return self.read(picture_bgr, dice, replace(tray, die_size=None))
        return reading

    def sightings(self, picture_bgr: MatLike, tray: Tray) -> list[Sighting]:
        return examine(self._faces, picture_bgr, search(self._finder, picture_bgr, tray)[:MOST_SPOTS])
