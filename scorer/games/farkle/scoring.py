"""What dice are worth in Farkle, and which of a roll can be kept."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from scorer.house_rules import HouseRules, rule

DICE = 6
_ALONE = {1: 100, 5: 50}
_OF_ALL_SIX = {(1, 1, 1, 1, 1, 1): 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}
"""By how many dice show each face."""

Faces = tuple[int, ...]


@dataclass(frozen=True)
class FarkleRules(HouseRules):
    target: int = rule("Points to reach", 10_000, range(1000, 20_001, 50))
    opening: int = rule("Least first bank", 500, range(0, 1001, 50))
    three_ones: int = rule("Three 1s", 300, (300, 1000))
    more_of_a_kind: str = rule("Four or more of a kind", "flat", ("flat", "doubling"))
    three_farkles: int = rule("Lost at three farkles in a row", 0, range(0, 1001, 50))


class Keep(NamedTuple):
    """Dice of one roll that all score."""

    points: int
    faces: Faces


def points_for(faces: Faces, rules: FarkleRules) -> int | None:
    """The most that these dice count for together. None unless every one of them scores."""
    counts = Counter(faces)
    by_face = [_of_one_face(face, count, rules) for face, count in counts.items()]
    apart = sum(by_face) if all(by_face) else 0
    return max(apart, _OF_ALL_SIX.get(tuple(sorted(counts.values())), 0)) or None


def keeps(faces: Faces, rules: FarkleRules) -> Mapping[int, Keep]:
    """The best keep of each size that this roll allows, the largest first. A farkle has none."""
    return _keeps(tuple(sorted(faces)), rules)


@cache
def farkle_chance(dice: int) -> float:
    """No house rule changes it."""
    rules, rolls = FarkleRules(), product((2, 3, 4, 6), repeat=dice)  # a 1 or a 5 always scores
    return sum(not keeps(faces, rules) for faces in rolls) / int(6**dice)


@lru_cache(maxsize=1000)  # there are 923 different rolls
def _keeps(faces: Faces, rules: FarkleRules) -> dict[int, Keep]:
    best = {}
    for size in range(len(faces), 0, -1):
        choices = set(combinations(faces, size))
        if scoring := [Keep(points, some) for some in choices if (points := points_for(some, rules))]:
            best[size] = max(scoring)
    return best


def _of_one_face(face: int, count: int, rules: FarkleRules) -> int:
    """0 if any of them would be left over."""
    alone = _ALONE.get(face, 0)
    if count < 3:
        return count * alone
    triple = rules.three_ones if face == 1 else 100 * face
    together = triple << count - 3 if count == 3 or rules.more_of_a_kind == "doubling" else 1000 * (count - 3)
    # Where three 1s are 1,000, four are worth more as those and a single.
    return max(together, _of_one_face(face, count - 1, rules) + alone)
