"""What Bunco at one table and the Bunco party share: what a roll is worth, ranks and awards."""

from dataclasses import dataclass

from scorer.errors import IllegalMoveError
from scorer.house_rules import HouseRules, rule
from scorer.moves import Outcome, Roll
from scorer.standings import AwardRule, Tally

GOAL = 21
ROUNDS_A_SET = 6
COUNTS = ("score", "buncos", "wins", "losses")
AWARDS = {
    "most_wins": AwardRule("Most wins", "wins"),
    "most_buncos": AwardRule("Most Buncos", "buncos"),
    "highest_score": AwardRule("Highest score", "score"),
    "most_losses": AwardRule("Most losses", "losses"),
}

_BY_DICE_ON_TARGET: tuple[Outcome, ...] = ("none", "one", "two", "bunco")
_CALLS = {"none": "nothing", "one": "scored", "two": "scored", "triple": "triple", "bunco": "bunco"}


@dataclass(frozen=True)
class SharedRules(HouseRules):
    sets: int = rule("Sets of six rounds", 1, range(1, 5))
    bunco_points: int = rule("Points for a Bunco", 21, (21, 5))
    rank_by: str = rule("Rank by", "score", ("score", "wins"))

    @property
    def ranking(self) -> tuple[str, ...]:
        return ("score", "buncos", "wins") if self.rank_by == "score" else ("wins", "buncos", "score")


def target_of(round_number: int) -> int:
    return (round_number - 1) % ROUNDS_A_SET + 1


def outcome_of(roll: Roll, target: int) -> Outcome:
    if roll.faces is None:
        if roll.outcome is None:
            raise IllegalMoveError("a Bunco roll is known by its faces or its outcome, not by a sum")
        return roll.outcome
    if len(set(roll.faces)) == 1 and target not in roll.faces:
        return "triple"
    return _BY_DICE_ON_TARGET[roll.faces.count(target)]


def worth(roll: Roll, round_number: int, rules: SharedRules) -> tuple[str, Tally]:
    """What to call a roll, and what it adds to its roller's counts."""
    outcome = outcome_of(roll, target_of(round_number))
    points = {"none": 0, "one": 1, "two": 2, "triple": 5, "bunco": rules.bunco_points}[outcome]
    return _CALLS[outcome], Tally(points, buncos=int(outcome == "bunco"))
