"""Which roll is replayed, and the presses on its time line."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from scorer.moves import SeatMove
from service.play import rulings
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.replay import Replay, ReplayCue, ReplayPress
from service.schema.values import SetAsideReason, Source
from service.views.presenter import Presenter

LAST_S = 1.0
EDGE_S = 0.15
"""Kept clear at each end of the time line."""


def cue(playthrough: Playthrough, presenter: Presenter[Any], roll: PlayedStep) -> ReplayCue | None:
    """For a table's last roll, until anything but its own photo finish follows it there."""
    title = roll.line.pictured and presenter.replay_title(roll, presses_near(playthrough, roll))
    if not title:
        return None
    for step in takewhile(lambda step: step.line.id != roll.line.id, playthrough.backwards()):
        follows = step.line.id > roll.line.id and step.table == roll.table
        if follows and not (_is_press(step) and rulings.margin_s(step.line.at_s, roll) is not None):
            return None
    return ReplayCue(picture=roll.line.id, title=title)


def time_line(playthrough: Playthrough, roll: PlayedStep) -> Replay:
    """The replay without its frames: the last second, and more if a press needs it."""
    presses, timing = presses_near(playthrough, roll), roll.line.timing
    has_cutoff = timing and playthrough.start.seat_move
    cutoff_s = rulings.cutoff_s(roll.before, timing) - timing.rested_s if timing and has_cutoff else None
    times = [0, *(at_s for press in presses for at_s in (press.at_s, press.at_s - press.margin_s))]
    return Replay(
        from_s=min(-LAST_S, min(times) - EDGE_S),
        to_s=max(times) + EDGE_S,
        cutoff_s=cutoff_s,
        frames=(),
        presses=presses,
    )


def presses_near(playthrough: Playthrough, roll: PlayedStep) -> tuple[ReplayPress, ...]:
    """Those in a photo finish with it, in order of time."""
    if playthrough.start.seat_move is None:
        return ()
    return tuple(sorted(_presses(playthrough, roll), key=lambda press: press.at_s))


def _presses(playthrough: Playthrough, roll: PlayedStep) -> Iterator[ReplayPress]:
    timing, before_roll = roll.line.timing, True
    for step in playthrough.steps_in(roll.line.round):
        line = step.line
        before_roll &= line.id != roll.line.id
        if not (timing and isinstance(line.move, SeatMove) and _is_press(step)):
            continue
        if (margin_s := rulings.margin_s(line.at_s, roll)) is not None:
            yield ReplayPress(
                player=line.move.player,
                at_s=round(line.at_s - timing.rested_s, 3),
                margin_s=margin_s,
                before_roll=before_roll and step.move is not None,
                counts=step.move is not None,
            )


def _is_press(step: PlayedStep) -> bool:
    """One that a player made, and that nobody has taken back."""
    line = step.line
    stands = step.move is not None or line.aside is SetAsideReason.TOO_LATE
    return isinstance(line.move, SeatMove) and line.source in (Source.BUTTON, Source.TYPED) and stands
