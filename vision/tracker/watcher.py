"""The cheap half: sees every frame, and says where things move and when something new has settled."""

from collections import deque
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.frame import Frame
from vision.reading import Tray
from vision.tracker.change import Blob, Sketch, above, blobs, difference, excess, grown

STILL_S = 0.12
"""How long a die must be seen unchanged to be at rest, on the clock of `Glance.seen_s`."""
HISTORY_S = 4.0
"""How far back the judge can look."""
OUTAGE_S = 1.0
"""Without frames for this long, the tray may hold anything."""

_LONGEST_STEP_S = 0.061
_LEAST_THRESHOLD = 5.0
_THRESHOLD_IN_NOISES = 6.0
_LEAST_AREA_PX = 3
_CLEARANCE_PX = 2
_MOST_FLYING = 6
_LEAST_EDGE_GAIN = 0.7
_LULL_SHARE, _LULL_S = 0.2, 0.18
_SEARCH_EVERY_S = 0.06
_FAINT_SHARE, _STRONG_SHARE = 0.6, 1.5
_LARGEST_DIE_SHARE = 0.25


@dataclass(frozen=True)
class Glance:
    """What the watcher made of one frame."""

    at_s: float
    seen_s: float
    """A clock of evidence. It runs slowly over dropped and repeated frames, which prove no stillness."""
    interval_s: float
    """The usual time between frames."""
    small: MatLike
    sketch: Sketch
    noise: float
    """How much a pixel's tone usually changes from frame to frame."""
    frame: Frame | None
    """None once the full picture has been let go."""
    first: bool = False
    """Nothing before this frame can be compared with it."""
    repeated: bool = False
    motion: MatLike | None = None
    """A mask of what changed in the tray since the frame before, if anything did."""
    flying: bool = False
    """Only things as small as dice are moving."""
    settled: bool = False
    """Something has changed and then kept still, so the picture is worth reading."""
    spots: tuple[Blob, ...] = ()
    """The things among that which could be dice."""

    @property
    def threshold(self) -> float:
        """The least change of tone that is more than noise."""
        return _threshold(self.noise)


