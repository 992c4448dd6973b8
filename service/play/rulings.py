"""What becomes of a throw or a press, once everything before it is known."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scorer import Game, IllegalMoveError
from scorer.bank import BankGame
from scorer.moves import Bank, Roll
from scorer.party import Party
from service.play import party, wording
from service.play.journal.course import Course, Step, attempt
from service.play.journal.entries import Add, Change, Line, Press, Release, Throw, Timing
from service.play.match import Match
from service.play.words import Aside, RefusedError, Sound, Source

BREAK_S = 2.0
"""After a round of Bank, throws are ignored for this long."""
LATE_S = 10.0
"""A press this long after a fatal 7 was meant for its round, and is kept in case the 7 was misread."""
PHOTO_FINISH_S = 1.0


class Place(NamedTuple):
    """Where a throw's line goes, and why it does not count, if it does not."""

    round: int
    at_s: float
    before: int | None = None
    aside: Aside | None = None


def cutoff_s(game: Game, timing: Timing) -> float:
    """The line that a BANK must beat."""
    at_throw = isinstance(game, BankGame) and game.rules.bank_cutoff == "throw"
    return timing.started_s if at_throw else timing.rested_s


def margin_s(press_s: float, roll: Step) -> float | None:
    """How late a press was for a roll, or how early if negative. None unless it was a photo finish."""
    if roll.line.timing is None:
        return None
    margin = press_s - cutoff_s(roll.before, roll.line.timing)
    return round(margin, 3) if abs(margin) <= PHOTO_FINISH_S else None


# Throws


def place(match: Match, throw: Throw) -> Place:
    game, timing = match.game, throw.timing
    if timing is None:
        return Place(game.round, throw.at_s, aside=Aside.ROUND_CLOSED if game.finished else None)
    if isinstance(game, Party):
        where = _place_in_party(match, throw)
    elif throw.offered:
        where = _place_offer(match.course, throw.at_s, timing)
    elif isinstance(game, BankGame):
        where = _place_in_bank(match.course, timing)
    else:
        where = Place(game.round, timing.rested_s, aside=Aside.ROUND_CLOSED if game.finished else None)
    return where._replace(aside=Aside.PAUSED) if is_paused(match, throw) else where


def is_paused(match: Match, throw: Throw) -> bool:
    """Whether a pause keeps the throw out. Counting an offer overrules that, as restoring a throw does."""
    return throw.timing is not None and not throw.offered and match.ledger.paused_at(throw.timing.rested_s)


def _place_offer(course: Course, at_s: float, timing: Timing) -> Place:
    """Before the presses that came after it, in their round even if they have ended it."""
    made = (step for step in course.backwards() if step.move)
    since = list(takewhile(lambda step: step.line.at_s > at_s and not isinstance(step.move, Roll), made))
    if since:
        return Place(since[-1].line.round, timing.rested_s, since[-1].line.id)
    return Place(course.game.round, timing.rested_s)


def _place_in_bank(course: Course, timing: Timing) -> Place:
    game = course.game
    end = next((s for s in course.backwards() if s.ends_round), None) if game.between_rounds else None
    if end and isinstance(end.move, Bank) and _let_go_s(course, end.line.round, timing) <= end.line.at_s:
        return Place(end.line.round, timing.rested_s, aside=Aside.VOID)
    if end is not None and timing.rested_s < end.line.at_s + BREAK_S:
        return Place(game.round, timing.rested_s, aside=Aside.ROUND_JUST_ENDED)
    return Place(game.round, timing.rested_s, aside=Aside.ROUND_CLOSED if game.finished else None)


def _place_in_party(match: Match, throw: Throw) -> Place:
    number, aside = party.round_of(match, throw)
    at_s, before = party.place_throw(match, number, throw)
    there = match.course.game_at(number, before)
    # A sure roll after the bell is left for the rules to strike out, so that it counts if the bell is
    # undone. A guess must never come to count by itself.
    if aside is None and throw.reason and there.roller(throw.table) is None:
        aside = Aside.AFTER_BELL
    return Place(number, at_s, before, aside)


def set_aside(match: Match, throw: Throw, where: Place, why: Aside) -> None:
    line = replace(_line_for(throw, where, throw.roll), aside=why)
    match.write("ruling", [Release(throw.id), Add(line, where.before)])
    if why is not Aside.BAD_THROW:
        match.outbox.start_afresh |= is_bad(throw) and throw.table == match.camera_table
        quiet = why in (Aside.DISMISSED, Aside.TYPED_INSTEAD)
        _say_ignored(match, throw.roll, wording.ASIDES[why], None if quiet else Sound.REFUSED)


