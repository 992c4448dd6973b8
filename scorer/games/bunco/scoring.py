"""What Bunco at one table and the Bunco party share: what a roll is worth, ranks and awards."""

from dataclasses import dataclass
from typing import NamedTuple

from scorer.awards import AwardRule
from scorer.errors import IllegalMoveError
from scorer.house_rules import HouseRules, rule
from scorer.moves import Roll
from scorer.standings import Tally

GOAL = 21
TRIPLE_POINTS = 5
COUNTS = ("score", "buncos", "wins", "losses", "triples", "wipeouts")
PRIZE_COUNTS = ("triples", "wipeouts")
TRAVELLING_DIE = "travelling_die"
AWARDS = {
    "most_wins": AwardRule("Most wins", "wins"),
    "most_buncos": AwardRule("Most Buncos", "buncos"),
    "highest_score": AwardRule("Highest score", "score"),
    "most_losses": AwardRule("Most losses", "losses"),
    "most_triples": AwardRule("Most Baby Buncos", "triples", usual=False),
    "most_wipeouts": AwardRule("Most wipeouts", "wipeouts", usual=False),
    "first_bunco": AwardRule("First Bunco", "buncos", "first", usual=False),
    TRAVELLING_DIE: AwardRule("Travelling die", "buncos", "latest", usual=False),
}
OUTCOMES = {
    "none": "no points",
    "one": "one point",
    "two": "two points",
    "triple": "three of a kind",
    "bunco": "a Bunco",
    "wipeout": "a wipeout",
}
COUNTED_AS = {"bunco": "buncos", "triple": "triples", "wipeout": "wipeouts"}
"""The outcomes that add to one of the roller's counts."""

_BY_DICE_ON_TARGET = ("none", "one", "two", "bunco")
_CALLS = {"none": "nothing", "one": "scored", "two": "scored"}
_RANKINGS = {
    "score": ("score", "buncos", "wins"),
    "wins": ("wins", "buncos", "score"),
    "buncos": ("buncos", "wins", "score"),
}


@dataclass(frozen=True)
class SharedRules(HouseRules):
    sets: int = rule("Sets", 1, range(1, 5))
    bunco_points: int = rule("Points for a Bunco", 21, range(5, 26))
    rank_by: str = rule("Rank by", "score", _RANKINGS)
    first_target: int = rule("A set starts with", 1, (1, 2))
    wipeout: bool = rule("Three 1s are a wipeout", False)
    triple_ends_turn: bool = rule("A Baby Bunco ends the turn", False)

    @property
    def ranking(self) -> tuple[str, ...]:
        return _RANKINGS[self.rank_by]

    @property
    def rounds_a_set(self) -> int:
        return 7 - self.first_target

    @property
    def rounds(self) -> int:
        return self.rounds_a_set * self.sets

    def target(self, round_number: int) -> int:
        return (round_number - 1) % self.rounds_a_set + self.first_target

    def least_score(self, tally: Tally) -> int:
        """What its Buncos and Baby Buncos are worth."""
        return tally["buncos"] * self.bunco_points + tally["triples"] * TRIPLE_POINTS

    def wipes_out_in(self, round_number: int) -> bool:
        return self.wipeout and self.target(round_number) != 1


class Worth(NamedTuple):
    """A roll's outcome and points."""

    outcome: str
    points: int
    keeps_dice: bool

    @property
    def call(self) -> str:
        return _CALLS.get(self.outcome, self.outcome)

    def tally(self, *, scored: bool = True) -> Tally:
        """What it adds to the roller's counts."""
        counted = {COUNTED_AS[self.outcome]: 1} if self.outcome in COUNTED_AS else {}
        return Tally(self.points if scored else 0, **counted)


def worth(roll: Roll, round_number: int, rules: SharedRules) -> Worth:
    outcome = _outcome(roll, round_number, rules)
    points = {"one": 1, "two": 2, "triple": TRIPLE_POINTS, "bunco": rules.bunco_points}.get(outcome, 0)
    return Worth(outcome, points, points > 0 and not (outcome == "triple" and rules.triple_ends_turn))


def _outcome(roll: Roll, round_number: int, rules: SharedRules) -> str:
    target = rules.target(round_number)
    if roll.faces is not None:
        if len(set(roll.faces)) > 1 or target in roll.faces:
            return _BY_DICE_ON_TARGET[roll.faces.count(target)]
        return "wipeout" if rules.wipeout and 1 in roll.faces else "triple"
    if roll.outcome is None:
        raise IllegalMoveError("a Bunco roll is known by its faces or its outcome, not by a sum")
    if roll.outcome == "wipeout" and not rules.wipes_out_in(round_number):
        why = "three 1s are a Bunco in this round" if rules.wipeout else "this game has no wipeouts"
        raise IllegalMoveError(why)
    return roll.outcome
