"""From a game's lines to its effective moves: which of them count, and the game after each."""

import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self, overload

from scorer import Game, IllegalMoveError
from scorer.moves import Close, End, GiveAward, Join, LastRound, Leave, Move, Roll, SeatMove
from service.play.journal.entries import Line
from service.play.journal.lines import Lines, find
from service.play.journal.packed import Packed

_OUTLAST_THEIR_ROUND = (Join, Leave, LastRound, End, GiveAward)


class PlayedStep:
    """A line, with the game `before` and `after` it. In a long party's early rounds, those two are slow."""

    __slots__ = ("_games", "_place", "calls", "can_restore", "ends_round", "line", "move", "table", "why_not")
    _place: int

    def __init__(
        self, line: Line, before: Game, after: Game, move: Move | None = None, why_not: str | None = None
    ) -> None:
        self.line = line
        self.move = move
        """As it counts, if it does."""
        self.why_not = why_not
        """Why the rules leave out a move that nobody has set aside."""
        self.table = before.table_named_by(line.move) if line.move else None
        self.calls = after.calls if move else ()
        self.ends_round = len(after.past) > len(before.past)
        self.can_restore = not move and _is_whole(line.move, before) and bool(line.aside or self.table)
        self._games: tuple[Game, Game] | _PackedSteps = before, after

    @property
    def before(self) -> Game:
        games = self._games
        return games.game(self._place) if isinstance(games, _PackedSteps) else games[0]

    @property
    def after(self) -> Game:
        games = self._games
        return games.game(self._place + 1) if isinstance(games, _PackedSteps) else games[1]

    @property
    def text(self) -> str:
        """Its words in the log."""
        games, move = self._games, self.move or self.line.move
        if isinstance(games, _PackedSteps):
            return games.texts[self._place]
        return games[0].describe(move) if move else self.line.note or ""

    @property
    def faces(self) -> tuple[int, ...]:
        """Of a roll that counts, if they are known."""
        return self.move.faces or () if isinstance(self.move, Roll) else ()

    def called(self, kind: str) -> bool:
        return any(call.kind == kind for call in self.calls)


def _is_whole(move: Move | None, game: Game) -> bool:
    """Whether it is a press, or a roll with all its dice."""
    if isinstance(move, Roll):
        return move.faces is None or len(move.faces) in game.next_dice
    return isinstance(move, SeatMove)


class _PackedSteps(Sequence[PlayedStep]):
    """Enough of a round to show its log, and to work out the game before any of its steps again."""

    def __init__(self, steps: Sequence[PlayedStep]) -> None:
        self.start = steps[0].before
        self.lines = Packed([step.line for step in steps])
        self.moves = Packed([step.move for step in steps])
        self.texts = Packed([step.text for step in steps])
        self.thrown = _thrown(step.line for step in steps)
        self._facts = Packed([(s.calls, s.can_restore, s.ends_round, s.table, s.why_not) for s in steps])

    def __len__(self) -> int:
        return len(self.lines)

    @overload
    def __getitem__(self, index: int) -> PlayedStep: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[PlayedStep]: ...

    def __getitem__(self, index: int | slice) -> PlayedStep | Sequence[PlayedStep]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        return self._step(at, self.lines[at], self.moves[at], self._facts[at])

    def __iter__(self) -> Iterator[PlayedStep]:
        return map(self._step, itertools.count(), self.lines, self.moves, self._facts)

    def __reversed__(self) -> Iterator[PlayedStep]:
        return iter(list(self)[::-1])

    def _step(self, place: int, line: Line, move: Move | None, facts: tuple[Any, ...]) -> PlayedStep:
        step = object.__new__(PlayedStep)
        step.line, step.move, step._games, step._place = line, move, self, place
        step.calls, step.can_restore, step.ends_round, step.table, step.why_not = facts
        return step

    def game(self, place: int) -> Game:
        """Two threads may do this at once, since they would fill in the same."""
        games = _games_so_far(self)
        for at in range(len(games) - 1, place):
            games[at + 1] = games[at].play(move) if (move := self.moves[at]) else games[at]
        return games[place]


