import cv2
import numpy as np
import pytest

from models.frame import Frame
from vision.reading import Die
from vision.tracker import Watcher
from vision.tracker.outline import OutlineFollower

WIDTH, HEIGHT = 320, 180
MARKED = np.array([(70, 30), (250, 30), (250, 150), (70, 150)], float)


def followed(corners):
    """After the tray was moved to these corners, on a table whose planks stay where they are."""
    follower, watcher = OutlineFollower(tuple(map(tuple, MARKED / (WIDTH, HEIGHT)))), Watcher()
    for number in range(100):
        small = np.full((HEIGHT, WIDTH), 150, np.uint8)
        small[::45] = 90
        tray = [(MARKED if number < 50 else corners).round().astype(np.int32)]
        cv2.polylines(cv2.fillPoly(small, tray, 40), tray, True, 220, 6)
        if number % 50 > 45:
            cv2.circle(small, (100 + 2 * (number % 50), 90), 7, 255, -1)
        follower.see(watcher.see(Frame(number / 30, small, small.copy)))
    return lambda x, y: follower.holds(Die(1, 1, x, y, 14), WIDTH, HEIGHT)


def test_a_tray_that_stays_keeps_its_outline():
    holds = followed(MARKED)
    assert [holds(x, 90) for x in (66, 73, 247, 254)] == [False, True, True, False]


@pytest.mark.parametrize("aside_px", [8, 30])
def test_the_table_where_a_pushed_tray_lay_is_no_longer_the_tray(aside_px):
    holds = followed(MARKED - (aside_px, 0))
    assert (holds(246 - aside_px, 90), holds(255 - aside_px, 90)) == (True, False)


def test_the_corner_that_a_turned_tray_has_left_is_no_longer_the_tray():
    holds = followed(cv2.transform(MARKED[None], cv2.getRotationMatrix2D((160, 90), 7, 1))[0])
    assert (holds(235, 133), holds(235, 147)) == (True, False)
