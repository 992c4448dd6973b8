"""Free roll in live play: the call of each roll, and the sums beside those of fair dice."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import Any, ClassVar

from pydantic import Field

from scorer.game import Call
from scorer.games.free_roll import FreeRoll
from scorer.moves import Roll
from service.games.plugin import Plugin
from service.play.announcements import Sentences, Templates
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.replay import ReplayPress
from service.schema.snapshot import Announcement
from service.schema.story import Highlight
from service.schema.values import Sound, View
from service.views.presenter import Presenter
from service.views.story import counted

RARE_ALIKE = 3
"""So many dice that all show one face deserve a replay."""


class SumView(View):
    sum: int
    rolls: int
    fair_share: float = Field(description="Of all rolls, for fair dice that are thrown as many at a time.")


class FreeRollView(View):
    rolls: int
    sums: tuple[SumView, ...] = Field(description="From the least that could have been rolled to the most.")


class FreeRollSentences(Sentences[FreeRoll]):
    templates: ClassVar[Templates] = {
        "rolled": ("", Sound.SCORED),
        "doubles": (" Doubles!", Sound.DOUBLED),
    }
    events: ClassVar = {**Sentences.events, "rolled": ("roll",), "doubles": ("roll",)}

    def opening(self, game: FreeRoll) -> str:
        return f"{game.title}! Throw the dice."

    def position(self, game: FreeRoll) -> str:
        return "Throw the dice."

    def announce(self, call: Call, step: PlayedStep) -> Announcement:
        """A roll is called in the log's words."""
        said = super().announce(call, step)
        text = f"{step.text}.{said.text}" if said.faces else f"{step.after.title} is over."
        return said.model_copy(update={"text": text})


class FreeRollPresenter(Presenter[FreeRoll]):
    own_fields: ClassVar = {"free_roll": FreeRollView}

    def game_fields(self, game: FreeRoll) -> dict[str, Any]:
        shares = game.fair_shares().items()
        sums = tuple(SumView(sum=total, rolls=game.sums[total], fair_share=share) for total, share in shares)
        return {"dice": max(game.next_dice), "free_roll": FreeRollView(rolls=game.sums.total(), sums=sums)}

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        faces = roll.move.faces or () if isinstance(roll.move, Roll) else ()
        return "All alike" if len(faces) >= RARE_ALIKE and len({*faces}) == 1 else None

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


FREE_ROLL = Plugin(sentences=FreeRollSentences(), presenter=FreeRollPresenter())
