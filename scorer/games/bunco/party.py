"""The Bunco party: teams at several tables, a bell, roll-offs, and new partners every round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from scorer.copying import replace
from scorer.errors import IllegalMoveError, SetUpError, quoted
from scorer.game import Game
from scorer.games.bunco import impossible
from scorer.games.bunco.party_moves import AddTable, Bell, CloseTable, Confirm, Start, TeamRoll, Totals
from scorer.games.bunco.party_rules import PartyRules
from scorer.games.bunco.party_table import PartyTable, TableStatus
from scorer.games.bunco.scoring import AWARDS, COUNTED_AS, COUNTS, GOAL, OUTCOMES, PRIZE_COUNTS, Worth, worth
from scorer.games.bunco.seating import (
    Seats,
    first_seating,
    ghosts_in,
    is_ghost,
    new_ghost,
    next_seating,
    team,
    with_new_table,
    without_last_table,
)
from scorer.moves import Close, Join, Leave, Move, Roll, Skip
from scorer.standings import LOSS, NOTHING, WIN, PastRound, Tally

HEAD = 1


@dataclass(frozen=True, kw_only=True)
class Party(Game):
    name = "bunco-party"
    title = "Bunco party"
    dice = 3
    player_counts = range(3, 201)
    rules_type = PartyRules
    counts = COUNTS
    outcomes = OUTCOMES
    prize_counts = PRIZE_COUNTS
    award_rules = AWARDS
    own_moves = (Start, Bell, Confirm, Totals, TeamRoll, AddTable, CloseTable)
    fixed_seats = False
    tables_keep_score = True
    rounds_stand_alone = True

    rules: PartyRules
    tables: tuple[PartyTable, ...]
    bell: bool = False
    by_hand: bool = False
    """This round began with `Start`, so nothing in it confirms or closes by itself."""

    @classmethod
    def _start(cls, totals: Mapping[str, Tally], rules: PartyRules) -> Self:
        for name in filter(is_ghost, totals):
            raise SetUpError(f"the name {name} is kept for a ghost")
        tables = tuple(map(PartyTable, first_seating(list(totals), 2 * rules.team_size)))
        return cls(rules=rules, rounds=rules.rounds, totals=totals, tables=tables)

    @classmethod
    def reserves(cls, name: str) -> bool:
        return is_ghost(name)

    def seating(self) -> tuple[Seats, ...]:
        return tuple(table.seats for table in self.tables)

    def roller(self, table: int = HEAD) -> str | None:
        at = self.table(table)
        return at.seats[at.turn] if at.rolling and not self.finished else None

    def details(self) -> dict[str, Any]:
        return {"target": self.rules.target(self.round), "tables": [list(seats) for seats in self.seating()]}

    def warnings(self) -> tuple[str, ...]:
        if not self.scored:
            return ()
        told = self._told_winners() if "wipeouts" in self.kept_counts else ()
        of_tables = (warning for table in told for warning in impossible.about_winners(*table))
        return (*impossible.about_scores(self.totals if self.finished else {}, self.rules), *of_tables)

    def table(self, number: int) -> PartyTable:
        if not 1 <= number <= len(self.tables):
            raise IllegalMoveError(f"there is no table {number}: this party has {len(self.tables)}")
        return self.tables[number - 1]

    def table_of(self, name: str) -> int:
        for number, table in enumerate(self.tables, 1):
            if name in table.seats:
                return number
        raise IllegalMoveError(f"there is no {quoted(name)} at any table")

    def describe(self, move: Move) -> str:
        if isinstance(move, Totals | TeamRoll) and move.table <= len(self.tables):
            return move.describe(self.table(move.table).seats)
        return super().describe(move)

    def roll_at(self, roll: Roll, table: int) -> Roll:
        return replace(roll, table=table)

    def table_named_by(self, move: Move) -> int | None:
        return move.table_in(table.seats for table in self.tables)

    @property
    def play_has_stopped(self) -> bool:
        return self.bell

    @property
    def table_count(self) -> int:
        return len(self.tables)

    @property
    def scored(self) -> bool:
        return not self.rules.by_team

    @property
    def this_round(self) -> PastRound:
        points = tuple(table.points if table.won is None else None for table in self.tables)
        return replace(super().this_round, team_points=points)

    @property
    def decided(self) -> bool:
        return all(table.status is TableStatus.DONE for table in self.tables)

    @property
    def between_rounds(self) -> bool:
        return super().between_rounds and not self.bell

    @property
    def awaits_start(self) -> bool:
        return not self.by_hand

    @property
    def has_free_seat(self) -> bool:
        return bool(ghosts_in(self.seating()))

    def implied_close(self) -> None:
        """A party's rounds are closed by moves of their own."""

    def closing(self) -> Close:
        """The move that closes this round and fixes its seating. A table still tied sends side 0 on."""
        sides = ((table, table.leading_side or 0) for table in self.tables)
        return Close(self.round, tuple(name for table, side in sides for name in team(table.seats, side)))

    def _told_winners(self) -> Iterator[tuple[int, Seats, int, Mapping[str, Tally]]]:
        """The round, seats, winning side and tallies of each table that said who won."""
        for past in self.past:
            for seats, points in zip(past.tables, past.team_points, strict=True):
                for side in (0, 1) if points is None else ():
                    if past.tallies[seats[side]]["wins"]:
                        yield past.number, seats, side, past.tallies
        for table in () if self.finished else self.tables:
            if table.won is not None:
                yield self.round, table.seats, table.won, self.tallies

    def _rank_by(self) -> tuple[str, ...]:
        return self.rules.ranking

    def _play(self, move: Move) -> Self:
        match move:
            case Start(number):
                return self._run_by_hand(number)
            case Close(_, advance):
                return self._close(advance)
            case Join(player, ghost):
                return self._join(player, ghost)
            case Leave(player):
                return self._leave(player)
            case AddTable(players):
                return self._add_table(players)
            case CloseTable():
                return self._close_table()
        game = self._play_at_table(move)
        return game._close(()) if not game.by_hand and game.decided else game

    def _play_at_table(self, move: Move) -> Self:
        match move:
            case Roll():
                return self._roll(move)
            case Skip(player):
                number = self.table_of(player)
                self._check_rolling(number)
                return self._calling("skipped", player, table=number)._end_turn(number, player)
            case Bell():
                return self if self.bell else self._ring()
            case Confirm(number):
                return self._confirm(number)
            case Totals():
                return self._enter_totals(move)
            case TeamRoll():
                return self._team_roll(move)
        raise self._no_such_move(move)

    def _roll(self, roll: Roll) -> Self:
        if roll.table is None:
            raise IllegalMoveError("a roll in a party needs its table")
        number, table = roll.table, self._check_rolling(roll.table)
        roller = table.seats[table.turn] if roll.by is None else roll.by
        if roller not in table.seats:
            raise IllegalMoveError(f"there is no {quoted(roller)} at table {number}")
        rolled, seat = worth(roll, self.round, self.rules), table.seats.index(roller)
        game = self._scoring(number, seat % 2, rolled, roller)
        if rolled.keeps_dice:
            return game._changing(number, turn=seat, mid_turn=True)._ring_if_due()
        return game._end_turn(number, roller)._ring_if_due()

    def _team_roll(self, roll: TeamRoll) -> Self:
        """A counter knows nothing of turns, so its roll-off lasts until the table confirms again."""
        if self.scored:
            raise IllegalMoveError("this party keeps each player's score, so a roll needs its roller")
        players = team(self._check_rolling(roll.table).seats, roll.side)
        if roll.player is None and COUNTED_AS.get(roll.outcome) in self.kept_counts:
            raise IllegalMoveError(f"say who rolled {OUTCOMES[roll.outcome]}")
        if roll.player not in (None, *players):
            raise IllegalMoveError(f"there is no {quoted(roll.player)} in that team at table {roll.table}")
        rolled = worth(Roll(outcome=roll.outcome), self.round, self.rules)
        return self._scoring(roll.table, roll.side, rolled, roll.player)._ring_if_due()

    def _scoring(self, number: int, side: int, rolled: Worth, roller: str | None) -> Self:
        who = (roller,) if roller else team(self.table(number).seats, side)
        game = replace(self, rolls=self.rolls + 1)
        game = game._calling(rolled.call, *who, points=rolled.points, table=number)
        if rolled.outcome == "none":
            return game
        game = game._with_table(number, self.table(number).after(side, rolled))
        if roller is None:
            return game
        game = game._adding({roller: rolled.tally(scored=self.scored)})
        return game._in_order(roller) if rolled.outcome == "bunco" else game

    def _ring_if_due(self) -> Self:
        return self._ring() if not self.bell and self._head_has_goal else self

    def _end_turn(self, number: int, roller: str) -> Self:
        table = self.table(number)
        turn = (table.seats.index(roller) + 1) % len(table.seats)
        game = self._changing(number, turn=turn, mid_turn=False, turns_left=max(0, table.turns_left - 1))
        if table.status is TableStatus.FINISHING:
            return game._stop(number)
        if table.status is TableStatus.ROLL_OFF and table.turns_left == 1:
            return game._find_winner(number)
        return game

    def _ring(self) -> Self:
        game = replace(self, bell=True)._calling("bell")
        for number, table in enumerate(self.tables, 1):
            if table.status is TableStatus.PLAYING:
                goes_on = self.rules.finish_turn_after_bell and table.mid_turn and number != HEAD
                game = game._changing(number, status=TableStatus.FINISHING) if goes_on else game._stop(number)
        return game

    def _stop(self, number: int) -> Self:
        return (
            self._changing(number, status=TableStatus.CONFIRMING)
            if self.by_hand
            else self._find_winner(number)
        )

    def _find_winner(self, number: int) -> Self:
        seats, side = self.table(number).seats, self.table(number).leading_side
        if side is None:
            game = self._changing(number, status=TableStatus.ROLL_OFF, turns_left=len(seats))
            return game._calling("roll_off", table=number)
        game = self._changing(number, status=TableStatus.DONE, turns_left=0)
        return game._calling("round_won", *team(seats, side), table=number)

    def _confirm(self, number: int) -> Self:
        table = self.table(number)
        if table.confirmed and (self.scored or table.status is TableStatus.DONE):
            raise IllegalMoveError(f"table {number} has already confirmed")
        if not self.bell:
            raise IllegalMoveError("the bell has not rung")
        return self._calling("confirmed", table=number)._find_winner(number)

    def _enter_totals(self, totals: Totals) -> Self:
        number, table = totals.table, self.table(totals.table)
        self._check_covers(totals.tallies, table.seats, f"at table {number}")
        for name, tally in totals.tallies.items():
            self._check_unscored(name, tally)
        game = self._with_table(number, table.with_totals(totals, self.rules, self.round))
        game = replace(game, tallies={**self.tallies, **totals.tallies})
        game = game._calling("confirmed", table=number)._find_winner(number)
        if self.bell or number != HEAD:
            return game
        if totals.won is None and not game._head_has_goal:
            raise IllegalMoveError(f"neither team at the head table has {GOAL}, and the bell has not rung")
        return game._ring()

    def _run_by_hand(self, number: int) -> Self:
        if number != self.round:
            raise IllegalMoveError(f"this is round {self.round}, not round {number}")
        if self.by_hand or not self.between_rounds:
            raise IllegalMoveError(f"round {number} has already started")
        return replace(self, by_hand=True)._calling("started")

    def _close(self, advance: tuple[str, ...]) -> Self:
        moving_on = {self.table_of(name): name for name in advance}
        game, sides = self, []
        for number, table in enumerate(self.tables, 1):
            side = table.leading_side
            if side is not None:
                game = game._adding({n: WIN if i % 2 == side else LOSS for i, n in enumerate(table.seats)})
            sides.append(table.seats.index(moving_on[number]) % 2 if number in moving_on else side or 0)
        game = replace(game._next_round(), bell=False, by_hand=False)
        if game.finished:
            return game
        return game._laid_out(next_seating(self.seating(), sides, self.rules.movement))

    def _join(self, name: str, ghost: str | None) -> Self:
        self._check_between_rounds()
        game, ghosts = self._admitting(name), ghosts_in(self.seating())
        if not ghosts:
            raise IllegalMoveError(
                "every seat is taken: a newcomer needs a ghost to take over, or a new table"
            )
        if ghost is not None and ghost not in ghosts:
            raise IllegalMoveError(f"there is no ghost called {quoted(ghost)}")
        return game._reseated(ghost or ghosts[0], name)._calling("joined", name)

    def _admitting(self, name: str) -> Self:
        if is_ghost(name):
            raise IllegalMoveError(f"the name {name} is kept for a ghost")
        self._check_newcomer(name)
        return replace(self, totals={**self.totals, name: self.totals.get(name, NOTHING)})

    def _leave(self, name: str) -> Self:
        self._check_between_rounds()
        everyone = [seat for table in self.tables for seat in table.seats]
        if is_ghost(name):
            raise IllegalMoveError("a ghost cannot leave")
        if [seat for seat in everyone if not is_ghost(seat)] == [name]:
            raise IllegalMoveError("the last player cannot leave: end the game instead")
        return self._reseated(name, new_ghost(everyone))._calling("left", name)

    def _add_table(self, players: tuple[str, ...]) -> Self:
        game = self._laid_out(with_new_table(self.seating(), players, self.player_counts[-1]))
        totals = self.totals
        for name in players:
            totals = replace(self, totals=totals)._admitting(name).totals
        return replace(game, totals=totals)._calling("table_added", *players)

    def _close_table(self) -> Self:
        moved = (name for name in self.tables[-1].seats if not is_ghost(name))
        return self._laid_out(without_last_table(self.seating()))._calling("table_closed", *moved)

    def _laid_out(self, tables: tuple[Seats, ...]) -> Self:
        if self.by_hand or not self.between_rounds:
            raise IllegalMoveError("tables are added and closed between rounds, and this round has begun")
        return replace(self, tables=tuple(map(PartyTable, tables)))

    def _reseated(self, old: str, new: str) -> Self:
        number = self.table_of(old)
        return self._changing(number, seats=tuple(new if n == old else n for n in self.table(number).seats))

    def _changing(self, number: int, **changes: Any) -> Self:
        return self._with_table(number, replace(self.tables[number - 1], **changes))

    def _with_table(self, number: int, table: PartyTable) -> Self:
        return replace(self, tables=(*self.tables[: number - 1], table, *self.tables[number:]))

    def _check_rolling(self, number: int) -> PartyTable:
        if not self.table(number).rolling:
            raise IllegalMoveError(f"table {number} has stopped" + (" for the bell" if self.bell else ""))
        return self.table(number)

    @property
    def _has_played_a_round(self) -> bool:
        return self.bell or super()._has_played_a_round

    @property
    def _head_has_goal(self) -> bool:
        return max(self.table(HEAD).points) >= GOAL
