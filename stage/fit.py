"""Fits the weights of the tracker's association: python -m stage.fit FOLDER

What the scanner sees at each table is kept in FOLDER, so only the first run stages any throws.
Use a new FOLDER when a network or the scanner has changed. It rewrites models/weights/tracker.json.
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from stage.choices import Choice, chances, fit_weights
from stage.views import FIRST_FAMILY_SEED, FIRST_SEED, SeenTable, misjudged, read_views, write_views
from vision.expected import Expected
from vision.reading import Reading, Reason
from vision.tracker.association import Account, accounts
from vision.tracker.decision import Decision, decide
from vision.tracker.episodes import Episodes
from vision.tracker.explanation import Explanation, Situation
from vision.tracker.parameters import FITTED, Features, Parameters

_HELD_OUT_EVERY, _ROUNDS = 11, 2
_QUESTIONS_AN_ACT, _NEGLIGIBLE = 6, 1e-5
_SET_DOWN_RATES = ((0.002, 0.35), (0.15, 0.1), (0.45, 0.45), (0.85, 0.1))
"""As in `Parameters`, but for these tables, at which dice are set down far more often than at most."""


class _LabelledEpisodes(Episodes):
    """Tracks a table again, and notes the right answer to each question that the association meets."""

    def __init__(self, table: SeenTable, parameters: Parameters) -> None:
        super().__init__(parameters)
        self.expected, self._labels = Expected(table.counts, table.cup), table.labels
        self.questions = defaultdict[int, list[tuple[list[Account], list[bool]]]](list)
        """By act: the accounts of each situation, and which are right."""
        self._accounted: set[tuple[int, int]] = set()
        for view in table.views:
            list(self.see(view, _read))

    def decide(self, situation: Situation) -> Decision:
        act, new = self._truly_new(situation)
        found = accounts(situation, self._parameters)
        thrown = bool(new) and (act % 2 == 1 or self.expected.cup)
        true = [each.thrown == thrown and _last_numbers(each.explanation) == new for each in found]
        links = [
            self._true_links(each.explanation) if ok else -1 for each, ok in zip(found, true, strict=True)
        ]
        if max(links) >= 0:
            right = [count == max(links) for count in links]
            acts = [self._labels[t.number].act for t in situation.view.tracks if t.number in self._labels]
            self.questions[max(acts, default=0)].append((found, right))
        return decide(found, self._parameters)

    def _true_links(self, explanation: Explanation) -> int:
        """How many moves it names, or -1 if any of them is wrong."""
        dice = {number: label[:2] for number, label in self._labels.items()}
        moves = [(link.origin, link.track) for link in explanation.links if link.origin]
        true = [(old, new) for old, new in moves if dice.get(old.number, 0) == dice.get(new.number, 1)]
        # Something that is no die may be found twice in one place.
        harmless = all((old, new) in true or old.place.is_at(new.place, 0.5) for old, new in moves)
        return len(true) if harmless else -1

    def _truly_new(self, situation: Situation) -> tuple[int, set[int]]:
        """The latest act that brought dice, and the last track of each of them."""
        known = [self._labels.get(track.number) for track in situation.earlier]
        self._accounted |= {label[:2] for label in known if label}
        last = {
            label[:2]: track.number
            for track in sorted(situation.arrivals, key=lambda t: (t.present, t.is_readable))
            if (label := self._labels.get(track.number)) and label.from_s <= situation.view.at_s
        }
        act = max((act for die, act in last if (die, act) not in self._accounted), default=-1)
        return act, {number for key, number in last.items() if key[1] == act and key not in self._accounted}


def _last_numbers(explanation: Explanation) -> set[int]:
    return {explanation.path(path[0])[-1].number for path in explanation.new}


def _read(decision: Decision) -> Reading:
    """Stands in for the reader, whose pictures are not kept."""
    if decision.explanation.is_short:
        return Reading((), Reason.MISSING)
    return Reading((), None if all(track.is_readable for track in decision.dice) else Reason.COCKED)


def _all_features(account: Account) -> Features:
    total = defaultdict[str, float](float)
    for features in (*account.features, *(link.features for link in account.explanation.links)):
        for name, value in features.items():
            total[name] += value
    return total


def _choices(parameters: Parameters, path: Path) -> list[Choice]:
    """The questions of one table that have a wrong answer worth weighing."""
    table, seed, choices = read_views(path), int(path.stem), []
    episodes = _LabelledEpisodes(misjudged(table, seed) if seed % 2 else table, parameters)
    for questions in episodes.questions.values():
        # A muddled episode raises the same question many times, and should not outweigh the clean ones.
        some = questions[:: -math.ceil(len(questions) / _QUESTIONS_AN_ACT)]
        for found, right in some:
            kept = [n for n, each in enumerate(found) if right[n] or each.chance > _NEGLIGIBLE]
            if not all(right[n] for n in kept):
                options = [_all_features(found[n]) for n in kept]
                choices.append(Choice(options, [right[n] for n in kept], len(some) ** -0.5))
    return choices


def _print_calibration(choices: Sequence[Choice], weights: Features) -> None:
    likeliest, right = chances(choices, weights)
    for low, high in ((0, 0.9), (0.9, 0.99), (0.99, 0.999), (0.999, 1)):
        these = (low < likeliest) & (likeliest <= high)
        wrong, expected = np.sum(these & ~right), np.sum(1 - likeliest[these])
        print(f"{low} to {high}: of {these.sum()}, {wrong} were wrong, {expected:.1f} expected")


def fit(paths: Sequence[Path], pool: Executor) -> None:
    weights, fitted, held_out = Parameters().weights, list[Choice](), list[Choice]()
    # The weights decide which accounts come up. A round alone would forget why the others were wrong.
    for _ in range(_ROUNDS):
        parameters = Parameters(set_down_rates=_SET_DOWN_RATES, weights=weights)
        for number, choices in enumerate(pool.map(partial(_choices, parameters), paths)):
            (fitted if number % _HELD_OUT_EVERY else held_out).extend(choices)
        weights = fit_weights(fitted, weights)
    print("At the tables that were left out of the fit:")
    _print_calibration(held_out, weights)
    rounded = {name: round(value, 3) for name, value in weights.items()}
    FITTED.write_text(json.dumps(rounded, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tables", type=int, default=260, help="to stage, with seven throws each")
    parser.add_argument("--families", type=int, default=182, help="to stage, with twelve throws each")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    wanted = [
        *range(FIRST_SEED, FIRST_SEED + options.tables),
        *range(FIRST_FAMILY_SEED, FIRST_FAMILY_SEED + options.families),
    ]
    seeds = [seed for seed in wanted if not (options.folder / f"{seed}.pickle").exists()]
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        list(pool.map(partial(write_views, options.folder), seeds))
        fit(sorted(options.folder.glob("*.pickle")), pool)


if __name__ == "__main__":
    main()
