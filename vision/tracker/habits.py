"""Learns how this table handles its dice, from the latest throws and from people's answers."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Self

from vision.tracker.parameters import Parameters

USUAL = 0.3
"""The share of throws from which something is a habit."""
_SEEN, _TOLD = 6.0, 12.0
"""The most log odds that a picture counts for, and what an answer counts for."""
_PLAINLY = 3.0
"""The log odds from which dice were set down, and not just thrown from under the hand."""
_SET_DOWN_TWICE = (0.02, 0.3)
"""At one table or another: how much rarer it is to set dice down that were just set down or slid."""


@dataclass(frozen=True)
class PastThrow:
    """A full set of new dice."""

    rested_s: float
    evidence: float
    """The log of how much likelier the pictures are for a roll than for dice set down."""
    beside_others: bool
    tossed: bool
    keepers_went_first: bool | None = None
    then_slid: bool = False
    was_roll: bool | None = None
    """What people said of it."""


@dataclass(frozen=True, eq=False)
class Habits:
    parameters: Parameters
    throws: tuple[PastThrow, ...] = ()
    cup_play: bool = False
    """Dice that seem set down are rolls here."""

    def after(
        self,
        rested_s: float,
        odds: float,
        beside_others: bool,
        tossed: bool,
        keepers_first: bool | None = None,
    ) -> Self:
        """`odds` are those of a roll against dice set down, with these habits weighed in."""
        evidence = math.log(odds * self.sets_down / (1 - self.sets_down))
        throw = PastThrow(rested_s, evidence, beside_others, tossed, keepers_first)
        return replace(self, throws=(*self.throws, throw)[-self.parameters.remembered_throws :])

    def after_slide(self) -> Self:
        return replace(
            self, throws=(*self.throws[:-1], *(replace(t, then_slid=True) for t in self.throws[-1:]))
        )

    def after_answer(self, rested_s: float, was_roll: bool) -> Self:
        # A throw's reported rest can be later than its own, but not as late as the next throw's.
        meant = [each for each in self.throws if 0 <= rested_s - each.rested_s < 1][-1:]
        throws = tuple(replace(each, was_roll=was_roll) if each in meant else each for each in self.throws)
        needed = self.parameters.offers_for_cup_play
        counted = sum(each.was_roll is True and each.evidence < -_PLAINLY for each in throws[-needed:])
        return replace(self, throws=throws, cup_play=was_roll and (self.cup_play or counted == needed))

    @cached_property
    def slides(self) -> float:
        """The share of throws after which the dice are slid."""
        return (sum(each.then_slid for each in self.throws) + 0.6) / (len(self.throws) + 3)

    @cached_property
    def leaves_lying(self) -> float:
        """The share of throws beside which other dice lie."""
        return (sum(each.beside_others for each in self.throws) + 0.1) / (len(self.throws) + 1)

    @cached_property
    def takes_keepers_out_first(self) -> bool:
        """Whether every die that is gathered in one reach can be expected to land."""
        return {each.keepers_went_first for each in self.throws} - {None} == {True}

    @cached_property
    def tosses(self) -> float:
        """The share of throws that are made by jerking the tray."""
        return (sum(each.tossed for each in self.throws) + 0.05) / (len(self.throws) + 0.5)

    @cached_property
    def sets_down(self) -> float:
        """The chance that the next new dice will be set down. Each rate is weighed by Bayes' rule."""
        total = set_down = 0.0
        for (rate, weight), twice in product(self.parameters.set_down_rates, _SET_DOWN_TWICE):
            expected = rate
            for each in self.throws:
                seen = min(max(each.evidence, -_SEEN), _SEEN)
                evidence = seen if each.was_roll is None else _TOLD if each.was_roll else -_TOLD
                likelihood = expected + (1 - expected) * math.exp(evidence)
                weight *= likelihood / (1 + math.exp(evidence))
                handed_on = 1 if each.then_slid else expected / likelihood
                expected = rate * (1 - (1 - twice) * handed_on)
            total, set_down = total + weight, set_down + weight * expected
        return set_down / total
