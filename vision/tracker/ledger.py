"""The dice in the tray, and which of them have been thrown and not yet reported."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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
_MOST_REMEMBERED = 32


class Standing(Enum):
    FRESH = auto()
    """Has moved since the last roll."""
    DOUBTED = auto()
    """Was reported in a bad throw, and counts if that throw is mended."""
    SPENT = auto()
    """Has been scored, or was never thrown."""


@dataclass
class Lying:
    """One die in the tray."""

    die: Die
    likeness: Likeness
    read_s: float
    """When the reader last saw it."""
    rested_s: float
    settled: bool
    flight: Flight
    standing: Standing
    beside_spent: bool = False
    """It came while dice from an earlier roll lay there, so alone it may be only a nudge."""
    votes: Counter[int] = field(default_factory=Counter)
    """How often each face has been read since it came to rest."""

    @property
    def place(self) -> Place:
        return self.likeness.place


class Ledger:
    def __init__(self) -> None:
        self.lying: list[Lying] = []
        self._hidden: list[Lying] = []
        self._afresh_s = -math.inf

    @property
    def in_play(self) -> list[Lying]:
        return [lying for lying in self.lying if lying.standing is not Standing.SPENT]

    def spend(self, up_to_s: float) -> None:
        """No die that has begun to move by this moment is part of a later throw."""
        self._afresh_s, self._hidden = up_to_s, []
        for lying in self.lying:
            lying.standing = Standing.SPENT

    def update(self, history: Sequence[Glance], dice: Sequence[Die], scale: float) -> None:
        """Take in the dice found in the last glance, whose small picture is `scale` times the full one."""
        before, flights = self.lying + self._hidden, Flights(history)
        places = [Place(complex(die.x_px, die.y_px) * scale, die.size_px * scale) for die in dice]
        pairs = _pair(places, before)
        self.lying = [
            self._follow(history, flights, die, place, pairs.get(index))
            for index, (die, place) in enumerate(zip(dice, places, strict=True))
        ]
        self._hidden = [old for old in before if all(old is not paired for paired in pairs.values())]
        del self._hidden[_MOST_REMEMBERED:]
        if len(self.in_play) < len(self.lying):
            for lying in self.in_play:
                lying.beside_spent = True
        for lying in self.in_play:
            waits_for_throw = lying.standing is Standing.DOUBTED or (
                lying.flight.rolled and not lying.beside_spent
            )
            if not waits_for_throw and history[-1].at_s - lying.rested_s > STAGGER_S:
                lying.standing = Standing.SPENT

    def _follow(
        self, history: Sequence[Glance], flights: Flights, die: Die, place: Place, old: Lying | None
    ) -> Lying:
        now = history[-1]
        likeness = Likeness(now.small, place)
        if old and old.settled and _untouched(old, die, place, now):
            return replace(
                old, die=die, likeness=likeness, read_s=now.at_s, votes=old.votes + Counter([die.face])
            )
        first = first_still(history, likeness)
        settled = first == 0 or now.seen_s - history[first].seen_s >= STILL_S - 1e-6
        rested_s = moment_of_rest_s(history, first)
        if old and history[first].at_s <= old.read_s:
            rested_s = old.rested_s if old.settled else max(old.rested_s, rested_s)
            votes = old.votes + Counter([die.face])
            return replace(
                old,
                die=die,
                likeness=likeness,
                read_s=now.at_s,
                rested_s=rested_s,
                settled=settled,
                votes=votes,
            )
        new = Lying(die, likeness, now.at_s, rested_s, settled, flights.to(place, first), Standing.FRESH)
        new.votes[die.face] = 1
        if old and not new.flight.rolled and any(old is lying for lying in self.lying):
            _shifted(new, old)
        if new.standing is Standing.FRESH and (first == 0 or new.flight.started_s <= self._afresh_s):
            new.standing = (
                Standing.SPENT if not old or old.standing is Standing.SPENT or first else old.standing
            )
        return new


def _untouched(old: Lying, die: Die, place: Place, now: Glance) -> bool:
    """Whether it lies exactly as it did. Whatever has passed over it since, it has not been thrown."""
    return (
        die.face == old.die.face
        and place.sizes_from(old.place.centre) <= _SAME_PLACE
        and old.likeness.find(now.small, old.place.centre)[0] <= _SAME_LOOK
    )


def _shifted(new: Lying, old: Lying) -> None:
    """A die that was bumped, knocked or toppled keeps its part in the game."""
    turned_over, by_itself = new.die.face != old.die.face, new.flight.sightings > 0
    if old.standing is Standing.FRESH:
        new.flight, new.beside_spent = old.flight, old.beside_spent
    elif old.standing is Standing.DOUBTED and by_itself and old.die.doubt and not new.die.doubt:
        new.flight = old.flight
    elif not turned_over:
        new.flight, new.standing = old.flight, old.standing


def _pair(places: Sequence[Place], before: Sequence[Lying]) -> dict[int, Lying]:
    """For each place, the die that lay nearest to it, each die used once."""
    distances = sorted(
        (place.sizes_from(old.place.centre), new_index, old_index)
        for new_index, place in enumerate(places)
        for old_index, old in enumerate(before)
    )
    pairs: dict[int, int] = {}
    for distance, new_index, old_index in distances:
        if distance <= _SHIFT and new_index not in pairs and old_index not in pairs.values():
            pairs[new_index] = old_index
    return {new_index: before[old_index] for new_index, old_index in pairs.items()}
