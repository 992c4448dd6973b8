"""Plays whole evenings on the physics stage, answers every question truly, and counts the touches.

python -m benchmarks.evenings                              30 families of 120 throws, in about 40 minutes
python -m benchmarks.evenings --seed TABLE --evenings 1    the table that a fault names, again
"""

import argparse
import sys
from collections import Counter
from statistics import fmean

import cv2

from stage.camera import StageCamera
from stage.evening import Family, play_evening
from stage.room import Room
from stage.timeline import Speed
from stage.trial import FAULTS, TOUCHES, Outcomes, Recording, try_out
from vision.reader import Reader


def play(seed: int, throws: int, reader: Reader) -> Outcomes:
    room, outcomes = Room.as_built(seed), Outcomes()
    script, truths = play_evening(room, Family.of(seed), throws)
    frames = StageCamera(script).frames()
    recording = Recording(f"table {seed}", frames, truths, room.dice, room.frames_per_s, room.tray)
    try_out(recording, reader, outcomes, Speed(), answers=True)
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--evenings", type=int, default=30)
    parser.add_argument("--throws", type=int, default=120)
    parser.add_argument("--seed", type=int, default=746_000, help="of the first table")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, touches, counts = Reader(), [], Counter()
    for seed in range(options.seed, options.seed + options.evenings):
        outcomes = play(seed, options.throws, reader)
        touches.append(sum(outcomes.counts[kind] for kind in TOUCHES))
        counts += outcomes.counts
        print(f"table {seed}, {Room.as_built(seed).dice} dice, {Family.of(seed)}: {touches[-1]} touches")
        print(*(f"  {note}\n" for note in outcomes.notes), sep="", end="", flush=True)
    print(dict(counts))
    print(f"touches an evening: mean {fmean(touches):.1f}; none in {touches.count(0)} of {len(touches)}")
    sys.exit(1 if any(counts[fault] for fault in FAULTS) else 0)


if __name__ == "__main__":
    main()
