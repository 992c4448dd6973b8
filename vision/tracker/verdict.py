"""Whether the dice in the tray are a throw, and whether it is time to say so."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.reading import Die, Reading, Reason
from vision.tracker.backdrop import Company
from vision.tracker.eyes import NO_FACE
from vision.tracker.ledger import Ledger, Lying, Standing

MISSING_S = 2.0
"""How long too few dice lie before that is a bad throw."""
DOUBT_S = 0.7
"""How long unclear dice are read again before the station asks."""

_CLEAR_CONFIDENCE = 0.98
_HIDDEN_S = 0.5
_PLAIN_FLIGHT_S = 0.16


@dataclass(frozen=True)
class Verdict:
    """A throw, as far as it is known. It stands if nothing has changed by `due_s`."""

    reading: Reading
    started_s: float
    rested_s: float
    due_s: float
    settled: bool
    complete: bool
    """No die is missing."""

    @property
    def is_bad(self) -> bool:
        return self.reading.reason is not None and self.reading.reason.is_bad_throw


def weigh(ledger: Ledger, latest: Reading, dice: int) -> Verdict | None:
    """What the ledger holds after the `latest` reading, or None if it is no throw."""
    in_play = ledger.in_play
    fresh = [lying for lying in in_play if lying.standing is Standing.FRESH]
    complete = len(in_play) >= dice
    if complete:
        thrown = [lying for lying in fresh if lying.arrived] or (fresh if _tossed(fresh, dice) else [])
    else:
        thrown = [lying for lying in fresh if (lying.arrived or lying.flight.far) and not lying.beside_spent]
    only_glimpsed = not thrown or _bumped(fresh)
    if only_glimpsed:
        thrown = _glimpsed(fresh) if complete else []
    if not thrown or _put_down(fresh):
        return None
    started_s = min(lying.flight.started_s for lying in thrown)
    rested_s = max(lying.rested_s for lying in in_play)
    best = sorted(in_play, key=lambda lying: (not lying.flight.loose, -lying.die.confidence))[:dice]
    guess = tuple(_agreed(lying.readings) for lying in best)
    reason = _doubt(guess, latest, len(ledger.lying), dice)
    if only_glimpsed or (complete and not _thrown_together(in_play, fresh, thrown, started_s)):
        reason = reason or Reason.UNCLEAR
    wait_s = MISSING_S if not complete else DOUBT_S if reason else 0
    read = tuple(die for die in guess if die.face != NO_FACE)
    settled = all(lying.settled for lying in in_play)
    return Verdict(Reading(read, reason), started_s, rested_s, rested_s + wait_s, settled, complete)


def _agreed(readings: Sequence[Die]) -> Die:
    """One very clear reading is enough. Otherwise most must be sure, and no sure one may differ."""
    sure = [die for die in readings if die.doubt is None]
    face = Counter(die.face for die in sure or readings).most_common(1)[0][0]
    latest = replace(readings[-1], face=face)
    cocked = sum(die.doubt is Reason.COCKED for die in readings)
    dissent = [die for die in readings if die.face != face]
    enough = 1 if len(readings) == 1 and latest.confidence >= _CLEAR_CONFIDENCE else 2
    unopposed = all(die.doubt for die in dissent) and len(dissent) < len(readings) / 3
    if unopposed and len(sure) >= max(enough, len(readings) / 2, 4 * cocked):
        return replace(latest, doubt=None)
    doubts = Counter(die.doubt for die in readings if die.doubt)
    return replace(latest, doubt=doubts.most_common(1)[0][0] if doubts else Reason.UNCLEAR)


def _doubt(guess: Sequence[Die], latest: Reading, lying: int, dice: int) -> Reason | None:
    if len(guess) < dice:
        return latest.reason if latest.reason in (Reason.DARK, Reason.GLARE) else Reason.MISSING
    if lying > dice:
        return Reason.EXTRA
    doubts = [die.doubt for die in guess if die.doubt]
    if doubts:
        return Reason.COCKED if Reason.COCKED in doubts else doubts[0]
    # The reader may doubt the picture as a whole, for something that it did not list as a die.
    explained = len(latest.dice) > dice or any(die.doubt for die in latest.dice)
    return None if explained else latest.reason


def _bumped(fresh: Sequence[Lying]) -> bool:
    """A die shows the same face close to where it lay, and none came from afar."""
    jogged = any(lying.die.face == lying.former_face for lying in fresh)
    return jogged and not any(lying.flight.far for lying in fresh)


def _put_down(fresh: Sequence[Lying]) -> bool:
    return _mostly_uncovered(fresh) and not any(lying.flight.travelled for lying in fresh)


def _may_be_put_down(fresh: Sequence[Lying]) -> bool:
    """Once a die has come from under a hand, glimpses of the others may have been that hand leaving."""
    free = any(lying.flight.rolled or lying.flight.company < Company.LIKELY for lying in fresh)
    return _mostly_uncovered(fresh) or (not free and any(lying.flight.uncovered for lying in fresh))


def _mostly_uncovered(fresh: Sequence[Lying]) -> bool:
    return sum(lying.flight.uncovered for lying in fresh) >= len(fresh) / 2


def _tossed(fresh: Sequence[Lying], dice: int) -> bool:
    """Whether dice that all lie near where dice lay before were thrown nonetheless, and not just bumped."""
    return (
        len(fresh) >= dice
        and max(lying.flight.started_s for lying in fresh) < min(lying.rested_s for lying in fresh)
        and all(
            lying.flight.far or (lying.flight.loose and lying.die.face != lying.former_face)
            for lying in fresh
        )
    )


def _glimpsed(fresh: Sequence[Lying]) -> list[Lying]:
    """Dice that travelled, or that no hand seems to have brought: no proof of a roll, but worth asking."""
    return [
        lying
        for lying in fresh
        if lying.flight.travelled or (lying.flight.company < Company.LIKELY and lying.former_face is None)
    ]


def _thrown_together(
    in_play: Sequence[Lying], fresh: Sequence[Lying], thrown: Sequence[Lying], started_s: float
) -> bool:
    """Whether each die plainly came by itself, or came out from under the hand while the others rolled."""
    ended_s = max(lying.rested_s for lying in thrown)
    plain = any(
        one.flight.loose and one.rested_s - one.flight.started_s >= _PLAIN_FLIGHT_S for one in in_play
    )
    # A hand that lets go of dice can pass for one of them wobbling, but hardly for all, nor for one rolling.
    unaided = any(one.flight.sizes for one in in_play) or all(one.flight.loose for one in fresh)
    alone = any(one.flight.alone for one in thrown) and not any(one.flight.uncovered for one in fresh)
    by_themselves = alone or (plain and unaided and not _may_be_put_down(fresh))
    return by_themselves and all(
        lying.arrived
        or lying.flight.far
        or lying.standing is Standing.DOUBTED
        or started_s - _HIDDEN_S <= lying.rested_s <= ended_s + _HIDDEN_S
        for lying in in_play
    )
