"""Offers: dice that seem to have been set down, and are a roll only if someone says so.

An offer is kept beside the queue and outside the log, so it holds nothing up and leaves no trace. Counting it
puts it in the queue at its own time, and from there on it is ruled on like any sure throw.
"""

from dataclasses import replace

from service.play import rulings
from service.play.journal.entries import MakeOffer, PendingThrow, Release
from service.play.journal.state import JournalState
from service.play.match import Match
from service.schema.values import Sound

SUGGEST_CUP_AFTER = 2


def make(match: Match, throw: PendingThrow) -> bool:
    """Offer the dice in place of the table's last offer, unless they could not be a roll."""
    offer = replace(throw, reason=None, offered=True)
    if not _could_count(match, offer):
        return False
    match.write("ruling", [MakeOffer(offer)])
    text = match.caller.sentence("offer", faces=offer.roll.faces)
    match.say("offer", text, Sound.OFFER, table=offer.roll.table)
    return True


def open_at(match: Match, table: int) -> PendingThrow | None:
    """The offer that can be counted now. A later throw that is still in doubt hides it."""
    offer = match.journal.offers.get(table)
    if offer is None:
        return None
    hidden = any(
        isinstance(item, PendingThrow) and item.id > offer.id for item in match.journal.waiting_at(table)
    )
    return offer if not hidden and _could_count(match, offer) else None


def withdraw(match: Match, table: int) -> None:
    if offer := match.journal.offers.get(table):
        match.write("ruling", [Release(offer.id)])


def withdraw_overtaken(match: Match) -> None:
    """Withdraw each offer whose table has played on."""
    if not (match.journal.offers and match.effects.entries):
        return
    number = match.game.round
    recent = (*match.playthrough.steps_in(number - 1), *match.playthrough.steps_in(number))
    for offer in match.journal.offers.values():
        since = (step for step in recent if step.line.id > offer.id and step.table in (None, offer.table))
        if any(step.move and not isinstance(step.move, match.offers_outlast) for step in since):
            withdraw(match, offer.table)


def suggest_cup(journal: JournalState) -> bool:
    return not (journal.cup or journal.cup_answered) and journal.offers_counted >= SUGGEST_CUP_AFTER


def _could_count(match: Match, offer: PendingThrow) -> bool:
    where = rulings.place(match, offer)
    return not (where.aside or match.game.finished or rulings.fault_in(match, where, offer.roll))
