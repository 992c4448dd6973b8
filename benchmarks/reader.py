"""How often the reader is right, asks, or is wrong, on rendered throws that training never saw.

python benchmarks/reader.py [--throws 10000] [--desks 500] [--mishaps 1000]
"""

import argparse
from collections import Counter
from pathlib import Path

import cv2

from models.network import WEIGHTS
from models.render.throws import random_throw
from vision.reader import Reader


def share(count, total):
    """With Wilson's 95% interval."""
    middle = (count + 1.92) / (total + 3.84)
    reach = 1.96 * (count * (total - count) / total + 0.96) ** 0.5 / (total + 3.84)
    return f"{count}/{total} = {count / total:.2%} ({max(0, middle - reach):.2%} to {middle + reach:.2%})"


def outcomes(reader, seeds, mishap=None, on_a_desk=False):
    tally = Counter()
    for seed in seeds:
        throw = random_throw(seed, dice=2 + seed % 2, mishap=mishap, on_a_desk=on_a_desk)
        reading = reader.read(throw.picture, len(throw.faces))
        tally["asked" if not reading.sure else "right" if reading.faces == throw.faces else "wrong"] += 1
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=10_000)
    parser.add_argument("--desks", type=int, default=500)
    parser.add_argument("--mishaps", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader(options.weights)
    for place, count in (("in trays", options.throws), ("on cluttered desks", options.desks)):
        if count:
            tally = outcomes(
                reader, range(options.first_seed, options.first_seed + count), None, "desks" in place
            )
            print(
                f"{place}: hands-off {share(tally['right'], count)},",
                f"sure but wrong {share(tally['wrong'], count)}",
            )
    if options.mishaps:
        seeds, asked = range(options.first_seed - options.mishaps, options.first_seed), 0
        for index, mishap in enumerate(("cocked", "stacked", "half-hidden")):
            tally = outcomes(reader, seeds[index::3], mishap)
            asked += tally["asked"]
            print(
                f"{mishap}: asked {share(tally['asked'], tally.total())}, other faces scored {tally['wrong']}"
            )
        print(f"all three: asked {share(asked, options.mishaps)}")
        tally = outcomes(reader, seeds[::3], "foreign")
        print(f"a numeral or polyhedral die: asked {share(tally['asked'], tally.total())}")


if __name__ == "__main__":
    main()
