"""The rolls of Bank that deserve a replay, and the story of a game."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from scorer.games.bank import BankGame
from scorer.moves import Roll
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.replay import ReplayPress
from service.schema.story import Highlight
from service.views.story import counted, photo_finish, turning_point, with_most

BIG_POT = 200
VERY_CLOSE_S = 0.25
"""Many bank within a second of a harmless roll, and play goes on, so only these are replayed."""


def replay_title(roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
    bust, pot = roll.called("bust"), roll.before.at_stake or 0
    if any(bust or abs(press.margin_s) <= VERY_CLOSE_S for press in presses):
        return "Photo finish"
    return f"The 7 that took {pot:,}" if bust and pot >= BIG_POT else None


def story(playthrough: Playthrough) -> list[Highlight | None]:
    steps = [step for step in playthrough.steps() if step.move]
    sevens = [step for step in steps if step.called("bust")]
    return [
        _biggest_pot(steps),
        photo_finish(playthrough, sevens, "the 7") or _last_out(steps),
        _boldest(steps),
        turning_point(playthrough.game),
    ]


def _biggest_pot(steps: Sequence[PlayedStep]) -> Highlight | None:
    ends = [step for step in steps if step.called("banked") or step.called("bust")]
    top = max(ends, key=lambda step: (_pot(step), step.called("banked")), default=None)
    if top is None or not _pot(top):
        return None
    alike = (step for step in ends if step.line.round == top.line.round and _pot(step) == _pot(top))
    bankers = tuple(step.calls[0].players[0] for step in alike if step.called("banked"))
    return Highlight(
        title="Biggest pot",
        figure=f"{_pot(top):,}",
        players=bankers or _before(top).still_in,
        text=f"{'Banked' if bankers else 'Lost to the 7'} in round {top.line.round}.",
    )


def _last_out(steps: Sequence[PlayedStep]) -> Highlight | None:
    """For a game in which no press was timed near a 7."""
    escapes = [bank for bank, roll in pairwise(steps) if bank.called("banked") and roll.called("bust")]
    if not escapes:
        return None
    bank = max(escapes, key=_pot)
    return Highlight(
        title="Closest call",
        figure="1 roll",
        players=bank.calls[0].players,
        text=f"Banked {_pot(bank):,} in round {bank.line.round}, and the next roll was the 7.",
    )


def _boldest(steps: Sequence[PlayedStep]) -> Highlight | None:
    risky = [step for step in steps if isinstance(step.move, Roll) and not _before(step).safe_rolls_left]
    players, rolls = with_most(Counter(name for step in risky for name in _before(step).still_in))
    if not rolls or len(players) == len(steps[-1].after.totals):
        return None
    return Highlight(
        title="Boldest player",
        figure=counted(rolls, "roll"),
        players=players,
        text="Stayed in most often when a 7 could take the pot.",
    )


def _before(step: PlayedStep) -> BankGame:
    return cast("BankGame", step.before)


def _pot(step: PlayedStep) -> int:
    """That was banked or lost."""
    return step.calls[0].points or 0
