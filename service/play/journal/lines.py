"""A game's lines, round by round in the order of play, and the edits that change them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from service.play.journal.entries import AddLine, Edit, Line, ReplaceMove, RestoreLine, ShiftLine, StrikeLine
from service.schema.values import RefusedError, SetAsideReason

Lines = tuple[Sequence[Line], ...]
"""Round 1 first. An edit makes new tuples only for the rounds that it touches."""


def find(lines: Lines, line_id: int) -> Line:
    # Ids grow with time, so the line is nearly always in the last round that began before it.
    likely = (in_round for in_round in reversed(lines) if in_round and in_round[0].id <= line_id)
    others = (in_round for in_round in reversed(lines) if in_round and in_round[0].id > line_id)
    for in_round in chain(likely, others):
        for line in reversed(in_round):
            if line.id == line_id:
                return line
    raise RefusedError(f"there is no line {line_id} in this game's log", "not_found")


def following(lines: Lines, line: Line) -> int | None:
    """The id of the next line in the same round."""
    ids = [other.id for other in lines[line.round - 1]]
    return next(iter(ids[ids.index(line.id) + 1 :]), None)


def edited(lines: Lines, edit: Edit) -> tuple[Lines, Edit | None]:
    """The lines after an edit, and the edit that takes it back. Notes are never taken back."""
    if isinstance(edit, AddLine):
        opposite = StrikeLine(edit.line.id, SetAsideReason.UNDONE) if edit.line.move else None
        return _inserted(lines, edit.line, edit.before), opposite
    old = find(lines, edit.id)
    match edit:
        case ShiftLine(_, number, before):
            without = _with_round(lines, old.round, tuple(x for x in lines[old.round - 1] if x.id != old.id))
            back = ShiftLine(old.id, old.round, following(lines, old))
            return _inserted(without, replace(old, round=number), before), back
        case ReplaceMove(_, move, corrected):
            assert old.move is not None
            new = replace(old, move=move, corrected=corrected)
            return _swapped(lines, old, new), ReplaceMove(old.id, old.move, old.corrected)
    new = replace(old, aside=edit.why if isinstance(edit, StrikeLine) else None)
    return _swapped(lines, old, new), StrikeLine(old.id, old.aside) if old.aside else RestoreLine(old.id)


def _inserted(lines: Lines, line: Line, before: int | None) -> Lines:
    lines += ((),) * (line.round - len(lines))
    others = tuple(lines[line.round - 1])
    if before is None:
        return _with_round(lines, line.round, others + (line,))  # noqa: RUF005 (quicker)
    places = range(len(others) - 1, -1, -1)
    at = next((place for place in places if others[place].id == before), len(others))
    return _with_round(lines, line.round, others[:at] + (line,) + others[at:])  # noqa: RUF005 (quicker)


def _swapped(lines: Lines, old: Line, new: Line) -> Lines:
    return _with_round(lines, old.round, tuple(new if x.id == old.id else x for x in lines[old.round - 1]))


def _with_round(lines: Lines, number: int, in_round: tuple[Line, ...]) -> Lines:
    return (*lines[: number - 1], in_round, *lines[number:])
