"""The story of a game in which only the roller banks."""

from collections.abc import Sequence

from scorer import Game
from scorer.moves import Roll
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.story import Highlight
from service.views.story import counted, loses_the_pot, photo_finish, turning_point


def story(playthrough: Playthrough, bad_roll: str) -> list[Highlight | None]:
    steps = [step for step in playthrough.steps() if step.move]
    return [
        _biggest_pot(steps),
        photo_finish(playthrough, filter(loses_the_pot, steps), bad_roll) or _runner_up(playthrough.game),
        _boldest(steps, bad_roll),
        turning_point(playthrough.game),
    ]


def _biggest_pot(steps: Sequence[PlayedStep]) -> Highlight | None:
    banks = [step for step in steps if step.called("banked")]
    if not banks:
        return None
    bank = max(banks, key=_at_stake)
    return Highlight(
        title="Biggest pot",
        figure=f"{_at_stake(bank):,}",
        players=bank.calls[0].players,
        text=f"Banked in round {bank.line.round}.",
    )


def _runner_up(game: Game) -> Highlight | None:
    rows = game.standings()
    others = [row for row in rows if row.rank > 1]
    if not others:
        return None
    return Highlight(
        title="Closest rival",
        figure=f"{others[0].score:,}",
        players=tuple(row.name for row in others if row.rank == others[0].rank),
        text=f"Finished {counted(rows[0].score - others[0].score, 'point')} behind.",
    )


def _boldest(steps: Sequence[PlayedStep], bad_roll: str) -> Highlight | None:
    rolls = [step for step in steps if isinstance(step.move, Roll) and step.move.by == step.before.roller()]
    roll = max(rolls, key=_at_stake, default=None)
    if roll is None or not _at_stake(roll):
        return None
    outcome = f"lost it to {bad_roll}" if loses_the_pot(roll) else "got away with it"
    return Highlight(
        title="Boldest player",
        figure=f"{_at_stake(roll):,}",
        players=roll.calls[0].players,
        text=f"Rolled on with that at stake, and {outcome}.",
    )


def _at_stake(step: PlayedStep) -> int:
    return step.before.at_stake or 0
