"""From a game's lines to its effective moves: which of them count, and the game after each."""

import itertools
import operator
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Self

from scorer import Game, IllegalMoveError
from scorer.moves import Close, End, GiveAward, Join, LastRound, Leave, Move, Roll, SeatMove
from service.play.journal.entries import Line
from service.play.journal.lines import Lines, find

_OUTLAST_THEIR_ROUND = (Join, Leave, LastRound, End, GiveAward)


@dataclass(frozen=True, eq=False)
class _Course:
    """Enough of a round to show its log, and to work out the game before any of its steps again."""

    start: Game
    moves: tuple[Move | None, ...]
    texts: tuple[str, ...]

    def game(self, place: int) -> Game:
        """Two threads may do this at once, since they would fill in the same."""
        games = _games_so_far(self)
        for at in range(len(games) - 1, place):
            games[at + 1] = games[at].play(move) if (move := self.moves[at]) else games[at]
        return games[place]


@lru_cache(maxsize=1)
def _games_so_far(course: _Course) -> dict[int, Game]:
    return {0: course.start}


class ReplayStep:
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
        self._games: tuple[Game, Game] | _Course = before, after

    @property
    def before(self) -> Game:
        games = self._games
        return games.game(self._place) if isinstance(games, _Course) else games[0]

    @property
    def after(self) -> Game:
        games = self._games
        return games.game(self._place + 1) if isinstance(games, _Course) else games[1]

    @property
    def text(self) -> str:
        """Its words in the log."""
        games, move = self._games, self.move or self.line.move
        if isinstance(games, _Course):
            return games.texts[self._place]
        return games[0].describe(move) if move else self.line.note or ""

    def called(self, kind: str) -> bool:
        return any(call.kind == kind for call in self.calls)


def _is_whole(move: Move | None, game: Game) -> bool:
    """Whether it is a press, or a roll with all its dice."""
    if isinstance(move, Roll):
        return move.faces is None or len(move.faces) in game.next_dice
    return isinstance(move, SeatMove)


@dataclass(frozen=True, eq=False)
class Round:
    lines: tuple[Line, ...]
    start: Game
    steps: tuple[ReplayStep, ...]
    """Once the round is played past, their games' totals may not show a correction of an earlier round."""
    played_past: bool
    close: Close | None
    """What ends the round if its own moves no longer do, although the table has played past it."""
    end: Game

    @cached_property
    def by_table(self) -> dict[int | None, list[ReplayStep]]:
        tables = defaultdict(list)
        for step in self.steps:
            tables[step.table].append(step)
        return tables

    @cached_property
    def thrown(self) -> dict[int, Line]:
        """The lines that a camera saw, by their ids."""
        return {line.id: line for line in self.lines if line.timing}

    def forget_games(self) -> None:
        """They are most of a large party's memory. What many steps have alike is then kept once."""
        if not self.steps or isinstance(self.steps[-1]._games, _Course):
            return
        shared = cache(lambda value: value)
        texts = tuple(shared(step.text) for step in self.steps)
        course = _Course(self.steps[0].before, tuple(step.move for step in self.steps), texts)
        for place, step in enumerate(self.steps):
            step.calls = shared(step.calls)
            step._place = place
            step._games = course

    def steps_that_hold(self, lines: tuple[Line, ...], start: Game) -> tuple[ReplayStep, ...]:
        """Those before the first difference from these lines."""
        if not self.steps or self.steps[0].before is not start:
            return ()
        others = itertools.compress(itertools.count(), map(operator.is_not, lines, self.lines))
        return self.steps[: next((at for at in others if lines[at] != self.lines[at]), len(lines))]


@dataclass(frozen=True, eq=False)
class Replay:
    """A game played through from its lines, with the state after each."""

    start: Game
    rounds: tuple[Round, ...] = ()

    @property
    def game(self) -> Game:
        return self.rounds[-1].end if self.rounds else self.start

    @property
    def reached(self) -> int:
        """The round that play has got to. Later ones hold only what was undone or set aside."""
        last = self.last_move()
        return max(self.game.round, last.line.round if last else 1)

    def following(self, lines: Lines, *tried: "Replay") -> Self:
        """The replay of these lines. Whatever this one has played is used again, or one of those `tried`."""
        played = (n for n in range(len(lines), 0, -1) if any(x.move and not x.aside for x in lines[n - 1]))
        last_played = next(played, 0)
        earlier = [self.rounds, *(each.rounds for each in tried)]
        rounds, game = [], self.start
        for number, in_round in enumerate(lines, 1):
            known = [each[number - 1] for each in earlier if number <= len(each)]
            rounds.append(_round(number, in_round, game, number < last_played, known))
            game = rounds[-1].end
            # One that has just been played again is being corrected, and will be looked at.
            settled = not known or known[0].steps is rounds[-1].steps
            if game.rounds_stand_alone and settled and number < last_played - 1:
                rounds[-1].forget_games()
        return replace(self, rounds=tuple(rounds))

    def rounds_changed_since(self, old: "Replay") -> list[int]:
        numbers = range(1, len(self.rounds) + 1)
        return [number for number in numbers if old.steps_in(number) is not self.steps_in(number)]

    def steps_in(self, number: int) -> tuple[ReplayStep, ...]:
        return self.rounds[number - 1].steps if 1 <= number <= len(self.rounds) else ()

    def made_at(self, number: int, table: int) -> Iterator[ReplayStep]:
        """The moves that count at one table in a round, the latest first."""
        steps = self.rounds[number - 1].by_table.get(table, []) if 1 <= number <= len(self.rounds) else []
        return (step for step in reversed(steps) if step.move)

    def steps(self) -> Iterator[ReplayStep]:
        return (step for in_round in self.rounds for step in in_round.steps)

    def backwards(self) -> Iterator[ReplayStep]:
        return (step for in_round in reversed(self.rounds) for step in reversed(in_round.steps))

    def step(self, line_id: int) -> ReplayStep:
        line = find(tuple(in_round.lines for in_round in self.rounds), line_id)
        return next(step for step in reversed(self.steps_in(line.round)) if step.line.id == line_id)

    def last_move(self) -> ReplayStep | None:
        return next((step for step in self.backwards() if step.move), None)

    def last_roll(self) -> ReplayStep | None:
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
        for in_round in self.rounds:
            yield from (step.move for step in in_round.steps if step.move)
            if in_round.close:
                yield in_round.close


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


def _round(number: int, lines: tuple[Line, ...], start: Game, played_past: bool, known: list[Round]) -> Round:
    same = [old for old in known if old.lines is lines and old.played_past == played_past]
    if found := next((old for old in same if old.start is start), None):
        return found
    if same and played_past and (end := start.repeat_round(same[0].start, same[0].end)):
        return replace(same[0], start=start, end=end)
    holding = [[*old.steps_that_hold(lines, start)] for old in known]
    steps = max(holding, key=len, default=[])
    game = steps[-1].after if steps else start
    for line in lines[len(steps) :]:
        steps.append(_step(line, game))
        game = steps[-1].after
    # At several tables, rounds are closed by lines of their own.
    open_ended = game.round == number and not game.finished and not game.several_tables
    close = Close(number) if played_past and open_ended else None
    return Round(lines, start, tuple(steps), played_past, close, game.play(close) if close else game)


def _step(line: Line, game: Game) -> ReplayStep:
    if line.move is None or line.aside:
        return ReplayStep(line, game, game)
    try:
        move, after = attempt(game, line.round, line.move)
    except IllegalMoveError as error:
        return ReplayStep(line, game, game, why_not=str(error))
    return ReplayStep(line, game, after, move)
