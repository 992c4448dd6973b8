"""What the networks take and give: the facts that training and reading must agree on."""

from enum import IntEnum

FINDER_STRIDE_PX = 4
FINDER_SIZES_PX = (9.0, 22.0)
"""The top faces that the finder sees. More than an octave, so that halving a picture leaves no gap."""
FINDER_USUAL_PX = 14.0

CROP_PX = 40
CROP_FACES = 1.75
"""A crop is this many top faces wide."""
CROP_FACE_PX = CROP_PX / CROP_FACES
PIP_MAP_PX = 20
PIP_SPREAD = 0.75
"""Each pip is a bell on the pip map, with this standard deviation."""


class Kind(IntEnum):
    """What is in the middle of a crop."""

    NOTHING = 0
    DIE = 1
    HIDDEN = 2
    """A die with part of its top face covered or cut off."""
    FOREIGN = 3
    """A die with numerals, or one that is no cube."""
