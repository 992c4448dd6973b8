"""One table of a game, as pages and lamps show it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from scorer.moves import Move, Roll
from service.play import offers, rulings, wording
from service.play.journal.entries import Line, PendingPress, PendingThrow
from service.play.journal.playthrough import PlayedStep
from service.play.match import Match
from service.schema.snapshot import (
    Doubt,
    Offer,
    SeatView,
    TableView,
)
from service.schema.values import FEWEST_LAMPS, LampMeaning
from service.views.counts import counts_in
from service.views.kept import Kept
from service.views.log import Log
from service.views.presenter import Presenter
from service.views.replay import cue


def table_views(
    match: Match, presenter: Presenter[Any], kept: Mapping[int, Kept[TableView]]
) -> Iterator[TableView]:
    journal, playthrough, game = match.journal, match.playthrough, match.game
    waiting = {*journal.offers, *(item.table for item in journal.queue)}
    for number, way in enumerate(match.ways, 1):
        make, in_game = partial(_table, match, presenter, number), presenter.table_basis(game, number)
        if in_game is None or number in waiting:
            yield make()
        else:
            latest = _since_last_roll(playthrough.steps_at(game.round, number))
            yield kept[number].get((in_game, latest, way, match.out_of_touch(number), journal.paused), make)


def _since_last_roll(steps: Iterable[PlayedStep]) -> list[tuple[Line, Move]]:
    """The moves that count, back to that roll."""
    made = []
    for step in steps:
        if step.move:
            made.append((step.line, step.move))
            if isinstance(step.move, Roll):
                break
    return made


def _table(match: Match, presenter: Presenter[Any], number: int) -> TableView:
    game = match.game
    seats = tuple(_seat(match, presenter, *seated) for seated in enumerate(game.seating()[number - 1]))
    fields: dict[str, Any] = {
        "status": "done" if game.finished else "playing",
        "turn": game.roller(number),
        "rolls_for_ghost": None,
        "team_points": None,
        "winning_team": None,
        "can_undo_roll": False,
        **presenter.table_fields(match, game, number),
    }
    last = presenter.last_roll(match.playthrough, number)
    waiting = match.journal.waiting_at(number) or any(seat.pressed for seat in seats)

    def roller_of(throw: PendingThrow) -> str | None:
        """Nobody, where the table's turns are not known."""
        return (fields["rolls_for_ghost"] or rulings.roller_of(match, throw)) if fields["turn"] else None

    return TableView(
        number=number,
        way=match.ways[number - 1],
        seats=seats,
        last_roll=Log(match.playthrough).line(last) if last else None,
        doubt=_doubt(match, number, roller_of),
        offer=_offer(match, number, roller_of),
        replay=cue(match.playthrough, presenter, last) if last and not waiting else None,
        out_of_touch=match.out_of_touch(number),
        lamps=_lamps(match, seats, fields["turn"]),
        **fields,
    )


def _seat(match: Match, presenter: Presenter[Any], place: int, name: str) -> SeatView:
    return SeatView(
        name=name,
        points=match.game.round_points(name),
        pressed=any(isinstance(item, PendingPress) and item.player == name for item in match.journal.queue),
        **counts_in(match.game.tally(name), match.game),
        **{"seat": match.journal.seats.get(name), **presenter.seat_fields(match.game, place, name)},
    )


def _lamps(match: Match, seats: tuple[SeatView, ...], turn: str | None) -> tuple[LampMeaning, ...]:
    winners = match.game.winners()
    lamps = [LampMeaning.OFF] * max([FEWEST_LAMPS, *(seat.seat or 0 for seat in seats)])
    for seat in seats:
        if seat.seat is None:
            continue
        if seat.name in winners:
            lamps[seat.seat - 1] = LampMeaning.WINNER
        elif seat.banked:
            lamps[seat.seat - 1] = LampMeaning.BANKED
        elif seat.name == turn and not match.journal.paused:
            lamps[seat.seat - 1] = LampMeaning.TURN
    return tuple(lamps)


def _doubt(match: Match, table: int, roller_of: Callable[[PendingThrow], str | None]) -> Doubt | None:
    throw = match.journal.doubt_at(table)
    if throw is None or throw.reason is None:
        return None
    guess, advice = rulings.guess_of(match, throw), match.advice(throw, throw.reason)
    return Doubt(
        id=throw.id,
        kind="bad_throw" if rulings.is_bad(throw) else "unsure",
        reason=throw.reason.value,
        text=advice,
        question=wording.question(throw.reason, advice, guess),
        roller=roller_of(throw),
        seen=throw.seen,
        dice=match.game.dice if throw.dice is None else throw.dice,
        guess=guess,
        picture=throw.id if throw.pictured else None,
        throws_behind=sum(isinstance(item, PendingThrow) for item in match.journal.waiting_at(table)) - 1,
    )


def _offer(match: Match, table: int, roller_of: Callable[[PendingThrow], str | None]) -> Offer | None:
    throw = offers.open_at(match, table)
    if throw is None:
        return None
    return Offer(
        id=throw.id,
        faces=throw.roll.faces or (),
        roller=roller_of(throw),
        picture=throw.id if throw.pictured else None,
    )
