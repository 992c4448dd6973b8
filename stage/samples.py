"""Labelled clips for the arrival network: the real tracker watches a table, and is told the truth."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from models.arrivals import MOMENTS_S, Arrival, ArrivalKind, Clip
from stage.clips import UNKNOWN
from stage.tables import TrueDie, training_table
from vision.expected import Expected
from vision.reader import Reader
from vision.tracker import ThrowDetector, Watcher
from vision.tracker.arrival import cut_clip
from vision.tracker.rest import Place
from vision.tracker.watcher import Observation

_THROWS = 4
_SEEN_AGAIN_S = 0.9
"""A die that shows again so long after its rest was only covered: its clip holds nothing of its coming."""


class _Labeller:
    def __init__(self, dice_at: Callable[[float], list[TrueDie]]) -> None:
        self.clips: list[Clip] = []
        self.labels: list[tuple[float, ...]] = []
        self._dice_at = dice_at
        self._rested_s: dict[tuple[int, float], float] = {}

    def weigh(self, history: Sequence[Observation], place: Place, first: int) -> Arrival:
        rested_s, arrival, flight_s = history[first].at_s, ArrivalKind.PUT_DOWN, 0.0
        dice = sorted(self._dice_at(history[-1].at_s), key=lambda die: place.sizes_from(die.centre))
        if dice and place.sizes_from((die := dice[0]).centre) < 0.8:
            first_s = self._rested_s.setdefault((die.number, die.let_go_s), rested_s)
            arrival = ArrivalKind.SHIFTED if rested_s - first_s > _SEEN_AGAIN_S else die.arrival
            flight_s = rested_s - die.let_go_s if arrival is ArrivalKind.THROWN else 0
        if first:
            self.clips.append(cut_clip(history, place, first))
            self.labels.append((arrival, flight_s, *[UNKNOWN] * len(MOMENTS_S)))
        thrown, put_down, shifted = (float(arrival is each) for each in ArrivalKind)
        return Arrival(thrown, put_down, shifted, flight_s)


def write_samples(folder: Path, seed: int) -> None:
    table = training_table(seed, _THROWS)
    labeller, watcher = _Labeller(table.dice_at), Watcher()
    detector = ThrowDetector(_reader(), weigh=labeller.weigh)
    detector.expect(Expected(table.counts))
    for frame in table.recording.frames:
        detector.see(watcher.see(frame))
    if labeller.clips:
        np.savez(folder / f"{seed}.npz", clips=labeller.clips, labels=labeller.labels)


@cache
def _reader() -> Reader:
    return Reader()
