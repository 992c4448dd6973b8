"""The game's log, as pages show it."""

import itertools
from typing import Any

from scorer.bank import BankGame
from scorer.moves import Bank, Roll
from scorer.notation import write_move
from scorer.party import Party
from service.play import party, rulings, wording
from service.play.journal.course import Course, Step
from service.play.snapshot import LogLine
from service.play.words import Aside, Source

_RESTORABLE = (Aside.PAUSED, Aside.CHANGING_TABLES, Aside.ROUND_JUST_ENDED, Aside.BAD_THROW, Aside.TOO_LATE)


def shown(course: Course, step: Step) -> LogLine:
    line, move = step.line, step.move or step.line.move
    if move is None:
        return LogLine(
            id=line.id, round=line.round, table=None, kind="note", text=line.note or "", counts=False
        )
    facts: dict[str, Any] = {"player": getattr(move, "player", None)}
    if isinstance(move, Roll):
        facts = {"player": move.by, "faces": move.faces, "sum": move.sum, "outcome": move.outcome}
        facts["doubles"] = move.doubles
    if step.move and step.after.calls:
        facts |= {"call": step.after.calls[0].kind, "points": step.after.calls[0].points}
    if step.move and isinstance(step.before, BankGame) and isinstance(step.after, BankGame):
        facts["pot"] = step.before.pot if isinstance(move, Bank) else step.after.pot
    if finish := _photo_finish(course, step):
        facts["margin_s"], facts["margin_to"] = finish
    return LogLine(
        id=line.id,
        round=line.round,
        table=party.table_of(step) if isinstance(step.before, Party) else None,
        kind="roll" if isinstance(move, Roll) else next(iter(write_move(move))),
        text=wording.describe(move),
        source=line.source,
        counts=step.move is not None,
        why_not=wording.ASIDES[line.aside] if line.aside else step.why_not,
        aside=line.aside,
        corrected=line.corrected,
        doubted=line.doubted,
        can_restore=_can_restore(step),
        picture=line.id if line.pictured else None,
        **facts,
    )


def whole(course: Course) -> tuple[LogLine, ...]:
    return tuple(shown(course, step) for step in course.steps())


def tail(course: Course, count: int) -> tuple[LogLine, ...]:
    return tuple(shown(course, step) for step in itertools.islice(course.backwards(), count))[::-1]


def restorable(course: Course) -> tuple[LogLine, ...]:
    """What the referee has set aside since each table's last roll, and would count if it were restored."""
    game = course.game
    if game.finished:
        return ()
    tables, rolled, found = len(game.seating()), set(), []
    for step in itertools.takewhile(lambda step: step.line.round >= game.round, course.backwards()):
        move = step.line.move
        if isinstance(step.move, Roll):
            rolled.add(step.move.table)
            if len(rolled) == tables:
                break
        elif step.line.aside in _RESTORABLE and _can_restore(step):
            if isinstance(move, Bank):
                still_open = (
                    isinstance(game, BankGame) and not game.why_not_bank and move.player not in game.out
                )
            else:
                still_open = party.table_of(step) not in rolled
            if still_open:
                found.append(step)
    return tuple(shown(course, step) for step in reversed(found[:8]))


def photo_finish(course: Course) -> tuple[LogLine, ...]:
    roll = course.last_roll()
    if roll is None or not isinstance(roll.before, BankGame):
        return ()
    finishes = ((step, _photo_finish(course, step)) for step in course.steps_in(roll.line.round))
    return tuple(shown(course, step) for step, finish in finishes if finish and finish[1] == roll.line.id)


def _photo_finish(course: Course, step: Step) -> tuple[float, int] | None:
    """A press's margin to the nearest roll, and that roll's line."""
    line = step.line
    if not isinstance(line.move, Bank) or line.source not in (Source.BUTTON, Source.TYPED):
        return None
    rolls = (s for s in course.steps_in(line.round) if s.move or s.line.aside is Aside.VOID)
    margins = ((rulings.margin_s(line.at_s, roll), roll.line.id) for roll in rolls)
    near = [(margin, roll_id) for margin, roll_id in margins if margin is not None]
    return min(near, key=lambda pair: abs(pair[0]), default=None)


def _can_restore(step: Step) -> bool:
    move = step.line.move
    if step.move or not isinstance(move, Roll | Bank):
        return False
    whole_roll = isinstance(move, Bank) or move.faces is None or len(move.faces) == step.before.dice
    return whole_roll and (step.line.aside is not None or isinstance(step.before, Party))
