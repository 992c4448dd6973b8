"""Scores or sets aside a throw or a press, once everything before it is known."""

from dataclasses import replace

from scorer import Game, IllegalMoveError
from scorer.moves import Move, Roll
from service.play import wording
from service.play.journal.entries import AddLine, Line, PendingPress, PendingThrow, Release, Timing, Waiting
from service.play.journal.playthrough import PlayedStep, attempt
from service.play.match import Match, Placement
from service.schema.values import RefusedError, SetAsideReason, Sound, Source

LATE_S = 10.0
"""A press this long after the roll that beat it is kept, in case that roll was misread."""
PHOTO_FINISH_S = 1.0


def cutoff_s(game: Game, timing: Timing) -> float:
    """The moment of a throw until which a press comes before it."""
    return timing.started_s if game.cutoff_is_throw else timing.rested_s


def margin_s(press_s: float, roll: PlayedStep) -> float | None:
    """How late a press was for a roll, or how early if negative. None unless it was a photo finish."""
    if roll.line.timing is None:
        return None
    margin = press_s - cutoff_s(roll.before, roll.line.timing)
    return round(margin, 3) if abs(margin) <= PHOTO_FINISH_S else None


def set_aside_at_end(match: Match, item: Waiting) -> None:
    if isinstance(item, PendingThrow):
        set_aside(match, item, place(match, item), SetAsideReason.GAME_ENDED)
        return
    move = match.seat_move(item.player)
    line = Line(
        item.id, match.game.round, item.at_s, move, source=item.source, aside=SetAsideReason.GAME_ENDED
    )
    match.write("ruling", [Release(item.id), AddLine(line)])


# Throws


def place(match: Match, throw: PendingThrow) -> Placement:
    game = match.game
    if throw.timing is None:
        return Placement(game.round, throw.at_s, aside=SetAsideReason.ROUND_CLOSED if game.finished else None)
    where = match.place_throw(throw, throw.timing)
    return where._replace(aside=SetAsideReason.PAUSED) if is_paused(match, throw) else where


def is_paused(match: Match, throw: PendingThrow) -> bool:
    """Whether a pause keeps the throw out. Counting an offer overrules that, as restoring a throw does."""
    return throw.timing is not None and not throw.offered and match.journal.paused_at(throw.timing.rested_s)


def set_aside(match: Match, throw: PendingThrow, where: Placement, why: SetAsideReason) -> None:
    line = replace(_line_for(throw, where, throw.roll), aside=why)
    match.write("ruling", [Release(throw.id), AddLine(line, where.before)])
    if why is not SetAsideReason.BAD_THROW:
        if is_bad(throw):
            match.effects.bad_throws_over.add(throw.table)
        quiet = why in (SetAsideReason.DISMISSED, SetAsideReason.TYPED_INSTEAD, SetAsideReason.KEPT)
        _say_ignored(match, throw.roll, wording.aside(why), None if quiet else Sound.REFUSED)


def score(match: Match, throw: PendingThrow, where: Placement, roll: Roll) -> None:
    """Make the throw a move, with `roll` for its dice. Undo takes back any move that it implies with it."""
    implied, there, placed = _after_implied_move(match, where, roll)
    roll = replace(roll, by=roll.by or match.roller(there, throw))
    try:
        attempt(there, placed.round, roll)
    except IllegalMoveError as error:
        match.write("ruling", [Release(throw.id), AddLine(_line_for(throw, where, roll), where.before)])
        _say_ignored(match, roll, str(error), Sound.REFUSED)
        return
    line, also = _line_for(throw, placed, roll), [Release(throw.id), *where.also]
    if implied:
        also.append(
            AddLine(match.line(implied, Source.IMPLIED, round=where.round, at_s=where.at_s), where.before)
        )
    match.make(line, placed.before, *also)
    if placed.before is not None:
        match.after_inserted_roll(line)


