"""Turns throws into stored pictures, on a thread of its own so that no move waits for a JPEG."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial

import cv2
import numpy as np
from cv2.typing import MatLike

from service.capture.bundle import pack_throw
from service.capture.footage import Polygon
from service.play.journal.playthrough import Playthrough
from service.store.pictures import PicturePart, Pictures
from vision.events import Thrown
from vision.jpeg import encode_jpeg
from vision.reading import Die

PICTURE_PX = 1280
QUALITY = 85
TILE_PX = 160
TILE_FACES = 2.0
"""A die's tile is this many faces wide: enough to see whether it leans, too little to see the room."""
MOST_TILES = 6
BACKLOG = 4
WAIT_S = 10

log = logging.getLogger(__name__)


class PictureWriter:
    """`load` is for any thread, and the rest for the writer."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        self._pending: dict[tuple[int, int, bool], Future[None]] = {}

    def keep(self, game: int, picture: int, thrown: Thrown, outline: Polygon) -> None:
        """`outline` is the tray's, if it is marked."""
        if thrown.frame is None or self._is_behind():
            return
        save = partial(self._pictures.save, game, picture)
        self._pending[game, picture, False] = self._later(lambda: save(_pictures_of(thrown)))
        self._pending[game, picture, True] = self._later(
            lambda: save({PicturePart.FRAMES: pack_throw(thrown, outline=outline)})
        )

    def keep_offer(self, game: int, picture: int, thrown: Thrown) -> None:
        """Only the crop of the dice, since there may be an offer after every roll and few are counted."""

        def save() -> None:
            if crop := dice_picture(thrown):
                self._save_crop(game, picture, crop)

        if thrown.frame is not None and not self._is_behind():
            self._pending[game, picture, False] = self._later(save)

    def keep_dice(self, game: int, picture: int, crop: bytes) -> None:
        """A linked table sends only the crop of its dice."""
        self._pending[game, picture, False] = self._later(lambda: self._save_crop(game, picture, crop))

    def discard(self, game: int, picture: int) -> None:
        for part in PicturePart:
            self._later(partial(self._pictures.delete, game, picture, part))

    def peek(self, game: int, picture: int) -> bytes | None:
        """The crop of the dice, without waiting for one that is on its way."""
        return self._pictures.load(game, picture, PicturePart.DICE)

    def prune_frames(self, game: int, playthrough: Playthrough) -> None:
        """Frames are bulky. Once the next game has begun, only its questioned rolls keep theirs."""

        def thin() -> None:
            for line in (step.line for step in playthrough.steps() if step.move):
                if line.pictured and not (line.corrected or line.doubted):
                    self._pictures.delete(game, line.id, PicturePart.FRAMES)

        self._later(thin)

    def forget(self, game: int) -> None:
        self._later(lambda: self._pictures.forget(game))

    def load(self, game: int, picture: int, part: PicturePart) -> bytes | None:
        """A page asks as soon as it hears of the roll, so this waits for a picture that is on its way."""
        if pending := self._pending.get((game, picture, part is PicturePart.FRAMES)):
            wait([pending], WAIT_S)
        return self._pictures.load(game, picture, part)

    def close(self, timeout_s: float) -> None:
        wait([self._later(lambda: None)], timeout_s)
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _save_crop(self, game: int, picture: int, crop: bytes) -> None:
        """It stands for the whole picture too."""
        self._pictures.save(game, picture, {PicturePart.DICE: crop, PicturePart.PICTURE: crop})

    def _is_behind(self) -> bool:
        """A slow card costs pictures, not memory."""
        self._pending = {key: future for key, future in self._pending.items() if not future.done()}
        return len(self._pending) >= 2 * BACKLOG

    def _later(self, work: Callable[[], object]) -> Future[None]:
        def logged() -> None:
            try:
                work()
            except Exception:
                log.exception("A picture was lost")

        return self._executor.submit(logged)


def dice_picture(thrown: Thrown) -> bytes | None:
    return _crop(thrown.frame.picture(), thrown) if thrown.frame else None


def _pictures_of(thrown: Thrown) -> dict[PicturePart, bytes]:
    assert thrown.frame is not None
    picture = thrown.frame.picture()
    parts = {PicturePart.PICTURE: encode_jpeg(picture, QUALITY, PICTURE_PX)}
    if crop := _crop(picture, thrown):
        parts[PicturePart.DICE] = crop
    return parts


def _crop(picture: MatLike, thrown: Thrown) -> bytes | None:
    dice = sorted(thrown.reading.dice, key=lambda die: die.face)[:MOST_TILES]
    return encode_jpeg(np.hstack([_tile(picture, die) for die in dice]), QUALITY) if dice else None


def _tile(picture: MatLike, die: Die) -> MatLike:
    """Guests see these, so each die is cut out alone: a box around them all could be the whole picture."""
    side = max(2, round(TILE_FACES * die.size_px))
    cut = cv2.getRectSubPix(picture, (side, side), (float(die.x_px), float(die.y_px)))
    return cv2.resize(
        cut, (TILE_PX, TILE_PX), interpolation=cv2.INTER_AREA if side > TILE_PX else cv2.INTER_CUBIC
    )
