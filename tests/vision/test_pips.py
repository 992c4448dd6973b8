import numpy as np
import pytest

from models.shapes import PIP_SPREAD
from vision.pips import face_by_pips

CORNERS = [(6, 6), (13, 6), (6, 13), (13, 13)]


def pip_map(pips):
    x, y = np.meshgrid(np.arange(20), np.arange(20))
    return np.float32(
        sum(
            (np.exp(-((x - at_x) ** 2 + (y - at_y) ** 2) / (2 * PIP_SPREAD**2)) for at_x, at_y in pips), 0 * x
        )
    )


@pytest.mark.parametrize(
    ("pips", "face"),
    [
        ([], None),
        ([(9, 10)], 1),
        ([(6, 6)], None),
        ([(6, 10), (13, 10)], 2),
        ([(6, 6), (10, 10), (13, 13)], 3),
        (CORNERS[:3], None),
        (CORNERS, 4),
        ([*CORNERS, (10, 10)], 5),
        ([*CORNERS, (6, 10)], None),
        ([*CORNERS, (6, 10), (13, 10)], 6),
        ([(x, y) for x in (7, 12) for y in (8.5, 9.7, 10.9)], 6),
        ([*CORNERS, (6, 10), (13, 10), (10, 10)], None),
    ],
)
def test_only_a_whole_layout_spells_a_face(pips, face):
    assert face_by_pips(pip_map(pips)) == face
