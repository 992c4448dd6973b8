"""What Undo takes back: the players' last action, even if it still waits for its ruling."""

from itertools import takewhile

from service.play.journal.entries import PendingPress, Release, Waiting
from service.play.journal.state import Action
from service.play.match import Match

_WAITING = 2**32
"""Added to the id of what waits, to give a number that no action in the journal has."""


def last_action(match: Match) -> Action | None:
    made = match.journal.undo
    known = [item for item in match.journal.queue if isinstance(item, PendingPress) or item.reason is None]
    if not known or (made and made.at_s > known[-1].at_s):
        return made
    last = known[-1]
    if isinstance(last, PendingPress):
        text, items = match.seat_move(last.player).describe(), _repeats_of(last, match.journal.queue)
    else:
        text, items = match.game.describe(last.roll), [last]
    return Action(_WAITING + last.id, text, tuple(Release(item.id) for item in items), last.at_s)


def _repeats_of(press: PendingPress, queue: tuple[Waiting, ...]) -> list[Waiting]:
    """People hammer their button, and any press that was left would still count."""
    since_a_throw = takewhile(lambda item: isinstance(item, PendingPress), queue[queue.index(press) :: -1])
    return [item for item in since_a_throw if isinstance(item, PendingPress) and item.player == press.player]
