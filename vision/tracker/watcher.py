"""Compares every frame with the last, and says where things move, where they stopped, and where hands are."""

from collections import deque
from dataclasses import dataclass
from functools import reduce
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike

from models.frame import Frame
from vision.reading import Corners, Tray
from vision.tracker.change import SHRINK, Blob, Sketch, above, blobs, difference, excess, grown, has_a_pair

_OUTAGE_S = 1.0
"""Without frames for this long, the tray may hold anything."""
CALM_S = 0.3
"""Without movement for this long, the tray is calm."""

_STOPPED_S, _CLEAR_S = 0.08, 0.15
_LONGEST_STEP_S = 0.061
_LEAST_THRESHOLD, _THRESHOLD_IN_NOISES = 5.0, 6.0
_LEAST_AREA_PX = 3
_MOST_FLYING = 6
_LARGEST_DIE_SHARE = 0.25
_HAND_SHRINK, _HAND_TONES, _LEAST_HAND_SHARE = 4, 9, 0.05
_STILLEST_HAND_S, _LONGEST_HAND_S = 1.2, 5.0
"""What keeps still or stays for longer is part of the view, such as a change of light."""


@dataclass(frozen=True)
class Observation:
    """What the watcher made of one frame."""

    at_s: float
    seen_s: float
    """A clock of evidence. It runs slowly over dropped and repeated frames, which prove no stillness."""
    interval_s: float
    """The usual time between frames."""
    sketch: Sketch
    backdrop: Sketch
    """The tray as it looked when it was last calm, with no hand in it."""
    noise: float
    """How much a pixel's tone usually changes from frame to frame."""
    frame: Frame | None
    """None once the full picture has been let go."""
    first: bool = False
    """Nothing before this frame can be compared with it."""
    repeated: bool = False
    motion: MatLike | None = None
    """A mask of what changed in the tray since the frame before, if anything did."""
    flying: tuple[Blob, ...] = ()
    """What moves, if all of it is as small as dice."""
    stopped: MatLike | None = None
    """A mask of where movement has just ended, if anywhere."""
    hands: tuple[MatLike, ...] = ()
    """The outlines of whatever large things cover the tray, with their shadows."""
    clear_s: float = 0
    """When the tray was last clear: with no hand in it, and nothing moving for a while."""

    def has_hand_at(self, point: complex) -> bool:
        at = point / SHRINK / _HAND_SHRINK - (0.5 + 0.5j)
        return any(cv2.pointPolygonTest(hand, (at.real, at.imag), True) > -0.75 for hand in self.hands)

    @property
    def small(self) -> MatLike:
        return self.sketch.small

    @property
    def threshold(self) -> float:
        """The least change of tone that is more than noise."""
        return _threshold(self.noise)


