"""When a die came to rest: the first frame in which it looked as it does now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import cv2
import numpy as np
from cv2.typing import MatLike

from models.faces import Floats
from vision.tracker.change import SHRINK, TONES, shift
from vision.tracker.watcher import Observation

STILL_S = 0.12
"""How long a die must be seen unchanged to be at rest, on the clock of `Observation.seen_s`."""

_LEAST_TOLERANCE, _CALM_TOLERANCE, _MOST_TOLERANCE = 0.02, 0.025, 0.08
_SHAKEN_TOLERANCES, _SHADED_TOLERANCE, _SHADED_SLACK_PX = 2.5, 0.6, 0.55
_TURNS_DEG = (0, -7, 7, -20, 20, -40, 40, -65, 65, 90, -90, 125, -125, 180)
_SEARCH_PX = 4
_UNLIKE_THE_TRAY, _LONGEST_COVER_S = 0.75, 1.3
_STRIDE_FROM_S, _STRIDE_FRAMES = 0.3, 8
_FLOAT_TONES = TONES.astype(np.float32)


@dataclass(frozen=True)
class Place:
    """Where a die lies in the small picture, as x + iy, and the edge of its top face."""

    centre: complex
    size_px: float

    def sizes_from(self, centre: complex) -> float:
        return abs(self.centre - centre) / self.size_px

    def is_at(self, other: "Place", edges: float) -> bool:
        return abs(self.centre - other.centre) < edges * min(self.size_px, other.size_px)

    def is_in(self, mask: MatLike | None) -> bool:
        return mask is not None and cv2.countNonZero(self.within(mask)) > 0

    def within(self, sketch: MatLike) -> MatLike:
        """The part of something of a sketch's size that the die covers."""
        x, y, reach = (round(px / SHRINK) for px in (self.centre.real, self.centre.imag, 0.8 * self.size_px))
        return sketch[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]


class Likeness:
    """How a die looks in one small picture, whatever the light."""

    def __init__(self, small: MatLike, place: Place) -> None:
        self.place = place
        self._side_px = max(7, round(1.3 * place.size_px))
        self._patch = self._cut(small, place.centre, 0)
        self._spread = _spread(self._patch)
        self._pattern = self._patch - cv2.mean(self._patch)[0]

    def most_unlike(self, observation: Observation) -> float:
        """How unlike itself the camera's noise can make it look."""
        return min(_CALM_TOLERANCE + (observation.noise / max(self._spread, 0.1)) ** 2, _MOST_TOLERANCE)

    def find(self, small: MatLike, near: complex) -> tuple[float, complex]:
        """How unlike it the best match close to `near` is, from 0 to 2, and where that lies."""
        if (unlike := self.unlike(small, near)) <= _LEAST_TOLERANCE / 2:
            return unlike, near  # The usual case, at a fifth of the cost of a search.
        scores = cv2.matchTemplate(self._cut(small, near, _SEARCH_PX), self._patch, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        centre = near + complex(_summit(scores[y], x) - _SEARCH_PX, _summit(scores[:, x], y) - _SEARCH_PX)
        if best > 1 - _LEAST_TOLERANCE / 4 or best < 0.5:
            return 1 - best, centre
        return min(1 - best, self.unlike(small, centre)), centre

    def unlike(self, small: MatLike, centre: complex) -> float:
        patch = self._cut(small, centre, 0)
        spreads = self._spread * _spread(patch)
        return 1 - float(np.vdot(patch, self._pattern)) / max(patch.size * spreads, 1e-6)

    def is_turned(self, small: MatLike, centre: complex) -> bool:
        """Whether it fits better at another angle. A shadow changes how a die looks, but never turns it."""
        return bool((self._turned @ self._cut(small, centre, 0).ravel()).argmax())

    @cached_property
    def _turned(self) -> Floats:
        """A row for each of `_TURNS_DEG`: the disc in the middle of the pattern, of unit length."""
        side_px, middle = self._side_px, (self._side_px - 1) / 2
        disc = np.hypot(*np.indices((side_px, side_px)) - middle) <= middle
        turns = (cv2.getRotationMatrix2D((middle, middle), angle, 1) for angle in _TURNS_DEG)
        rows = np.array(
            [cv2.warpAffine(self._pattern, turn, disc.shape) * disc for turn in turns], np.float32
        )
        rows = rows.reshape(len(rows), -1)
        return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6), np.float32)

    def _cut(self, small: MatLike, centre: complex, margin_px: int) -> MatLike:
        """The detail round a point: finer than a shadow's edge, coarser than noise."""
        rim_px = max(2, round(self.place.size_px / 3))
        side_px = self._side_px + 2 * (margin_px + rim_px)
        height, width = small.shape
        middle = min(max(centre.real - 0.5, 0), width - 1), min(max(centre.imag - 0.5, 0), height - 1)
        tone = cv2.LUT(cv2.getRectSubPix(small, (side_px, side_px), middle), _FLOAT_TONES)
        fine, coarse = _blurs(side_px, rim_px)
        return fine @ tone @ fine.T - coarse @ tone @ coarse.T


