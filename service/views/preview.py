"""What the host sees before a correction, an undo or a redo is made."""

from service.play import corrections
from service.play.match import Match
from service.schema.snapshot import Preview
from service.views.log import Log


def preview(match: Match, planned: corrections.Plan) -> Preview:
    old, new = match.playthrough, match.trial(planned.changes).playthrough
    changed = new.rounds_changed_since(old)
    counted = {step.line.id: bool(step.move) for n in changed for step in old.steps_in(n)}
    flipped = [s for n in changed for s in new.steps_in(n) if counted.get(s.line.id) == (not s.move)]
    log, pots = Log(new), (old.game.at_stake or 0, new.game.at_stake or 0)
    return Preview(
        text=planned.text,
        changes=tuple(corrections.score_changes(old.game, new.game)),
        pot=pots if pots[0] != pots[1] else None,
        round=(old.game.round, new.game.round) if old.game.round != new.game.round else None,
        finished=new.game.finished,
        struck=tuple(log.line(step) for step in flipped if not step.move),
        revived=tuple(log.line(step) for step in flipped if step.move),
        question=planned.question,
        token=corrections.token(old.game, new.game),
    )