@lru_cache(maxsize=1)
def _games_so_far(steps: _PackedSteps) -> dict[int, Game]:
    return {0: steps.start}


def _thrown(lines: Iterable[Line]) -> dict[int, tuple[int, ...]]:
    return {
        line.id: () if line.aside else line.move.faces or ()
        for line in lines
        if line.timing and isinstance(line.move, Roll)
    }


@dataclass(frozen=True, eq=False)
class Round:
    lines: Sequence[Line]
    start: Game
    steps: Sequence[PlayedStep]
    """Once the round is played past, their games' totals may not show a correction of an earlier round."""
    tables: bytes
    """The table of each step, or 0."""
    played_past: bool
    close: Close | None
    """What ends the round if its own moves no longer do, although the table has played past it."""
    end: Game

    @property
    def is_packed(self) -> bool:
        return isinstance(self.lines, Packed)

    @cached_property
    def thrown(self) -> dict[int, tuple[int, ...]]:
        """The faces of the rolls that a camera saw, by their lines' ids. One that is set aside has none."""
        return self.steps.thrown if isinstance(self.steps, _PackedSteps) else _thrown(self.lines)

    @property
    def moves(self) -> Iterable[Move]:
        steps = self.steps
        made = steps.moves if isinstance(steps, _PackedSteps) else (step.move for step in steps)
        return filter(None, (*made, self.close))

    def places_at(self, table: int) -> Iterator[int]:
        """Of one table's steps, the latest first."""
        at = len(self.tables)
        while (at := self.tables.rfind(table, 0, at)) >= 0:
            yield at

    def packed(self) -> Self:
        """Without its games, and compressed, so that a party's memory does not grow with every round."""
        if self.is_packed or not self.steps:
            return self
        steps = _PackedSteps(self.steps)
        return replace(self, lines=steps.lines, steps=steps)

    def unpacked(self) -> "Round":
        """For when undo brings play back to it. A packed round gives a new copy of a step each time."""
        if not self.is_packed:
            return self
        return replace(self, lines=tuple(self.lines), steps=tuple(self.steps))

    def steps_that_hold(self, lines: Sequence[Line], start: Game) -> int:
        """How many come before the first difference from these lines."""
        if not self.steps or self.steps[0].before is not start:
            return 0
        others = itertools.compress(itertools.count(), map(operator.is_not, lines, self.lines))
        return next((at for at in others if lines[at] != self.lines[at]), min(len(lines), len(self.lines)))