@cache
def _blurs(side_px: int, rim_px: int) -> tuple[Floats, Floats]:
    """Matrices that blur a square and cut off its rim. On so few pixels, OpenCV's filters are far slower."""
    each = np.eye(side_px, dtype=np.float32)
    fine, coarse = cv2.GaussianBlur(each, (1, 5), 0.8), cv2.blur(each, (1, 2 * rim_px + 1))
    return np.float32(1) * fine[rim_px:-rim_px], np.float32(1) * coarse[rim_px:-rim_px]


def first_still(history: Sequence[Observation], place: Place) -> int | None:
    """The index from which the die at this place has lain still, if that is long enough to be at rest."""
    now, likeness = history[-1], Likeness(history[-1].small, place)
    if likeness.find(_before(history, STILL_S).small, place.centre)[0] > likeness.most_unlike(now):
        return None
    tolerance = _tolerance(history, likeness)
    first, centre = _run_back(history, len(history) - 1, likeness.place.centre, likeness, tolerance)
    # A hand or its shadow may have passed over a die that was already at rest.
    probe, probed_s = first, history[first].seen_s
    # Beside the tray's rim, even the bare place looks somewhat like the die.
    loosely = min(_SHADED_TOLERANCE, likeness.unlike(history[first].backdrop.small, centre)) / 2
    while (probe := probe - 1) > 0 and history[first].at_s - history[probe].at_s < _LONGEST_COVER_S:
        if probed_s - history[probe].seen_s < STILL_S / 2:
            continue
        probed_s = history[probe].seen_s
        small = history[probe].small
        unlike = likeness.unlike(small, centre)
        if unlike <= tolerance or (unlike <= loosely and not likeness.is_turned(small, centre)):
            start, _ = _run_back(history, probe, centre, likeness, tolerance)
            if probed_s - history[start].seen_s >= STILL_S / 2:
                first = probe = start
    return first if first == 0 or now.seen_s - history[first].seen_s >= STILL_S else None


def has_changed(now: Observation, place: Place, since: Iterable[Observation], least: float) -> bool:
    """Whether the place is more than `least` unlike the calm tray of any of these earlier moments."""
    likeness = Likeness(now.small, place)
    return any(likeness.find(past.backdrop.small, place.centre)[0] > least for past in since)


def has_paused(history: Sequence[Observation], place: Place, span_s: float) -> bool:
    """A quick look at whether whatever is at this place is just as it was a moment ago."""
    now, before = history[-1], _before(history, span_s)
    tone = place.within(now.sketch.tone)
    if _spread(cv2.subtract(tone, place.within(before.sketch.tone), dtype=cv2.CV_16S)) > _spread(tone):
        return False  # Usually a hand is passing, and the sketch shows that more cheaply.
    likeness = Likeness(now.small, place)
    return likeness.unlike(before.small, place.centre) <= likeness.most_unlike(now)


def moment_of_rest_s(history: Sequence[Observation], first: int) -> float:
    """The time of the first still frame, or up to two frames earlier if those before it were lost."""
    still = history[first]
    moving = next(
        (observation for observation in reversed(history[:first]) if not observation.repeated), still
    )
    error_s = 2 * history[-1].interval_s
    return max(still.at_s - error_s, min(still.at_s, moving.at_s + error_s))


