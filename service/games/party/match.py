"""Joins the party's rounds to the referee and to corrections."""

from scorer.games.bunco.party_moves import Bell, Start
from scorer.games.bunco.party_table import TableStatus
from service.games.party import placing, requests, rounds, totals
from service.play.game_requests import GameRequest
from service.play.journal.entries import AddLine, Change, Entry, PendingThrow, Timing
from service.play.journal.match_state import MatchState
from service.play.match import Match, Placement


class PartyMatch(Match):
    own_requests = requests.ALL
    offers_outlast = (*Match.offers_outlast, Bell)

    def place_throw(self, throw: PendingThrow, timing: Timing) -> Placement:
        return placing.unconfirming(self, throw.table, placing.place_throw(self, throw, timing))

    def place_typed(self, table: int) -> Placement:
        return placing.unconfirming(self, table, placing.place_typed(self, table))

    def go_on(self) -> None:
        rounds.close_if_ready(self)

    def end(self) -> None:
        rounds.end(self)

    def request_for_tap(self) -> GameRequest | None:
        game, table = rounds.party_of(self), self.camera_table
        if table and game.table(table).status is TableStatus.CONFIRMING:
            return requests.Confirm(game_id=self.id, round=game.round, table=table)
        if not game.by_hand:
            return requests.StartRound(game_id=self.id, round=game.round)
        return requests.CloseRound(game_id=self.id, round=game.round) if rounds.can_close(self) else None

    def changes_before_restoring(self, number: int) -> list[Change]:
        unstarted = number == self.game.round and self.game.awaits_start and not self.game.finished
        return [AddLine(self.line(Start(number)))] if unstarted else []

    def changes_after_correction(self, trial: MatchState, number: int) -> list[Change]:
        totals.check_rolls_matter(self.playthrough, trial.playthrough, number)
        changes = rounds.keeping_the_bell(self, trial, number)
        kept = trial.after(Entry("ruling", self.now_s, self.offset_s, tuple(changes))) if changes else trial
        return [*changes, *rounds.seating_again(kept.playthrough, number)]
