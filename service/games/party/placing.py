"""Where a party's roll goes among the lines of its round.

A round's lines are kept in the order in which things happened at the tables, however late word of them
arrives. So whether a roll beat the bell is only a question of where its line stands.
"""

from itertools import dropwhile

from scorer import moves
from scorer.games.bunco.party import HEAD
from scorer.games.bunco.party_moves import Confirm, Start
from scorer.games.bunco.party_table import TableStatus
from service.games.party.rounds import bell_in, party_of, started
from service.play.journal.entries import PendingThrow, StrikeLine, Timing
from service.play.journal.playthrough import Playthrough
from service.play.match import Match, Placement
from service.schema.values import RefusedError, SetAsideReason

TYPING_S = 2.0
"""A roll that is typed at another table than the head is taken to have been thrown this long before."""


def place_throw(match: Match, throw: PendingThrow, timing: Timing) -> Placement:
    number, aside = _round_of(match, throw, timing.rested_s)
    at_s = _time_of(match, number, throw, timing)
    before = _first_after(match.playthrough, number, at_s)
    # A sure roll after the bell is left for the rules to strike out, so that it counts if the bell is
    # undone. A guess must never come to count by itself.
    if (
        aside is None
        and throw.reason
        and match.playthrough.game_at(number, before).roller(throw.table) is None
    ):
        aside = SetAsideReason.AFTER_BELL
    return Placement(number, at_s, before, aside)


def _round_of(match: Match, throw: PendingThrow, rested_s: float) -> tuple[int, SetAsideReason | None]:
    """The round in which a throw was made, and why it cannot count there, if it cannot."""
    game = party_of(match)
    if game.finished or (throw.round or game.round) < game.round:
        return min(throw.round or game.round, game.round), SetAsideReason.ROUND_CLOSED
    for step in match.playthrough.backwards():
        if isinstance(step.move, Start | moves.Close) and step.line.at_s <= rested_s:
            if isinstance(step.move, moves.Close):
                return step.line.round + 1, SetAsideReason.CHANGING_TABLES
            return step.line.round, None if step.line.round == game.round else SetAsideReason.ROUND_CLOSED
    return 1, SetAsideReason.CHANGING_TABLES


def _time_of(match: Match, number: int, throw: PendingThrow, timing: Timing) -> float:
    """The time for a throw's line. Timing error favours the roller."""
    at_s = timing.rested_s - (0.0 if throw.table == HEAD else timing.error_s)
    # A linked station's clock may jump, but its throws arrive in order.
    steps = (step for step in reversed(match.playthrough.steps_in(number)) if step.line.id < throw.id)
    earlier = next((step for step in steps if step.line.timing and step.table == throw.table), None)
    return max(at_s, earlier.line.at_s) if earlier else at_s


def place_typed(match: Match, table: int) -> Placement:
    """After the bell a typed roll is one that was thrown before, unless play goes on."""
    game = started(match)
    steps, status = match.playthrough.steps_in(game.round), game.table(table).status
    own = next(match.playthrough.made_at(game.round, table), None)
    if status is TableStatus.PLAYING and table != HEAD:
        at_s = max(match.now_s - TYPING_S, own.line.at_s) if own else match.now_s - TYPING_S
        return Placement(game.round, at_s, _first_after(match.playthrough, game.round, at_s))
    if game.table(table).rolling:
        return Placement(game.round, match.now_s)
    if status is TableStatus.DONE:
        raise RefusedError(f"table {table} has confirmed its totals")
    bell = bell_in(match.playthrough, game.round)
    assert bell is not None
    if own is not None and steps.index(own) >= steps.index(bell):
        raise RefusedError(f"table {table} has made its last roll of this round")
    return Placement(game.round, bell.line.at_s, bell.line.id)


def can_add_roll(match: Match, table: int) -> bool:
    try:
        place_typed(match, table)
    except RefusedError:
        return False
    return True


def _first_after(playthrough: Playthrough, number: int, at_s: float) -> int | None:
    first = None
    for step in reversed(playthrough.steps_in(number)):
        if step.line.move is None:
            continue
        if step.line.at_s <= at_s or isinstance(step.move, Start):
            break
        first = step.line.id
    return first


def unconfirming(match: Match, table: int, where: Placement) -> Placement:
    """A roll that turns up after its table confirmed changes the totals, so the table confirms again."""
    if where.before is None or not match.game.play_has_stopped:
        return where
    later = dropwhile(lambda step: step.line.id != where.before, match.playthrough.steps_in(match.game.round))
    confirmations = (step.line.id for step in later if step.move == Confirm(table))
    return where._replace(also=tuple(StrikeLine(line, SetAsideReason.UNDONE) for line in confirmations))
