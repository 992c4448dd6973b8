"""The dice in the tray, and which of them have been thrown and not yet reported."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from vision.reading import Die
from vision.tracker.flight import Flight, Flights
from vision.tracker.rest import Likeness, Place, first_still, moment_of_rest_s
from vision.tracker.watcher import STILL_S, Glance

STAGGER_S = 3.0
"""How long a thrown die waits for the others, if those still lie from the last roll."""

# Lengths are in die sizes.
_SAME_PLACE = 0.2
_SHIFT = 2.0

_SAME_LOOK = 0.06
_CREDIBLE = 0.5
_MOST_HIDDEN = 16
_MOST_READINGS = 8


class Standing(Enum):
    FRESH = auto()
    """Has moved since the last roll."""
    DOUBTED = auto()
    """Was reported in a bad throw, and counts if that throw is mended."""
    SPENT = auto()
    """Has been scored, or was never thrown."""


@dataclass(eq=False)
class Lying:
    """One die in the tray."""

    readings: tuple[Die, ...]
    """What the reader has made of it since it came to rest, the latest last."""
    likeness: Likeness
    read_s: float
    rested_s: float
    settled: bool
    flight: Flight
    standing: Standing = Standing.FRESH
    beside_spent: bool = False
    """It came while dice from an earlier roll lay there, so alone it may be only a nudge."""

    @property
    def die(self) -> Die:
        return self.readings[-1]

    @property
    def place(self) -> Place:
        return self.likeness.place

    @property
    def credible(self) -> bool:
        """Lint and fingertips can look a little like a die, but they do not roll to a rest."""
        thrown = self.standing is not Standing.SPENT and self.flight.loose and self.settled
        return thrown or self.die.confidence >= _CREDIBLE


class Ledger:
    def __init__(self) -> None:
        self._seen: list[Lying] = []
        self._hidden: list[Lying] = []
        self._afresh_s = -math.inf

    @property
    def lying(self) -> list[Lying]:
        return [lying for lying in self._seen if lying.credible]

    @property
    def in_play(self) -> list[Lying]:
        return [lying for lying in self.lying if lying.standing is not Standing.SPENT]

    def spend(self, up_to_s: float) -> None:
        """No die that has begun to move by this moment is part of a later throw."""
        self._afresh_s, self._hidden = up_to_s, []
        for lying in self._seen:
            if lying.flight.started_s <= up_to_s:
                lying.standing = Standing.SPENT

    def update(self, history: Sequence[Glance], dice: Sequence[Die], scale: float) -> None:
        """Take in the dice found in the last glance, whose small picture is `scale` times the full one."""
        now, flights, before = history[-1], Flights(history), self._seen + self._hidden
        places = [Place(complex(die.x_px, die.y_px) * scale, die.size_px * scale) for die in dice]
        nearest = _nearest(places, self._seen)
        seen, followed = [], []
        for index, (die, place) in enumerate(zip(dice, places, strict=True)):
            likeness = Likeness(now.small, place)
            if old := next((old for old in before if _untouched(old, die, place, now)), None):
                seen.append(_read_again(old, die, likeness, now))
            else:
                old = nearest.get(index)
                seen.append(self._follow(history, flights, die, likeness, old))
            # A die seen half under a finger may yet turn out to lie as it did.
            if seen[-1].settled:
                followed.append(old)
        self._seen = seen
        self._hidden = [old for old in before if old.settled and old not in followed][:_MOST_HIDDEN]
        self._age(now.at_s)

    def _follow(
        self, history: Sequence[Glance], flights: Flights, die: Die, likeness: Likeness, old: Lying | None
    ) -> Lying:
        now, first = history[-1], first_still(history, likeness)
        settled = first == 0 or now.seen_s - history[first].seen_s >= STILL_S
        rested_s = moment_of_rest_s(history, first)
        if old and history[first].at_s <= old.read_s:
            rested_s = old.rested_s if old.settled else max(old.rested_s, rested_s)
            return replace(_read_again(old, die, likeness, now), rested_s=rested_s, settled=settled)
        new = Lying((die,), likeness, now.at_s, rested_s, settled, flights.to(likeness.place, first))
        if old and not new.flight.rolled:
            _shifted(new, old)
        if new.standing is Standing.FRESH and (first == 0 or new.flight.started_s <= self._afresh_s):
            new.standing = Standing.SPENT
        return new

    def _age(self, now_s: float) -> None:
        beside_spent = len(self.in_play) < len(self.lying)
        for lying in self.in_play:
            lying.beside_spent |= beside_spent
            waits = lying.standing is Standing.DOUBTED or (lying.flight.loose and not lying.beside_spent)
            if not waits and now_s - lying.rested_s > STAGGER_S:
                lying.standing = Standing.SPENT


def _read_again(old: Lying, die: Die, likeness: Likeness, now: Glance) -> Lying:
    return replace(old, readings=(*old.readings, die)[-_MOST_READINGS:], likeness=likeness, read_s=now.at_s)


def _untouched(old: Lying, die: Die, place: Place, now: Glance) -> bool:
    """Whether it lies exactly as it did. Whatever has passed over it since, it has not been thrown."""
    return (
        old.settled
        and die.face == old.die.face
        and place.sizes_from(old.place.centre) <= _SAME_PLACE
        and old.likeness.find(now.small, old.place.centre)[0] <= _SAME_LOOK
    )


def _shifted(new: Lying, old: Lying) -> None:
    """A die that was bumped, knocked or toppled keeps its part in the game."""
    if old.standing is Standing.FRESH:
        new.beside_spent = old.beside_spent
        new.flight = max(old.flight, new.flight, key=lambda flight: (flight.rolled, flight.sightings))
    elif old.standing is Standing.DOUBTED and new.flight.loose and old.die.doubt and not new.die.doubt:
        new.flight = old.flight
    elif new.die.face == old.die.face:
        new.flight, new.standing = old.flight, old.standing


def _nearest(places: Sequence[Place], before: Sequence[Lying]) -> dict[int, Lying]:
    """For each place, the die that lay nearest to it, each die used once."""
    distances = sorted(
        (place.sizes_from(old.place.centre), new_index, old_index)
        for new_index, place in enumerate(places)
        for old_index, old in enumerate(before)
    )
    pairs: dict[int, Lying] = {}
    for distance, new_index, old_index in distances:
        if distance <= _SHIFT and new_index not in pairs and before[old_index] not in pairs.values():
            pairs[new_index] = before[old_index]
    return pairs
