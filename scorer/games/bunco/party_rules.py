"""The house rules that only a party has."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from scorer.errors import SetUpError
from scorer.games.bunco.scoring import SharedRules
from scorer.house_rules import rule


@dataclass(frozen=True)
class PartyRules(SharedRules):
    finish_turn_after_bell: bool = rule("Finish a turn after the bell", False)
    movement: str = rule("Who changes tables", "drop", ("drop", "ladder", "losers_stay"))
    team_size: int = rule("Players in a team", 2, (2, 3))
    by_team: bool = rule("Score by team", False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.by_team and self.rank_by == "score":
            raise SetUpError(
                "a party that scores by team ranks by wins or by Buncos, since nobody has a score"
            )

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        return super().of({"rank_by": "wins", **values} if values.get("by_team") else values)
