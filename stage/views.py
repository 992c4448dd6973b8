"""Keeps on disk what the scanner saw at a table, and which die each track truly was."""

import pickle
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cv2.typing import MatLike

from models.arrivals import Arrival
from models.finder import Spot
from stage.game import Truth
from stage.tables import Table, family_table, training_table
from vision.reader import Reader
from vision.sighting import Sighting
from vision.tracker import Tracker
from vision.tracker.tracks import TrayView

_THROWS, _FAMILY_THROWS = 7, 12
_MISJUDGED_BY = 1.5
"""In log odds."""
FIRST_SEED, FIRST_FAMILY_SEED = 300_000, 310_000


class Label(NamedTuple):
    die: int
    act: int
    """Counts the throws and the handling after each: an odd act is a throw."""
    from_s: float


@dataclass
class SeenTable:
    name: str
    truths: Sequence[Truth]
    counts: frozenset[int]
    cup: bool
    views: list[TrayView] = field(default_factory=list)
    labels: dict[int, Label] = field(default_factory=dict)
    """By the number of the track. A track of no die, or of a die in a hand, has none."""


class _BlindReader(Reader):
    """Stands for dice of a kind that the reader has never seen."""

    def examine(self, picture_bgr: MatLike, spots: Sequence[Spot]) -> list[Sighting]:
        return []


def write_views(folder: Path, seed: int) -> None:
    if seed < FIRST_FAMILY_SEED:
        seen = see_table(training_table(seed, _THROWS), _reader(blind=seed % 23 == 7), marked=seed % 3 > 0)
    else:
        seen = see_table(family_table(seed, _FAMILY_THROWS), _reader(blind=False), marked=True)
    (folder / f"{seed}.pickle").write_bytes(pickle.dumps(seen))


def read_views(path: Path) -> SeenTable:
    seen: SeenTable = pickle.loads(path.read_bytes())
    return seen


def misjudged(table: SeenTable, seed: int) -> SeenTable:
    """As if the arrival network told shifted dice less well there, as it does in real videos."""
    rng = np.random.default_rng(seed)
    bias = rng.normal(0, _MISJUDGED_BY)

    @cache
    def arrival(seen: Arrival) -> Arrival:
        odds = np.array([seen.thrown, seen.put_down, seen.shifted * np.exp(rng.normal(bias, _MISJUDGED_BY))])
        thrown, put_down, shifted = (odds / odds.sum()).tolist()
        return Arrival(thrown, put_down, shifted, seen.flight_s)

    track = cache(lambda seen: replace(seen, arrival=arrival(seen.arrival)))
    return replace(
        table, views=[replace(view, tracks=tuple(map(track, view.tracks))) for view in table.views]
    )


def see_table(table: Table, reader: Reader, marked: bool) -> SeenTable:
    recording = table.recording
    seen = SeenTable(recording.name, recording.truths, table.counts, table.cup)
    acts_s = [at_s for truth in recording.truths for at_s in (truth.started_s, truth.until_s)]
    tracker = Tracker(reader, table.counts, recording.tray if marked else None, table.cup)
    for frame in recording.frames:
        known = {track.number for track in tracker.detector.view.tracks}
        tracker.see(frame)
        if not seen.views or _is_news(tracker.detector.view, seen.views[-1]):
            seen.views.append(tracker.detector.view)
        for track in tracker.detector.view.tracks:
            # A die in the fingers is labelled once it is let go. Anything else is what it was at first.
            due = track.present and (track.is_readable or track.number not in known)
            for die in table.dice_at(frame.at_s) if due and track.number not in seen.labels else ():
                near = track.place.sizes_from(die.centre) < (0.6 if track.sighting else 1.2)
                if near and die.landed_s is not None:
                    act = bisect(acts_s, die.landed_s + 1e-6)
                    seen.labels[track.number] = Label(die.number, act, frame.at_s)
    return seen


def _is_news(view: TrayView, last: TrayView) -> bool:
    """Most frames change nothing, and tracking is quicker without them."""
    same = (view.tracks, view.calm, view.landing) == (last.tracks, last.calm, last.landing)
    return not same or view.at_s - last.at_s > 0.09


@cache
def _reader(blind: bool) -> Reader:
    return _BlindReader() if blind else Reader()
