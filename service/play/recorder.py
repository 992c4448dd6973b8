"""Writes the open game's journal, and announces each move."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any

from scorer import Game
from scorer.moves import Move, Roll, SeatMove
from service.play.announcements import announcement
from service.play.caller import Caller
from service.play.effects import Answered, Effects
from service.play.journal.entries import (
    AddLine,
    Change,
    Entry,
    Kind,
    Line,
    ReplaceMove,
    RestoreLine,
    StrikeLine,
    write_entry,
)
from service.play.journal.lines import find
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.journal.state import MOST_UNDOS, JournalState
from service.schema.values import (
    RefusedError,
    ScoredBy,
    SetAsideReason,
    Sound,
    Source,
    refusing_what_is_illegal,
)


class Recorder:
    """Holds the journal so far, and gathers what the present input adds to it in `effects`."""

    def __init__(self, game_id: int, state: MatchState, caller: Caller[Any], now_s: float) -> None:
        self.id, self.state, self.caller = game_id, state, caller
        self.offset_s = self.journal.offset_s
        if now_s + self.offset_s < self.journal.at_s:
            # The monotonic clock has started again, at some moment after the last entry.
            self.offset_s = self.journal.at_s - min(now_s, 0.0)
        self.now_s = self.opened_s = now_s + self.offset_s
        self.effects = Effects()
        self._in_touch: dict[tuple[int, ScoredBy], bool] = {}
        latest = reversed([*islice(self.playthrough.backwards(), MOST_UNDOS)])
        heard = ((step.line.id, call.kind, call.award) for step in latest for call in step.calls)
        self._announced = deque(heard, maxlen=MOST_UNDOS)
        self._next_id = self.journal.next_id
        self._tried: tuple[Playthrough, ...] = ()

    @property
    def journal(self) -> JournalState:
        return self.state.journal

    @property
    def playthrough(self) -> Playthrough:
        return self.state.playthrough

    @property
    def game(self) -> Game:
        return self.state.playthrough.game

    @property
    def ways(self) -> tuple[ScoredBy, ...]:
        """For each table that there now is. One that has been added scores by phone."""
        tables = self.game.table_count
        return (self.journal.chosen_ways + (ScoredBy.PHONE,) * tables)[:tables]

    @property
    def camera_table(self) -> int | None:
        ways = self.ways
        return ways.index(ScoredBy.CAMERA) + 1 if ScoredBy.CAMERA in ways else None

    def out_of_touch(self, table: int) -> bool:
        """Whether a throw may yet come late from that table. A linked one is, until it is heard."""
        way = self.ways[table - 1]
        return not self._in_touch.get((table, way), way is not ScoredBy.LINKED)

    def set_in_touch(self, table: int, in_touch: bool) -> None:
        self._in_touch[table, self.ways[table - 1]] = in_touch
        self.effects.changed = True

    def check_table(self, table: int, number: int | None = None) -> None:
        """Whether that round has the table, or else the present one."""
        then = (len(played.tables) for played in self.game.past if played.number == number)
        if not 1 <= table <= next(then, self.game.table_count):
            where = f"round {number}" if 1 <= table <= self.game.table_count else "this game"
            raise RefusedError(f"there is no table {table} in {where}", "not_found")

    def check_started(self) -> None:
        if self.game.awaits_start:
            raise RefusedError("the game is over" if self.game.finished else "the round has not started")

    def seat_move(self, player: str) -> SeatMove:
        if self.game.seat_move is None:
            raise RefusedError(f"the seat buttons do nothing in {self.game.title}")
        return self.game.seat_move(player)

    def begin(self, now_s: float) -> Effects:
        """Get ready for the next input, whose effects are gathered in what this returns."""
        self.now_s = max(self.clock(now_s), self.now_s)
        self.effects = Effects()
        return self.effects

    def clock(self, station_s: float) -> float:
        """A time of the station's monotonic clock, on the game's."""
        return station_s + self.offset_s

    def new_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def line(self, move: Move, source: Source = Source.TYPED, **more: Any) -> Line:
        """A new line, for here and now unless `more` says otherwise."""
        more = {"round": self.game.round, "at_s": self.now_s, **more}
        return Line(self.new_id(), move=move, source=source, **more)

    def note(self, text: str, number: int | None = None) -> AddLine:
        """A line for the log, in that round or else in the present one."""
        return AddLine(Line(self.new_id(), number or self.playthrough.reached, self.now_s, note=text))

    def trial(self, changes: Sequence[Change]) -> MatchState:
        """It is kept, since a correction is previewed, checked and made, and a party's is slow."""
        tried = self.state.after(Entry("ruling", self.now_s, self.offset_s, tuple(changes)), *self._tried)
        self._tried = (tried.playthrough,)
        return tried

    def write(self, kind: Kind, changes: Sequence[Change], text: str | None = None) -> None:
        entry = Entry(kind, self.now_s, self.offset_s, tuple(changes), text)
        offers, self.state = self.journal.offers.values(), self.state.after(entry, *self._tried)
        self._tried = tuple(tried for tried in self._tried if tried.game.round >= self.game.round)
        self.effects.entries.append(write_entry(entry))
        kept = {item.id for item in (*self.journal.offers.values(), *self.journal.queue)}
        self.effects.withdrawn += [offer.id for offer in offers if offer.pictured and offer.id not in kept]
        for change in changes:
            self._note_answer_in(change)

    def note_answer(self, table: int, rested_s: float, *, was_roll: bool) -> None:
        self.effects.answers.append(Answered(table, rested_s - self.offset_s, was_roll))

    def _note_answer_in(self, change: Change) -> None:
        """People say whether a throw was a roll when they answer, strike, restore or correct it."""
        match change:
            case AddLine(line) if line.doubted and line.aside in (None, SetAsideReason.DISMISSED):
                pass
            case StrikeLine() | RestoreLine() | ReplaceMove(corrected=True):
                line = find(self.journal.lines, change.id)
            case _:
                return
        if line.timing and isinstance(line.move, Roll):
            self.note_answer(line.move.table or 1, line.timing.rested_s, was_roll=line.aside is None)

    def check(self, move: Move) -> None:
        with refusing_what_is_illegal():
            self.game.play(move)

    def make(self, line: Line, before: int | None = None, *also: Change, kind: Kind = "move") -> None:
        """Make a move that is known to be legal, and announce it."""
        assert line.move is not None
        self.write(kind, [*also, AddLine(line, before)], self.game.describe(line.move))
        for change in also:
            if isinstance(change, AddLine) and change.line.source is Source.IMPLIED:
                self.announce(self.playthrough.step(change.line.id), only_news=True)
        self.announce(self.playthrough.step(line.id))

    def play(self, move: Move, *also: Change) -> None:
        """Make a move here and now, or refuse it."""
        self.check(move)
        self.make(self.line(move), None, *also)

    def announce(self, step: PlayedStep, *, only_news: bool = False) -> None:
        """`only_news` is for a move after which something else says whose roll it is."""
        news = []
        for call in step.calls:
            if not (only_news and (step.line.id, call.kind, call.award) in self._announced):
                self._announced.append((step.line.id, call.kind, call.award))
                news.append(call)
        ways = None if only_news else self.ways
        self.effects.announcements += self.caller.announce(step, news, self.playthrough, ways)

    def say(self, kind: str, text: str, sound: Sound | None, **facts: Any) -> None:
        self.effects.announcements.append(announcement(kind, text, sound, **facts))