class Watcher:
    def __init__(self) -> None:
        self._outline: Corners = ()
        self._last: Observation | None = None
        self._intervals_s: deque[float] = deque(maxlen=15)
        self._noises: deque[float] = deque(maxlen=31)
        self._recent: deque[tuple[float, MatLike]] = deque()
        self._moved_s, self._busy_s, self._was_calm = 0.0, 0.0, False
        self._inside: MatLike

    def set_tray(self, tray: Tray) -> None:
        if tray.outline != self._outline:
            self._outline, self._last = tray.outline, None

    def see(self, frame: Frame) -> Observation:
        last, sketch = self._last, Sketch.of(frame.small)
        if last and frame.small.shape == last.small.shape and 0 <= frame.at_s - last.at_s < _OUTAGE_S:
            self._last = self._compare(frame, sketch, last)
        else:
            self._last = self._begin(frame, sketch)
        return self._last

    def _begin(self, frame: Frame, sketch: Sketch) -> Observation:
        self._recent.clear()
        # The first frame may show a hand, so any calm view is a better backdrop.
        self._moved_s, self._busy_s, self._was_calm = frame.at_s, 0, False
        self._inside = np.full_like(sketch.tone, 0 if self._outline else 255)
        if self._outline:
            corners = np.array(self._outline) * sketch.tone.shape[::-1]
            self._inside = grown(cv2.fillPoly(self._inside, [corners.round().astype(np.int32)], (255,)), 2)
        return Observation(frame.at_s, 0, 1 / 30, sketch, sketch, 0, frame, True, clear_s=frame.at_s)

    def _compare(self, frame: Frame, sketch: Sketch, last: Observation) -> Observation:
        steps = difference(sketch, last.sketch)
        noise = cv2.mean(cv2.threshold(steps, last.threshold, 0, cv2.THRESH_TRUNC)[1])[0]
        usual_noise = median(self._noises) if self._noises else noise
        # A compressed copy of a frame is not exact, but differs far less than the sensor's noise.
        repeated = noise <= 0.2 * usual_noise and cv2.minMaxLoc(steps)[1] <= last.threshold
        if noise:
            self._noises.append(noise)
        self._intervals_s.append(frame.at_s - last.at_s)
        seen_s = last.seen_s + min(frame.at_s - last.at_s, _LONGEST_STEP_S) * (0.5 if repeated else 1)

        threshold = _threshold(usual_noise)
        motion = cv2.bitwise_and(above(excess(sketch, last.sketch, steps), threshold), self._inside)
        moving = cv2.countNonZero(motion) >= _LEAST_AREA_PX and has_a_pair(motion)
        if moving:
            self._moved_s = frame.at_s
            self._recent.append((seen_s, grown(motion, 2)))
        things = blobs(self._recent[-1][1]) if moving else []
        all_small = len(things) <= _MOST_FLYING and all(_is_compact(blob, motion) for blob in things)
        calm_s, handled_s = last.at_s - self._moved_s, last.at_s - last.clear_s
        unhandled = not last.hands or calm_s >= _STILLEST_HAND_S or handled_s >= _LONGEST_HAND_S
        backdrop = last.sketch if calm_s >= CALM_S and (unhandled or not self._was_calm) else last.backdrop
        self._was_calm |= calm_s >= CALM_S
        hands = self._hands(sketch, backdrop) if moving or backdrop is not last.sketch else ()
        # A hand as grey as the tray shows only while it moves, and it often pauses.
        self._busy_s = seen_s if moving or hands else self._busy_s
        clear = seen_s - self._busy_s >= _CLEAR_S
        return Observation(
            at_s=frame.at_s,
            seen_s=seen_s,
            interval_s=median(self._intervals_s),
            sketch=sketch,
            backdrop=backdrop,
            noise=usual_noise,
            frame=frame,
            repeated=repeated,
            motion=motion if moving else None,
            flying=tuple(things) if all_small else (),
            stopped=self._stopped(seen_s),
            hands=hands,
            clear_s=frame.at_s if clear else last.clear_s,
        )

    def _hands(self, sketch: Sketch, backdrop: Sketch) -> tuple[MatLike, ...]:
        inside = np.ascontiguousarray(self._inside[::_HAND_SHRINK, ::_HAND_SHRINK])
        step = cv2.subtract(sketch.tone, backdrop.tone, dtype=cv2.CV_16S)
        step = cv2.resize(step, inside.shape[::-1])
        change_of_light = np.sort(step, axis=None)[step.size // 2]
        differs = above(cv2.convertScaleAbs(step, beta=-float(change_of_light)), _HAND_TONES)
        least = _LEAST_HAND_SHARE * cv2.countNonZero(inside)
        outlines = cv2.findContours(
            cv2.bitwise_and(differs, inside), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]
        return tuple(outline for outline in outlines if cv2.contourArea(outline) > least)

    def _stopped(self, seen_s: float) -> MatLike | None:
        ended = []
        while self._recent and seen_s - self._recent[0][0] >= _STOPPED_S:
            ended.append(self._recent.popleft()[1])
        if not ended:
            return None
        stopped = reduce(cv2.subtract, [moved for _, moved in self._recent], reduce(cv2.bitwise_or, ended))
        return stopped if cv2.countNonZero(stopped) else None


def would_see_motion(before: Observation, after: Observation, tray: Tray) -> bool:
    """If the one frame came straight after the other."""
    watcher = Watcher()
    watcher.set_tray(tray)
    watcher.see(Frame.of_small(0, before.small))
    return watcher.see(Frame.of_small(1 / 30, after.small)).motion is not None


def _threshold(noise: float) -> float:
    return max(_LEAST_THRESHOLD, _THRESHOLD_IN_NOISES * noise)


def _is_compact(blob: Blob, picture: MatLike) -> bool:
    return blob.length <= min(_LARGEST_DIE_SHARE * max(picture.shape), 3 * min(blob.width, blob.height))
