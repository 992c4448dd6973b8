"""How a die came to where it lies: the moments round its rest, cut out and put to the arrival network."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from models.arrivals import MOMENTS_S, OFFSETS, ArrivalNetwork, Clip, Evidence
from vision.tracking.change import SHRINK
from vision.tracking.rest import Place
from vision.tracking.watcher import Glance

Weigh = Callable[[Sequence[Glance], Place, int], Evidence]
"""Takes the history, a die's place, and the index of the first glance in which it lay still."""


def weigh_by_network() -> Weigh:
    network = ArrivalNetwork()
    return lambda history, place, first: network.weigh(cut_clip(history, place, first))


def cut_clip(history: Sequence[Glance], place: Place, first: int) -> Clip:
    columns, rows = (
        ((middle + OFFSETS * place.size_px) / SHRINK - 0.5).astype(np.float32)
        for middle in (place.centre.real, place.centre.imag)
    )
    across, down = np.meshgrid(columns, rows)
    glances = [_nearest(history, history[first].at_s + moment_s) for moment_s in MOMENTS_S]
    tones = [glances[0].backdrop.tone, *(glance.sketch.tone for glance in glances)]
    return np.array([cv2.remap(tone, across, down, cv2.INTER_LINEAR) for tone in tones], np.uint8)


def _nearest(history: Sequence[Glance], at_s: float) -> Glance:
    after = bisect_left(history, at_s, key=lambda glance: glance.at_s)
    return min(history[max(0, after - 1) : after + 1], key=lambda glance: abs(glance.at_s - at_s))
