"""The scoreboard: a game as pages and lamps show it."""

from typing import Any, Literal

from scorer import Game
from scorer.bank import BankGame
from scorer.bunco import BuncoGame
from scorer.bunco_scoring import GOAL, ROUNDS_A_SET, target_of
from scorer.moves import Roll
from scorer.party import Party, Status
from scorer.seating import is_ghost, team
from service.play import log, offers, party, rulings, wording
from service.play.journal.entries import Press, Throw
from service.play.journal.ledger import Action
from service.play.match import Match
from service.play.snapshot import (
    Award,
    BankView,
    BuncoView,
    Doubt,
    GameView,
    Offer,
    RoundResult,
    SeatView,
    Standing,
    Step,
    TableView,
)
from service.play.words import SEATS, Lamp

LOG_LINES = 30


def game_view(match: Match) -> GameView:
    game, course = match.game, match.course
    rows = standings(game)
    bank, bunco = _bank(game), _bunco(game)
    return GameView(
        id=match.id,
        game=game.name,
        title=game.title,
        dice=game.dice,
        rules=game.rules.values(),
        phase=_phase(game),
        paused=match.ledger.paused and not game.finished,
        cup=match.ledger.cup,
        suggest_cup=offers.suggest_cup(match.ledger) and not game.finished,
        round=game.round,
        rounds=game.rounds,
        standings=rows,
        awards=awards(game),
        tables=tuple(_table(match, number, rows) for number in range(1, len(game.seating()) + 1)),
        bank=bank,
        bunco=bunco,
        details={} if bank or bunco else game.details(),
        previous_round=_previous_round(game),
        can_join=_open_door(game) and _has_room(game),
        can_leave=_open_door(game) and sum(not row.left for row in rows) > 1,
        offers=log.restorable(course),
        photo_finish=log.photo_finish(course),
        log=log.tail(course, LOG_LINES),
        undo=_step(match.ledger.undo),
        redo=_step(match.ledger.redo),
    )


def standings(game: Game) -> tuple[Standing, ...]:
    seated = {name for table in game.seating() for name in table}
    return tuple(
        Standing(
            name=row.name,
            rank=row.rank,
            score=row.score,
            buncos=row.buncos,
            wins=row.wins,
            losses=row.losses,
            left=row.name not in seated,
        )
        for row in game.standings()
    )


def awards(game: Game) -> tuple[Award, ...]:
    return tuple(Award.model_validate(award, from_attributes=True) for award in game.awards())


def _phase(game: Game) -> Literal["waiting", "playing", "bell", "finished"]:
    if game.finished:
        return "finished"
    if not isinstance(game, Party):
        return "playing"
    return "bell" if game.bell else "playing" if game.by_hand else "waiting"


def _bank(game: Game) -> BankView | None:
    if not isinstance(game, BankGame):
        return None
    return BankView(
        pot=game.pot,
        rolls=game.rolls,
        safe_rolls_left=game.safe_rolls_left,
        danger=not game.safe_rolls_left and not game.finished,
        can_bank=not game.why_not_bank and not game.finished,
    )


def _bunco(game: Game) -> BuncoView | None:
    if not isinstance(game, BuncoGame | Party):
        return None
    number, sets = (game.round - 1) // ROUNDS_A_SET + 1, (game.rounds - 1) // ROUNDS_A_SET + 1
    return BuncoView(target=target_of(game.round), goal=GOAL, set=number, sets=sets)


def _table(match: Match, number: int, rows: tuple[Standing, ...]) -> TableView:
    game = match.game
    seats = tuple(
        _seat(match, number, place, name, rows) for place, name in enumerate(game.seating()[number - 1])
    )
    facts: dict[str, Any] = {
        "status": "done" if game.finished else "playing",
        "turn": game.roller(number),
        "rolls_for_ghost": None,
        "team_points": None,
        "winning_team": None,
    }
    if isinstance(game, Party):
        facts |= _party_table(game, number)
        steps = reversed(match.course.steps_in(game.round))
        last = next((s for s in steps if isinstance(s.move, Roll) and s.move.table == number), None)
    else:
        last = match.course.last_roll()
    return TableView(
        number=number,
        way=match.ledger.ways[number - 1],
        seats=seats,
        last_roll=log.shown(match.course, last) if last else None,
        can_undo_roll=party.own_last_roll(match, number) is not None,
        doubt=_doubt(match, number),
        offer=_offer(match, number),
        out_of_touch=match.out_of_touch(number),
        lamps=_lamps(match, seats, facts["turn"], rows),
        **facts,
    )


