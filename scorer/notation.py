"""Moves as the JSON objects of the game record."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, cast, get_args

from scorer import names
from scorer.errors import RecordError, quoted, unknown
from scorer.moves import (
    Bank,
    Bell,
    Close,
    Confirm,
    End,
    Final,
    Join,
    LastRound,
    Leave,
    Move,
    Outcome,
    Roll,
    Skip,
    Start,
    Totals,
)
from scorer.standings import NOTHING, Tally

Json = Mapping[str, Any]
_MOST_DIGITS = 4000


def read_move(written: object) -> Move:
    """A move from its JSON value. Raises `RecordError` if it is malformed; games judge if it is legal."""
    if not isinstance(written, Mapping):
        raise RecordError(f'a move is an object such as {{"roll": [3, 4]}}, not {quoted(written)}')
    for key in written:
        if key not in _KEYS:
            raise RecordError(unknown("key", key, _KEYS))
    given = {key: value for key, value in written.items() if value is not None}
    for kind, (read, extras) in _READERS.items():
        if kind in given:
            for key in given.keys() - {kind, *extras}:
                raise RecordError(f"'{key}' does not go with '{kind}'")
            return read(given)
    raise RecordError(f"a move needs one of {', '.join(_READERS)}")


def write_move(move: Move) -> dict[str, Any]:
    """The JSON value that `read_move` turns back into `move`. Its first key names the kind of move."""
    written: dict[str, Any]
    match move:
        case Roll(faces, total, doubles, outcome, by, table):
            dice = {"roll": None if faces is None else list(faces), "sum": total, "doubles": doubles or None}
            written = {**dice, "outcome": outcome, "by": by, "table": table}
        case Bank(player) | Skip(player) | Leave(player):
            written = {type(move).__name__.lower(): player}
        case Join(player, ghost):
            written = {"join": player, "ghost": ghost}
        case LastRound(number):
            written = {"last_round": number}
        case Start(number) | Confirm(number):
            written = {type(move).__name__.lower(): number}
        case Close(number, advance):
            written = {"close": number, "advance": list(advance) or None}
        case End() | Bell():
            written = {type(move).__name__.lower(): True}
        case Totals(table, tallies):
            written = {"totals": _write_tallies(tallies), "table": table}
        case Final(tallies):
            written = {"final": _write_tallies(tallies)}
    return {key: value for key, value in written.items() if value is not None}


def read_name(value: object) -> str:
    if not isinstance(value, str):
        raise RecordError(f"a name is text in double quotes, not {quoted(value)}")
    return names.tidy(value)


def read_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise RecordError(f"'{what}' is a list in square brackets, not {quoted(value)}")
    return list(value)


def _number(value: object, what: str, lowest: int = 1, highest: int = 1000) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise RecordError(f"{what} is a whole number from {lowest} to {highest}, not {quoted(value)}")
    return value


def _count(value: object, what: str) -> int:
    """Scores may be written as strings of digits, for writers whose numbers would lose some."""
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) <= _MOST_DIGITS:
        return int(value)
    if type(value) is not int or not 0 <= value < 10**_MOST_DIGITS:
        raise RecordError(f"{what} is a whole number from 0 up, not {quoted(value)}")
    return value


def _true(move: Json, key: str, meaning: Move) -> Move:
    if move[key] is not True:
        raise RecordError(f"'{key}' can only be true, not {quoted(move[key])}")
    return meaning


def _roll(move: Json) -> Roll:
    faces = (
        tuple(_number(f, "a face", 1, 6) for f in read_list(move["roll"], "roll")) if "roll" in move else None
    )
    total = _number(move["sum"], "a sum", 2, 12) if "sum" in move else None
    doubles = move.get("doubles", False)
    if not isinstance(doubles, bool):
        raise RecordError(f"'doubles' is true or false, not {quoted(doubles)}")
    if "doubles" in move and total is None and not doubles:
        raise RecordError("a roll that is not doubles needs its sum")
    if "outcome" in move and move["outcome"] not in get_args(Outcome):
        raise RecordError(unknown("outcome", move["outcome"], get_args(Outcome)))
    by = read_name(move["by"]) if "by" in move else None
    table = _number(move["table"], "a table") if "table" in move else None
    return Roll(faces, total, doubles, cast(Outcome | None, move.get("outcome")), by, table)


def _close(move: Json) -> Close:
    advance = tuple(map(read_name, read_list(move.get("advance", ()), "advance")))
    return Close(_number(move["close"], "a round"), advance)


def _totals(move: Json) -> Totals:
    if "table" not in move:
        raise RecordError("'totals' needs its table")
    return Totals(_number(move["table"], "a table"), _read_tallies(move["totals"]))


def _read_tallies(written: object) -> dict[str, Tally]:
    if not isinstance(written, Mapping):
        raise RecordError(f'totals are an object such as {{"Ada": 12}}, not {quoted(written)}')
    tallies = {}
    for name, value in written.items():
        counts = value if isinstance(value, Mapping) else {"score": value}
        for key in counts.keys() - asdict(NOTHING):
            raise RecordError(unknown("count", key, asdict(NOTHING)))
        if read_name(name) in tallies:
            raise RecordError(f"{quoted(name)} has two totals")
        tallies[read_name(name)] = Tally(**{k: _count(v, f"{quoted(name)}: {k}") for k, v in counts.items()})
    return tallies


def _write_tallies(tallies: Mapping[str, Tally]) -> dict[str, Any]:
    return {
        name: tally.score if tally == Tally(tally.score) else {k: v for k, v in asdict(tally).items() if v}
        for name, tally in tallies.items()
    }


_READERS: dict[str, tuple[Callable[[Json], Move], tuple[str, ...]]] = {
    "roll": (_roll, ("by", "table")),
    "sum": (_roll, ("doubles", "by", "table")),
    "doubles": (_roll, ("by", "table")),
    "outcome": (_roll, ("by", "table")),
    "bank": (lambda m: Bank(read_name(m["bank"])), ()),
    "skip": (lambda m: Skip(read_name(m["skip"])), ()),
    "join": (
        lambda m: Join(read_name(m["join"]), read_name(m["ghost"]) if "ghost" in m else None),
        ("ghost",),
    ),
    "leave": (lambda m: Leave(read_name(m["leave"])), ()),
    "last_round": (lambda m: LastRound(_number(m["last_round"], "a round")), ()),
    "end": (lambda m: _true(m, "end", End()), ()),
    "close": (_close, ("advance",)),
    "start": (lambda m: Start(_number(m["start"], "a round")), ()),
    "bell": (lambda m: _true(m, "bell", Bell()), ()),
    "confirm": (lambda m: Confirm(_number(m["confirm"], "a table")), ()),
    "totals": (_totals, ("table",)),
    "final": (lambda m: Final(_read_tallies(m["final"])), ()),
}
_KEYS = (*_READERS, "by", "table", "ghost", "advance")