def fault_in(match: Match, where: Placement, roll: Roll) -> str | None:
    """Why the roll cannot be scored there, if it cannot."""
    _, there, placed = _after_implied_move(match, where, roll)
    try:
        there.play(roll)
        attempt(there, placed.round, roll)
    except IllegalMoveError as error:
        return str(error)
    return None


def _after_implied_move(match: Match, where: Placement, roll: Roll) -> tuple[Move | None, Game, Placement]:
    """Any move that must come first, the game that the roll then meets, and the roll's place."""
    there = match.playthrough.game_at(where.round, where.before)
    implied = match.implied_move(there, len(roll.faces or ()))
    if implied is None or there.round != where.round:
        return None, there, where
    after = there.play(implied)
    return implied, after, where if after.round == where.round else Placement(after.round, where.at_s)


def guess_of(match: Match, throw: PendingThrow) -> tuple[int, ...] | None:
    """The faces that one tap would score. None if that many dice cannot be a roll."""
    where = place(match, throw)
    allowed = match.allowed_dice(match.playthrough.game_at(where.round, where.before))
    # Without a die whose symbol is not known, the rest must not pass for a smaller throw.
    whole = allowed if len(throw.seen) >= (throw.dice or 0) else {max(allowed)}
    return throw.roll.faces if len(throw.roll.faces or ()) in whole else None


def roller_of(match: Match, throw: PendingThrow) -> str | None:
    _, there, _ = _after_implied_move(match, place(match, throw), throw.roll)
    return match.roller(there, throw)


def is_bad(throw: PendingThrow) -> bool:
    return throw.reason is not None and throw.reason.is_bad_throw


def _line_for(throw: PendingThrow, where: Placement, roll: Roll) -> Line:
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
        answered_by=throw.answered_by,
        stayed=throw.stayed,
    )


def _say_ignored(match: Match, roll: Roll, why: str, sound: Sound | None) -> None:
    match.say("ignored", match.caller.sentence("ignored", why=why), sound, table=roll.table, faces=roll.faces)


# Presses


def rule_on_press(match: Match, press: PendingPress) -> None:
    move, roll = match.seat_move(press.player), match.playthrough.last_roll()
    number, before = match.game.round, None
    # Word of a press can be slower than word of the roll that it beat.
    timing = roll.line.timing if roll else None
    if roll and timing and press.at_s <= cutoff_s(roll.before, timing) + timing.error_s:
        number, before = roll.line.round, roll.line.id
    line = Line(press.id, number, press.at_s, move, source=press.source)
    try:
        attempt(match.playthrough.game_at(number, before), press.round or number, move)
    except IllegalMoveError as error:
        if (
            roll
            and before is None
            and press.at_s <= roll.line.at_s + LATE_S
            and match.was_beaten_by(roll, move)
        ):
            _refuse_as_late(
                match, press, replace(line, round=roll.line.round, aside=SetAsideReason.TOO_LATE), roll
            )
        else:
            match.write("ruling", [Release(press.id)])
            refuse(match, press, str(error), aloud=not match.ignores(move))
        return
    match.make(line, before, Release(press.id))


def refuse(match: Match, press: PendingPress, why: str, *, aloud: bool = True) -> None:
    match.effects.refusals[press.id] = RefusedError(why)
    if aloud:
        match.say("refused", wording.sentence(why), Sound.REFUSED, player=press.player)


def _refuse_as_late(match: Match, press: PendingPress, line: Line, roll: PlayedStep) -> None:
    steps = match.playthrough.steps_in(line.round)
    again = any((s.line.move, s.line.aside) == (line.move, line.aside) for s in steps[steps.index(roll) :])
    match.write("ruling", [Release(press.id)] if again else [Release(press.id), AddLine(line)])
    margin = margin_s(press.at_s, roll)
    text = match.caller.sentence(
        "too_late" if margin is None else "too_late_by", who=press.player, seconds=margin
    )
    match.effects.refusals[press.id] = RefusedError(text.removesuffix("."), "too_late")
    match.say("too_late", text, Sound.REFUSED, player=press.player, margin_s=margin)
