"""Whether the dice in the tray are a throw, and whether it is time to say so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.reading import Reading, Reason
from vision.tracker.ledger import Ledger, Lying, Standing

MISSING_S = 2.0
"""How long too few dice lie before that is a bad throw."""
DOUBT_S = 0.7
"""How long unclear dice are read again before the station asks."""

_CLEAR_CONFIDENCE = 0.98
_FAR_SIZES = 3.0


@dataclass(frozen=True)
class Verdict:
    """A throw, as far as it is known. It stands if nothing has changed by `due_s`."""

    reading: Reading
    started_s: float
    rested_s: float
    due_s: float
    settled: bool


def weigh(ledger: Ledger, readings: Sequence[tuple[float, Reading]], dice: int) -> Verdict | None:
    """What the ledger holds, given the latest readings with their times, or None if it is no throw."""
    in_play = ledger.in_play
    thrown = [lying for lying in in_play if lying.standing is Standing.FRESH and lying.flight.rolled]
    if not thrown:
        return None
    too_few = len(in_play) < dice
    if too_few and all(lying.beside_spent for lying in thrown):
        return None
    started_s = min(lying.flight.started_s for lying in thrown)
    rested_s = max(lying.rested_s for lying in in_play)
    since_rest = [reading for at_s, reading in readings if at_s >= rested_s]
    reason = _doubt(since_rest, ledger.lying)
    if too_few:
        reason = reason if reason in (Reason.DARK, Reason.GLARE) else Reason.MISSING
    elif len(ledger.lying) > dice:
        reason = Reason.EXTRA
    elif not _thrown_together(in_play, thrown, started_s):
        if max(lying.flight.sizes for lying in thrown) < _FAR_SIZES:
            return None
        reason = reason or Reason.UNCLEAR
    best = sorted(in_play, key=lambda lying: (not lying.flight.rolled, -lying.die.confidence))[:dice]
    guess = tuple(replace(lying.die, face=lying.votes.most_common(1)[0][0]) for lying in best)
    wait_s = MISSING_S if too_few else DOUBT_S if reason else 0
    settled = all(lying.settled for lying in in_play)
    return Verdict(Reading(guess, reason), started_s, rested_s, rested_s + wait_s, settled)


def _doubt(readings: Sequence[Reading], lying: Sequence[Lying]) -> Reason | None:
    """One very clear reading is enough. Otherwise most must be sure, and agree on every die."""
    latest = readings[-1]
    if latest.reason:
        return latest.reason
    if len(readings) == 1:
        return None if min(die.confidence for die in latest.dice) >= _CLEAR_CONFIDENCE else Reason.UNCLEAR
    sure = [reading for reading in readings if reading.sure]
    agreed = all(reading.faces == latest.faces for reading in sure) and all(
        one.votes[one.die.face] > 2 / 3 * one.votes.total() for one in lying
    )
    return None if agreed and len(sure) >= max(2, len(readings) / 2) else Reason.UNCLEAR


def _thrown_together(in_play: Sequence[Lying], thrown: Sequence[Lying], started_s: float) -> bool:
    """Whether each die either rolled, or came out from under the hand while the others did."""
    ended_s = max(lying.rested_s for lying in thrown) + 0.5
    return all(
        lying.flight.rolled or lying.standing is Standing.DOUBTED or started_s <= lying.rested_s <= ended_s
        for lying in in_play
    )
