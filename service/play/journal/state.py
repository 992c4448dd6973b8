"""What a game's entries add up to, before any scoring."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from scorer.copying import replace
from service.play.journal.entries import (
    AddLine,
    Change,
    Edit,
    Enqueue,
    Entry,
    MakeOffer,
    PendingThrow,
    Release,
    SetCupPlay,
    SetPaused,
    SetSeat,
    SetWays,
    Waiting,
)
from service.play.journal.lines import Lines, edited
from service.schema.values import ScoredBy

MOST_UNDOS = 500


class Action(NamedTuple):
    """Something that can be undone, or redone."""

    number: int
    text: str
    changes: tuple[Change, ...]
    """What undoes it, or redoes it."""
    at_s: float


@dataclass(frozen=True)
class JournalState:
    chosen_ways: tuple[ScoredBy, ...]
    """Tables may have been added or closed since: see `Recorder.ways`."""
    seats: Mapping[str, int | None]
    cup: bool = False
    cup_answered: bool = False
    """The host has said during this game whether a cup is used."""
    lines: Lines = ()
    queue: tuple[Waiting, ...] = ()
    """The throws and presses that wait for a ruling, in the order in which they happened."""
    offers: Mapping[int, PendingThrow] = field(default_factory=dict)
    """By table."""
    offers_counted: int = 0
    pauses: tuple[tuple[float, float], ...] = ()
    undos: tuple[Action, ...] = field(default=(), repr=False)
    redos: tuple[Action, ...] = field(default=(), repr=False)
    entries: int = 0
    next_id: int = 1
    at_s: float = -math.inf
    offset_s: float = 0.0

    @property
    def paused(self) -> bool:
        return bool(self.pauses) and self.pauses[-1][1] == math.inf

    @property
    def undo(self) -> Action | None:
        return self.undos[-1] if self.undos else None

    @property
    def redo(self) -> Action | None:
        return self.redos[-1] if self.redos else None

    def paused_at(self, at_s: float) -> bool:
        return any(since_s <= at_s < until_s for since_s, until_s in self.pauses)

    def waiting_at(self, table: int) -> tuple[Waiting, ...]:
        return tuple(item for item in self.queue if item.table == table)

    def doubt_at(self, table: int) -> PendingThrow | None:
        first = next(iter(self.waiting_at(table)), None)
        return first if isinstance(first, PendingThrow) and first.reason else None

    def after(self, entry: Entry) -> Self:
        journal = replace(self, entries=self.entries + 1, at_s=entry.at_s, offset_s=entry.offset_s)
        opposites: list[Change] = []
        for change in entry.changes:
            if isinstance(change, Release) and entry.kind == "undo":
                opposites += [Enqueue(item) for item in journal.queue if item.id == change.id]
            if isinstance(change, SetSeat):
                opposites.append(SetSeat(change.player, journal.seats.get(change.player)))
            if isinstance(change, Enqueue | MakeOffer | Release):
                journal = journal._with_waiting(change)
            elif isinstance(change, SetPaused | SetWays | SetCupPlay | SetSeat):
                journal = journal._with_setting(change)
            else:
                journal, opposite = journal._edited(change)
                opposites += [opposite] if opposite else []
        return journal._stacked(entry, tuple(reversed(opposites)))

    def _with_waiting(self, change: Enqueue | MakeOffer | Release) -> Self:
        match change:
            case MakeOffer(throw):
                offers = {**self.offers, throw.table: throw}
                return replace(self, offers=offers, next_id=max(self.next_id, throw.id + 1))
            case Enqueue(item):
                waiting = {it.id: it for it in (*self.queue, item)}.values()
                queue = sorted(waiting, key=lambda it: (it.at_s, isinstance(it, PendingThrow)))
                return replace(
                    self,
                    queue=tuple(queue),
                    offers=self._offers_but(item.id),
                    offers_counted=self.offers_counted + (isinstance(item, PendingThrow) and item.offered),
                    next_id=max(self.next_id, item.id + 1),
                )
            case Release() if not (self.queue or self.offers):
                return self
            case Release(item_id):
                left = tuple(item for item in self.queue if item.id != item_id)
                return replace(self, queue=left, offers=self._offers_but(item_id))

    def _offers_but(self, item_id: int) -> dict[int, PendingThrow]:
        return {table: offer for table, offer in self.offers.items() if offer.id != item_id}

    def _with_setting(self, change: SetPaused | SetWays | SetCupPlay | SetSeat) -> Self:
        match change:
            case SetPaused(True):
                return replace(self, pauses=(*self.pauses, (self.at_s, math.inf)))
            case SetPaused():
                return replace(self, pauses=(*self.pauses[:-1], (self.pauses[-1][0], self.at_s)))
            case SetWays(ways):
                return replace(self, chosen_ways=ways)
            case SetCupPlay(cup):
                return replace(self, cup=cup, cup_answered=True)
            case SetSeat(player, seat):
                return replace(self, seats={**self.seats, player: seat})

    def _edited(self, edit: Edit) -> tuple[Self, Edit | None]:
        lines, opposite = edited(self.lines, edit)
        next_id = max(self.next_id, edit.line.id + 1) if isinstance(edit, AddLine) else self.next_id
        return replace(self, lines=lines, next_id=next_id), opposite

    def _stacked(self, entry: Entry, opposites: tuple[Change, ...]) -> Self:
        def action(text: str | None) -> Action:
            # A move that had to wait for its ruling dates from when it was made.
            made = (c.line.at_s for c in entry.changes if isinstance(c, AddLine) and entry.kind == "move")
            return Action(self.entries, text or "", opposites, next(made, entry.at_s))

        undos, redos = self.undos, self.redos
        # What is undone while it still waits is not among the undos, and redo only lets it wait again.
        waited = any(isinstance(change, Enqueue | Release) for change in entry.changes)
        match entry.kind:
            case "ruling":
                return self
            case "sequel" if undos:
                undos, redos = (*undos[:-1], undos[-1]._replace(changes=opposites + undos[-1].changes)), ()
            case "undo" if waited:
                redos += (action(entry.text),)
            case "undo" if undos:
                undos, redos = undos[:-1], (*redos, action(undos[-1].text))
            case "redo" if redos:
                undos, redos = undos if waited else (*undos, action(redos[-1].text)), redos[:-1]
            case _:
                undos, redos = undos[1 - MOST_UNDOS :] + (action(entry.text),), ()  # noqa: RUF005 (quicker)
        return replace(self, undos=undos, redos=redos)
