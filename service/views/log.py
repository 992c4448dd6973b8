"""The game's log, as pages show it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from scorer.moves import Roll, SeatMove
from service.play import rulings, wording
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.snapshot import LogLine, LogPage
from service.schema.values import SetAsideReason, Source

_RESTORABLE = (
    SetAsideReason.PAUSED,
    SetAsideReason.CHANGING_TABLES,
    SetAsideReason.ROUND_JUST_ENDED,
    SetAsideReason.BAD_THROW,
    SetAsideReason.TOO_LATE,
)


@dataclass(frozen=True)
class Log:
    playthrough: Playthrough

    def line(self, step: PlayedStep) -> LogLine:
        return _line(step, self.playthrough.start.at_stake is not None, self._nearest_roll(step))

    def whole(self) -> Iterator[LogLine]:
        return map(self.line, self.playthrough.steps())

    def page(self, number: int | None, table: int | None, before: int | None, limit: int) -> LogPage:
        """The last lines before one, or the last of all if that one is not there."""
        playthrough = self.playthrough
        written = [at for at, in_round in enumerate(playthrough.rounds, 1) if in_round.steps]
        number = number or max((at for at in written if at <= playthrough.game.round), default=1)
        in_round = playthrough.rounds[number - 1] if number <= len(playthrough.rounds) else None
        games = (in_round.start, in_round.end) if in_round else (playthrough.game,)
        steps = playthrough.steps_in(number)
        places = [*in_round.places_at(table)][::-1] if in_round and table else range(len(steps))
        found = (n for n, at in enumerate(places) if in_round and in_round.lines[at].id == before)
        end = next(found, len(places)) if before else len(places)
        start = max(0, end - limit)
        return LogPage(
            round=number,
            rounds=tuple(sorted({*written, playthrough.game.round})),
            tables=max(game.table_count for game in games),
            total=len(places),
            lines=tuple(self.line(steps[at]) for at in places[start:end]),
            older=steps[places[start]].line.id if start else None,
        )

    def tail(self, count: int) -> tuple[LogLine, ...]:
        """Lines that were undone in a round which is still to come would hide those of the present one."""
        reached = self.playthrough.reached
        steps = (step for step in self.playthrough.backwards() if step.line.round <= reached)
        return tuple(map(self.line, itertools.islice(steps, count)))[::-1]

    def restorable(self) -> tuple[LogLine, ...]:
        """What was set aside since each table's last roll, and would count if it were restored."""
        return tuple(map(self.line, (*self._late_presses(), *self._set_aside_in_this_round())[-8:]))

    def _late_presses(self) -> list[PlayedStep]:
        """Those that the roll which ended the last round has beaten."""
        roll = self._roll_to_beat()
        if roll is None or not roll.ends_round:
            return []
        late = (
            step
            for step in self.playthrough.steps_in(roll.line.round)
            if step.line.aside is SetAsideReason.TOO_LATE
        )
        return [step for step in late if step.line.move and roll.before.allows(step.line.move)]

    def _set_aside_in_this_round(self) -> list[PlayedStep]:
        game = self.playthrough.game
        if game.finished:
            return []
        tables, rolled, found = game.table_count, set(), []
        for step in itertools.takewhile(
            lambda step: step.line.round >= game.round, self.playthrough.backwards()
        ):
            move = step.line.move
            if isinstance(step.move, Roll):
                rolled.add(step.move.table)
                if len(rolled) == tables:
                    break
            elif step.line.aside in _RESTORABLE and step.can_restore:
                still_open = game.allows(move) if isinstance(move, SeatMove) else step.table not in rolled
                if still_open:
                    found.append(step)
        return found[::-1]

    def photo_finish(self) -> tuple[LogLine, ...]:
        roll = self._roll_to_beat()
        if roll is None:
            return ()
        finishes = ((step, self._nearest_roll(step)) for step in self.playthrough.steps_in(roll.line.round))
        return tuple(self.line(step) for step, finish in finishes if finish and finish[1] == roll.line.id)

    def _roll_to_beat(self) -> PlayedStep | None:
        """The last roll, in a game that has presses."""
        return self.playthrough.last_roll() if self.playthrough.game.seat_move else None

    def _nearest_roll(self, step: PlayedStep) -> tuple[float, int] | None:
        """For a press in a photo finish: its margin to the nearest roll, and that roll's line."""
        line = step.line
        if line.source not in (Source.BUTTON, Source.TYPED) or not isinstance(line.move, SeatMove):
            return None
        rolls = (
            s for s in self.playthrough.steps_in(line.round) if s.move or s.line.aside is SetAsideReason.VOID
        )
        margins = ((rulings.margin_s(line.at_s, roll), roll.line.id) for roll in rolls)
        near = [(margin, roll_id) for margin, roll_id in margins if margin is not None]
        return min(near, key=lambda pair: abs(pair[0]), default=None)


@lru_cache(maxsize=200)
def _line(step: PlayedStep, has_pot: bool, finish: tuple[float, int] | None) -> LogLine:
    """The latest lines are shown again after every move."""
    line, move = step.line, step.move or step.line.move
    if move is None:
        return LogLine(id=line.id, round=line.round, table=None, kind="note", text=step.text, counts=False)
    facts: dict[str, Any] = {fact: getattr(move, fact, None) for fact in ("player", "outcome")}
    if isinstance(move, Roll):
        facts = {"player": move.by, "faces": move.faces, "sum": move.sum, "outcome": move.outcome}
        facts["doubles"] = move.doubles
    if step.calls:
        facts |= {"call": step.calls[0].kind, "points": step.calls[0].points}
    if step.move and has_pot:
        facts["pot"] = (step.before if isinstance(move, SeatMove) else step.after).at_stake
    if finish:
        facts["margin_s"], facts["margin_to"] = finish
    return LogLine(
        id=line.id,
        round=line.round,
        table=step.table,
        kind=move.key,
        text=step.text,
        source=line.source,
        counts=step.move is not None,
        why_not=wording.aside(line.aside) if line.aside else step.why_not,
        aside=line.aside,
        corrected=line.corrected,
        doubted=line.doubted,
        answered_by=line.answered_by,
        can_restore=step.can_restore,
        can_strike=step.move is not None and step.move.strikable,
        picture=line.id if line.pictured else None,
        **facts,
    )
