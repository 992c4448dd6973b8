"""What the networks take and give: the facts that training and reading must agree on."""

from enum import IntEnum

import numpy as np

FINDER_STRIDE_PX = 4
FINDER_SIZES_PX = (9.0, 22.0)
"""The top faces that the finder sees. More than an octave, so that halving a picture leaves no gap."""
FINDER_USUAL_PX = 14.0
FINDER_TONES = (16 * np.sqrt(np.arange(256))).round().clip(max=255).astype(np.uint8)
"""What the finder is given for each level. The root lifts dark scenes, so that it serves every exposure."""

CROP_PX = 40
CROP_FACES = 1.75
"""A crop is this many top faces wide."""
CROP_FACE_PX = CROP_PX / CROP_FACES
PIP_SPREAD_PX = 1.1
"""On the pip map, which is as large as the crop, each pip is a bell with this standard deviation."""
SYMBOL = 7
"""The face of a die that has a logo, an emblem or a word on top, whichever number that stands for."""


class Kind(IntEnum):
    """What is in the middle of a crop."""

    NOTHING = 0
    DIE = 1
    HIDDEN = 2
    """A die with part of its top face covered or cut off."""
    FOREIGN = 3
    """A die with numerals, or one that is no cube."""
