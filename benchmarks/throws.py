"""Stages throws, with as many disturbances between them, and holds tracker and referee to the truth.

python -m benchmarks.throws                  2,000 throws, read at once
python -m benchmarks.throws --delay-s 1      each reading a second slower
python -m benchmarks.throws --slowdown 15    all judging 15 times slower; yardstick.py gives a Pi's factor
"""

import argparse
import sys
import time
from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from hardware.cameras.camera import Frame
from hardware.virtual import Table, Throw
from hardware.virtual.untidy import Untidy, untidy_table
from service.lookout.backlog import Backlog
from service.play.evening import Evening
from service.play.requests import Player, StartGame
from vision.events import Event, Judged, Seen, Thrown
from vision.reader import Reader
from vision.reading import Reading
from vision.tracker import DiceReader, Glance, Judge, Watcher

THROWS_A_TABLE = 20
FAULTS = ("missed", "twice", "invented", "wrong", "early press counted after", "late press counted before")


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    watch_ms: list[float] = field(default_factory=list)
    decision_s: list[float] = field(default_factory=list)
    rest_error_frames: list[float] = field(default_factory=list)

    @property
    def faults(self) -> dict[str, int]:
        return {fault: self.counts[fault] for fault in FAULTS if self.counts[fault]}

    def note(self, what: str, where: str) -> None:
        self.counts[what] += 1
        self.notes.append(f"{what}: {where}")


class Station:
    """The lookout's two threads and the queue between them, on a simulated clock."""

    def __init__(self, reader: DiceReader, dice: int, tally: Tally, delay_s: float, slowdown: float) -> None:
        self.heard: list[tuple[float, Event]] = []
        self._reader, self._tally, self._delay_s, self._slowdown = reader, tally, delay_s, slowdown
        self._watcher, self._backlog, self._judge = Watcher(), Backlog(), Judge(self)
        self._judge.expect(dice)
        self._free_s = self._drawing_s = 0.0

    def read(self, *arguments):
        self._tally.counts["readings"] += 1
        self._free_s += self._delay_s
        return self._reader.read(*arguments)

    def see(self, frame: Frame) -> None:
        self.judge_until(frame.at_s)
        frame = replace(frame, picture=self._untimed(frame.picture))
        before_s = time.thread_time()
        glance = self._watcher.see(frame)
        self._tally.watch_ms.append(1000 * (time.thread_time() - before_s))
        self._backlog.put(glance)
        self.heard.append((frame.at_s, Seen(frame.at_s)))

    def judge_until(self, now_s: float) -> None:
        while len(self._backlog) and self._free_s <= now_s:
            item = self._backlog.take()
            self._drawing_s, before_s = 0, time.thread_time()
            if isinstance(item, Glance):
                self._free_s = max(self._free_s, item.at_s)
                events = self._judge.judge(item)
            else:
                events = item(self._judge)
            self._free_s += self._slowdown * (time.thread_time() - before_s - self._drawing_s)
            light = [replace(e, frame=None, lead_up=()) if isinstance(e, Thrown) else e for e in events]
            self.heard += [(self._free_s, event) for event in light]

    def is_done_by(self, now_s: float) -> bool:
        return self._free_s <= now_s

    def _untimed(self, draw: Callable) -> Callable:
        """A real camera has its picture ready."""

        def picture():
            before_s = time.thread_time()
            drawn = draw()
            self._drawing_s += time.thread_time() - before_s
            return drawn

        return picture


@dataclass(frozen=True)
class Staged:
    name: str
    throw: Throw
    disturbance: str
    press_s: float
    ends_s: float


def play(
    seed: int, throws: int, reader: DiceReader, tally: Tally, delay_s=0.0, slowdown=0.0, table=None
) -> None:
    """One table's throws. A BANK is slapped round each moment of rest, and may shake the view."""
    table = table or untidy_table(seed)
    untidy, rng = Untidy(table, seed), np.random.default_rng(seed)
    station = Station(reader, table.dice, tally, delay_s, slowdown)
    evening = []
    for _ in range(throws):
        name, throw = untidy.throw()
        press_s = throw.rested_s + rng.uniform(-4, 8) / table.frames_per_s
        if rng.random() < 0.3:
            table.shake(press_s)
        # At a few frames a second even a quick player must leave the dice for some frames.
        table.planned_s = max(table.planned_s, throw.rested_s + 5 / table.frames_per_s)
        evening.append(Staged(name, throw, untidy.disturb(), press_s, table.planned_s))
        for frame in table.frames():
            station.see(frame)
    # The camera runs on until the reader has caught up: were it to stop, presses would count as they stand.
    for _ in range(20):
        table.wait(1.5)
        for frame in table.frames():
            station.see(frame)
        if station.is_done_by(table.planned_s):
            break
    station.judge_until(float("inf"))
    heard, begins_s = sorted(station.heard, key=lambda pair: pair[0]), 0.0
    mendable = False
    for number, staged in enumerate(evening):
        where = f"table {seed}, throw {number} ({staged.name}, then {staged.disturbance})"
        reports = [
            (at_s, e) for at_s, e in heard if isinstance(e, Thrown) and begins_s <= e.rested_s < staged.ends_s
        ]
        if staged.name == "mended" and not mendable:
            # The station took the bad throw for a roll, so one die more is rightly no throw.
            tally.counts["not graded"] += 1
        elif report := _grade_throw(staged.throw, reports, table, tally, where):
            _grade_press(
                staged,
                report,
                heard[bisect(heard, begins_s, key=lambda pair: pair[0]) :],
                table,
                tally,
                where,
            )
        reasons = [thrown.reading.reason for _, thrown in reports]
        begins_s, mendable = staged.ends_s, any(reason and reason.is_bad_throw for reason in reasons)


