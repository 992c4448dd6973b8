import cv2
import numpy as np
import pytest

from models.frame import Frame
from vision.tracker import Watcher
from vision.tracker.knock import KnockDetector


def knocked(*views):
    """Each view is how many of nine posts stand where they first did; the others are shifted."""
    knocks = KnockDetector()
    for number, kept in enumerate(views):
        small, watcher = np.full((180, 320), 70, np.uint8), Watcher()
        for post in range(9):
            x = 15 + 32 * post + (0 if post < kept else 16)
            cv2.rectangle(small, (x, 10), (x + 4, 170), 220, -1)
        for step in range(15):
            knocks.see(watcher.see(Frame(2 * number + step / 10, small, small.copy)))
    return knocks.knocked


def test_the_warning_stays_until_the_view_is_plainly_back():
    assert not knocked(9, 6)
    assert knocked(9, 2, 6)
    assert not knocked(9, 2, 9)


@pytest.mark.parametrize(("aside_px", "is_knocked"), [(0, False), (30, True)])
def test_a_tray_with_a_bold_pattern_is_noticed_when_it_has_been_moved(aside_px, is_knocked):
    blots = cv2.GaussianBlur(np.random.default_rng(1).normal(0, 1, (180, 400)), (0, 0), 3)
    scene, knocks = (120 + 500 * blots).clip(0, 255).astype(np.uint8), KnockDetector()
    for number, left in enumerate((0, aside_px)):
        small, watcher = scene[:, left : left + 320].copy(), Watcher()
        for step in range(15):
            knocks.see(watcher.see(Frame(2 * number + step / 10, small, small.copy)))
    assert knocks.knocked == is_knocked
