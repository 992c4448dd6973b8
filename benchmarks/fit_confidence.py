"""Fits the chance that a reading is right, on rendered evenings that neither training nor a benchmark uses.

python -m benchmarks.fit_confidence [--evenings 400]

Run it whenever the weights have changed. It rewrites models/weights/confidence.json.
"""

import argparse
import json
import math
import zlib
from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from models.render.throws import Evening
from models.shapes import SYMBOL
from vision.assembly import assemble_reading, select
from vision.confidence import COEFFICIENTS, SURE, coefficients
from vision.memory import DiceMemory
from vision.reader import Reader
from vision.reading import Tray

ROLLS = 20
SIZE = (320, 220)
# For each: the share of the rolls drawn here, and the share assumed at a table, to which they are weighted.
MISHAPS = {
    None: (0.88, 0.965),
    "half-hidden": (0.06, 0.01),
    "stacked": (0.02, 0.005),
    "foreign": (0.04, 0.02),
}
MISCOUNTS = {0: (0.65, 0.845), 1: (0.1, 0.05), -1: (0.1, 0.005), None: (0.15, 0.1)}
"""How many more dice the reader is told of than are there. With None it is told nothing."""
RIDGE = 0.3


class Roll(NamedTuple):
    throw: object
    mishap: str | None
    count: int | None
    symbol: int | None
    sightings: list
    weight: float


def drawn(rng, shares):
    case = list(shares)[rng.choice(len(shares), p=[here for here, _ in shares.values()])]
    return case, shares[case][1] / shares[case][0]


def look_at_evening(reader, number):
    rng = np.random.default_rng([zlib.crc32(b"confidence"), number])
    symbol = [1, 6, None, None, None, None, None][number % 7]
    evening = Evening(
        rng.integers(2**32, size=2).tolist(),
        2 + number % 2,
        SIZE,
        symbol=symbol,
        quirky=rng.random() < 0.4,
        on_a_desk=rng.random() < 0.4,
    )
    rolls = []
    for _ in range(ROLLS):
        (mishap, its_weight), (miscount, weight) = drawn(rng, MISHAPS), drawn(rng, MISCOUNTS)
        throw = evening.throw(mishap)
        tray = Tray(die_size=evening.die_px / SIZE[0] if rng.random() < 0.5 else None)
        sightings = reader.examine(throw.picture, reader.find(throw.picture, tray))
        count = None if miscount is None else len(throw.faces) + miscount
        rolls.append(Roll(throw, mishap, count, symbol, sightings, weight * its_weight))
    return rolls


def read_in_order(evenings):
    """Each roll, with the memory of those before it. Every third evening is read as photos are, with none."""
    for number, rolls in enumerate(evenings):
        memory = DiceMemory(symbol=None if number % 6 else rolls[0].symbol)
        for index, roll in enumerate(rolls):
            yield roll, memory
            if number % 3 and roll.mishap is None:
                reading = assemble_reading(roll.throw.picture, roll.sightings, len(roll.throw.faces), memory)
                memory = memory.learn((index,), reading, roll.throw.faces)


def outcomes(roll, memory):
    """For each chance that this roll calls for: its model, its features, and how it turned out."""
    tops, last = roll.throw.tops, len(roll.throw.tops) - 1
    covered = {"half-hidden": last, "stacked": 0}.get(roll.mishap)
    unclaimed = set(range(last if roll.mishap == "foreign" else last + 1))
    selection = select(roll.sightings, roll.count, memory)
    complete = len(selection.dice) >= (roll.count or 0)
    for rank, possible in enumerate(selection.dice + selection.left_over):
        away = {index: math.dist(tops[index][1:], possible.sighting.spot[:2]) for index in unclaimed}
        near = [i for i in away if away[i] < (0.7 if i == covered else 0.4) * roll.throw.die_px]
        index = min(near, key=lambda index: (index == covered, away[index]), default=None)
        is_a_die = index is not None
        unclaimed.discard(index)
        features = possible.features
        # Whatever would have been taken, had it looked likelier, shows where likely ends.
        if rank < (roll.count or math.inf):
            yield "die", features["die"], is_a_die
        if possible not in selection.dice:
            if complete:
                yield "extra", features["extra"], is_a_die
        elif is_a_die:
            yield "whole", features["whole"], index != covered
            # A disputed face is always asked about, and a symbol may have been learnt as its number.
            if index != covered and possible.face not in possible.recall.disputed:
                learnt = roll.symbol if tops[index].face == SYMBOL and memory.examples else None
                yield "face", features["face"], possible.face in (tops[index].face, learnt)


def regression(features, truth, weights):
    """Logistic, by Newton's method."""
    found = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ found))
        curvature = (features.T * weights * chances * (1 - chances)) @ features + RIDGE * np.eye(len(found))
        found += np.linalg.solve(curvature, features.T @ (weights * (truth - chances)) - RIDGE * found)
    return found


def fitted(rows):
    """Evidence that would count the wrong way is left out: that is a quirk which real dice will not share."""
    named, truth, weights = zip(*rows, strict=True)
    columns = {name: np.array([each[name] for each in named]) for name in named[0]}
    while True:
        features = np.column_stack(list(columns.values()))
        found = dict(zip(columns, regression(features, np.array(truth), np.array(weights)), strict=True))
        weakest = min((name for name in found if not name.isupper()), key=found.get)
        if found[weakest] >= 0:
            return {name: round(float(weight), 3) for name, weight in found.items()}
        del columns[weakest]


def fit(evenings):
    rows = defaultdict(list)
    for roll, memory in read_in_order(evenings):
        for model, features, outcome in outcomes(roll, memory):
            rows[model].append((features, outcome, roll.weight))
    COEFFICIENTS.write_text(
        json.dumps({model: fitted(rows[model]) for model in sorted(rows)}, indent=2) + "\n"
    )
    coefficients.cache_clear()


def report(evenings):
    """How many readings of each chance were expected to be wrong, and how many were, both weighted."""
    found = []
    for roll, memory in read_in_order(evenings):
        reading = assemble_reading(roll.throw.picture, roll.sightings, len(roll.throw.faces), memory)
        shown = sorted(SYMBOL if die.symbol else die.face for die in reading.dice)
        right = roll.mishap is None and shown == sorted(top.face for top in roll.throw.tops)
        found.append((reading.confidence, right, MISHAPS[roll.mishap][1] / MISHAPS[roll.mishap][0]))
    chances, right, weights = np.array(found).T
    for low, high in ((0, 0.5), (0.5, 0.9), (0.9, SURE), (SURE, 0.999), (0.999, 1)):
        these = (low < chances) & (chances <= high)
        expected, wrong = (1 - chances) @ (weights * these), (1 - right) @ (weights * these)
        print(f"{low} to {high}: of {weights @ these:.0f}, {wrong:.1f} were wrong, {expected:.1f} expected")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=400)
    count = parser.parse_args().evenings
    cv2.setNumThreads(1)
    reader = Reader()
    evenings = [look_at_evening(reader, number) for number in range(count)]
    # The chances decide which sightings are taken for dice, so the first fit changes what the second sees.
    for _ in range(2):
        fit(evenings[count // 5 :])
    print("On the evenings that were left out of the fit:")
    report(evenings[: count // 5])


if __name__ == "__main__":
    main()
