"""One account of an episode: which arrivals are new dice, which have moved, and what lay there throughout."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from vision.expected import Expected
from vision.tracker.habits import Habits
from vision.tracker.parameters import Features
from vision.tracker.tracks import QUICKEST_RETHROW_S, SAME_PLACE, Track, TrayView

STRUCK_S = 0.9
"""The longest that a struck die rolls."""
PLAINLY_THROWN = 0.8
"""The arrival network's chance from which a throw is not in doubt."""
_ONE_RELEASE_S = 0.4

Path = tuple[Track, ...]
"""The tracks of one die, in order. A die that is pushed or struck has several."""


@dataclass(frozen=True, eq=False)
class Link:
    """Where an arrival came from. With no `origin`, it is a `new` die, or else no part of any throw."""

    track: Track
    origin: Track | None
    new: bool
    features: Features
    score: float


@dataclass(frozen=True)
class Situation:
    view: TrayView
    arrivals: Sequence[Track]
    earlier: Sequence[Track]
    """The tray's contents as the last episode left them."""
    since_s: float
    """When the last throw came to rest. A die that had gone by then was thrown in it."""
    thrown_last: frozenset[int]
    """The numbers of the tracks of the last throw."""
    mendable: frozenset[int]
    """The numbers of the tracks that were part of a bad throw."""
    expected: Expected
    habits: Habits

    @property
    def counts(self) -> frozenset[int]:
        return self.expected.counts

    @property
    def cup(self) -> bool:
        return self.expected.cup or self.habits.cup_play

    @cached_property
    def die_px(self) -> float | None:
        sizes_px = [track.place.size_px for track in self.earlier if track.is_readable and track.was_free]
        return median(sizes_px) if sizes_px else None

    @cached_property
    def unkeepable(self) -> list[Track]:
        """The dice that must be gathered. Any that has moved since it was thrown may be a tumbled keeper."""
        keepers, dice = self.expected.keepers, (t for t in self.earlier if t.number in self.thrown_last)
        return [] if keepers is None else [t for t in dice if t.is_readable and t.face not in keepers]

    @cached_property
    def gone(self) -> list[Track]:
        """The dice that have left their places since the last throw."""
        lay = [track for track in (*self.earlier, *self.arrivals) if track.is_surely_a_die and track.was_free]
        return [track for track in lay if self.since_s <= track.left_s < math.inf]


