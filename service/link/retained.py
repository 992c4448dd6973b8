"""How play stands, as retained MQTT messages. These topics and fields are public."""

from typing import Literal

from pydantic import BaseModel

from service.api_types import State
from service.schema.snapshot import TableView
from service.schema.values import Exact, ScoredBy


class Retained(BaseModel, frozen=True):
    version: Literal[1] = 1


class Online(Retained, frozen=True):
    online: bool


class Turn(Retained, frozen=True):
    player: str | None = None
    seat: int | None = None
    tables: dict[int, str | None] = {}


class Question(BaseModel, frozen=True):
    table: int
    player: str | None
    text: str
    guess: tuple[int, ...] | None


class Questions(Retained, frozen=True):
    open: tuple[Question, ...]


class LastRoll(Retained, frozen=True):
    id: str | None = None
    """Tells a roll from an equal one before it."""
    player: str | None = None
    faces: tuple[int, ...] | None = None
    sum: int | None = None


class Pot(Retained, frozen=True):
    pot: Exact | None


def retained_in(state: State) -> dict[str, Retained]:
    """By the last word of their topics. The turn and the roll are those at this station's own table."""
    game = state.game
    tables = game.tables if game else ()
    in_play = game if game and game.phase != "finished" else None
    own = _own_table(tables, state.station.link.table)
    seat = next((each.seat for each in own.seats if each.name == own.turn), None) if own else None
    roll = own and own.last_roll
    return {
        "turn": Turn(player=own.turn, seat=seat, tables={table.number: table.turn for table in tables})
        if in_play and own
        else Turn(),
        "questions": Questions(
            open=tuple(
                Question(table=table.number, player=doubt.roller, text=doubt.question, guess=doubt.guess)
                for table in tables
                if (doubt := table.doubt)
            )
        ),
        "roll": LastRoll(
            id=f"{game.id}-{roll.id}",
            player=roll.player,
            faces=roll.faces,
            sum=sum(roll.faces) if roll.faces else roll.sum,
        )
        if game and roll
        else LastRoll(),
        "pot": Pot(pot=in_play.pot if in_play else None),
    }


def _own_table(tables: tuple[TableView, ...], linked_as: int | None) -> TableView | None:
    if linked_as:
        return next((table for table in tables if table.number == linked_as), None)
    return next((table for table in tables if table.way is ScoredBy.CAMERA), next(iter(tables), None))
