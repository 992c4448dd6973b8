"""A live party round: start, play, bell, each table's confirmation, roll-offs, and the close.

A round's lines are kept in the order in which things happened at the tables, however late word of them
arrives. So whether a roll beat the bell is only a question of where its line stands.
"""

from collections.abc import Mapping
from dataclasses import replace

from scorer import moves
from scorer.party import HEAD, Party, Status
from scorer.standings import Tally
from service.play import wording
from service.play.journal.course import Course, Step
from service.play.journal.entries import Add, Change, SetWays, Strike, Throw
from service.play.journal.lines import following
from service.play.match import Match, State
from service.play.words import Aside, RefusedError, Sound, Source, Way

TYPING_S = 2.0
"""A roll that is typed at another table than the head is taken to have been thrown this long before."""


def party_of(match: Match) -> Party:
    if not isinstance(match.game, Party):
        raise RefusedError(f"that is for a Bunco party, and this is {match.game.title}")
    return match.game


def started(match: Match) -> Party:
    game = party_of(match)
    if not game.by_hand:
        raise RefusedError("the game is over" if game.finished else "the round has not started")
    return game


def table_of(step: Step) -> int | None:
    move = step.line.move
    if isinstance(move, moves.Roll | moves.Confirm | moves.Totals):
        return move.table
    if isinstance(move, moves.Skip):
        return next((n for n, seats in enumerate(step.before.seating(), 1) if move.player in seats), None)
    return None


def bell_in(course: Course, number: int) -> Step | None:
    return next((step for step in reversed(course.steps_in(number)) if step.called("bell")), None)


def is_roll_off(step: Step) -> bool:
    table = table_of(step)
    return isinstance(step.before, Party) and table is not None and step.before.table(table).confirmed


# Where a roll belongs


def round_of(match: Match, throw: Throw) -> tuple[int, Aside | None]:
    """The round in which a throw was made, and why it cannot count there, if it cannot."""
    assert throw.timing is not None
    game, rested_s = party_of(match), throw.timing.rested_s
    if game.finished or (throw.round or game.round) < game.round:
        return min(throw.round or game.round, game.round), Aside.ROUND_CLOSED
    for step in match.course.backwards():
        if isinstance(step.move, moves.Start | moves.Close) and step.line.at_s <= rested_s:
            if isinstance(step.move, moves.Close):
                return step.line.round + 1, Aside.CHANGING_TABLES
            return step.line.round, None if step.line.round == game.round else Aside.ROUND_CLOSED
    return 1, Aside.CHANGING_TABLES


def place_throw(match: Match, number: int, throw: Throw) -> tuple[float, int | None]:
    """The time for a throw's line, and the line that it goes before. Timing error favours the roller."""
    assert throw.timing is not None
    at_s = throw.timing.rested_s - (0.0 if throw.table == HEAD else throw.timing.error_s)
    # A linked station's clock may jump, but its throws arrive in order.
    steps = (step for step in reversed(match.course.steps_in(number)) if step.line.id < throw.id)
    earlier = next((step for step in steps if step.line.timing and table_of(step) == throw.table), None)
    at_s = max(at_s, earlier.line.at_s) if earlier else at_s
    return at_s, _first_after(match.course, number, at_s)


def place_typed(match: Match, table: int) -> tuple[float, int | None]:
    """The same for a typed roll. After the bell it is one that was thrown before, unless play goes on."""
    game = started(match)
    steps, status = match.course.steps_in(game.round), game.table(table).status
    own = next((step for step in reversed(steps) if step.move and table_of(step) == table), None)
    if status is Status.PLAYING and table != HEAD:
        at_s = max(match.now_s - TYPING_S, own.line.at_s) if own else match.now_s - TYPING_S
        return at_s, _first_after(match.course, game.round, at_s)
    if game.table(table).rolling:
        return match.now_s, None
    if status is Status.DONE:
        raise RefusedError(f"table {table} has confirmed its totals")
    bell = bell_in(match.course, game.round)
    assert bell is not None
    if own is not None and steps.index(own) >= steps.index(bell):
        raise RefusedError(f"table {table} has made its last roll of this round")
    return bell.line.at_s, bell.line.id


def _first_after(course: Course, number: int, at_s: float) -> int | None:
    first = None
    for step in reversed(course.steps_in(number)):
        if step.line.move is None:
            continue
        if step.line.at_s <= at_s or isinstance(step.move, moves.Start):
            break
        first = step.line.id
    return first


def unconfirm(match: Match, table: int, before: int | None) -> list[Change]:
    """A roll that turns up after its table confirmed changes the totals, so the table confirms again."""
    steps = match.course.steps_in(match.game.round)
    later = steps[steps.index(match.course.step(before)) :] if before is not None else ()
    return [Strike(step.line.id, Aside.UNDONE) for step in later if step.move == moves.Confirm(table)]


# The start and the end of a round


def start(match: Match) -> None:
    match.play(moves.Start(party_of(match).round))
    match.outbox.start_afresh = True


