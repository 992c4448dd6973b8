"""The bounded queue between the capture thread and the reader thread."""

import math
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from vision.events import Event
from vision.tracker import Glance, Judge

Order = Callable[[Judge], list[Event] | None]

MOST_PICTURES = 16
MOST_GLANCES = 600
_SPACING_S = 0.1


@dataclass
class _Waiting:
    item: Glance | Order
    spare: float = -math.inf
    """How easily its full picture can be done without."""


class Backlog:
    """Never blocks the camera. When the reader falls behind, the least telling full pictures go first."""

    def __init__(self) -> None:
        self._waiting: deque[_Waiting] = deque()
        self._changed = threading.Condition()
        self._settled_s = self._sampled_s = -math.inf
        self._closed = False

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, item: Glance | Order) -> None:
        with self._changed:
            self._waiting.append(
                _Waiting(item, self._spare(item)) if isinstance(item, Glance) else _Waiting(item)
            )
            if len(self._waiting) > MOST_PICTURES:
                self._thin()
            self._changed.notify()

    def take(self) -> Glance | Order | None:
        """Wait for the next in order. None once closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            return None if self._closed else self._waiting.popleft().item

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._waiting.clear()
            self._changed.notify()

    def _spare(self, glance: Glance) -> float:
        """After the very first, pictures of something just settled matter most, then a few soon after."""
        if glance.first:
            return -1
        if glance.settled:
            self._settled_s = self._sampled_s = glance.at_s
            return 0 if glance.spots else _SPACING_S / 2
        since_s = min(glance.at_s - self._settled_s, 10)
        if glance.at_s - self._sampled_s < _SPACING_S:
            return since_s + 10
        self._sampled_s = glance.at_s
        return since_s

    def _thin(self) -> None:
        glances = [(entry, entry.item) for entry in self._waiting if isinstance(entry.item, Glance)]
        pictures = [pair for pair in glances if pair[1].frame is not None]
        if len(pictures) > MOST_PICTURES:
            entry, glance = max(pictures, key=lambda pair: pair[0].spare)
            entry.item = replace(glance, frame=None)
        if len(glances) > MOST_GLANCES:
            self._catch_up([glance for _, glance in glances])

    def _catch_up(self, glances: list[Glance]) -> None:
        """The reader is hopelessly behind. It goes on from the newest frame, and asks about the rest."""
        orders = [entry for entry in self._waiting if not isinstance(entry.item, Glance)]
        newest = replace(glances[-1], first=True)
        self._waiting = deque([*orders, _Waiting(newest, 0)])
        if stirred := next((glance for glance in glances if glance.motion is not None), None):
            self._waiting.appendleft(_Waiting(partial(Judge.skip, from_s=stirred.at_s, to_s=newest.at_s)))
