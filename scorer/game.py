"""The interface that all games share, and the rules that they have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from scorer import awards, names
from scorer.awards import AwardRule, Prizes, Winners
from scorer.copying import replace
from scorer.errors import IllegalMoveError, SetUpError, quoted, unknown
from scorer.house_rules import HouseRules
from scorer.moves import Close, End, Final, GiveAward, LastRound, Move, Roll, SeatMove
from scorer.standings import NOTHING, PastRound, Standing, Tally, ranked, updated

MOST_ROUNDS = 1000
"""The `rounds` of a game that has no fixed number."""


@dataclass(frozen=True, slots=True)
class Call:
    """Something that a move brought about, as a caller would announce it."""

    kind: str
    players: tuple[str, ...] = ()
    points: int | None = None
    table: int | None = None
    award: str | None = None


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """A game at one moment. It never changes: `play` gives the game after a move.

    It holds nothing but its fields, so that it can be copied quickly. See `copying.py`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    dice: ClassVar[int]
    """How many it is played with. See `next_dice`."""
    player_counts: ClassVar[range]
    """`range(1)` for a game without players."""
    rules_type: ClassVar[type[HouseRules]]
    own_moves: ClassVar[tuple[type[Move], ...]] = ()
    """Those that it has beside `SHARED_MOVES`."""
    seat_move: ClassVar[type[SeatMove] | None] = None
    """The one of them that a seat's button, or its phone, makes."""
    counts: ClassVar[tuple[str, ...]] = ("score",)
    """What each player's `Tally` counts."""
    outcomes: ClassVar[Mapping[str, str]] = {}
    """The names by which a roll may be typed in place of its faces, each with its words for the log."""
    prize_counts: ClassVar[tuple[str, ...]] = ()
    """Those that a table on paper is asked for only if there is an award for them."""
    award_rules: ClassVar[Mapping[str, AwardRule]] = {}
    fixed_seats: ClassVar[bool] = True
    """The players keep their seats, so each can have a button."""
    tables_keep_score: ClassVar[bool] = False
    """Each table chooses how it is scored, and may have a score pad or a linked station."""
    rounds_stand_alone: ClassVar[bool] = False
    """No rule looks at the scores of earlier rounds, so a correction need not play later ones again."""
    rolls_change_hands: ClassVar[bool] = True
    """A roll still counts, as the next player's, if a correction takes its roller out of the round."""

    rules: HouseRules
    rounds: int
    round: int = 1
    finished: bool = False
    too_short: bool = False
    """It was ended before any round was over."""
    rolls: int = 0
    """Made in this round."""
    totals: Mapping[str, Tally]
    """Of the past rounds, for everyone who has ever played, in the order that they were listed."""
    tallies: Mapping[str, Tally] = field(default_factory=dict)
    """Of this round."""
    order: tuple[str, ...] = ()
    """Who made this round's rolls of the kind that has an award for the first or the latest."""
    past: tuple[PastRound, ...] = ()
    prizes: Prizes = field(default_factory=dict)
    kept_counts: tuple[str, ...] = ()
    """The counts that are complete, however the tables have scored."""
    given: Mapping[Winners, str] = field(default_factory=dict)
    """The host's choices, each for an award as it then stood."""
    calls: tuple[Call, ...] = ()
    """What the last move brought about."""

    @classmethod
    def start(cls, players: Sequence[str], rules: Mapping[str, Any], prizes: Prizes | None = None) -> Self:
        """A game without players takes no notice of any that are named."""
        players = players if cls.player_counts[-1] else ()
        if len(players) not in cls.player_counts:
            fewest, most = cls.player_counts[0], cls.player_counts[-1]
            raise SetUpError(f"{cls.title} needs {fewest} to {most} players, not {len(players)}")
        for index, name in enumerate(players):
            if fault := names.fault_in(name, players[:index]):
                raise SetUpError(fault)
        game = cls._start(dict.fromkeys(players, NOTHING), cls.rules_type.of(rules))
        chosen = game.usual_prizes if prizes is None else awards.checked(prizes, cls.award_rules)
        wanted = {cls.award_rules[award].count for award in chosen}
        left_out = {*cls.prize_counts} - wanted | (set() if game.scored else {"score"})
        return replace(game, prizes=chosen, kept_counts=tuple(c for c in cls.counts if c not in left_out))

    @classmethod
    def reserves(cls, name: str) -> bool:
        """Whether the game gives this name to something that is not a person."""
        return False

    def play(self, move: Move) -> Self:
        """The game after `move`. Raises `IllegalMoveError` if the rules do not allow it."""
        game = replace(self, calls=())
        if isinstance(move, Close) and self._just_ended(move.round):
            return game
        if isinstance(move, GiveAward):
            return game._give(move)
        if self.finished:
            raise IllegalMoveError("the game is over")
        match move:
            case LastRound(number):
                return game._make_last(number)
            case End():
                return game._end()
            case Final(tallies):
                return game._enter_final(tallies)
            case Close(number) if number != self.round:
                raise IllegalMoveError(f"this is round {self.round}, not round {number}")
            case Roll():
                self._check_faces(move)
        return game._play(move)

    def standings(self) -> tuple[Standing, ...]:
        """In order of rank, then of the players as listed. The round under way is included."""
        tallies = {name: total + self.tally(name) for name, total in self.totals.items()}
        return ranked(tallies, self._rank_by(), self.counts)

    def winners(self) -> tuple[str, ...]:
        """Nobody while the game goes on, nor if it was too short, or nobody has anything to show for it."""
        rows = self.standings() if self.finished and not self.too_short else ()
        has_counted = any(getattr(row, count) for row in rows for count in self.counts)
        return tuple(row.name for row in rows if row.rank == 1 and has_counted)

    def awards(self) -> tuple[Winners, ...]:
        return tuple(filter(None, map(self.award, self.prizes))) if self.winners() else ()

    def warnings(self) -> tuple[str, ...]:
        """A sentence for each total that was entered and counts, but that no play could have led to."""
        return ()

    def award(self, award: str) -> Winners | None:
        """As it stands, even in mid-game. None if nobody has anything to show for it."""
        found = self._earned(award)
        return replace(found, names=(self.given[found],)) if found and found in self.given else found

    @property
    def usual_prizes(self) -> Prizes:
        usual = (award for award, rule in self.award_rules.items() if rule.usual)
        return {award: "" for award in usual if self.scored or self.award_rules[award].count != "score"}

    @property
    def scored(self) -> bool:
        """Whether players have scores of their own."""
        return True

    @property
    def open_ended(self) -> bool:
        """No round is known to be the last."""
        return self.rounds == MOST_ROUNDS and not self.finished

    @property
    def this_round(self) -> PastRound:
        return PastRound(self.round, self.seating(), dict(self.tallies.items()), self.order)

    def summary(self) -> dict[str, Any]:
        """The state as JSON values: what `dicestation score --json` prints."""
        return {
            "game": self.name,
            "finished": self.finished,
            "round": self.round,
            **self.details(),
            "standings": [{**vars(row)} for row in self.standings()],
            "awards": {award.award: list(award.names) for award in self.awards()},
        }

    def repeat_round(self, start: "Game", end: "Game") -> "Game | None":
        """Where the round that led from `start` to `end` leads from here, if that is known without play."""
        alike = replace(self, totals=start.totals, past=start.past, calls=start.calls) == start
        if not (self.rounds_stand_alone and alike and self.totals.keys() == start.totals.keys()):
            return None
        if end.finished or end.given != start.given or len(end.past) != len(start.past) + 1:
            return None
        played = end.past[-1]
        totals = {n: self.totals.get(n, NOTHING) + played.tallies.get(n, NOTHING) for n in end.totals}
        return replace(end, totals=totals, past=(*self.past, played))

    def tally(self, name: str) -> Tally:
        return self.tallies.get(name, NOTHING)

    def score_of(self, name: str) -> int:
        """With the round under way."""
        return self.totals[name].score + self.tally(name).score

    def round_points(self, name: str) -> int:
        """What a player has towards winning this round."""
        return self.tally(name).score

    def allows(self, move: Move) -> bool:
        try:
            self.play(move)
        except IllegalMoveError:
            return False
        return True

    def describe(self, move: Move) -> str:
        """The move's words for the log, if it is made now."""
        return move.describe(self.outcomes) if isinstance(move, Roll) else move.describe()

    def roll_at(self, roll: Roll, table: int) -> Roll:
        """The roll as it is written when it is made at that table."""
        return replace(roll, table=None)

    def table_named_by(self, move: Move) -> int | None:
        """The one table that a move concerns, in a game that has several."""
        return None

    @property
    def next_dice(self) -> frozenset[int]:
        """How many dice the next roll may have."""
        return frozenset({self.dice})

    @property
    def cutoff_is_throw(self) -> bool:
        """Whether a seat move must come before the dice are thrown. Otherwise it has until they rest."""
        return False

    @property
    def play_has_stopped(self) -> bool:
        """The round is still open, but its ordinary play is over."""
        return False

    @property
    def at_stake(self) -> int | None:
        """Points that have been rolled but are nobody's yet, in a game that has any. Shown as the pot."""
        return None

    @property
    def awaits_start(self) -> bool:
        """In live play, nobody may roll until the host starts the round."""
        return False

    @property
    def players_may_change(self) -> bool:
        return self.between_rounds

    @property
    def table_count(self) -> int:
        return 1

    def implied_close(self) -> Close | None:
        """The move that ends this round, if a correction leaves it open after play has gone past it."""
        return Close(self.round)

    @property
    def has_free_seat(self) -> bool:
        return sum(map(len, self.seating())) < self.player_counts[-1]

    @abstractmethod
    def seating(self) -> tuple[tuple[str, ...], ...]:
        """The names at each table, in playing order."""

    @abstractmethod
    def roller(self, table: int = 1) -> str | None:
        """Whose turn it is, if anyone's."""

    @abstractmethod
    def details(self) -> dict[str, Any]:
        """What `summary` adds for this game."""

    @classmethod
    @abstractmethod
    def _start(cls, totals: Mapping[str, Tally], rules: Any) -> Self: ...

    @abstractmethod
    def _play(self, move: Move) -> Self: ...

    def _rank_by(self) -> tuple[str, ...]:
        return ("score",)

    def _calling(self, kind: str, *players: str, points: int | None = None, table: int | None = None) -> Self:
        return replace(self, calls=(*self.calls, Call(kind, players, points, table)))

    def _adding(self, tallies: Mapping[str, Tally]) -> Self:
        added = {name: self.tally(name) + tally for name, tally in tallies.items()}
        return replace(self, tallies=updated(self.tallies, added))

    def _in_order(self, name: str) -> Self:
        """Note a roll for `order`. It takes an award for the latest from whoever had it."""
        if name not in self.totals:
            return self
        latest = [award for award in self.prizes if self.award_rules[award].goes_to == "latest"]
        given = {found: player for found, player in self.given.items() if found.award not in latest}
        return replace(self, order=(*self.order, name), given=given)

    def _earned(self, award: str) -> Winners | None:
        rule = self.award_rules[award]
        if rule.count not in self.kept_counts:
            return Winners(award, (), 0, tuple(self.totals))
        if rule.goes_to == "most":
            return awards.by_count(award, rule, self.standings())
        on_paper = self.finished and not self.past
        rounds = (PastRound(0, (), self.totals),) if on_paper else (*self.past, self.this_round)
        return awards.by_order(award, rule, rounds, self.totals)

    def _give(self, move: GiveAward) -> Self:
        if move.award not in self.prizes:
            raise IllegalMoveError(
                unknown("award", move.award, self.prizes) if self.prizes else "this game has no awards"
            )
        rule, found = self.award_rules[move.award], self._earned(move.award)
        if rule.goes_to == "most" and not self.winners():
            raise IllegalMoveError(f"{rule.title} is settled once the game has been won")
        if found is None or not found.among:
            raise IllegalMoveError(f"{rule.title} is neither tied nor in doubt")
        if move.player not in found.among:
            raise IllegalMoveError(f"{quoted(move.player)} is not in the running for {rule.title}")
        return replace(self, given={**self.given, found: move.player})._calling_awards(move.award)

    def _calling_awards(self, *which: str) -> Self:
        found = filter(None, map(self.award, which))
        calls = (Call("award", each.names, each.value, award=each.award) for each in found)
        return replace(self, calls=(*self.calls, *calls))

    def _next_round(self) -> Self:
        game = self._filed()
        if self.round >= self.rounds:
            return game._finish(self.round)
        return replace(game, round=self.round + 1)._calling("round")

    def _filed(self) -> Self:
        return replace(
            self,
            rolls=0,
            totals={name: total + self.tally(name) for name, total in self.totals.items()},
            tallies={},
            order=(),
            past=(*self.past, self.this_round),
        )

    def _finish(self, last: int) -> Self:
        game = replace(self, finished=True, round=last, rounds=last)
        winners = game.winners()
        return game._calling("game_over", *winners)._calling_awards(*(game.prizes if winners else ()))

    @property
    def between_rounds(self) -> bool:
        return not self.rolls and not self.tallies

    def _just_ended(self, number: int) -> bool:
        return bool(self.past) and self.past[-1].number == number and self.between_rounds

    def _make_last(self, number: int) -> Self:
        if self._just_ended(number):
            return self._finish(number)
        if not self.round <= number <= self.rounds:
            raise IllegalMoveError(f"the last round must be from {self.round} to {self.rounds}, not {number}")
        return replace(self, rounds=number)._calling("last_round")

    def _end(self) -> Self:
        game = replace(self, too_short=not self._has_played_a_round)
        if self.between_rounds:
            return game._finish(max(1, self.round - 1))
        return game._filed()._finish(self.round)

    @property
    def _has_played_a_round(self) -> bool:
        return bool(self.past)

    def _enter_final(self, tallies: Mapping[str, Tally]) -> Self:
        if self.past or not self.between_rounds:
            raise IllegalMoveError("final totals stand for a whole game, so no play can come before them")
        self._check_covers(tallies, tuple(self.totals), "in this game")
        for name, tally in tallies.items():
            if tally.counts.keys() - self.counts:
                kept = names.listed(("a score", *self.counts[1:]))
                raise IllegalMoveError(f"{self.title} has only {kept}, but {name} has other counts")
            self._check_unscored(name, tally)
            if tally["wins"] + tally["losses"] > self.rounds:
                raise IllegalMoveError(
                    f"{name} has more wins and losses than the {self.rounds} rounds: check the house rules"
                )
        game = replace(self, totals={name: tallies[name] for name in self.totals})
        return game._finish(1 if self.open_ended else self.rounds)

    def _check_unscored(self, name: str, tally: Tally) -> None:
        if tally.score and not self.scored:
            raise IllegalMoveError(f"this game is scored by team, so {name} can have no points of their own")

    def _check_faces(self, roll: Roll) -> None:
        if roll.faces is not None and len(roll.faces) not in self.next_dice:
            allowed = " or ".join(map(str, sorted(self.next_dice)))
            dice = "die" if allowed == "1" else "dice"
            raise IllegalMoveError(f"{self.title} is played with {allowed} {dice}, not {len(roll.faces)}")

    def _check_newcomer(self, name: str) -> None:
        """Someone who has left may come back, to the score that they had."""
        if any(name in table for table in self.seating()):
            raise IllegalMoveError(f"{name} is already playing")
        if name not in self.totals and (fault := names.fault_in(name, self.totals)):
            raise IllegalMoveError(fault)

    def _check_between_rounds(self) -> None:
        if not self.between_rounds:
            raise IllegalMoveError("players come and go between rounds, and this round has begun")

    @staticmethod
    def _check_covers(tallies: Mapping[str, Tally], players: Sequence[str], where: str) -> None:
        for name in tallies:
            if name not in players:
                raise IllegalMoveError(f"there is no {quoted(name)} {where}")
        for name in players:
            if name not in tallies:
                raise IllegalMoveError(f"the total for {name} is missing")

    def _no_such_move(self, move: Move) -> IllegalMoveError:
        return IllegalMoveError(f"{self.title} has no '{move.key}' move")
