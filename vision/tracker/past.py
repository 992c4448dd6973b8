"""What the judge remembers of the frames since the camera's last outage."""

from dataclasses import dataclass, replace

import cv2
from cv2.typing import MatLike

from vision.tracker.backdrop import Backdrop
from vision.tracker.change import above, excess
from vision.tracker.steps import Steps
from vision.tracker.watcher import HISTORY_S, OUTAGE_S, Glance

_UNTOLD_S = 3.0


@dataclass(frozen=True)
class Remembered:
    """A frame of which only the small picture was kept."""

    at_s: float
    small: MatLike
    enlarged: float = 1

    def picture(self) -> MatLike:
        grey = cv2.resize(self.small, None, fx=self.enlarged, fy=self.enlarged, interpolation=cv2.INTER_CUBIC)
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)


class Past:
    def __init__(self) -> None:
        self.glances: list[Glance] = []
        """The last seconds, without their full pictures."""
        self.steps, self.backdrop = Steps(), Backdrop()

    @property
    def now(self) -> Glance:
        return self.glances[-1]

    def missed_something(self, first: Glance) -> bool:
        """Whether the view has changed during an outage that was too brief for the players to be told."""
        if not self.glances or not OUTAGE_S <= first.at_s - self.now.at_s < _UNTOLD_S:
            return False
        alike = first.small.shape == self.now.small.shape
        return (
            alike
            and cv2.countNonZero(above(excess(first.sketch, self.now.sketch), 2 * self.now.threshold)) > 3
        )

    def add(self, glance: Glance) -> None:
        self.glances.append(replace(glance, frame=None))
        while glance.at_s - self.glances[0].at_s > HISTORY_S:
            del self.glances[0]
        self.steps.see(self.now)
        self.backdrop.see(self.now)