def _before(history: Sequence[Observation], span_s: float) -> Observation:
    return next(
        (past for past in reversed(history) if history[-1].seen_s - past.seen_s >= span_s), history[0]
    )


def _tolerance(history: Sequence[Observation], likeness: Likeness) -> float:
    """As much as the die differs from frame to frame, if the camera's noise explains that, and not a spin."""
    earlier = [observation for observation in islice(reversed(history), 1, 5) if not observation.repeated][:2]
    own = min(
        (likeness.find(observation.small, likeness.place.centre)[0] for observation in earlier), default=0
    )
    return min(max(3 * own, _LEAST_TOLERANCE), likeness.most_unlike(history[-1]))


def _run_back(
    history: Sequence[Observation], index: int, centre: complex, likeness: Likeness, tolerance: float
) -> tuple[int, complex]:
    """How far back from `index` the die is unchanged, and where it was then."""
    anchor, anchor_centre = history[index], centre
    slack_px = max(0.5, 0.06 * likeness.place.size_px)
    still_s = anchor.seen_s
    while index > 0:
        # A spinning die can look the same at each stride, so strides wait until it has long been still.
        if still_s - history[index].seen_s > _STRIDE_FROM_S:
            stride = max(0, index - _STRIDE_FRAMES)
            if likeness.unlike(history[stride].small, centre) <= tolerance:
                index = stride
                continue
        observation = history[index - 1]
        unlike, found = likeness.find(observation.small, centre)
        moved = abs(found - anchor_centre) > slack_px
        shaded = abs(found - anchor_centre) < _SHADED_SLACK_PX and tolerance < unlike <= _SHADED_TOLERANCE
        # On a speckled tray, the bare place looks somewhat like the die too.
        shaded = shaded and unlike < _UNLIKE_THE_TRAY * likeness.unlike(observation.backdrop.small, found)
        if shaded and not likeness.is_turned(observation.small, found):
            index -= 1
            continue
        if unlike > _SHAKEN_TOLERANCES * tolerance:
            break
        if moved or unlike > tolerance:
            place = Place(anchor_centre, likeness.place.size_px)
            with_it, without = _moved_along(observation, anchor, place, anchor_centre - found)
            shaken, slid = with_it > 1.5 * without + 5, without > 1.5 * with_it + 5
            # A shake blurs a die a little. On a featureless tray a shift proves nothing either way.
            if (moved and slid) or (unlike > tolerance and not shaken):
                break
        if moved:
            anchor, anchor_centre = observation, found
        index, centre = index - 1, found
    return index, centre


def _moved_along(before: Observation, after: Observation, place: Place, way: complex) -> tuple[int, int]:
    """How many pixels round a die went the same `way`, as when the table shakes, and how many stayed."""
    # Shifting blurs, so each picture of both pairs is shifted by as much.
    x_px, y_px = way.real / SHRINK / 2, way.imag / SHRINK / 2
    onward = shift(before.sketch.tone, x_px, y_px)
    unmoved, moved = (_error(shift(after.sketch.tone, s * x_px, s * y_px), onward) for s in (1, -1))
    gain = unmoved - moved
    place.within(gain)[:] = 0
    return int(np.count_nonzero(gain > 3)), int(np.count_nonzero(gain < -3))


def _error(tone: MatLike, other: MatLike) -> MatLike:
    step = cv2.subtract(tone, other, dtype=cv2.CV_16S)
    return cv2.absdiff(step, cv2.blur(step, (9, 9)))


def _spread(patch: MatLike) -> float:
    return float(cv2.meanStdDev(patch)[1][0, 0])


def _summit(scores: MatLike, peak: int) -> float:
    """Where the parabola through a peak and its neighbours is highest."""
    if not 0 < peak < len(scores) - 1:
        return peak
    left, middle, right = (float(score) for score in scores[peak - 1 : peak + 2])
    bend = left - 2 * middle + right
    return peak + (0.5 * (left - right) / bend if bend < 0 else 0)
