"""Corrections, undo and redo: each is planned as a list of changes, which can be previewed or made."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from scorer import Game, IllegalMoveError, moves, names
from service.play import undo
from service.play.game_requests import GameCorrection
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
from service.play.journal.playthrough import Playthrough, attempt
from service.play.match import Match
from service.schema import requests
from service.schema.snapshot import RollQuestion, ScoreChange
from service.schema.values import RefusedError, SetAsideReason, Sound, Source

_ANNOUNCED = {"correction": "corrected", "undo": "undone", "redo": "redone"}


_NOT_PLAY = (moves.Join, moves.Leave, moves.LastRound, moves.GiveAward)


class Plan(NamedTuple):
    kind: Literal["correction", "undo", "redo"]
    action: str
    changes: list[Change]
    question: RollQuestion | None = None

    @property
    def text(self) -> str:
        return self.action if self.kind == "correction" else f"{self.kind.capitalize()}: {self.action}"


def plan(match: Match, request: requests.Correct | requests.Undo | requests.Redo) -> Plan:
    if isinstance(request, requests.Correct):
        return plan_correction(match, request.correction, request.answers)
    action = undo.last_action(match) if request.type == "undo" else match.journal.redo
    if action is None:
        raise RefusedError(f"there is nothing to {request.type}")
    if request.action not in (None, action.number):
        raise RefusedError(
            f"something else has happened since: look again before you {request.type}", "stale"
        )
    return Plan(request.type, action.text, list(action.changes))


def plan_correction(
    match: Match, correction: requests.Correction, answers: Sequence[requests.RollAnswer] = ()
) -> Plan:
    match correction:
        case requests.AddRoll(round=number, table=table, before=before):
            match.check_table(table, number)
            roll = match.game.roll_at(roll_of(correction.dice, correction.by), table)
            text, changes = _add(match, number, before, roll)
        case requests.AddBank():
            number, press = correction.round, match.seat_move(names.tidy(correction.player))
            text, changes = _add(match, number, correction.before, press)
        case GameCorrection(round=number):
            match.check_own(correction)
            text, changes = correction.plan(match)
        case requests.ChangeRoll() | requests.Strike() | requests.Restore():
            line = find(match.journal.lines, correction.line)
            number = min(line.round, match.game.round)
            text, changes = _alter(match, line, correction)
    changes += [_answered(match, number, answer) for answer in answers]
    trial = match.trial(changes)
    if shifts := _into_resumed_round(trial.playthrough, number):
        changes += shifts
        trial = match.trial(changes)
    _check_same_players(match.playthrough, trial.playthrough)
    changes += match.changes_after_correction(trial, number)
    return Plan("correction", text, changes, _question(match, trial.playthrough, number, answers))


def plan_for_past_game(match: Match, request: requests.Correct) -> Plan:
    """Nobody will play on, so a last round that no longer ends by itself is closed as it stands."""
    planned = plan(match, request)
    game = match.trial(planned.changes).playthrough.game
    if match.game.finished and not game.finished:
        ending = moves.End() if game.open_ended else moves.Close(game.round)
        planned.changes.append(AddLine(match.line(ending, Source.CORRECTION, round=game.round)))
    return planned


def score_changes(old: Game, new: Game) -> Iterator[ScoreChange]:
    before = {row.name: row for row in old.standings()}
    for row in (row for row in new.standings() if row.name in before):
        was = before[row.name]
        pairs = {count: (getattr(was, count), getattr(row, count)) for count in new.kept_counts}
        for what, (then, now) in {**pairs, "rank": (was.rank, row.rank)}.items():
            if then != now:
                yield ScoreChange(name=row.name, what=what, before=then, after=now)


def token(old: Game, new: Game) -> str:
    """Names a preview. Other tables roll on while the host reads, so it covers differences, not totals."""
    effect = [(c.name, c.what, c.after - c.before) for c in score_changes(old, new) if c.what != "rank"]
    return hashlib.sha256(repr((sorted(effect), new.finished)).encode()).hexdigest()[:16]


def check_token(match: Match, planned: Plan, previewed: str | None) -> None:
    if previewed and previewed != token(match.game, match.trial(planned.changes).playthrough.game):
        raise RefusedError("play has gone on, and other scores would change now: look again", "stale")


def carry_out(match: Match, planned: Plan, table: int | None = None) -> None:
    """Make the changes, and announce only the present state and what nobody has heard yet."""
    if planned.question and planned.question.required:
        raise RefusedError(planned.question.text)
    old, trial = match.game, match.trial(planned.changes).playthrough
    note = match.note(planned.text, trial.reached)
    match.write(planned.kind, [*planned.changes, *_with_rollers(trial), note], planned.action)
    new, kind, caller = match.game, _ANNOUNCED[planned.kind], match.caller
    if urgent := caller.instead_of_position(old, new, kind):
        match.effects.announcements.append(urgent)
        return
    position = caller.sentence("position_over") if new.finished else caller.position(new)
    match.say(kind, f"{caller.sentence(kind)} {position}", Sound.CLICK, table=table, pot=new.at_stake)
    if planned.kind == "correction" and (last := match.playthrough.last_move()):
        match.announce(last, only_news=True)


def roll_of(dice: requests.Dice, by: str | None = None) -> moves.Roll:
    return moves.Roll(dice.faces, dice.sum, dice.doubles, dice.outcome, by and names.tidy(by))


def _add(match: Match, number: int, before: int | None, move: moves.Move) -> tuple[str, list[Change]]:
    if number > match.game.round:
        raise RefusedError(f"round {number} has not been reached", "wrong_round")
    if before is None:
        before = _latest_place(match.playthrough, number, move)
    elif find(match.journal.lines, before).round != number:
        raise RefusedError(f"line {before} is not in round {number}")
    move = _fitted(match.playthrough.game_at(number, before), number, move)
    at_s = match.now_s if before is None else match.playthrough.step(before).line.at_s
    line = match.line(move, Source.CORRECTION, round=number, at_s=at_s)
    return f"Added: {match.game.describe(move)}", [AddLine(line, before)]


def _alter(
    match: Match, line: Line, correction: requests.ChangeRoll | requests.Strike | requests.Restore
) -> tuple[str, list[Change]]:
    move = line.move
    if move is None or not move.strikable:
        raise RefusedError("that line cannot be corrected: Undo takes it back")
    step = match.playthrough.step(line.id)
    said = step.before.describe(move)
    if isinstance(correction, requests.Strike):
        if line.aside:
            raise RefusedError("that move is already out of the game", "stale")
        return f"Struck out: {said}", [StrikeLine(line.id, SetAsideReason.STRUCK)]
    if isinstance(correction, requests.Restore):
        if step.move:
            raise RefusedError("that move already counts", "stale")
        return f"Counted after all: {said}", _count_after_all(match, line, move)
    if not isinstance(move, moves.Roll) or (correction.dice is None and correction.by is None):
        raise RefusedError("name a roll, and its right dice or its right roller")
    changed = replace(roll_of(correction.dice), by=move.by, table=move.table) if correction.dice else move
    if correction.by:
        changed = replace(changed, by=names.tidy(correction.by))
    text = f"{said}, changed to: {step.before.describe(changed)}"
    if not step.move:
        return text, _count_after_all(match, line, changed)
    # A roller whom the host did not name may have been taken out of the round by another correction.
    anyone = not correction.by and match.game.rolls_change_hands
    _fitted(step.before, line.round, replace(changed, by=None) if anyone else changed)
    return text, [ReplaceMove(line.id, changed, corrected=True)]


def _count_after_all(match: Match, line: Line, move: moves.Move) -> list[Change]:
    """Where it stands if the rules allow it there, and otherwise as late in its round as they do."""
    number = min(line.round, match.game.round)
    changes = match.changes_before_restoring(number)
    playthrough = match.trial(changes).playthrough
    there = playthrough.step(line.id).before
    if number != line.round or _fault(there, number, move):
        before = _latest_place(playthrough, number, move)
        changes.append(ShiftLine(line.id, number, before))
        there = playthrough.game_at(number, before)
    fitted = _fitted(there, number, move)
    return [*changes, ReplaceMove(line.id, fitted, line.corrected or move != line.move), RestoreLine(line.id)]


def _latest_place(playthrough: Playthrough, number: int, move: moves.Move) -> int | None:
    """The end of the round, or else before the move that stopped play."""
    end = playthrough.game_at(number, None)
    fault = _fault(end, number, move)
    if fault is None:
        return None
    for step in reversed(playthrough.steps_in(number)):
        if step.move and (step.ends_round or step.after.play_has_stopped):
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


def _with_rollers(playthrough: Playthrough) -> Iterator[Change]:
    """A throw after the bell was nobody's. Once it counts it keeps its roller, like any other."""
    for step in playthrough.steps_in(playthrough.game.round):
        if isinstance(roll := step.line.move, moves.Roll) and roll.by is None and step.move:
            yield ReplaceMove(step.line.id, step.move, step.line.corrected)


