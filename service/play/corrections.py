"""Corrections, undo and redo: each is planned as a list of changes, which can be previewed or made."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from scorer import Game, IllegalMoveError, moves, names
from service.play.hooks import Hooks
from service.play.journal.entries import (
    AddLine,
    Change,
    Line,
    ReplaceMove,
    RestoreLine,
    ShiftLine,
    StrikeLine,
)
from service.play.journal.lines import find
from service.play.journal.replay import Replay, attempt
from service.play.match import Match
from service.schema import requests
from service.schema.snapshot import ScoreChange
from service.schema.values import Aside, RefusedError, Sound, Source

_ANNOUNCED = {
    "correction": ("corrected", "Corrected."),
    "undo": ("undone", "Undone."),
    "redo": ("redone", "Redone."),
}


class Plan(NamedTuple):
    kind: Literal["correction", "undo", "redo"]
    text: str
    changes: list[Change]


def plan(match: Match, request: requests.Correct | requests.Undo | requests.Redo) -> Plan:
    if isinstance(request, requests.Correct):
        return plan_correction(match, request.correction)
    action = match.journal.undo if request.type == "undo" else match.journal.redo
    if action is None:
        raise RefusedError(f"there is nothing to {request.type}")
    if request.action not in (None, action.number):
        raise RefusedError(
            f"something else has happened since: look again before you {request.type}", "stale"
        )
    return Plan(request.type, f"{request.type.capitalize()}: {action.text}", list(action.edits))


def plan_correction(match: Match, correction: requests.Correction) -> Plan:
    match correction:
        case requests.AddRoll(round=number, table=table, before=before):
            match.check_table(table)
            roll = match.at_table(roll_of(correction.dice, correction.by), table)
            text, changes = _add(match, number, before, roll)
        case requests.AddPress() | requests.AddBank():
            number, press = correction.round, match.seat_move(names.tidy(correction.player))
            text, changes = _add(match, number, correction.before, press)
        case _:
            line, move = _played(match, correction.line)
            number = min(line.round, match.game.round)
            text, changes = _alter(match, line, move, correction)
    trial = match.trial(changes)
    _check_same_players(match.replay, trial.replay)
    return Plan("correction", text, changes + match.hooks.changes_after_correction(match, trial, number))


def score_changes(old: Game, new: Game) -> Iterator[ScoreChange]:
    before = {row.name: row for row in old.standings()}
    for row in (row for row in new.standings() if row.name in before):
        was = before[row.name]
        pairs = {count: (was.tally[count], row.tally[count]) for count in new.counts}
        for what, (then, now) in {**pairs, "rank": (was.rank, row.rank)}.items():
            if then != now:
                yield ScoreChange(name=row.name, what=what, before=then, after=now)


def token(old: Game, new: Game) -> str:
    """Names a preview. Other tables roll on while the host reads, so it covers differences, not totals."""
    effect = [(c.name, c.what, c.after - c.before) for c in score_changes(old, new) if c.what != "rank"]
    return hashlib.sha256(repr((sorted(effect), new.finished)).encode()).hexdigest()[:16]


def carry_out(match: Match, planned: Plan, table: int | None = None) -> None:
    """Make the changes, and announce only the present state and what nobody has heard yet."""
    old = match.game
    match.write(planned.kind, [*planned.changes, match.note(planned.text)], planned.text)
    new, (kind, word) = match.game, _ANNOUNCED[planned.kind]
    if urgent := match.sentences.instead_of_position(old, new, kind, word):
        match.effects.announcements.append(urgent)
        return
    position = "The game is over." if new.finished else match.sentences.position(new)
    match.say(kind, f"{word} {position}", Sound.CLICK, table=table, pot=new.at_stake)
    if planned.kind == "correction" and (last := match.replay.last_move()):
        match.announce(last, only_news=True)


def roll_of(dice: requests.Dice, by: str | None = None) -> moves.Roll:
    return moves.Roll(dice.faces, dice.sum, dice.doubles, dice.outcome, by and names.tidy(by))


def _played(match: Match, line_id: int) -> tuple[Line, moves.Roll | moves.SeatMove]:
    line = find(match.journal.lines, line_id)
    if not isinstance(line.move, moves.Roll | moves.SeatMove):
        raise RefusedError("only rolls and presses can be corrected: undo takes back the rest")
    return line, line.move


def _add(match: Match, number: int, before: int | None, move: moves.Move) -> tuple[str, list[Change]]:
    if number > match.game.round:
        raise RefusedError(f"round {number} has not been reached", "wrong_round")
    if before is None:
        before = _latest_place(match.hooks, match.replay, number, move)
    elif find(match.journal.lines, before).round != number:
        raise RefusedError(f"line {before} is not in round {number}")
    move = _fitted(match.replay.game_at(number, before), number, move)
    at_s = match.now_s if before is None else match.replay.step(before).line.at_s
    line = match.line(move, Source.CORRECTION, round=number, at_s=at_s)
    return f"Added: {move.describe()}", [AddLine(line, before)]


def _alter(
    match: Match,
    line: Line,
    move: moves.Roll | moves.SeatMove,
    correction: requests.ChangeRoll | requests.Strike | requests.Restore,
) -> tuple[str, list[Change]]:
    step, said = match.replay.step(line.id), move.describe()
    if isinstance(correction, requests.Strike):
        if line.aside:
            raise RefusedError("that move is already out of the game", "stale")
        return f"Struck out: {said}", [StrikeLine(line.id, Aside.STRUCK)]
    if isinstance(correction, requests.Restore):
        if step.move:
            raise RefusedError("that move already counts", "stale")
        return f"Counted after all: {said}", _count_after_all(match, line, move)
    if not isinstance(move, moves.Roll) or (correction.dice is None and correction.by is None):
        raise RefusedError("name a roll, and its right dice or its right roller")
    changed = replace(roll_of(correction.dice), by=move.by, table=move.table) if correction.dice else move
    if correction.by:
        changed = replace(changed, by=names.tidy(correction.by))
    text = f"{said}, changed to: {changed.describe()}"
    if not step.move:
        return text, _count_after_all(match, line, changed)
    # A roller whom the host did not name may have been taken out of the round by another correction.
    _fitted(step.before, line.round, changed if correction.by else replace(changed, by=None))
    return text, [ReplaceMove(line.id, changed, corrected=True)]


def _count_after_all(match: Match, line: Line, move: moves.Move) -> list[Change]:
    """Where it stands if the rules allow it there, and otherwise as late in its round as they do."""
    number = min(line.round, match.game.round)
    changes = match.hooks.changes_before_restoring(match, number)
    replay = match.trial(changes).replay
    there = replay.step(line.id).before
    if number != line.round or _fault(there, number, move):
        before = _latest_place(match.hooks, replay, number, move)
        changes.append(ShiftLine(line.id, number, before))
        there = replay.game_at(number, before)
    fitted = _fitted(there, number, move)
    return [*changes, ReplaceMove(line.id, fitted, line.corrected or move != line.move), RestoreLine(line.id)]


def _latest_place(hooks: Hooks, replay: Replay, number: int, move: moves.Move) -> int | None:
    """The end of the round, or else before the move that stopped play."""
    end = replay.game_at(number, None)
    fault = _fault(end, number, move)
    if fault is None:
        return None
    for step in reversed(replay.steps_in(number)):
        if step.move and hooks.play_has_stopped(step):
            fault = _fault(step.before, number, move)
            if fault is None:
                return step.line.id
    raise RefusedError(fault)


def _fault(game: Game, number: int, move: moves.Move) -> str | None:
    try:
        attempt(game, number, move)
        game.play(move)
    except IllegalMoveError as error:
        return str(error)
    return None


def _fitted(game: Game, number: int, move: moves.Move) -> moves.Move:
    """The move with its roller, which it keeps whatever is corrected later. Refused if it is illegal here."""
    if fault := _fault(game, number, move):
        raise RefusedError(fault)
    if isinstance(move, moves.Roll) and move.by is None:
        return replace(move, by=game.roller(move.table or 1))
    return move


def _check_same_players(old: Replay, new: Replay) -> None:
    came_or_went = {step.line.id for step in old.steps() if isinstance(step.move, moves.Join | moves.Leave)}
    for step in new.steps() if came_or_went else ():
        if step.line.id in came_or_went and step.line.move and not step.move:
            raise RefusedError(f"that would take back '{step.line.move.describe()}': {step.why_not}")
