"""How often the reader asks about white dice on dark felt, under a simulation of a Pi camera's exposure.

python -m benchmarks.exposure [--trays 10] [--throws 15]
"""

import argparse
from collections import Counter, defaultdict

import cv2

from harness.exposure import DarkTray, read
from service.capture.metering import Meter
from vision.reader import Reader


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trays", type=int, default=10)
    parser.add_argument("--throws", type=int, default=15, help="On each tray, from a fresh start.")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, tallies = Reader(), defaultdict(Counter)
    for seed in range(options.trays):
        tray = DarkTray(seed)
        held, meters = tray.metered(), defaultdict(Meter)
        for _ in range(options.throws):
            tray.throw()
            for exposure, gain in (("automatic", tray.metered()), ("held on the empty tray", held)):
                as_it_comes = read(reader, tray.picture(gain))
                metered = read(reader, tray.picture(gain * 2 ** meters[exposure].stops))
                meters[exposure].see(metered)
                for name, thrown in ((exposure, as_it_comes), (f"{exposure}, metered on the dice", metered)):
                    tallies[name]["asked"] += not thrown.reading.sure
                    tallies[name]["wrong"] += thrown.reading.sure and thrown.reading.faces != tray.faces
    for name, tally in tallies.items():
        print(
            f"{name}: {tally['asked']} asked and {tally['wrong']} wrong in {options.trays * options.throws}"
        )


if __name__ == "__main__":
    main()
