"""Cuts a party's state down for each page, since the whole is too large to send for every roll."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Literal

from fastapi.sse import format_sse_event
from pydantic import BaseModel

from service.access.phones import You
from service.api_types import State
from service.schema.snapshot import GameView
from service.views.kept import Kept

Follow = Literal["all", "paced", "own"]

PACE_S_A_TABLE = 0.1
TABLES_ON_A_PHONE = 12
"""Between rounds, a phone lists everyone's seats if there are no more tables than this."""


def event(name: str, data: BaseModel) -> bytes:
    return format_sse_event(event=name, data_str=data.model_dump_json())


class Published:
    """One state. Each form of it is encoded once, and only if some page wants it."""

    def __init__(self, state: State, earlier: "Published | None" = None) -> None:
        game = state.game
        self.state = state
        self.party = game if game and game.own_scoring_tables and game.phase != "finished" else None
        self._parts: dict[frozenset[int], bytes] = {}
        self._tables: defaultdict[int, Kept[str]] = earlier._tables if earlier else defaultdict(Kept)

    @cached_property
    def whole(self) -> bytes:
        return self._event("state", self.state)

    @property
    def pace_s(self) -> float:
        return PACE_S_A_TABLE * len(self.party.tables) if self.party else 0.0

    def tables_of(self, you: You) -> frozenset[int]:
        """Where a phone scores and where its players sit. None, if it needs the whole state."""
        party = self.party
        if party is None or (party.phase == "waiting" and len(party.tables) <= TABLES_ON_A_PHONE):
            return frozenset()
        own = (you.table, you.camera, *map(self._table_of.get, you.players))
        return frozenset(number for number in own if number and number <= len(party.tables))

    def part(self, numbers: frozenset[int]) -> bytes:
        if numbers not in self._parts:
            assert self.party is not None
            self._parts[numbers] = self._event("part", _narrowed(self.state, self.party, numbers))
        return self._parts[numbers]

    def tables_changed_since(self, earlier: "Published") -> set[int] | None:
        """None if the change concerns every table."""
        if self.party is None or earlier.party is None or self._outline != earlier._outline:
            return None
        heard = earlier.state.announcements[-1].number if earlier.state.announcements else 0
        called = {each.table for each in self.state.announcements if each.number > heard}
        if None in called:
            return None
        pairs = zip(earlier.party.tables, self.party.tables, strict=True)
        return {new.number for old, new in pairs if old is not new and old != new} | set(filter(None, called))

    def _event(self, name: str, state: State) -> bytes:
        """A party's tables are most of its state, and a roll changes only one, so their JSON is kept."""
        if self.party is None or state.game is None:
            return event(name, state)
        tables = ",".join(self._tables[t.number].get((t,), t.model_dump_json) for t in state.game.tables)
        game = state.game.model_dump_json(exclude={"tables"}).removeprefix("{")
        rest = state.model_dump_json(exclude={"game"}).removeprefix("{")
        return f'event: {name}\ndata: {{"game":{{"tables":[{tables}],{game},{rest}\n\n'.encode()

    @cached_property
    def _outline(self) -> object:
        game = self.party
        course = game and (
            game.id,
            game.phase,
            game.paused,
            game.round,
            game.rounds,
            len(game.tables),
            game.own_part,
        )
        return course, self.state.station

    @cached_property
    def _table_of(self) -> dict[str, int]:
        return {
            seat.name: table.number
            for table in (self.party.tables if self.party else ())
            for seat in table.seats
        }


def _narrowed(state: State, party: GameView, numbers: Collection[int]) -> State:
    tables = tuple(table for table in party.tables if table.number in numbers)
    seated = {seat.name for table in tables for seat in table.seats}
    game = {
        "tables": tables,
        "standings": tuple(row for row in party.standings if row.name in seated),
        "restorable": tuple(line for line in party.restorable if line.table in numbers),
        "log": (),
        "previous_round": None,
        "undo": None,
        "redo": None,
    }
    phones = {
        "players": tuple(name for name in state.phones.players if name in seated),
        "tables": tuple(number for number in state.phones.tables if number in numbers),
    }
    return state.model_copy(
        update={
            "game": party.model_copy(update=game),
            "phones": state.phones.model_copy(update=phones),
            "announcements": tuple(a for a in state.announcements if a.table is None or a.table in numbers),
        }
    )
