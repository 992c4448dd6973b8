"""What a maintainer may tune in the tracker, and the weights that `python -m stage.fit` fits."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from models.network import WEIGHTS

FITTED = WEIGHTS / "tracker.json"
Features = Mapping[str, float]
PRIOR = "PRIOR"
"""The feature that holds the log of a chance beforehand. Its weight is always 1."""


@dataclass(frozen=True, eq=False)
class Parameters:
    sure_of_roll: float = 0.995
    """A roll is scored from this chance that there was one."""
    sure_in_cup_play: float = 0.96
    """In cup play, where no flight is ever seen, and the only doubt is whether the dice were slid."""
    sure_of_faces: float = 0.998
    """And from this chance of which dice it had, which the model overrates. Higher asks more often."""
    ask_from: float = 0.7
    """The chance of a roll from which it is a question. Below, a full set is only offered."""
    ask_if_too_few_from: float = 0.5
    ask_if_unseen_from: float = 0.9
    """The same for too few dice, and for too few things of which none was seen to be a die."""
    offer_from: float = 0.03
    """The chance of a roll from which dice that seem to have slid are offered all the same."""
    doubt_s: float = 0.9
    """How long doubtful dice lie before a question or an offer. Higher asks less, and later."""
    patience_s: float = 2.0
    """How long the tracker waits for a missing die, or for a hand to leave doubtful dice."""
    looks_s: tuple[float, ...] = (0.0, 0.25, 0.45, 0.65, 0.85, 1.3, 1.8)
    """When a doubtful face is read again, from the rest."""
    briefest_rest_s: float = 0.25
    """Dice that lay this long are reported even if they are gathered before the tracker is sure."""
    longest_throw_s: float = 3.0
    """Arrivals that are no throw join the tray's contents after this long."""
    longest_hidden_s: float = 5.0
    """How long a hand may hide a die that it slides, or that it has yet to throw."""
    set_down_rates: tuple[tuple[float, float], ...] = ((5e-4, 0.82), (0.25, 0.15), (0.5, 0.02), (0.85, 0.01))
    """After what share of its rolls a table sets the dice down, each with the share of such tables."""
    remembered_throws: int = 40
    """From how many throws the habits are learnt. Higher is steadier, and slower to follow a change."""
    offers_for_cup_play: int = 3
    """After so many offers in a row were counted, dice that seem set down are scored."""
    weights: Features = field(default_factory=lambda: json.loads(FITTED.read_text(encoding="utf-8")))

    def score(self, features: Features) -> float:
        return sum([self.weights.get(name, 0) * value for name, value in features.items() if value])
