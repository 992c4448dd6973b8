"""A live party round: start, play, bell, each table's confirmation, roll-offs, and the close."""

from scorer import Game, moves
from scorer.games.bunco.party import Party
from scorer.games.bunco.party_moves import Bell, Confirm, Start, TeamRoll, Totals
from scorer.games.bunco.party_table import TableStatus
from service.play import corrections
from service.play.journal.entries import AddLine, Change, ReplaceMove, StrikeLine
from service.play.journal.lines import following
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match
from service.schema import requests
from service.schema.values import RefusedError, SetAsideReason, Sound, Source

ROLLS = (moves.Roll, TeamRoll)


def party_of(match: Match) -> Party:
    assert isinstance(match.game, Party)
    return match.game


def started(match: Match) -> Party:
    match.check_started()
    return party_of(match)


def bell_in(playthrough: Playthrough, number: int) -> PlayedStep | None:
    return next((step for step in reversed(playthrough.steps_in(number)) if step.called("bell")), None)


def is_roll_off(step: PlayedStep) -> bool:
    table = step.table
    assert isinstance(step.before, Party)
    return table is not None and step.before.table(table).status is TableStatus.ROLL_OFF


def has_rung(game: Game) -> bool:
    return isinstance(game, Party) and game.bell


def start(match: Match) -> None:
    match.play(Start(party_of(match).round))
    match.effects.start_afresh = True


def confirm(match: Match, table: int) -> None:
    started(match)
    check_no_doubt(match, table)
    match.play(Confirm(table))
    close_if_ready(match)


def ring_bell(match: Match) -> None:
    if started(match).bell:
        raise RefusedError("the bell has already rung")
    match.play(Bell())


def close(match: Match) -> None:
    game = started(match)
    for table in range(1, len(game.tables) + 1):
        check_no_doubt(match, table)
    match.play(game.closing())


def end(match: Match) -> None:
    """After the bell the round has been played, so it is closed first, and its wins count."""
    game = party_of(match)
    if not game.bell:
        match.play(moves.End())
    elif game.round == game.rounds:
        match.play(game.closing())
    else:
        closing = AddLine(match.line(game.closing()))
        match.make(match.line(moves.End(), round=game.round + 1), None, closing)


def can_close(match: Match) -> bool:
    """Whether every table is done, and nothing more can arrive from any."""
    game = party_of(match)
    if not (game.by_hand and game.decided) or game.finished or match.journal.queue:
        return False
    return not any(match.out_of_touch(table) for table in range(1, len(game.tables) + 1))


def close_if_ready(match: Match) -> None:
    if can_close(match):
        match.make(match.line(party_of(match).closing()), kind="sequel")


def reopen(match: Match, table: int | None) -> None:
    """Take back the close, and confirmations. A roll-off stands, but for its last roll if named."""
    game = party_of(match)
    number = game.round if game.bell or game.finished else game.round - 1
    since = [step for step in match.playthrough.steps_in(number + 1) if step.move]
    steps = [step for step in match.playthrough.steps_in(number) if step.move]
    if any(not isinstance(s.move, Start | moves.GiveAward) for s in since) or any(
        s.move == moves.End() for s in steps
    ):
        raise RefusedError("the party has moved on: correct that round's rolls instead, or undo")
    rolled_off = {step.table for step in steps if isinstance(step.move, ROLLS) and is_roll_off(step)}
    tables = {table} if table else set(range(1, len(game.tables) + 1)) - rolled_off
    struck = [step for step in steps if step.table in tables and _follows_play(step)]
    if table and struck and is_roll_off(struck[-1]) and struck[-1].called("round_won"):
        struck = struck[-1:]
    struck += [step for step in steps if isinstance(step.move, moves.Close)]
    if not struck:
        raise RefusedError("there is nothing to reopen")
    text = f"Round {number} is reopened" + (f" for table {table}" if table else "")
    changes: list[Change] = [StrikeLine(step.line.id, SetAsideReason.UNDONE) for step in (*since, *struck)]
    if (bell := bell_in(match.playthrough, number)) and bell in struck:
        changes.append(AddLine(match.line(Bell(), round=number, at_s=bell.line.at_s), bell.line.id))
    match.write("correction", [*changes, match.note(text, number)], text)
    said = match.caller.sentence("reopened_table" if table else "reopened", round=number, table=table)
    match.say("corrected", said, Sound.LOOK)


def keeping_the_bell(match: Match, trial: MatchState, number: int) -> list[Change]:
    """What a correction must add if it takes away the roll, or the points, that rang the bell.

    In a closed round the bell stands. In the open one every table plays on, and must confirm again.
    """
    bell = bell_in(match.playthrough, number)
    if bell is None:
        return []
    there = trial.playthrough.step(bell.line.id)
    if has_rung(there.after):
        return []
    steps = match.playthrough.steps_in(number)
    if any(isinstance(step.move, moves.Close) for step in steps):
        line = match.line(Bell(), Source.CORRECTION, round=number, at_s=bell.line.at_s)
        return [AddLine(line, following(trial.journal.lines, there.line))]
    return [
        StrikeLine(step.line.id, SetAsideReason.UNDONE) for step in steps if step.move and _follows_play(step)
    ]


def seating_again(trial: Playthrough, number: int) -> list[Change]:
    """Until the next round starts, the teams that have won after a correction are those that move on."""
    game = trial.game
    close = next((step for step in trial.steps_in(number) if isinstance(step.move, moves.Close)), None)
    if close is None or game.round != number + 1 or game.finished or not game.awaits_start:
        return []
    assert isinstance(close.before, Party)
    right = close.before.closing()
    return [] if right == close.move else [ReplaceMove(close.line.id, right, corrected=True)]


def struck_totals(match: Match, table: int) -> Totals | None:
    """What a table had handed in, if the host has reopened it since."""
    for step in match.playthrough.steps_at(match.game.round, table):
        if isinstance(step.line.move, Totals):
            return None if step.move else step.line.move
    return None


def own_last_roll(match: Match, table: int) -> PlayedStep | None:
    """The roll that a table may take back by itself."""
    game = party_of(match)
    if not game.by_hand:
        return None
    last = next(match.playthrough.made_at(game.round, table), None)
    return last if last and isinstance(last.move, ROLLS) else None


def undo_roll(match: Match, table: int, line: int | None) -> None:
    match.check_started()
    last = own_last_roll(match, table)
    if last is None:
        raise RefusedError(f"table {table} has no roll that it can take back")
    if line not in (None, last.line.id):
        raise RefusedError("that is no longer the table's last roll", "stale")
    corrections.carry_out(
        match, corrections.plan_correction(match, requests.Strike(line=last.line.id)), table
    )


def _follows_play(step: PlayedStep) -> bool:
    return isinstance(step.move, Confirm | Totals) or is_roll_off(step)


def check_no_doubt(match: Match, table: int) -> None:
    if match.journal.waiting_at(table):
        raise RefusedError(f"table {table} has a doubtful roll to settle first")