def _grade_throw(throw: Throw, reports: list[tuple[float, Thrown]], table: Table, tally: Tally, where: str):
    """Returns the report of a good throw that was scored without asking."""
    tally.counts["bad throws" if throw.bad else "good throws"] += 1
    timely = [pair for pair in reports if throw.started_s <= pair[1].rested_s <= throw.rested_s + 0.8]
    for pair in reports:
        if pair not in timely:
            tally.note("invented" if pair[1].reading.sure else "asked about no throw", where)
    if len(timely) != 1:
        tally.note("twice" if timely else "missed", where)
        return None
    heard_s, thrown = timely[0]
    if not thrown.reading.sure:
        if not throw.bad:
            tally.note("asked", f"{where}: {thrown.reading.reason}")
        return None
    if throw.bad and thrown.reading.faces == throw.faces:
        tally.note("cocked die taken for flat", where)
        return None
    if thrown.reading.faces != throw.faces:
        tally.note("wrong", f"{where}: {throw.faces} read as {thrown.reading.faces}")
        return None
    tally.decision_s.append(heard_s - throw.rested_s)
    tally.rest_error_frames.append((thrown.rested_s - throw.rested_s) * table.frames_per_s)
    return thrown


def _grade_press(staged: Staged, thrown: Thrown, heard: list, table: Table, tally: Tally, where: str) -> None:
    tally.counts["presses"] += 1
    late_frames = (staged.press_s - staged.throw.rested_s) * table.frames_per_s
    before = _counts_before(staged.press_s, thrown, heard)
    if late_frames <= 0 and not before:
        tally.note("early press counted after", f"{where}: {late_frames:.1f} frames")
    elif late_frames > 4 and before:
        tally.note("late press counted before", f"{where}: {late_frames:.1f} frames")


def _counts_before(press_s: float, thrown: Thrown, heard: list[tuple[float, Event]]) -> bool:
    """Asks the real referee, in a game of its own, with each event arriving when the station had it."""
    evening, begun_s = Evening(), min(press_s, thrown.started_s) - 10
    start = StartGame(game="bank", players=[Player(name=name) for name in ("Ada", "Bo", "Cy")])
    evening.open(1, evening.request(start, begun_s).new_game, [], begun_s)
    # An empty pot cannot be banked.
    as_pair = replace(thrown, reading=Reading(thrown.reading.dice[:2]))
    evening.see(replace(as_pair, started_s=begun_s + 1, rested_s=begun_s + 2), begun_s + 3)
    evening.see(Judged(begun_s + 4), begun_s + 4)
    events = [
        (at_s, as_pair if e is thrown else e) for at_s, e in heard if e is thrown or not isinstance(e, Thrown)
    ]
    for now_s, event in sorted([*events, (press_s, None)], key=lambda pair: pair[0]):
        evening.tick(now_s)
        evening.see(event, now_s) if event else evening.seat_button(2, True, now_s)
        if (
            now_s > press_s
            and isinstance(event, Judged)
            and event.up_to_s > max(press_s, thrown.rested_s) + 1
        ):
            break
    moves = [line.kind for line in evening.snapshot().game.log if line.counts]
    if sorted(moves) != ["bank", "roll", "roll"]:
        raise AssertionError(f"the referee made {moves} of two rolls and a press")
    return moves[1] == "bank"


def report(tally: Tally) -> None:
    print(*tally.notes, sep="\n")
    for name in (
        "good throws",
        "bad throws",
        "presses",
        "asked",
        "asked about no throw",
        "cocked die taken for flat",
        "not graded",
        *FAULTS,
        "readings",
    ):
        print(f"{name:28}{tally.counts[name]:7}")
    mean_ms, high_ms = np.mean(tally.watch_ms), np.quantile(tally.watch_ms, 0.99)
    print(f"watching, ms a frame: mean {mean_ms:.3f}, p99 {high_ms:.3f}")
    for name, values in (
        ("rest to report, s", tally.decision_s),
        ("error of rest, frames", tally.rest_error_frames),
    ):
        least, middle, high, most = np.quantile(values, (0, 0.5, 0.95, 1))
        print(f"{name}: least {least:.2f}, median {middle:.2f}, p95 {high:.2f}, most {most:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=50_000, help="of the first table")
    parser.add_argument("--delay-s", type=float, default=0)
    parser.add_argument("--slowdown", type=float, default=0, help="0 leaves computing out of the times")
    parser.add_argument("--frames-per-s", type=float, help="instead of 8 to 60")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tally, reader = Tally(), Reader()
    for seed, done in enumerate(range(0, options.throws, THROWS_A_TABLE), options.seed):
        table = untidy_table(seed)
        table.frames_per_s = options.frames_per_s or table.frames_per_s
        throws = min(THROWS_A_TABLE, options.throws - done)
        play(seed, throws, reader, tally, options.delay_s, options.slowdown, table)
    report(tally)
    sys.exit(1 if tally.faults else 0)


if __name__ == "__main__":
    main()
