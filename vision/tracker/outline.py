"""Moves the marked outline along with a tray that is pushed or turned a little."""

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading import Corners, Die, Tray
from vision.search import is_in_tray
from vision.tracker.change import Sketch
from vision.tracker.watcher import Observation

_TURNS_DEG = (0, -3, 3, -6, 6, -9, 9)
_REACH_PX, _RIM_PX = 30, 6
_STRONG_EDGE, _LEAST_MATCH, _PLAIN_MATCH = 8, 0.4, 0.8


class OutlineFollower:
    """Looks for the edges of the first calm view in each later one."""

    def __init__(self, marked: Corners) -> None:
        self._marked = self._moved = marked
        self._home: MatLike | None = None
        self._seen: Sketch | None = None

    def see(self, now: Observation) -> None:
        if self._marked and now.motion is not None and now.backdrop is not self._seen:
            self._seen = now.backdrop
            # Capped, or the dice would outweigh the rim.
            edges = np.minimum(now.backdrop.edge, _STRONG_EDGE)
            if self._home is None or self._home.shape != edges.shape:
                self._home = edges
            self._moved = self._find(self._home, edges)

    def holds(self, die: Die, width: int, height: int) -> bool:
        """Whether it lies within the outline both as marked and as moved, since either may be wrong."""
        trays, point = (Tray(self._marked), Tray(self._moved)), complex(die.x_px, die.y_px)
        return all(is_in_tray(tray, point, width, height, die.size_px) for tray in trays)

    def _find(self, home: MatLike, edges: MatLike) -> Corners:
        size = np.array(edges.shape[::-1])
        marked, padded = np.array(self._marked) * size, np.pad(edges, _REACH_PX)
        low = np.clip(marked.min(0) - _RIM_PX, 0, size - 1).astype(int)
        high = np.clip(marked.max(0) + _RIM_PX, low + 1, size).astype(int)
        best, corners = _LEAST_MATCH, self._moved
        for angle in _TURNS_DEG:
            turn = cv2.getRotationMatrix2D(marked.mean(0).tolist(), angle, 1)
            tray = cv2.warpAffine(home, turn, size.tolist())[low[1] : high[1], low[0] : high[0]]
            _, match, _, at = cv2.minMaxLoc(cv2.matchTemplate(padded, tray, cv2.TM_CCOEFF_NORMED))
            if match > best:
                moved = cv2.transform(marked[None], turn)[0] + at - low - _REACH_PX
                best, corners = match, tuple(map(tuple, (moved / size).tolist()))
            if best > _PLAIN_MATCH:
                break
        return corners