def _party_table(game: Party, number: int) -> dict[str, Any]:
    table = game.table(number)
    if not game.by_hand:
        return {"status": "done" if game.finished else "waiting", "turn": None, "team_points": (0, 0)}
    partners = [name for name in team(table.seats, table.turn % 2) if not is_ghost(name)]
    for_ghost = table.rolling and is_ghost(table.seats[table.turn])
    return {
        "status": table.status.value,
        "rolls_for_ghost": partners[0] if for_ghost and partners else None,
        "team_points": game.team_points(number),
        "winning_team": game.leading_side(number) if table.status is Status.DONE else None,
    }


def _seat(match: Match, table: int, place: int, name: str, rows: tuple[Standing, ...]) -> SeatView:
    game, tally = match.game, match.game.tally(name)
    facts: dict[str, Any] = {"seat": match.ledger.seats.get(name)}
    if isinstance(game, Party):
        before = game.past[-1].tables if game.past else ()
        came_from = next((number for number, seats in enumerate(before, 1) if name in seats), None)
        facts = {"seat": place + 1, "ghost": is_ghost(name), "team": place % 2, "came_from": came_from}
    if isinstance(game, BankGame):
        facts["playing"], facts["banked"] = name not in game.out, name in game.tallies
        facts["pressed"] = any(isinstance(it, Press) and it.player == name for it in match.ledger.queue)
        if name not in game.out and not game.why_not_bank and not game.finished:
            score = game.totals[name].score + tally.score + game.pot
            facts["score_if_banked"] = score
            facts["rank_if_banked"] = 1 + sum(row.score > score for row in rows)
    return SeatView(name=name, points=tally.score, buncos=tally.buncos, **facts)


def _lamps(
    match: Match, seats: tuple[SeatView, ...], turn: str | None, rows: tuple[Standing, ...]
) -> tuple[Lamp, ...]:
    winners = {row.name for row in rows if row.rank == 1} if match.game.finished else set()
    lamps = [Lamp.OFF] * SEATS
    for seat in seats:
        if seat.seat is None:
            continue
        if seat.name in winners:
            lamps[seat.seat - 1] = Lamp.WINNER
        elif seat.banked:
            lamps[seat.seat - 1] = Lamp.BANKED
        elif seat.name == turn and not match.ledger.paused:
            lamps[seat.seat - 1] = Lamp.TURN
    return tuple(lamps)


def _doubt(match: Match, table: int) -> Doubt | None:
    throw = match.ledger.doubt_at(table)
    if throw is None or throw.reason is None:
        return None
    return Doubt(
        id=throw.id,
        kind="bad_throw" if rulings.is_bad(throw) else "unsure",
        reason=throw.reason.value,
        text=wording.ADVICE[throw.reason],
        seen=throw.seen,
        guess=rulings.guess_of(throw, match.game),
        picture=throw.id if throw.pictured else None,
        throws_behind=sum(isinstance(item, Throw) for item in match.ledger.waiting_at(table)) - 1,
    )


def _offer(match: Match, table: int) -> Offer | None:
    throw = offers.open_at(match, table)
    if throw is None:
        return None
    return Offer(id=throw.id, faces=throw.roll.faces or (), picture=throw.id if throw.pictured else None)


def _previous_round(game: Game) -> RoundResult | None:
    if not game.past:
        return None
    past = game.past[-1]
    points = {name: 0 for table in past.tables for name in table}
    points |= {name: tally.score for name, tally in past.tallies.items()}
    if "wins" in game.counts:
        winners = [name for name, tally in past.tallies.items() if tally.wins]
    else:
        winners = [name for name, score in points.items() if score == max(points.values()) > 0]
    return RoundResult(round=past.number, winners=tuple(winners), points=points)


def _open_door(game: Game) -> bool:
    return not game.finished and (game.between_rounds or isinstance(game, BankGame))


def _has_room(game: Game) -> bool:
    seated = [name for table in game.seating() for name in table]
    return any(map(is_ghost, seated)) if isinstance(game, Party) else len(seated) < game.player_counts[-1]


def _step(action: Action | None) -> Step | None:
    return Step(action=action.number, text=action.text) if action else None