class Watcher:
    def __init__(self) -> None:
        self._outline: tuple[tuple[float, float], ...] = ()
        self._last: Glance | None = None
        self._intervals_s: deque[float] = deque(maxlen=15)
        self._noises: deque[float] = deque(maxlen=31)
        self._recent: deque[tuple[float, MatLike]] = deque()
        self._sketches: deque[tuple[float, Sketch]] = deque()
        self._unsettled = False
        self._flurry_px, self._flown_s, self._searched_s = 0, 0.0, 0.0
        self._known: Sketch
        self._inside: MatLike

    def set_tray(self, tray: Tray) -> None:
        if tray.outline != self._outline:
            self._outline, self._last = tray.outline, None

    def see(self, frame: Frame) -> Glance:
        last, sketch = self._last, Sketch.of(frame.small)
        if last and frame.small.shape == last.small.shape and 0 <= frame.at_s - last.at_s < OUTAGE_S:
            self._last = self._compare(frame, sketch, last)
        else:
            self._last = self._begin(frame, sketch)
        return self._last

    def _begin(self, frame: Frame, sketch: Sketch) -> Glance:
        self._known, self._unsettled = Sketch(sketch.tone.copy(), sketch.edge.copy()), False
        self._recent.clear()
        self._flurry_px, self._searched_s = 0, 0.0
        self._sketches = deque([(0, sketch)])
        self._inside = np.full_like(sketch.tone, 0 if self._outline else 255)
        if self._outline:
            corners = np.array(self._outline) * sketch.tone.shape[::-1]
            self._inside = grown(cv2.fillPoly(self._inside, [corners.round().astype(np.int32)], (255,)), 2)
        return Glance(frame.at_s, 0, 1 / 30, frame.small, sketch, 0, frame, first=True)

    def _compare(self, frame: Frame, sketch: Sketch, last: Glance) -> Glance:
        steps = difference(sketch, last.sketch)
        noise = cv2.mean(cv2.threshold(steps, last.threshold, 0, cv2.THRESH_TRUNC)[1])[0]
        usual_noise = median(self._noises) if self._noises else noise
        # A compressed copy of a frame is not exact, but differs far less than the sensor's noise.
        repeated = noise <= 0.2 * usual_noise and cv2.minMaxLoc(steps)[1] <= last.threshold
        if noise:
            self._noises.append(noise)
        threshold = _threshold(usual_noise)
        self._intervals_s.append(frame.at_s - last.at_s)
        seen_s = last.seen_s + min(frame.at_s - last.at_s, _LONGEST_STEP_S) * (0.5 if repeated else 1)

        motion = cv2.bitwise_and(above(excess(sketch, last.sketch, steps), threshold), self._inside)
        moving = cv2.countNonZero(motion) >= _LEAST_AREA_PX
        flying = moving and self._note_motion(motion, seen_s)
        while self._recent and seen_s - self._recent[0][0] >= STILL_S:
            self._recent.popleft()
        self._sketches.append((seen_s, sketch))
        while seen_s - self._sketches[1][0] >= STILL_S:
            self._sketches.popleft()
        settled, spots = False, tuple[Blob, ...]()
        if self._unsettled and not (self._recent and seen_s - self._searched_s < _SEARCH_EVERY_S):
            (settled, spots), self._searched_s = self._settle(sketch, threshold), seen_s
        if self._flurry_px and seen_s - self._flown_s >= _LULL_S:
            # Under a drifting camera nothing is ever quite still, but the dice stop flying.
            settled, self._flurry_px = settled or moving, 0
        return Glance(
            at_s=frame.at_s,
            seen_s=seen_s,
            interval_s=median(self._intervals_s),
            small=frame.small,
            sketch=sketch,
            noise=usual_noise,
            frame=frame,
            repeated=repeated,
            motion=motion if moving else None,
            flying=flying,
            settled=settled,
            spots=spots,
        )

    def _note_motion(self, motion: MatLike, seen_s: float) -> bool:
        """Remember where things moved, and say whether they could all be dice."""
        around = grown(motion, _CLEARANCE_PX)
        self._recent.append((seen_s, around))
        self._unsettled = True
        area_px = cv2.countNonZero(motion)
        if area_px <= max(2 * _LEAST_AREA_PX, _LULL_SHARE * self._flurry_px):
            return False
        things = blobs(around)
        if len(things) > _MOST_FLYING or not all(_is_compact(blob, motion) for blob in things):
            self._flurry_px = 0
            return False
        self._flurry_px, self._flown_s = max(self._flurry_px, area_px), seen_s
        return True

    def _settle(self, sketch: Sketch, threshold: float) -> tuple[bool, tuple[Blob, ...]]:
        """Take in what is new and still. While anything moves, only small things lying clear of it."""
        new = cv2.bitwise_and(excess(sketch, self._known), self._inside)
        strong = above(new, _STRONG_SHARE * threshold)
        still = self._lying_clear(sketch, new, strong, threshold) if cv2.countNonZero(strong) else []
        # A die that arrives adds edges, unless the tray has stronger ones. One that leaves takes them away.
        gains = [
            int(blob.within(sketch.edge).max()) / max(1, int(blob.within(self._known.edge).max()))
            for blob in still
        ]
        spots = tuple(blob for blob, gain in zip(still, gains, strict=True) if gain > 1)
        settled = max(gains, default=0) >= _LEAST_EDGE_GAIN
        if not self._recent:
            added = cv2.bitwise_and(
                above(new, threshold), cv2.compare(sketch.edge, self._known.edge, cv2.CMP_GE)
            )
            self._known, self._unsettled = Sketch(sketch.tone.copy(), sketch.edge.copy()), False
            return settled or cv2.countNonZero(added) >= _LEAST_AREA_PX, spots
        for blob in still:
            light = cv2.mean(self._known.tone)[0] - cv2.mean(sketch.tone)[0]
            blob.within(self._known.tone)[:] = cv2.convertScaleAbs(blob.within(sketch.tone), beta=light)
            blob.within(self._known.edge)[:] = blob.within(sketch.edge)
        return settled, spots

    def _lying_clear(self, sketch: Sketch, new: MatLike, strong: MatLike, threshold: float) -> list[Blob]:
        """The new things that could be dice, and have kept still. Faint change joins up a hand."""
        things = [
            blob
            for blob in blobs(grown(above(new, _FAINT_SHARE * threshold), 1))
            if _is_compact(blob, new)
            and cv2.countNonZero(blob.within(strong)) >= _LEAST_AREA_PX
            and not any(cv2.countNonZero(blob.within(around)) for _, around in reversed(self._recent))
        ]
        if not things or not self._recent:
            return things
        crept = excess(sketch, self._sketches[0][1])
        return [blob for blob in things if blob.within(crept).max() <= _FAINT_SHARE * threshold]


def _threshold(noise: float) -> float:
    return max(_LEAST_THRESHOLD, _THRESHOLD_IN_NOISES * noise)


def _is_compact(blob: Blob, picture: MatLike) -> bool:
    return blob.length <= min(_LARGEST_DIE_SHARE * max(picture.shape), 3 * min(blob.width, blob.height))