def _question(
    match: Match, trial: Playthrough, number: int, answers: Sequence[requests.RollAnswer]
) -> RollQuestion | None:
    """About the first roll of which too little was typed for its new place. Later ones depend on it."""
    old = {step.line.id: step for step in match.playthrough.steps_in(number)}
    answered = {answer.line for answer in answers}
    for step in trial.steps_in(number):
        was = old.get(step.line.id)
        in_play = not step.line.aside and step.before.round == number and not step.before.finished
        if was and in_play and (question := match.question_about(was, step)):
            unchanged = step.line.move == was.line.move and step.line.id not in answered
            if question.required or unchanged:
                return question
    return None


def _answered(match: Match, number: int, answer: requests.RollAnswer) -> Change:
    line = find(match.journal.lines, answer.line)
    if line.round != number or not isinstance(roll := line.move, moves.Roll) or roll.faces:
        raise RefusedError(f"there is no question about line {line.id}")
    return ReplaceMove(line.id, replace(roll_of(answer.dice), by=roll.by, table=roll.table), line.corrected)


def _into_resumed_round(trial: Playthrough, number: int) -> list[Change]:
    """Coming and going is not play, so it does not keep a round closed that no longer ends by itself."""
    if number > len(trial.rounds) or trial.rounds[number - 1].close is None:
        return []
    since = [line for later in trial.rounds[number:] for line in later.lines if line.move and not line.aside]
    if not all(isinstance(line.move, _NOT_PLAY) for line in since):
        return []
    return [ShiftLine(line.id, number) for line in since]


def _check_same_players(old: Playthrough, new: Playthrough) -> None:
    """A join or a leave may be struck out with the end of play, but not from under moves that follow it."""
    steps = (step for number in new.rounds_changed_since(old) for step in old.steps_in(number))
    came_or_went = {step.line.id for step in steps if type(step.move) in (moves.Join, moves.Leave)}
    played_on = False
    for step in new.backwards() if came_or_went else ():
        if played_on and step.line.id in came_or_went and step.line.move and not step.move:
            raise RefusedError(f"that would take back '{step.line.move.describe()}': {step.why_not}")
        played_on |= step.move is not None