@dataclass(frozen=True, eq=False)
class Playthrough:
    """A game played through from its lines, with the state after each."""

    start: Game
    rounds: tuple[Round, ...] = ()

    @property
    def game(self) -> Game:
        return self.rounds[-1].end if self.rounds else self.start

    @property
    def lines(self) -> Lines:
        return tuple(in_round.lines for in_round in self.rounds)

    @property
    def reached(self) -> int:
        """The round that play has got to. Later ones hold only what was undone or set aside."""
        last = self.last_move()
        return max(self.game.round, last.line.round if last else 1)

    def following(self, lines: Lines, *tried: "Playthrough") -> Self:
        """That of these lines. Whatever this one has played is used again, or one of those `tried`."""
        played = (n for n in range(len(lines), 0, -1) if any(x.move and not x.aside for x in lines[n - 1]))
        last_played = next(played, 0)
        earlier = [self.rounds, *(each.rounds for each in tried)]
        rounds, game = [], self.start
        for number, in_round in enumerate(lines, 1):
            known = [each[number - 1] for each in earlier if number <= len(each)]
            rounds.append(_round(number, in_round, game, number < last_played, known))
            game = rounds[-1].end
            if game.rounds_stand_alone and 2 < number <= min(game.round, last_played):
                # One that has just been played again is being corrected, and will be looked at.
                settled = number > len(self.rounds) + 2 or rounds[-3].steps is self.steps_in(number - 2)
                rounds[-3] = rounds[-3].packed() if settled else rounds[-3]
        recent = max(0, game.round - 2)
        rounds[recent:] = map(Round.unpacked, rounds[recent:])
        return replace(self, rounds=tuple(rounds))

    def rounds_changed_since(self, old: "Playthrough") -> list[int]:
        numbers = range(1, len(self.rounds) + 1)
        return [number for number in numbers if old.steps_in(number) is not self.steps_in(number)]

    def steps_in(self, number: int) -> Sequence[PlayedStep]:
        return self.rounds[number - 1].steps if 1 <= number <= len(self.rounds) else ()

    def steps_at(self, number: int, table: int) -> Iterator[PlayedStep]:
        """Those of one table in a round, the latest first."""
        steps = self.steps_in(number)
        return map(steps.__getitem__, self.rounds[number - 1].places_at(table) if steps else ())

    def made_at(self, number: int, table: int) -> Iterator[PlayedStep]:
        """Those of `steps_at` whose moves count."""
        return (step for step in self.steps_at(number, table) if step.move)

    def steps(self) -> Iterator[PlayedStep]:
        return (step for in_round in self.rounds for step in in_round.steps)

    def backwards(self) -> Iterator[PlayedStep]:
        return (step for in_round in reversed(self.rounds) for step in reversed(in_round.steps))

    def step(self, line_id: int) -> PlayedStep:
        line = find(self.lines, line_id)
        return next(step for step in reversed(self.steps_in(line.round)) if step.line.id == line_id)

    def last_move(self) -> PlayedStep | None:
        return next((step for step in self.backwards() if step.move), None)

    def last_roll(self) -> PlayedStep | None:
        return next((step for step in self.backwards() if isinstance(step.move, Roll)), None)

    def game_at(self, number: int, before: int | None) -> Game:
        """The game that a move would meet before that line, or else at the end of the round."""
        if before is not None:
            return self.step(before).before
        if number > len(self.rounds):
            return self.game
        in_round = self.rounds[number - 1]
        return in_round.steps[-1].after if in_round.steps else in_round.start

    def moves(self) -> Iterator[Move]:
        """The effective moves, as a game record holds them."""
        return (move for in_round in self.rounds for move in in_round.moves)


def attempt(game: Game, number: int, move: Move) -> tuple[Move, Game]:
    """Play a move that was made for round `number`. Gives it as it counts, and the game after it."""
    if game.finished and not isinstance(move, GiveAward):
        raise IllegalMoveError("the game was over")
    if game.round != number and not isinstance(move, _OUTLAST_THEIR_ROUND):
        raise IllegalMoveError("the round was over")
    if not isinstance(move, Roll):
        return move, game.play(move)
    if game.awaits_start:
        raise IllegalMoveError("the round has not started")
    if move.by is not None and not game.rolls_change_hands:
        return move, game.play(move)
    if move.by is not None:
        with suppress(IllegalMoveError):
            return move, game.play(move)
    # It was thrown on nobody's turn, or a correction took its roller out of the round.
    move = replace(move, by=game.roller(move.table or 1))
    return move, game.play(move)


def _round(number: int, lines: Sequence[Line], start: Game, played_past: bool, known: list[Round]) -> Round:
    same = [old for old in known if old.lines is lines and old.played_past == played_past]
    if found := next((old for old in same if old.start is start), None):
        return found
    if same and played_past and (end := start.repeat_round(same[0].start, same[0].end)):
        return replace(same[0], start=start, end=end)
    lines, tables = tuple(lines), b""
    steps: list[PlayedStep] = []
    for old in known:
        if (held := old.steps_that_hold(lines, start)) > len(steps):
            steps, tables = [*old.steps[:held]], old.tables[:held]
    game = steps[-1].after if steps else start
    for line in lines[len(steps) :]:
        steps.append(_step(line, game))
        game = steps[-1].after
    tables += bytes(step.table or 0 for step in steps[len(tables) :])
    close = game.implied_close() if played_past and game.round == number and not game.finished else None
    return Round(lines, start, tuple(steps), tables, played_past, close, game.play(close) if close else game)


def _step(line: Line, game: Game) -> PlayedStep:
    if line.move is None or line.aside:
        return PlayedStep(line, game, game)
    try:
        move, after = attempt(game, line.round, line.move)
    except IllegalMoveError as error:
        return PlayedStep(line, game, game, why_not=str(error))
    return PlayedStep(line, game, after, move)
