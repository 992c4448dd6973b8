"""Learns how flat dice lean in this camera's view. One picture cannot tell a wide lens from a cocked die."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.reading import Die, Reading, Reason

_LEAST_DICE, _MOST_DICE = 4, 24
_USUAL_LENS, _LENS_WEIGHT = 0.5, 0.05
_FLAT, _COCKED, _COCKED_IN_SCATTERS = 0.2, 0.33, 4
_NEARLY_COCKED, _CERTAIN = 0.7, 0.999


class LeanModel:
    """A flat die's lean is the camera's own slant, plus the lens times the die's place in the picture."""

    def __init__(self) -> None:
        self._flat: deque[tuple[complex, complex]] = deque(maxlen=_MOST_DICE)
        self._slant, self._lens, self._most_off = 0j, _USUAL_LENS, _COCKED

    def learn(self, flat: Sequence[Die], width_px: int) -> None:
        self._flat += [(_place(die, width_px), die.lean) for die in flat]
        places, leans = np.array(self._flat).T
        aside = places - places.mean()
        along = np.vdot(aside, leans).real + _LENS_WEIGHT * _USUAL_LENS
        self._lens = float(along / (np.vdot(aside, aside).real + _LENS_WEIGHT))
        self._slant = complex((leans - self._lens * places).mean())
        scatter = float(np.std(leans - self._lens * places))
        self._most_off = max(_COCKED, _COCKED_IN_SCATTERS * scatter)

    def check(self, reading: Reading, width_px: int) -> Reading:
        """The reading, with a doubt on any die that leans otherwise."""
        offs = [abs(die.lean - self._slant - self._lens * _place(die, width_px)) for die in reading.dice]
        # If no die fits, the camera has been moved, and the next sure throws will teach its new slant.
        if len(self._flat) < _LEAST_DICE or not offs or min(offs) > _FLAT:
            return reading
        doubts = list(map(self._doubt, reading.dice, offs))
        dice = (replace(die, doubt=die.doubt or why) for die, why in zip(reading.dice, doubts, strict=True))
        reason = next((each for each in (Reason.COCKED, Reason.UNCLEAR) if each in doubts), None)
        return replace(reading, dice=tuple(dice)).doubted(reason) if reason else reading

    def _doubt(self, die: Die, off: float) -> Reason | None:
        if off > self._most_off:
            return Reason.COCKED
        # A top and a side can pass for one face with more pips, which then seems to lean half as much.
        return Reason.UNCLEAR if off > _NEARLY_COCKED * self._most_off and die.confidence < _CERTAIN else None


def _place(die: Die, width_px: int) -> complex:
    return complex(die.x_px, die.y_px) / width_px
