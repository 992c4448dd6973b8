"""A table's totals for a round: handing them in, and correcting them afterwards."""

from typing import Annotated

from pydantic import Field

from scorer import Game, names
from scorer.games.bunco.party import HEAD, Party
from scorer.games.bunco.party_moves import Bell, Totals
from scorer.games.bunco.party_table import TableStatus
from scorer.standings import Tally
from service.games.bunco import BuncoCaller
from service.games.party import rounds
from service.play.journal.entries import AddLine, Change, ReplaceMove
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match
from service.schema.requests import Asked
from service.schema.values import (
    Name,
    RefusedError,
    RoundNumber,
    ScoredBy,
    Source,
    TableNumber,
    Team,
    refusing_what_is_illegal,
)

_WORDS = {**BuncoCaller.count_names, "wipeouts": "wipeouts", "score": "points"}


class PlayerTotal(Asked):
    """`points` are needed unless the party scores by team, and the last two if there is an award for them."""

    name: Name
    points: Annotated[int, Field(ge=0, le=999)] | None = None
    buncos: Annotated[int, Field(ge=0, le=99)] = 0
    triples: Annotated[int, Field(ge=0, le=99)] | None = None
    wipeouts: Annotated[int, Field(ge=0, le=99)] | None = None


class TableTotals(Asked):
    round: RoundNumber
    table: TableNumber
    totals: Annotated[tuple[PlayerTotal, ...], Field(min_length=1, max_length=6)]
    won: Team | None = Field(
        default=None, description="Only if the party scores by team, or in a round that has wipeouts."
    )


def hand_in(match: Match, request: TableTotals) -> None:
    game, table, totals = rounds.started(match), request.table, _move(match.game, request)
    rounds.check_no_doubt(match, table)
    if not game.bell and table != HEAD:
        raise RefusedError("the bell has not rung")
    if game.table(table).status is TableStatus.DONE:
        raise RefusedError(f"table {table} has confirmed its totals: the host can reopen it")
    if match.ways[table - 1] is ScoredBy.PAPER:
        _check_includes_rolls(match, totals)
    match.play(totals)
    rounds.close_if_ready(match)


def plan(match: Match, request: TableTotals) -> tuple[str, list[Change]]:
    """The totals take the place of those that the table handed in last, or else go at the round's end."""
    match.check_table(request.table, request.round)
    number, totals = request.round, _move(match.game, request)
    steps = [step for step in match.playthrough.steps_in(number) if step.move]
    end = next((step for step in steps if step.ends_round), None)
    if end is None and rounds.bell_in(match.playthrough, number) is None:
        raise RefusedError(f"the bell has not rung in round {number}")
    last = next((step for step in reversed(steps) if step.table == request.table), None)
    old = last if last and isinstance(last.move, Totals) else None
    at = old or end
    there, before = (at.before, at.line.id) if at else (match.game, None)
    when = {"round": number, "at_s": at.line.at_s if at else match.now_s}
    changes: list[Change] = []
    if request.table == HEAD and not rounds.has_rung(there):
        there = there.play(Bell())  # the room has stopped, whether or not the new totals reach 21
        changes.append(AddLine(match.line(Bell(), Source.CORRECTION, **when), before))
    with refusing_what_is_illegal():
        there.play(totals)
    if old and old.move:
        text = f"{there.describe(old.move)}, changed to: {there.describe(totals)}"
        return text, [*changes, ReplaceMove(old.line.id, totals, corrected=True)]
    line = match.line(totals, Source.CORRECTION, **when)
    return f"Round {number} corrected: {there.describe(totals)}", [*changes, AddLine(line, before)]


def check_rolls_matter(old: Playthrough, new: Playthrough, number: int) -> None:
    """Refuse to correct a roll for which totals stand in, since that would change no score."""
    lines = {step.line.id: step.line for step in old.steps_in(number)}
    totalled = set()
    for step in reversed(new.steps_in(number)):
        if isinstance(step.move, Totals):
            totalled.add(step.table)
        elif (
            step.table in totalled
            and isinstance(step.line.move, rounds.ROLLS)
            and step.line != lines.get(step.line.id)
        ):
            raise RefusedError(f"table {step.table} has totals for round {number}: change those instead")


def _move(game: Game, request: TableTotals) -> Totals:
    needed = set(game.kept_counts)
    if not (isinstance(game, Party) and game.rules.wipes_out_in(request.round)):
        needed.discard("wipeouts")
    tallies = {names.tidy(total.name): _tally(total, needed) for total in request.totals}
    if len(tallies) < len(request.totals):
        raise RefusedError("a player has two totals")
    return Totals(request.table, tallies, request.won)


def _tally(total: PlayerTotal, needed: set[str]) -> Tally:
    told = {
        "score": total.points,
        "buncos": total.buncos,
        "triples": total.triples,
        "wipeouts": total.wipeouts,
    }
    for count, value in told.items():
        if value is None and count in needed:
            raise RefusedError(f"{total.name}'s {_WORDS[count]} are missing")
    return Tally(**{count: value or 0 for count, value in told.items()})


def _check_includes_rolls(match: Match, totals: Totals) -> None:
    """A table that went over to paper in mid-round must not lose what it had rolled until then."""

    def is_earlier_totals(step: PlayedStep) -> bool:
        return isinstance(step.move, Totals) and step.table == totals.table

    earlier = next(filter(is_earlier_totals, match.playthrough.steps_in(match.game.round)), None)
    rolled = earlier.before if earlier else match.game
    for name, tally in totals.tallies.items():
        for count, words in _WORDS.items():
            if count in rolled.kept_counts and tally[count] < (least := rolled.tally(name)[count]):
                raise RefusedError(
                    f"{name}'s {words} stood at {least} before the paper: enter the whole round's total"
                )
