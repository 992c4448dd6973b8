"""The requests, and the one correction, that only a party has."""

from typing import Annotated, Literal

from pydantic import Field

from scorer import names
from scorer.games.bunco import party_moves
from service.games.party import rounds, tables, totals
from service.games.party.totals import TableTotals
from service.play.game_requests import GameCorrection, GameRequest
from service.play.journal.entries import Change
from service.play.match import Match
from service.schema.requests import AtTable, InRound
from service.schema.values import Id, Name, NewName, Outcome, ScoredBy, TableNumber, Team


class StartRound(GameRequest, InRound):
    type: Literal["start_round"] = "start_round"

    def grant(self, match: Match) -> None:
        rounds.start(match)


class RingBell(GameRequest, InRound):
    """Ring the bell by hand, for a head table that keeps paper."""

    table_may_send = True

    type: Literal["ring_bell"] = "ring_bell"

    def grant(self, match: Match) -> None:
        rounds.ring_bell(match)


class Confirm(GameRequest, AtTable):
    table_may_send = True

    type: Literal["confirm"] = "confirm"

    def grant(self, match: Match) -> None:
        rounds.confirm(match, self.table)


class Totals(GameRequest, AtTable, TableTotals):
    """What everyone at a table, ghosts included, rolled this round. It also confirms the table."""

    table_may_send = True

    type: Literal["totals"] = "totals"

    def grant(self, match: Match) -> None:
        totals.hand_in(match, self)


class SetTotals(GameCorrection, TableTotals):
    """Say what everyone at a party table, ghosts included, rolled in a round whose play is over."""

    kind: Literal["set_totals"] = "set_totals"

    def plan(self, match: Match) -> tuple[str, list[Change]]:
        return totals.plan(match, self)


class TeamRoll(GameRequest, AtTable):
    """A tap of the We/They counter, in a party that scores by team."""

    table_may_send = True

    type: Literal["team_roll"] = "team_roll"
    team: Team
    outcome: Outcome
    by: Name | None = Field(default=None, description="Needed for a Bunco, and whatever else has an award.")

    def grant(self, match: Match) -> None:
        by = self.by and names.tidy(self.by)
        tables.count(match, party_moves.TeamRoll(self.table, self.team, self.outcome, by))


class UndoRoll(GameRequest, AtTable):
    """A table takes back its own last roll."""

    table_may_send = True

    type: Literal["undo_roll"] = "undo_roll"
    line: Id | None = Field(default=None, description="The table's `last_roll.id`: refused if outdated.")

    def grant(self, match: Match) -> None:
        rounds.undo_roll(match, self.table, self.line)


class CloseRound(GameRequest, InRound):
    """Close the round as it stands, even if a table has not confirmed or is out of touch."""

    type: Literal["close_round"] = "close_round"

    def grant(self, match: Match) -> None:
        rounds.close(match)


class ReopenRound(GameRequest):
    """Take back the latest round's closing and confirmations, or only one table's confirmation.

    Of a table whose roll-off is over, only the last roll is taken back.
    """

    type: Literal["reopen_round"] = "reopen_round"
    table: TableNumber | None = None

    def grant(self, match: Match) -> None:
        rounds.reopen(match, self.table)


class SetWay(GameRequest):
    """Choose how a table scores. Giving it the camera moves the table that had it to a phone."""

    type: Literal["set_way"] = "set_way"
    table: TableNumber
    way: ScoredBy

    def grant(self, match: Match) -> None:
        tables.set_way(match, self.table, self.way)


class AddTable(GameRequest):
    """Seat newcomers at a new last table, between rounds. Ghosts take the seats that are left."""

    type: Literal["add_table"] = "add_table"
    players: Annotated[tuple[NewName, ...], Field(min_length=1, max_length=6)]

    def grant(self, match: Match) -> None:
        tables.add(match, self.players)


class CloseTable(GameRequest):
    """Close the last table, between rounds. Its players take over ghosts at the others."""

    type: Literal["close_table"] = "close_table"
    table: TableNumber

    def grant(self, match: Match) -> None:
        tables.close_last(match, self.table)


ALL = (
    *(StartRound, RingBell, Confirm, Totals, SetTotals, TeamRoll, UndoRoll),
    *(CloseRound, ReopenRound, SetWay, AddTable, CloseTable),
)
