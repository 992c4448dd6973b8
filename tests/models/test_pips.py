import numpy as np
import pytest

from models.pips import face_by_pips
from models.shapes import CROP_PX, PIP_SPREAD_PX

CORNERS = [(13, 13), (26, 13), (13, 26), (26, 26)]
MIDDLE = (19, 20)


def pip_map(pips):
    x, y = np.meshgrid(np.arange(CROP_PX), np.arange(CROP_PX))
    bells = (np.exp(-((x - at_x) ** 2 + (y - at_y) ** 2) / (2 * PIP_SPREAD_PX**2)) for at_x, at_y in pips)
    return np.float32(sum(bells, 0 * x))


@pytest.mark.parametrize(
    ("pips", "face"),
    [
        ([], None),
        ([MIDDLE], 1),
        (CORNERS[:1], None),
        ([(13, 20), (26, 20)], 2),
        ([(13, 13), MIDDLE, (26, 26)], 3),
        (CORNERS[:3], None),
        (CORNERS, 4),
        ([*CORNERS, MIDDLE], 5),
        ([*CORNERS, (13, 20)], None),
        ([*CORNERS, (13, 20), (26, 20)], 6),
        ([(x, y) for x in (15, 24) for y in (16, 20, 24)], 6),
        ([(x, y) for x in (16, 23) for y in (18, 20, 22)], 6),
        ([*CORNERS, (13, 20), (26, 20), MIDDLE], None),
    ],
)
def test_only_a_whole_layout_spells_a_face(pips, face):
    assert face_by_pips(pip_map(pips)) == face


def test_the_faint_far_pips_of_a_clear_die_are_not_counted():
    assert face_by_pips(pip_map([MIDDLE]) + 0.3 * pip_map(CORNERS)) == 1
