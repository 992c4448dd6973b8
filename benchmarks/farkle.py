"""Plays whole games of Farkle on the physics stage, answers every question truly, and counts the touches.

python -m benchmarks.farkle                           ten games to 10,000, about 1,300 throws
python -m benchmarks.farkle --seed TABLE --games 1    the table that a note names, again
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from statistics import median

import cv2

from stage.camera import StageCamera
from stage.farkle import play_farkle
from stage.farkle_trial import FAULT, Trial
from stage.game import play
from stage.room import Room
from vision.reader import Reader

MOST_TOUCHES = 0.03
MOST_SLOWER = 2


def picture_reading_s(seed: int, dice: int, reader: Reader) -> float:
    """The processor time to read one picture of a throw, from scratch."""
    room = replace(Room.as_built(seed), dice=dice)
    script, _ = play(room, "along", throws=1)
    last_ticks = range(len(script.scenes))[-20:]  # the camera may drop some
    picture = next(StageCamera(script).frames(last_ticks)).picture()
    spans_s = []
    for _ in range(3):
        before_s = time.thread_time()
        reader.read(picture, dice, room.tray)
        spans_s.append(time.thread_time() - before_s)
    return min(spans_s)


def compare(what: str, three_s: list[float], six_s: list[float]) -> float:
    three, six = median(three_s), median(six_s)
    print(
        f"{what}: {1000 * three:.0f} ms for three dice, {1000 * six:.0f} ms for six ({six / three:.2f} times)"
    )
    return six / three


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--target", type=int, default=10_000)
    parser.add_argument("--throws", type=int, help="stop each game after so many")
    parser.add_argument("--seed", type=int, default=764_000, help="of the first table")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, seeds = Reader(), range(options.seed, options.seed + options.games)
    touches, throws, right, reading_s = Counter(), 0, 0, defaultdict(list)
    for seed in seeds:
        staged = play_farkle(replace(Room.as_built(seed), dice=6), options.target, options.throws)
        outcome = Trial(staged, reader).play()
        is_right = outcome.scores == staged.scores and not outcome.touches[FAULT]
        touches, throws, right = touches + outcome.touches, throws + len(staged.throws), right + is_right
        for dice, spans_s in outcome.reading_s.items():
            reading_s[dice] += spans_s
        verdict = "right" if is_right else f"NOT right by itself (the station ends with {outcome.scores})"
        print(f"table {seed}: {len(staged.throws)} throws, {outcome.touches.total()} touches", end=", ")
        print(staged.scores, verdict)
        print(*(f"  {note}\n" for note in outcome.notes), sep="", end="", flush=True)
    print(dict(touches))
    print(f"touches: {touches.total()} in {throws} throws ({touches.total() / throws:.1%})")
    print(f"games whose scores are those of the dice thrown, with nothing put right: {right} of {len(seeds)}")
    if reading_s[3] and reading_s[6]:
        compare("reading a throw in play", reading_s[3], reading_s[6])
    slower = compare(
        "reading one picture", *([picture_reading_s(s, n, reader) for s in seeds] for n in (3, 6))
    )
    sys.exit(int(right < len(seeds) or touches.total() > MOST_TOUCHES * throws or slower > MOST_SLOWER))


if __name__ == "__main__":
    main()