@dataclass(frozen=True)
class Explanation:
    situation: Situation
    links: tuple[Link, ...]

    @cached_property
    def moves(self) -> dict[Track, Track]:
        return {link.origin: link.track for link in self.links if link.origin}

    @cached_property
    def new(self) -> list[Path]:
        """The path of each new die, without what a player did with it after the throw."""
        return [self._until_handled(self.path(link.track)) for link in self.links if link.new]

    @cached_property
    def others(self) -> list[Track]:
        """The last tracks of the arrivals that are neither new nor from the tray's contents."""
        return [self.path(link.track)[-1] for link in self.links if not (link.new or link.origin)]

    @cached_property
    def first_landed_s(self) -> float:
        """When the first new die first lay still."""
        return min((path[0].rested_s for path in self.new), default=math.inf)

    @cached_property
    def landed_s(self) -> float:
        """When the last new die first lay still."""
        return max((link.track.rested_s for link in self.links if link.new), default=-math.inf)

    @cached_property
    def rested_s(self) -> float:
        return max(map(_rested_s, self.new), default=-math.inf)

    @property
    def earliest_rest_s(self) -> float:
        """When the throw came to rest, if its unreadable dice turn out to be fingertips."""
        return max((_rested_s(path) for path in self.new if path[-1].is_readable), default=self.rested_s)

    @cached_property
    def first_starts_s(self) -> list[float]:
        """When the first new die left the hand, and when each other did that left with it."""
        starts_s = [path[0].started_s for path in self.new]
        return [at_s for at_s in starts_s if at_s - min(starts_s) < _ONE_RELEASE_S]

    @cached_property
    def dice(self) -> list[Track]:
        """The dice of the throw: the new ones, and those of a bad throw if the new ones complete it."""
        new = [path[-1] for path in self.new]
        rest = [self._until_handled(p)[-1] for p in self._lying if p[0].number in self.situation.mendable]
        return new + rest if new and len(new) + len(rest) <= min(self.situation.counts) else new

    @cached_property
    def stayed(self) -> list[Track]:
        """The other dice that lay in the tray when those came to rest."""
        return [path[-1] for path in self._beside if path[-1].is_surely_a_die]

    @property
    def wrongly_kept(self) -> int:
        """How many dice it leaves in the tray that the game does not allow as keepers."""
        return sum(path[0] in self.situation.unkeepable for path in self._beside)

    @cached_property
    def lost(self) -> list[Track]:
        """The dice that left their places before the throw was at rest, and have not shown up elsewhere."""
        gone = [track for track in self.situation.gone if track not in self.moves and track not in self.dice]
        return [track for track in gone if track.left_s < self.rested_s + 0.1]

    @property
    def picked_up(self) -> int:
        """How many dice went into the hand for this throw, or 0 if keepers may have gone with them."""
        apart = self._last_reach < len(self.lost) or self.situation.habits.takes_keepers_out_first
        return self._last_reach if apart else 0

    @property
    def keepers_went_first(self) -> bool | None:
        """If more dice went than came, whether the hand left with some and came back for the rest."""
        known = self._last_reach and len(self.dice) < len(self.lost)
        return self._last_reach < len(self.lost) if known else None

    @property
    def links_of_the_throw(self) -> list[Link]:
        """Those of its dice, of what came before it was over, and of the dice that had gone by then."""
        return [
            link
            for link in self.links
            if link.track.rested_s < self.rested_s + STRUCK_S / 2
            or any(link.track in path for path in self.new)
            or (link.origin and link.origin.left_s < self.rested_s)
        ]

    @property
    def is_full(self) -> bool:
        return len(self.dice) in self.situation.counts

    @property
    def is_short(self) -> bool:
        return not self.is_full and len(self.dice) < max(self.situation.counts)

    @property
    def is_part_of_a_set(self) -> bool:
        """Whether too few dice came, but make up the one number that counts with those that stayed."""
        perhaps = [path for path in self._beside if path[-1].is_a_die]
        adds_up = {len(self.dice) + len(self.stayed)} == self.situation.counts
        return self.is_short and adds_up and len(perhaps) == len(self.stayed)

    @property
    def may_grow(self) -> bool:
        """Whether more dice may yet be thrown. Those that were kept in the tray cannot be."""
        return len(self.dice) + self.is_full * len(self.stayed) < max(self.situation.counts)

    @property
    def may_lack_dice(self) -> bool:
        """Whether more was thrown since the tray was last clear. With a range, no count would show that."""
        clear_s, since_s = min(path[0].clear_s for path in self.new), self.situation.since_s
        left_out = (t for t in (*self.situation.earlier, *self.others) if t.present and t not in self.dice)
        strays = (t for t in left_out if t.is_a_die and t.rested_s > max(clear_s, since_s))
        # With no die gathered, these may be the rest of the throw before. A still hand passes for a pause.
        must_gather = clear_s <= since_s or (self.situation.expected.keepers is not None and self.stayed)
        return bool(must_gather and not self.lost) or any(t.arrival.thrown > PLAINLY_THROWN for t in strays)

    @property
    def may_hold_an_old_die(self) -> bool:
        """Whether a die that is taken for gathered may be one of these, knocked or dragged."""
        return not self.is_tossed and any(self._went_late(t) or self._may_be_a_keeper(t) for t in self.lost)

    @property
    def is_together(self) -> bool:
        """Whether the dice were all seen at one time."""
        return all(track.left_s >= self.rested_s for track in self.dice)

    @property
    def is_possible(self) -> bool:
        """Too many dice must all have lain there at once, and none that came with them can be left out."""
        from_s, to_s = self.first_landed_s - STRUCK_S / 2, self.rested_s + STRUCK_S / 2
        left_out = (t for t in self.others if t.is_surely_a_die and t.was_free)
        if any(from_s < track.rested_s < to_s for track in left_out):
            return False
        return self.is_together or len(self.dice) <= max(self.situation.counts)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(track.face or 0 for track in self.dice))

    @cached_property
    def is_tossed(self) -> bool:
        """Whether a full set jumped from its places at one moment, with no hand on it."""
        jumps_s = [t.left_s for t in self.lost if not t.covered and self.rested_s - t.left_s < 2 * STRUCK_S]
        at_once = max(jumps_s, default=0) - min(jumps_s, default=0) < _ONE_RELEASE_S
        return len(jumps_s) in self.situation.counts and at_once and not self.stayed

    @property
    def seems_thrown(self) -> float:
        """The arrival network's mean chance that its new dice were thrown."""
        return sum(path[0].arrival.thrown for path in self.new) / max(len(self.new), 1)

    @cached_property
    def keeps_faces(self) -> bool:
        """Whether the new dice show only faces that have just gone, and were not plainly thrown anew."""
        clear_s = min((path[0].clear_s for path in self.new), default=math.inf)
        # A die that was glimpsed under the fingers on its way is not among the lost ones.
        glimpsed = [old for old, new in self.moves.items() if old.is_readable and not new.is_readable]
        went = [*self.lost, *glimpsed]
        # A hand as grey as the tray can pause, and then the tray seems clear.
        unbroken = self.seems_thrown < PLAINLY_THROWN or any(clear_s < track.left_s for track in went)
        return bool(self.new) and unbroken and Counter(self.faces) <= Counter(track.face for track in went)

    @cached_property
    def struck(self) -> list[Track]:
        """Of the dice that moved, the former tracks of those that new dice may have knocked aside."""
        from_s = min((path[0].started_s for path in self.new), default=math.inf)
        moved = [old for old, new in self.moves.items() if not old.place.is_at(new.place, SAME_PLACE)]
        return [old for old in moved if from_s < self.moves[old].rested_s < self.rested_s + 0.3]

    @cached_property
    def slid(self) -> list[Track]:
        """The former tracks of the dice that were pushed along by hand."""
        far = [old for old, new in self.moves.items() if not old.place.is_at(new.place, 1.5)]
        return [old for old in far if old not in self.struck and not is_struck(old, self.moves[old])]

    def path(self, first: Track) -> Path:
        return (first, *self.path(self.moves[first])) if first in self.moves else (first,)

    def _went_late(self, old: Track) -> bool:
        """Too late to be thrown again."""
        may_have_stayed = bool(self.stayed) or old.covered or old.left_s > self.first_landed_s
        return may_have_stayed and self.first_landed_s - old.left_s < QUICKEST_RETHROW_S

    def _may_be_a_keeper(self, old: Track) -> bool:
        """Whether a hand may only have hidden it, where it lay or where it was slid to."""
        situation = self.situation
        if old in situation.unkeepable:
            return False
        missed_late, firsts = old.missed_s > self.first_landed_s, [path[0] for path in self.new]
        # With a range, no count would show it.
        if missed_late and old.missed_s < math.inf and len(situation.counts) > 1 and not situation.cup:
            return True
        hidden = missed_late and any(old.place.is_at(track.place, 2) for track in firsts)
        uncovered = (track for track in firsts if track.arrival.put_down > track.arrival.thrown)
        slid = any(track.face == old.face and track.clear_s < old.left_s for track in uncovered)
        return bool(self.stayed) and (hidden or slid)

    def _until_handled(self, path: Path) -> Path:
        for number, (old, new) in enumerate(pairwise(path)):
            touched = not (old.place.is_at(new.place, SAME_PLACE) and (new.is_readable or new.was_free))
            handled = touched and new.rested_s > self.landed_s + STRUCK_S / 2
            # One that changes its face with no hand on it has fallen over by itself.
            if handled and old.is_readable and old.was_free and (old.covered or old.face == new.face):
                return path[: number + 1]
        return path

    @cached_property
    def _last_reach(self) -> int:
        """How many dice went since the tray was last clear, if it has been clear since the last die came."""
        lay_s = max((track.rested_s for track in self.situation.earlier), default=-math.inf)
        reached_s = max((track.reached_s for track in self.lost), default=-math.inf)
        return sum(track.left_s >= reached_s for track in self.lost) if lay_s < reached_s else 0

    @cached_property
    def _beside(self) -> list[Path]:
        """All that lay in the tray beside the dice of the throw, dice or not."""
        return [path for path in self._lying if set(path).isdisjoint(self.dice)]

    @cached_property
    def _lying(self) -> list[Path]:
        return [path for path in map(self.path, self.situation.earlier) if path[-1].left_s >= self.rested_s]


def is_struck(old: Track, new: Track) -> bool:
    """Whether a die that moved between these places rolled there by itself."""
    return new.rested_s - old.left_s < STRUCK_S and (new.arrival.thrown > 0.5 or not old.covered)


def _rested_s(path: Path) -> float:
    """A die that shows again with its face where it lay has not moved."""
    last = path[-1]
    return next(t.rested_s for t in path if t.face == last.face and t.place.is_at(last.place, SAME_PLACE))
