"""Checks a throw against the roll before it, by the dice that still lie in the tray.

The number of dice thrown says how many were kept, so a die that jumps out looks like one more keeper.
A throw may strike a keeper on to another face, so no question is raised because faces differ.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from scorer.games.farkle.game import FarkleGame
from scorer.games.farkle.scoring import DICE, Faces, points_for
from scorer.moves import Roll
from service.play.journal.entries import Line, PendingThrow
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.values import Source

HABIT = 12
"""A table that has left its keepers in the tray so many times running is expected to do it again."""


def newly_lying(throw: PendingThrow | Line, earlier: PendingThrow | Line) -> Counter[int]:
    """The faces of the dice of the earlier throw that were not gathered."""
    return Counter(throw.stayed or ()) - Counter(earlier.stayed or ())


def are_keepers(throw: PendingThrow, last: PlayedStep, game: FarkleGame) -> bool:
    """Scoring dice have moved while the rest of their roll, which cannot be kept, lies as it was."""
    rest = Counter(game.faces) & newly_lying(throw, last.line)
    moved = tuple(sorted((Counter(game.faces) - rest).elements()))  # as they lay, since one may have tumbled
    if not 0 < len(throw.seen) == len(moved) < DICE or not (rest or moved == throw.seen):
        return False
    return bool(points_for(moved, game.rules)) and not points_for(tuple(rest.elements()), game.rules)


def completed(throw: PendingThrow, last: PlayedStep) -> Faces | None:
    """The last throw with this one's die, if none of its own was gathered and it could have had one more."""
    faces, possible = _thrown(last), last.before.next_dice | {DICE}
    if len(throw.seen) != 1 or throw.dice != 1 or not last.line.timing or len(faces) + 1 not in possible:
        return None
    return tuple(sorted(faces + throw.seen)) if newly_lying(throw, last.line) == Counter(faces) else None


def lacks_a_die(throw: PendingThrow, last: PlayedStep, game: FarkleGame, playthrough: Playthrough) -> bool:
    """Whether more dice were gathered than came to rest, as far as the keepers in the tray tell."""
    if last.line.source is not Source.CAMERA:  # the camera had other dice, and so other keepers
        return False
    left = _more_lying(throw, last.line)
    gathered = len(game.faces) - left
    if gathered <= len(throw.seen):
        return False
    if left < 0 and not throw.stayed:  # the earlier keepers went too, as they do for the next player
        return True
    if left:
        return gathered in game.next_dice
    # With hot dice, nobody keeps only some and takes them out.
    return DICE in game.next_dice or sum(islice(_keepers_were_left(playthrough), HABIT)) == HABIT


def is_thrown_again_short(throw: PendingThrow, dismissed: PlayedStep) -> bool:
    """Whether fewer dice landed than in the dismissed throw that this one repeats."""
    count = len(_thrown(dismissed))
    return len(throw.seen) < count and count in dismissed.before.next_dice


def mended(bad: PendingThrow, later: PendingThrow) -> Faces | None:
    """The good dice of a bad throw with those of a later one, if only the missing or cocked were thrown."""
    only_good_lie = newly_lying(later, bad) == Counter(bad.clear) and len(bad.clear) >= len(later.seen)
    return tuple(sorted(bad.clear + later.seen)) if only_good_lie else None


def _keepers_were_left(playthrough: Playthrough) -> Iterator[bool]:
    """For each keep that the camera saw, the latest first."""
    rolls = (step for step in playthrough.backwards() if isinstance(step.move, Roll))
    for roll, before in pairwise(rolls):
        if len(roll.faces) < DICE and roll.line.timing and before.line.timing:
            yield _more_lying(roll.line, before.line) > 0


def _thrown(step: PlayedStep) -> Faces:
    """Whether or not it counts."""
    return step.line.move.faces or () if isinstance(step.line.move, Roll) else ()


def _more_lying(throw: PendingThrow | Line, earlier: Line) -> int:
    return len(throw.stayed or ()) - len(earlier.stayed or ())
