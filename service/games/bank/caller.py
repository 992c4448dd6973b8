"""What the caller makes of Bank."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from scorer.games.bank import SAFE_SEVEN, BankGame
from service.play.caller import Caller, Moment, leaders
from service.play.journal.playthrough import PlayedStep
from service.schema.values import ScoredBy, Sound

MOST_LOSERS_NAMED = 3
LONG = 100
"""From here on, a number takes twice as long to say."""


class BankCaller(Caller[BankGame]):
    sounds: ClassVar = {**Caller.sounds, "doubled": Sound.DOUBLED, "bust": Sound.BUST, "danger": None}
    events: ClassVar = {
        **Caller.events,
        "doubled": ("roll", "doubled"),
        "bust": ("roll", "bust"),
        "banked": ("banked",),
    }

    def news(self, moment: Moment[BankGame], kind: str) -> str:
        if kind == "bust":
            return self._bust(moment)
        if kind == "doubled" and not moment.after.pot:
            return self.about(moment, "doubled_empty")
        if kind == "scored" and moment.call.points == SAFE_SEVEN:
            return self.about(moment, "safe_seven")
        if kind == "scored" and not moment.before.pot:
            return self.about(moment, "first_roll")
        return super().news(moment, "scored_long" if kind == "scored" and moment.after.pot >= LONG else kind)

    def remarks(self, moment: Moment[BankGame], kind: str) -> Iterator[str]:
        yield from super().remarks(moment, kind)
        game = moment.after
        has_set_the_mark = kind == "banked" and leaders(game) == moment.call.players
        if has_set_the_mark and game.round == game.rounds and not moment.step.ends_round:
            rows = game.standings()
            chaser = next(row for row in rows if row.name in game.still_in)
            needed = rows[0].score - chaser.score + 1
            yield self.remark("needs" if needed > game.pot else "can_lead", who=chaser.name, points=needed)

    def turn_after(self, step: PlayedStep, game: BankGame, ways: Sequence[ScoredBy]) -> str:
        still_in = game.still_in
        is_left_alone = step.called("banked") and len(still_in) == 1 and len(game.present) > 2
        alone = self.remark("last_in", who=still_in) if is_left_alone else ""
        return alone or super().turn_after(step, game, ways)

    def to_roll(self, step: PlayedStep, game: BankGame, roller: str) -> str:
        is_plain = step.called("scored") or step.called("doubled")
        return self.sentence("next" if is_plain else "to_roll", who=roller)

    def _bust(self, moment: Moment[BankGame]) -> str:
        game, losers = moment.before, moment.before.still_in
        if not game.pot:
            return self.about(moment, "bust_empty")
        if not game.out and len(losers) > 1:
            return self.about(moment, "bust_all")
        key = "bust_many" if len(losers) > MOST_LOSERS_NAMED else "bust"
        return self.about(moment, key, who=losers, count=len(losers))
