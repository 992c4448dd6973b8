"""The party's part of the snapshot."""

from collections.abc import Sequence
from typing import Any

from scorer.games.bunco.party import Party
from scorer.games.bunco.party_table import TableStatus
from scorer.games.bunco.seating import is_ghost, team
from service.games.bunco import BuncoPresenter
from service.games.party.placing import can_add_roll
from service.games.party.rounds import own_last_roll, struck_totals
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match
from service.schema.snapshot import StruckTotals
from service.schema.values import ScoredBy


def knows_turns(game: Party, way: ScoredBy) -> bool:
    """Whether the station hears of every roll at a table, and so knows whose turn it is."""
    return game.scored or way in (ScoredBy.CAMERA, ScoredBy.LINKED)


def rolls_for_ghost(game: Party, number: int) -> str | None:
    table = game.table(number)
    if not (table.rolling and is_ghost(table.seats[table.turn])):
        return None
    return next((name for name in team(table.seats, table.turn % 2) if not is_ghost(name)), None)


def _struck_totals(match: Match, seats: Sequence[str], number: int) -> StruckTotals | None:
    totals = struck_totals(match, number)
    if totals is None or totals.tallies.keys() != {*seats}:
        return None
    return StruckTotals(seats=tuple(dict(totals.tallies[name].counts) for name in seats), won=totals.won)


class PartyPresenter(BuncoPresenter[Party]):
    def game_fields(self, game: Party) -> dict[str, Any]:
        phase = "bell" if game.bell else "playing" if game.by_hand else "waiting"
        return {**super().game_fields(game), "phase": "finished" if game.finished else phase}

    def table_fields(self, match: Match, game: Party, number: int) -> dict[str, Any]:
        table = game.table(number)
        if not game.by_hand:
            return {"status": "done" if game.finished else "waiting", "turn": None, "team_points": (0, 0)}
        confirming = table.status is TableStatus.CONFIRMING
        has_turns = knows_turns(game, match.ways[number - 1])
        return {
            "status": table.status.value,
            "turn": game.roller(number) if has_turns else None,
            "rolls_for_ghost": rolls_for_ghost(game, number) if has_turns else None,
            "team_points": table.points,
            "points_unknown": table.won is not None,
            "winning_team": table.leading_side if table.status is TableStatus.DONE else None,
            "can_undo_roll": own_last_roll(match, number) is not None,
            "can_add_roll": confirming and can_add_roll(match, number),
            "struck_totals": _struck_totals(match, table.seats, number) if confirming else None,
        }

    def last_roll(self, playthrough: Playthrough, number: int) -> PlayedStep | None:
        made = playthrough.made_at(playthrough.game.round, number)
        return next((step for step in made if step.after.rolls > step.before.rolls), None)

    def table_basis(self, game: Party, number: int) -> object:
        table, before = game.table(number), game.past[-1].tables if game.past else ()
        return table, [*map(game.tally, table.seats)], before, game.by_hand, game.finished and game.winners()

    def seat_fields(self, game: Party, place: int, name: str) -> dict[str, Any]:
        before = game.past[-1].tables if game.past else ()
        return {
            "seat": place + 1,
            "ghost": is_ghost(name),
            "team": place % 2,
            "came_from": next((number for number, seats in enumerate(before, 1) if name in seats), None),
        }

    def team_of(self, name: str, seats: tuple[str, ...]) -> tuple[str, ...]:
        return team(seats, seats.index(name) % 2)
