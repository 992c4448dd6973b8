"""Tells a cocked die from a flat one that is only seen from aside."""

import itertools
from collections.abc import Sequence

import numpy as np

from vision.sighting import Sighting

_STEEPEST = 0.66
"""The sine of 41 degrees. Beyond it a side could pass for the top, whoever is at fault, die or camera."""
_MOST_DISAGREEMENT = 0.36
_WIDEST_LENS = 1.6
"""By how much flat dice at opposite ends of the picture can differ in lean."""


def cocked_dice(dice: Sequence[Sighting], longer_side_px: int) -> set[int]:
    """The indexes of the dice that do not lie flat.

    Flat dice share a floor, so they all lean alike, but for leaning away from the middle of the lens.
    Of two that disagree, the one that leans more is blamed.
    """
    steepness = [float(np.hypot(*die.lean)) for die in dice]
    cocked = {index for index, steep in enumerate(steepness) if steep > _STEEPEST}
    for one, other in itertools.combinations(range(len(dice)), 2):
        apart = np.subtract(dice[one].spot[:2], dice[other].spot[:2]) / longer_side_px
        difference = dice[one].lean - dice[other].lean
        lens = np.clip(difference @ apart / (apart @ apart), 0, _WIDEST_LENS)
        if np.hypot(*(difference - lens * apart)) > _MOST_DISAGREEMENT:
            cocked.add(max(one, other, key=steepness.__getitem__))
    return cocked