def confirm(match: Match, table: int) -> None:
    started(match)
    _check_no_doubt(match, table)
    match.play(moves.Confirm(table))
    close_if_ready(match)


def enter_totals(match: Match, table: int, tallies: Mapping[str, Tally]) -> None:
    game = started(match)
    _check_no_doubt(match, table)
    if not game.bell and table != HEAD:
        raise RefusedError("the bell has not rung")
    if game.table(table).status is Status.DONE:
        raise RefusedError(f"table {table} has confirmed its totals: the host can reopen it")
    match.play(moves.Totals(table, tallies))
    close_if_ready(match)


def ring_bell(match: Match) -> None:
    if started(match).bell:
        raise RefusedError("the bell has already rung")
    match.play(moves.Bell())


def close(match: Match) -> None:
    game = started(match)
    for table in range(1, len(game.tables) + 1):
        _check_no_doubt(match, table)
    match.play(game.closing())


def can_close(match: Match) -> bool:
    """Whether every table is done, and nothing more can arrive from any."""
    game = match.game
    if not (isinstance(game, Party) and game.by_hand and game.decided) or game.finished or match.ledger.queue:
        return False
    return not any(match.out_of_touch(table) for table in range(1, len(game.tables) + 1))


def close_if_ready(match: Match) -> None:
    if can_close(match):
        match.make(match.line(party_of(match).closing()), kind="sequel")


def reopen(match: Match, table: int | None) -> None:
    """Take back the close, and confirmations. A table with a roll-off keeps its own, unless named."""
    game = party_of(match)
    number = game.round if game.bell or game.finished else game.round - 1
    since = [step for step in match.course.steps_in(number + 1) if step.move]
    steps = [step for step in match.course.steps_in(number) if step.move]
    if any(not isinstance(s.move, moves.Start) for s in since) or any(s.move == moves.End() for s in steps):
        raise RefusedError("the party has moved on: correct that round's rolls instead, or undo")
    rolled_off = {table_of(step) for step in steps if isinstance(step.move, moves.Roll) and is_roll_off(step)}
    tables = {table} if table else set(range(1, len(game.tables) + 1)) - rolled_off
    struck = [
        step
        for step in steps
        if isinstance(step.move, moves.Close) or (table_of(step) in tables and _follows_play(step))
    ]
    if not struck:
        raise RefusedError("there is nothing to reopen")
    text = f"Round {number} is reopened" + (f" for table {table}" if table else "")
    changes: list[Change] = [Strike(step.line.id, Aside.UNDONE) for step in (*since, *struck)]
    if (bell := bell_in(match.course, number)) and bell in struck:
        changes.append(Add(match.line(moves.Bell(), round=number, at_s=bell.line.at_s), bell.line.id))
    match.write("correction", [*changes, match.note(text)], text)
    match.say("corrected", wording.sentence(text), Sound.LOOK)


def keeping_the_bell(match: Match, trial: State, number: int) -> list[Change]:
    """What a correction must add if it takes away the roll, or the points, that rang the bell.

    In a closed round the bell stands. In the open one every table plays on, and must confirm again.
    """
    bell = bell_in(match.course, number)
    if bell is None:
        return []
    there = trial.course.step(bell.line.id)
    if isinstance(there.after, Party) and there.after.bell:
        return []
    steps = match.course.steps_in(number)
    if any(isinstance(step.move, moves.Close) for step in steps):
        line = match.line(moves.Bell(), Source.CORRECTION, round=number, at_s=bell.line.at_s)
        return [Add(line, following(trial.ledger.lines, there.line))]
    return [Strike(step.line.id, Aside.UNDONE) for step in steps if step.move and _follows_play(step)]


def own_last_roll(match: Match, table: int) -> Step | None:
    """The roll that a table may take back by itself."""
    game = match.game
    if not (isinstance(game, Party) and game.by_hand):
        return None
    last = next(
        (s for s in reversed(match.course.steps_in(game.round)) if s.move and table_of(s) == table), None
    )
    if last is None or not isinstance(last.move, moves.Roll):
        return None
    return last


def set_way(match: Match, table: int, way: Way) -> None:
    party_of(match)
    ways = [Way.PHONE if old is way is Way.CAMERA else old for old in match.ledger.ways]
    ways[table - 1] = way
    if tuple(ways) != match.ledger.ways:
        match.outbox.start_afresh = way is Way.CAMERA
        by = "a linked station" if way is Way.LINKED else way.value
        match.write("ruling", [SetWays(tuple(ways)), match.note(f"Table {table} scores by {by}")])
        close_if_ready(match)


def at_table(match: Match, roll: moves.Roll, table: int) -> moves.Roll:
    return replace(roll, table=table if isinstance(match.game, Party) else None)


def _follows_play(step: Step) -> bool:
    return isinstance(step.move, moves.Confirm | moves.Totals) or is_roll_off(step)


def _check_no_doubt(match: Match, table: int) -> None:
    if match.ledger.waiting_at(table):
        raise RefusedError(f"table {table} has a doubtful roll to settle first")
