"""Free roll in live play: the call of each roll, and the sums beside those of fair dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from statistics import fmean
from typing import Any, ClassVar

from pydantic import Field

from scorer.games.free_roll import FreeRoll
from scorer.moves import Roll
from service.games.plugin import Plugin
from service.play.caller import Caller, Moment
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.replay import ReplayPress
from service.schema.story import Highlight
from service.schema.values import Sound, View
from service.views.presenter import Presenter
from service.views.story import counted

RARE_ALIKE = 3
"""So many dice that all show one face deserve a replay."""

STREAK = 3
"""So many equal sums in a row are worth a remark."""


class SumView(View):
    sum: int
    rolls: int
    fair_share: float = Field(description="Of all rolls, for fair dice that are thrown as many at a time.")


class FreeRollView(View):
    rolls: int
    sums: tuple[SumView, ...] = Field(description="From the least that could have been rolled to the most.")


class FreeRollCaller(Caller[FreeRoll]):
    sounds: ClassVar = {**Caller.sounds, "doubles": Sound.DOUBLED}
    events: ClassVar = {**Caller.events, "rolled": ("roll",), "doubles": ("roll",)}

    def news(self, moment: Moment[FreeRoll], kind: str) -> str:
        if not (faces := moment.step.faces):
            return super().news(moment, kind)
        return self.about(moment, kind if faces[1:] else "one_die", faces=faces, face=faces[0])

    def remarks(self, moment: Moment[FreeRoll], kind: str) -> Iterator[str]:
        sums = (step.calls[0].points for step in moment.playthrough.backwards() if step.calls)
        count = len(list(takewhile(lambda each: each == moment.call.points, sums)))
        if count >= STREAK:
            yield self.remark("streak", count=count)


class FreeRollPresenter(Presenter[FreeRoll]):
    own_fields: ClassVar = {"free_roll": FreeRollView}

    def game_fields(self, game: FreeRoll) -> dict[str, Any]:
        shares = game.fair_shares().items()
        sums = tuple(SumView(sum=total, rolls=game.sums[total], fair_share=share) for total, share in shares)
        return {"dice": max(game.next_dice), "free_roll": FreeRollView(rolls=game.sums.total(), sums=sums)}

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        return "All alike" if len(roll.faces) >= RARE_ALIKE and len({*roll.faces}) == 1 else None

    def story(self, playthrough: Playthrough) -> Sequence[Highlight | None]:
        sums = [sum(move.faces or ()) for move in playthrough.moves() if isinstance(move, Roll)]
        if not sums:
            return ()
        [(usual, times), *_], of_all = Counter(sums).most_common(), f"of {counted(len(sums), 'roll')}"
        length, repeated = max((len([*run]), total) for total, run in groupby(sums))
        run = Highlight(title="Longest run", figure=f"{length} in a row", text=f"Each made {repeated}.")
        return (
            Highlight(title="Favourite sum", figure=str(usual), text=f"Came up in {times} {of_all}."),
            Highlight(title="Highest roll", figure=str(max(sums)), text=f"The lowest was {min(sums)}."),
            Highlight(title="Average roll", figure=f"{fmean(sums):.1f}", text=f"The mean {of_all}."),
            run if length > 1 else None,
        )


FREE_ROLL = Plugin(caller=FreeRollCaller, presenter=FreeRollPresenter())
