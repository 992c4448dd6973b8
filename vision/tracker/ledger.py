"""The dice in the tray, and which of them have been thrown and not yet reported."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from vision.reading import Die, Reason
from vision.tracker.eyes import NO_FACE
from vision.tracker.flight import Flight, Flights
from vision.tracker.past import Past
from vision.tracker.rest import GONE_LOOK, Likeness, Place, first_still, moment_of_rest_s
from vision.tracker.watcher import STILL_S, Glance

STAGGER_S = 3.0
"""How long a thrown die waits for the others, if those still lie from the last roll."""

# Lengths are in die sizes.
_SAME_PLACE = 0.2
_SHIFT = 2.0

_SAME_LOOK = 0.06
_PUSH_S = 0.25
_LAST_WOBBLE_S = 0.07
"""Too short for a die to turn on to another face and look as it did."""
_PLAIN_CONFIDENCE, _FAIR_CONFIDENCE = 0.9, 0.5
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
    former_face: int | None = None
    """The face of a die that lay close by before. This may be that die, merely bumped or nudged."""
    beside_spent: bool = False
    """It came while dice from an earlier roll lay there, so alone it may be only a nudge."""

    @property
    def die(self) -> Die:
        return self.readings[-1]

    @property
    def place(self) -> Place:
        return self.likeness.place

    @property
    def arrived(self) -> bool:
        """It came by itself to a place where no die lay."""
        return self.flight.seen and self.former_face is None


class Ledger:
    def __init__(self) -> None:
        self.lying: list[Lying] = []
        self._seen: list[Lying] = []
        self._hidden: list[Lying] = []
        self._spent_s = self._doubted_s = self._void_s = -math.inf

    @property
    def in_play(self) -> list[Lying]:
        return [lying for lying in self.lying if lying.standing is not Standing.SPENT]

    @property
    def doubted(self) -> list[Lying]:
        return [lying for lying in self.lying if lying.standing is Standing.DOUBTED]

    def lies_as_read(self, now: Glance) -> bool:
        return all(lying.settled and lying.likeness.is_in(now) for lying in self.lying)

    def close(self, rested_s: float, mendable: bool) -> None:
        """A throw is reported. Unless it can be mended, no die at rest by then is part of a later one."""
        if mendable:
            self._doubted_s = rested_s
        else:
            self._spent_s, self._hidden = rested_s, []
        for lying in self.in_play if mendable else self._seen:
            if lying.rested_s <= rested_s or (not mendable and lying.flight.started_s <= rested_s):
                lying.standing = Standing.DOUBTED if mendable else Standing.SPENT

    def void(self, up_to_s: float) -> None:
        """No die that lay there or had begun to roll by this moment is part of a throw."""
        self._void_s, self._hidden = up_to_s, []
        for lying in self._seen:
            lying.standing = Standing.SPENT

    def update(self, past: Past, dice: Sequence[Die], scale: float, count: int) -> None:
        """Take in the dice found in the last glance, whose small picture is `scale` times the full one."""
        now, before = past.now, self._seen + self._hidden
        places = [Place(complex(die.x_px, die.y_px) * scale, die.size_px * scale) for die in dice]
        waiting = [old for old in self._hidden if old.standing is Standing.DOUBTED]
        nearest = _nearest(places, self._seen + waiting)
        flights = Flights(past, places, count, self._spent_s)
        seen, followed = [], []
        for index, (die, place) in enumerate(zip(dice, places, strict=True)):
            likeness = Likeness(now.small, place)
            if old := next((old for old in before if _untouched(old, die, place, now)), None):
                seen.append(_read_again(old, die, likeness, now))
            else:
                old = nearest.get(index)
                seen.append(self._follow(past.glances, flights, die, likeness, old))
            # A die seen half under a finger may yet turn out to lie as it did.
            if seen[-1].settled:
                followed.append(old)
        if _moved_as_one(self.lying, seen):
            seen = [
                replace(new, former_face=new.die.face, flight=Flight(new.rested_s)) if new.arrived else new
                for new in seen
            ]
        self._seen, self.lying = seen, _credible(seen, count)
        self._hidden = [old for old in before if old.settled and old not in followed][:_MOST_HIDDEN]
        self._age(now.at_s)

    def settle(self, history: Sequence[Glance]) -> bool:
        """Without another reading: whether every die in play lies as it was read, and by now is at rest."""
        now, restless = history[-1], [lying for lying in self.in_play if not lying.settled]
        for lying in restless:
            if now.at_s - lying.rested_s < STILL_S or not lying.likeness.is_in(now):
                return False
        for lying in restless:
            first = first_still(history, Likeness(now.small, lying.place))
            if (
                history[first].at_s > lying.read_s + _LAST_WOBBLE_S
                or now.seen_s - history[first].seen_s < STILL_S
            ):
                return False
            lying.settled, lying.rested_s = True, max(lying.rested_s, moment_of_rest_s(history, first))
        return True

    def _follow(
        self, history: Sequence[Glance], flights: Flights, die: Die, likeness: Likeness, old: Lying | None
    ) -> Lying:
        now, first = history[-1], first_still(history, likeness)
        settled = first == 0 or now.seen_s - history[first].seen_s >= STILL_S
        rested_s = moment_of_rest_s(history, first)
        if old and history[first].at_s <= old.read_s:
            rested_s = old.rested_s if old.settled else max(old.rested_s, rested_s)
            again = _read_again(old, die, likeness, now)
            return replace(again, rested_s=rested_s, settled=settled or old.settled)
        flight = flights.to(likeness, first)
        if old and old.standing is Standing.SPENT and old.die.face == die.face:
            # While this die still lay there, what moved elsewhere was something else.
            during = (past for past in reversed(history[:first]) if past.at_s > flight.started_s)
            if lay := next((past for past in during if old.likeness.is_in(past)), None):
                flight = flights.since(lay.at_s).to(likeness, first)
        new = Lying((die,), likeness, now.at_s, rested_s, settled, flight)
        # What the reader could not see may have been a fingertip, so it vouches for no die.
        known = old is not None and (old in self.lying or old.arrived or old.standing is Standing.DOUBTED)
        if old and old.die.face != NO_FACE and known and not _replaced(old, new, history):
            _succeed(new, old)
        if first == 0 or rested_s <= self._spent_s or new.flight.started_s <= self._void_s:
            new.standing = Standing.SPENT
        elif rested_s <= self._doubted_s:
            new.standing = Standing.DOUBTED
        return new

    def _age(self, now_s: float) -> None:
        beside_spent = len(self.in_play) < len(self.lying)
        for lying in self.in_play:
            lying.beside_spent |= beside_spent
            thrown = (lying.arrived or lying.flight.far) and not lying.beside_spent
            waits = thrown or lying.standing is Standing.DOUBTED
            if not waits and now_s - lying.rested_s > STAGGER_S:
                lying.standing = Standing.SPENT


def _credible(seen: Sequence[Lying], count: int) -> list[Lying]:
    """Lint and fingertips can look a little like dice, but they do not roll, and are not missed."""
    live = [lying for lying in seen if lying.standing is not Standing.SPENT]
    short = sum(lying.die.confidence >= _PLAIN_CONFIDENCE for lying in live) < count

    def is_credible(lying: Lying) -> bool:
        if lying.die.face == NO_FACE:
            return lying in live and short and lying.flight.travelled and lying.settled
        signs = short + (lying.flight.loose and lying.settled) + (lying.die.confidence >= _FAIR_CONFIDENCE)
        return lying.die.confidence >= _PLAIN_CONFIDENCE or (lying in live and signs >= 2)

    return [lying for lying in seen if is_credible(lying)]


def _read_again(old: Lying, die: Die, likeness: Likeness, now: Glance) -> Lying:
    readings = (*old.readings, die)[-_MOST_READINGS:]
    proper = tuple(one for one in readings if one.doubt is not Reason.BEHIND)
    return replace(old, readings=proper or readings, likeness=likeness, read_s=now.at_s)


def _untouched(old: Lying, die: Die, place: Place, now: Glance) -> bool:
    """Whether it lies exactly as it did. Whatever has passed over it since, it has not been thrown."""
    return (
        old.settled
        and (die.face == old.die.face or bool(die.doubt or old.die.doubt))
        and place.sizes_from(old.place.centre) <= _SAME_PLACE
        and old.likeness.find(now.small, old.place.centre)[0] <= _SAME_LOOK
    )


def _replaced(old: Lying, new: Lying, history: Sequence[Glance]) -> bool:
    """Whether the die that lay close by had been taken away before this one rolled in."""
    if (old.standing is Standing.FRESH and old.arrived and not old.settled) or not new.flight.loose:
        return False
    begun_s = new.flight.started_s
    # The same face again is more likely the same die, so it must have been gone for longer.
    push_s = _PUSH_S * (1.6 if new.die.face == old.die.face else 1)
    just_before = (past for past in history if begun_s - push_s <= past.at_s <= begun_s)
    return all(old.likeness.find(past.small, old.place.centre)[0] > GONE_LOOK for past in just_before)


def _succeed(new: Lying, old: Lying) -> None:
    """A die that has moved only a little keeps its part in the game."""
    toppled = new.flight.loose and old.die.doubt is not None and new.die.doubt is None
    jogged = new.die.face == old.die.face and not new.flight.far
    had_rested = old.settled and new.flight.started_s - old.rested_s > _PUSH_S
    if old.standing is Standing.FRESH and had_rested and jogged:
        new.rested_s, new.settled = old.rested_s, True
    if old.standing is Standing.FRESH and old.arrived:
        new.beside_spent = old.beside_spent
        new.flight = new.flight if new.flight.far else max(old.flight, new.flight, key=lambda f: f.sightings)
    elif old.standing is not Standing.DOUBTED:
        new.former_face = old.die.face if old.settled else old.former_face
    elif jogged or not (new.flight.far or toppled):
        new.former_face = old.die.face
        new.standing = Standing.DOUBTED if jogged else Standing.FRESH


def _moved_as_one(before: Sequence[Lying], now: Sequence[Lying]) -> bool:
    """Whether scored dice show the same faces in the same pattern elsewhere: the tray or the camera moved."""
    if not 2 <= len(before) == len(now) or any(old.standing is not Standing.SPENT for old in before):
        return False
    way = (sum(new.place.centre for new in now) - sum(old.place.centre for old in before)) / len(now)
    return all(
        any(
            new.die.face == old.die.face and new.place.sizes_from(old.place.centre + way) <= _SAME_PLACE
            for new in now
        )
        for old in before
    )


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
