"""Notices that the camera no longer points where it did."""

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.tracker.change import above, grown
from vision.tracker.watcher import Observation

_QUIET_S = 1.0
_LANDMARK_EDGE = 5
_LEAST_LANDMARK_SHARE, _MOST_LANDMARK_SHARE = 0.015, 0.1
_LEAST_KEPT_SHARE, _SHARE_WHEN_BACK = 0.6, 0.75


class KnockDetector:
    """Compares the strong edges of a quiet view, such as the tray's rim, with those of the first one."""

    def __init__(self) -> None:
        self.knocked = False
        self._home: MatLike | None = None
        self._due_s: float | None = None

    def forget(self) -> None:
        """Take the next quiet view as the right one."""
        self.knocked, self._home, self._due_s = False, None, None

    def see(self, observation: Observation) -> None:
        if (
            observation.first
            or observation.motion is not None
            or (self._home is None and self._due_s is None)
        ):
            self._due_s = observation.at_s + _QUIET_S
        elif self._due_s is not None and observation.at_s >= self._due_s:
            self._due_s = None
            # A bold pattern has edges everywhere, which would match wherever the tray is moved.
            boldest = float(np.quantile(observation.sketch.edge, 1 - _MOST_LANDMARK_SHARE))
            self._compare(above(observation.sketch.edge, max(_LANDMARK_EDGE, boldest - 1)))

    def _compare(self, landmarks: MatLike) -> None:
        if cv2.countNonZero(landmarks) < _LEAST_LANDMARK_SHARE * landmarks.size:
            return  # Too dark or too plain to tell.
        if self._home is None or self._home.shape != landmarks.shape:
            self._home = landmarks
        # A hand adds edges and dim light takes some away, so either view may hold the other.
        kept = max(_share_within(self._home, landmarks), _share_within(landmarks, self._home))
        self.knocked = kept < (_SHARE_WHEN_BACK if self.knocked else _LEAST_KEPT_SHARE)


def _share_within(mask: MatLike, other: MatLike) -> float:
    return cv2.countNonZero(cv2.bitwise_and(mask, grown(other, 1))) / cv2.countNonZero(mask)