def score(match: Match, throw: Throw, where: Place, roll: Roll) -> None:
    """Make the throw a move, with `roll` for its dice."""
    there = match.course.game_at(where.round, where.before)
    roll = replace(roll, by=roll.by or _roller(match.course, there, throw))
    line = _line_for(throw, where, roll)
    try:
        attempt(there, where.round, roll)
    except IllegalMoveError as error:
        match.write("ruling", [Release(throw.id), Add(line, where.before)])
        _say_ignored(match, roll, str(error), Sound.REFUSED)
        return
    also: list[Change] = [Release(throw.id)]
    if isinstance(there, Party):
        also += party.unconfirm(match, throw.table, where.before)
    match.make(line, where.before, *also)
    if where.before is not None and isinstance(there, BankGame):
        _say_banks_since(match, line)


def _say_banks_since(match: Match, roll: Line) -> None:
    """These were announced at the pot before the roll."""
    steps = match.course.steps_in(roll.round)
    for step in steps[steps.index(match.course.step(roll.id)) + 1 :]:
        if isinstance(bank := step.line.move, Bank) and not step.line.aside:
            now = f"now banks {step.after.calls[0].points:,}" if step.move else "was too late"
            match.say("corrected", f"{bank.player} {now}.", None, player=bank.player)


def guess_of(throw: Throw, game: Game) -> tuple[int, ...] | None:
    """The faces that one tap would score. None if too few dice were seen."""
    return throw.roll.faces if len(throw.roll.faces or ()) == game.dice else None


def is_bad(throw: Throw) -> bool:
    return throw.reason is not None and throw.reason.is_bad_throw


def _roller(course: Course, there: Game, throw: Throw) -> str | None:
    """Whose turn it was when the dice left the hand, though they may have banked since."""
    if isinstance(there, BankGame) and throw.timing is not None:
        let_go_s = _let_go_s(course, there.round, throw.timing)
        for step in _since_last_roll(course, there.round):
            if step.line.at_s >= let_go_s and step.move == Bank(step.before.roller() or ""):
                return step.before.roller()
    return there.roller(throw.table)


def _let_go_s(course: Course, number: int, timing: Timing) -> float:
    """When a throw began. One that replaces a bad throw began with that."""
    lines = (step.line for step in _since_last_roll(course, number))
    return next((x.timing for x in lines if x.timing and x.aside is Aside.BAD_THROW), timing).started_s


def _since_last_roll(course: Course, number: int) -> tuple[Step, ...]:
    steps = course.steps_in(number)
    rolls = (
        n for n, step in enumerate(steps) if isinstance(step.move, Roll) or step.line.aside is Aside.VOID
    )
    return steps[max(rolls, default=-1) + 1 :]


def _line_for(throw: Throw, where: Place, roll: Roll) -> Line:
    read = throw.seen if throw.offered else throw.roll.faces
    return Line(
        throw.id,
        where.round,
        where.at_s,
        roll,
        source=Source.CAMERA if throw.timing and roll.faces == read else Source.TYPED,
        timing=throw.timing,
        pictured=throw.pictured,
        doubted=throw.reason is not None or throw.offered,
    )


def _say_ignored(match: Match, roll: Roll, why: str, sound: Sound | None) -> None:
    match.say("ignored", f"Throw ignored: {why}.", sound, table=roll.table, faces=roll.faces)


# Presses


def rule_on_press(match: Match, press: Press) -> None:
    roll = match.course.last_roll()
    number, before = match.game.round, None
    # Word of a press can be slower than word of the roll that it beat.
    if roll and (timing := roll.line.timing) and press.at_s <= cutoff_s(roll.before, timing) + timing.error_s:
        number, before = roll.line.round, roll.line.id
    line = Line(press.id, number, press.at_s, Bank(press.player), source=press.source)
    try:
        attempt(match.course.game_at(number, before), press.round or number, Bank(press.player))
    except IllegalMoveError as error:
        if roll is not None and before is None and _just_missed(match, press, roll):
            _refuse_as_late(match, press, replace(line, round=roll.line.round, aside=Aside.TOO_LATE), roll)
        else:
            match.write("ruling", [Release(press.id)])
            refuse(match, press, str(error))
        return
    match.make(line, before, Release(press.id))


def refuse(match: Match, press: Press, why: str) -> None:
    match.outbox.refusals[press.id] = RefusedError(why)
    match.say("refused", wording.sentence(why), Sound.REFUSED, player=press.player)


def _just_missed(match: Match, press: Press, roll: Step) -> bool:
    if not roll.called("bust") or press.at_s > roll.line.at_s + LATE_S:
        return False
    assert isinstance(roll.before, BankGame)
    return press.player in roll.before.present and press.player not in roll.before.out


def _refuse_as_late(match: Match, press: Press, line: Line, seven: Step) -> None:
    steps = match.course.steps_in(line.round)
    again = any((s.line.move, s.line.aside) == (line.move, line.aside) for s in steps[steps.index(seven) :])
    match.write("ruling", [Release(press.id)] if again else [Release(press.id), Add(line)])
    margin = margin_s(press.at_s, seven)
    text = f"{press.player} is too late" + ("" if margin is None else f", by {margin:.2f} seconds")
    match.outbox.refusals[press.id] = RefusedError(text, "too_late")
    match.say("too_late", f"{text}.", Sound.REFUSED, player=press.player, margin_s=margin)
