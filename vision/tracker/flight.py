"""How a die got where it lies: by rolling there, or under a hand."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import cv2

from vision.tracker.backdrop import Company
from vision.tracker.past import Past
from vision.tracker.rest import GONE_LOOK, Likeness, Place
from vision.tracker.watcher import Glance

# Lengths are in die sizes.
_SOME_WAY, _FAR = 1.5, 2.5
_REACH, _TOP_SPEED_PER_S = 1.5, 30

_LONGEST_UNSEEN_S = 0.2
_PLAIN_SIGHTINGS = 4
_LANDING_S, _LONGEST_LANDING_S = 0.1, 0.5


@dataclass(frozen=True)
class Flight:
    """The last part of a die's way, on which no hand was near it."""

    started_s: float
    sightings: int = 0
    sizes: float = 0
    """How far from its place of rest it was seen, in die sizes."""
    company: Company = Company.LIKELY
    """Whether a hand was at it as it landed. Not asked of a die that plainly rolled."""
    uncovered: bool = False
    """It came out from under an arm, already at rest."""

    @property
    def alone(self) -> bool:
        return self.company is Company.NONE

    @property
    def seen(self) -> bool:
        return self.sightings > 0 or self.alone

    @property
    def loose(self) -> bool:
        """It plainly moved by itself, if only on the spot."""
        return self.sightings >= 2 or self.alone

    @property
    def travelled(self) -> bool:
        return self.sightings >= 2 and self.sizes >= _SOME_WAY

    @property
    def rolled(self) -> bool:
        """Seen on its way too often to have been scraps of a hand."""
        return self.travelled and self.sightings >= _PLAIN_SIGHTINGS

    @property
    def far(self) -> bool:
        """Further than a bump or a nudge sends a die."""
        return self.travelled and self.sizes >= _FAR


class Flights:
    """Follows dice backwards from the `places` where they now lie, but not beyond `since_s`."""

    def __init__(self, past: Past, places: Sequence[Place], dice: int, since_s: float = -math.inf) -> None:
        self._past, self._places, self._dice, self._since_s = past, places, dice, since_s

    def since(self, at_s: float) -> "Flights":
        return Flights(self._past, self._places, self._dice, max(at_s, self._since_s))

    def to(self, likeness: Likeness, first_still: int) -> Flight:
        rest, place = self._past.glances[first_still], likeness.place
        flight, handled = self._trail(place, rest.at_s)
        if flight.rolled:
            return flight
        # At few frames a second, or in poor contrast, scraps of a hand pass for dice and dice for a hand.
        before = self._just_before(first_still)
        company, gone = self._landing(likeness, rest, before)
        if company is not Company.LIKELY:
            return replace(flight, started_s=min(flight.started_s, gone.at_s), company=company)
        if before and all(self._past.backdrop.is_covered(one, rest, place, self._dice) for one in before[:2]):
            return Flight(rest.at_s, uncovered=True)
        return Flight(rest.at_s) if handled and flight.sightings < _PLAIN_SIGHTINGS else flight

    def another_rolls(self) -> bool:
        """Whether something more than the dice at `places` is still rolling."""
        steps = self._past.steps.back(math.inf, self._since_s, self._places[0].size_px, self._dice)
        rolling = [any(map(self._is_under_way, moves.passing)) for _, _, moves in islice(steps, 2)]
        return rolling == [True, True]

    def _trail(self, place: Place, rested_s: float) -> tuple[Flight, bool]:
        """The flight, and whether a hand was there as it ended.

        Dice cross and collide, so the trail takes in every passing thing within reach.
        """
        flight, trail, unseen_s, handled = Flight(rested_s), [place.centre], 0.0, False
        steps = self._past.steps.back(rested_s, self._since_s, place.size_px, self._dice)
        for glance, seen_s, moves in steps:
            handled |= not flight.loose and cv2.countNonZero(place.within(moves.hands)) > 0
            reach_px = place.size_px * (_REACH + _TOP_SPEED_PER_S * min(flight.started_s - glance.at_s, 0.15))
            near = [seen for seen in moves.passing if any(abs(seen - end) <= reach_px for end in trail)]
            if not near and not flight.sizes and cv2.countNonZero(place.within(moves.stirring)) >= 2:
                near = [place.centre]
            unseen_s += seen_s
            if near:
                trail, unseen_s = near, 0
                sizes = max(place.sizes_from(seen) * self._is_under_way(seen) for seen in near)
                flight = Flight(glance.at_s, flight.sightings + 1, max(flight.sizes, sizes))
            elif unseen_s > _LONGEST_UNSEEN_S:
                break
        return flight, handled

    def _just_before(self, first_still: int) -> list[Glance]:
        """A few frames from before a rest, last first, and too close together for a hand to come and go."""
        rest = self._past.glances[first_still]
        chosen = [rest]
        for glance in reversed(self._past.glances[:first_still]):
            if glance.at_s < max(self._since_s, rest.at_s - _LONGEST_LANDING_S):
                break
            if chosen[-1].at_s - glance.at_s >= _LANDING_S and not glance.repeated:
                chosen.append(glance)
        return chosen[1:]

    def _landing(self, likeness: Likeness, rest: Glance, before: Sequence[Glance]) -> tuple[Company, Glance]:
        """The last frame before the die was at its place, and its company from then until its rest."""
        company, place = Company.NONE, likeness.place
        for glance in (rest, *before):
            company = max(company, self._past.backdrop.company(glance, place, self._dice))
            if company is Company.LIKELY:
                break
            if glance is not rest and likeness.find(glance.small, place.centre)[0] > GONE_LOOK:
                return company, glance
        return Company.LIKELY, rest

    def _is_under_way(self, seen: complex) -> bool:
        """Dice that rattle side by side have not travelled from one to the other."""
        return all(place.sizes_from(seen) >= 1 for place in self._places)
