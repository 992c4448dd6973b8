"""The Bunco party: teams at several tables, a bell, roll-offs, and new partners every round."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Self

from scorer.errors import IllegalMoveError, SetUpError, quoted
from scorer.game import Game
from scorer.games.bunco.party_moves import Bell, Confirm, Start, Totals
from scorer.games.bunco.scoring import AWARDS, COUNTS, GOAL, ROUNDS_A_SET, SharedRules, target_of, worth
from scorer.games.bunco.seating import Seats, first_seating, is_ghost, new_ghost, next_seating, team
from scorer.house_rules import HouseRules, rule
from scorer.moves import Close, Join, Leave, Move, Roll, Skip
from scorer.standings import LOSS, NOTHING, WIN, Tally

HEAD = 1


@dataclass(frozen=True)
class PartyRules(SharedRules):
    finish_turn_after_bell: bool = rule("Finish a turn after the bell", False)
    movement: str = rule("Who changes tables", "drop", ("drop", "ladder", "losers_stay"))
    team_size: int = rule("Players in a team", 2, (2, 3))


class TableStatus(StrEnum):
    PLAYING = "playing"
    FINISHING = "finishing"
    CONFIRMING = "confirming"
    ROLL_OFF = "roll_off"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class PartyTable:
    seats: Seats
    turn: int = 0
    status: TableStatus = TableStatus.PLAYING
    mid_turn: bool = False
    """The last roll scored, so its roller still has the dice."""
    turns_left: int = 0
    """In a roll-off."""

    @property
    def rolling(self) -> bool:
        return self.status in (TableStatus.PLAYING, TableStatus.FINISHING, TableStatus.ROLL_OFF)

    @property
    def confirmed(self) -> bool:
        return self.status in (TableStatus.ROLL_OFF, TableStatus.DONE)


@dataclass(frozen=True, kw_only=True)
class Party(Game):
    name = "bunco-party"
    title = "Bunco party"
    dice = 3
    player_counts = range(3, 49)
    rules_type: ClassVar[type[HouseRules]] = PartyRules
    counts = COUNTS
    award_rules = AWARDS
    own_moves = (Start, Bell, Confirm, Totals)
    several_tables = True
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
        return cls(rules=rules, rounds=ROUNDS_A_SET * rules.sets, totals=totals, tables=tables)

    def seating(self) -> tuple[Seats, ...]:
        return tuple(table.seats for table in self.tables)

    def roller(self, table: int = HEAD) -> str | None:
        at = self.table(table)
        return at.seats[at.turn] if at.rolling and not self.finished else None

    def details(self) -> dict[str, Any]:
        return {"target": target_of(self.round), "tables": [list(seats) for seats in self.seating()]}

    def table(self, number: int) -> PartyTable:
        if not 1 <= number <= len(self.tables):
            raise IllegalMoveError(f"there is no table {number}: this party has {len(self.tables)}")
        return self.tables[number - 1]

    def table_of(self, name: str) -> int:
        for number, table in enumerate(self.tables, 1):
            if name in table.seats:
                return number
        raise IllegalMoveError(f"there is no {quoted(name)} at any table")

    def team_points(self, number: int) -> tuple[int, int]:
        points = [self.tally(name).score for name in self.table(number).seats]
        return sum(points[0::2]), sum(points[1::2])

    def leading_side(self, number: int) -> int | None:
        odd, even = self.team_points(number)
        return None if odd == even else int(even > odd)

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
        return any(is_ghost(name) for table in self.tables for name in table.seats)

    def closing(self) -> Close:
        """The move that closes this round and fixes its seating. A table still tied sends side 0 on."""
        sides = ((table, self.leading_side(number) or 0) for number, table in enumerate(self.tables, 1))
        return Close(self.round, tuple(name for table, side in sides for name in team(table.seats, side)))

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
        game = self._play_at_table(move)
        return game._close(()) if game.decided and not game.by_hand else game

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
            case Totals(number, tallies):
                return self._enter_totals(number, tallies)
        raise self._no_such_move(move)

    def _roll(self, roll: Roll) -> Self:
        if roll.table is None:
            raise IllegalMoveError("a roll in a party needs its table")
        number, table = roll.table, self._check_rolling(roll.table)
        roller = table.seats[table.turn] if roll.by is None else roll.by
        if roller not in table.seats:
            raise IllegalMoveError(f"there is no {quoted(roller)} at table {number}")
        call, tally = worth(roll, self.round, self.rules)
        game = replace(self, rolls=self.rolls + 1)._calling(call, roller, points=tally.score, table=number)
        if not tally.score:
            return game._end_turn(number, roller)
        game = game._adding({roller: tally})._changing(number, turn=table.seats.index(roller), mid_turn=True)
        return game._ring() if number == HEAD and not self.bell and game._head_has_goal else game

    def _end_turn(self, number: int, roller: str) -> Self:
        table = self.table(number)
        turn = (table.seats.index(roller) + 1) % len(table.seats)
        game = self._changing(number, turn=turn, mid_turn=False, turns_left=max(0, table.turns_left - 1))
        if table.status is TableStatus.FINISHING:
            return game._stop(number)
        if table.status is TableStatus.ROLL_OFF and table.turns_left == 1:
            return game._judge(number)
        return game

    def _ring(self) -> Self:
        game = replace(self, bell=True)._calling("bell")
        for number, table in enumerate(self.tables, 1):
            if table.status is TableStatus.PLAYING:
                goes_on = self.rules.finish_turn_after_bell and table.mid_turn and number != HEAD
                game = game._changing(number, status=TableStatus.FINISHING) if goes_on else game._stop(number)
        return game

    def _stop(self, number: int) -> Self:
        return self._changing(number, status=TableStatus.CONFIRMING) if self.by_hand else self._judge(number)

    def _judge(self, number: int) -> Self:
        seats, side = self.table(number).seats, self.leading_side(number)
        if side is None:
            game = self._changing(number, status=TableStatus.ROLL_OFF, turns_left=len(seats))
            return game._calling("roll_off", table=number)
        game = self._changing(number, status=TableStatus.DONE, turns_left=0)
        return game._calling("round_won", *team(seats, side), table=number)

    def _confirm(self, number: int) -> Self:
        if self.table(number).confirmed:
            raise IllegalMoveError(f"table {number} has already confirmed")
        if not self.bell:
            raise IllegalMoveError("the bell has not rung")
        return self._calling("confirmed", table=number)._judge(number)

    def _enter_totals(self, number: int, tallies: Mapping[str, Tally]) -> Self:
        self._check_covers(tallies, self.table(number).seats, f"at table {number}")
        for name, tally in tallies.items():
            if tally["wins"] or tally["losses"]:
                raise IllegalMoveError("a table's totals are points and Buncos: the wins follow from them")
            if tally.score < tally["buncos"] * self.rules.bunco_points:
                raise IllegalMoveError(f"{name}'s Buncos alone are worth more than {tally.score} points")
        game = replace(self, tallies={**self.tallies, **tallies})._calling("confirmed", table=number)
        game = game._judge(number)
        if self.bell or number != HEAD:
            return game
        if not game._head_has_goal:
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
            side = self.leading_side(number)
            if side is not None:
                game = game._adding({n: WIN if i % 2 == side else LOSS for i, n in enumerate(table.seats)})
            sides.append(table.seats.index(moving_on[number]) % 2 if number in moving_on else side or 0)
        game = replace(game._next_round(), bell=False, by_hand=False)
        if game.finished:
            return game
        seating = next_seating(self.seating(), sides, self.rules.movement)
        return replace(game, tables=tuple(map(PartyTable, seating)))

    def _join(self, name: str, ghost: str | None) -> Self:
        self._check_between_rounds()
        if is_ghost(name):
            raise IllegalMoveError(f"the name {name} is kept for a ghost")
        self._check_newcomer(name)
        ghosts = [seat for table in self.tables for seat in table.seats if is_ghost(seat)]
        if not ghosts:
            raise IllegalMoveError("every seat is taken: a newcomer needs a ghost to take over")
        if ghost is not None and ghost not in ghosts:
            raise IllegalMoveError(f"there is no ghost called {quoted(ghost)}")
        game = replace(self, totals={**self.totals, name: self.totals.get(name, NOTHING)})
        return game._reseated(ghost or ghosts[0], name)._calling("joined", name)

    def _leave(self, name: str) -> Self:
        self._check_between_rounds()
        everyone = [seat for table in self.tables for seat in table.seats]
        if is_ghost(name):
            raise IllegalMoveError("a ghost cannot leave")
        if [seat for seat in everyone if not is_ghost(seat)] == [name]:
            raise IllegalMoveError("the last player cannot leave: end the game instead")
        return self._reseated(name, new_ghost(everyone))._calling("left", name)

    def _reseated(self, old: str, new: str) -> Self:
        number = self.table_of(old)
        return self._changing(number, seats=tuple(new if n == old else n for n in self.table(number).seats))

    def _changing(self, number: int, **changes: Any) -> Self:
        tables = list(self.tables)
        tables[number - 1] = replace(tables[number - 1], **changes)
        return replace(self, tables=tuple(tables))

    def _check_rolling(self, number: int) -> PartyTable:
        if not self.table(number).rolling:
            raise IllegalMoveError(f"table {number} has stopped" + (" for the bell" if self.bell else ""))
        return self.table(number)

    @property
    def _has_played_a_round(self) -> bool:
        return self.bell or super()._has_played_a_round

    @property
    def _head_has_goal(self) -> bool:
        return max(self.team_points(HEAD)) >= GOAL
