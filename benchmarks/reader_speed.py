"""A reading's time as a share of the yardstick's, which holds for any machine. Needs the `train` extra.

python -m benchmarks.reader_speed [--pictures 24]

The exit status is 1 if a reading in a known tray takes more than 0.45 of the yardstick.
"""

import argparse
import sys
from functools import partial
from statistics import mean, median

import cv2

from benchmarks.yardstick import time_ms, yardstick
from models.render.throws import random_throw
from service.speed import DICE, DIE_PX, SIZE
from vision.reader import Reader
from vision.reading import Tray

MOST = 0.45
REPEATS = 5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=24)
    count = parser.parse_args().pictures
    cv2.setNumThreads(1)
    reader, measure = Reader(), yardstick()
    pictures = [
        random_throw(seed, DICE, SIZE, die_px=DIE_PX, surface="felt").picture for seed in range(count)
    ]
    shares = {}
    for name, tray in (("known tray", Tray(die_size=DIE_PX / SIZE[0])), ("unknown photo", None)):
        # The two take turns, so that a machine whose speed drifts slows both alike.
        pairs = [
            [
                median(time_ms(work) for _ in range(REPEATS))
                for work in (partial(reader.read, picture, DICE, tray), measure)
            ]
            for picture in pictures
        ]
        each = [reading_ms / yardstick_ms for reading_ms, yardstick_ms in pairs]
        reading_ms, yardstick_ms = map(median, zip(*pairs, strict=True))
        shares[name] = median(each)
        print(
            f"{name}: median {reading_ms:.2f} ms beside a yardstick of {yardstick_ms:.2f} ms;",
            f"median share {median(each):.2f}, mean {mean(each):.2f}",
        )
    sys.exit(shares["known tray"] > MOST)


if __name__ == "__main__":
    main()
