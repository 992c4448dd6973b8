"""Farkle's caller, and its part of what pages are shown."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic import Field

from scorer.games.farkle.game import FarkleGame
from scorer.games.farkle.scoring import DICE, farkle_chance
from service.games.turns import TurnCaller, TurnPresenter
from service.play.caller import Moment
from service.play.journal.playthrough import PlayedStep
from service.schema.replay import ReplayPress
from service.schema.values import Exact, Sound, View


class FarkleChoice(View):
    """One way for the roller to throw on."""

    keep: tuple[int, ...]
    points: Exact = Field(description="Of the whole turn, with these dice.")
    dice: int = Field(description="How many are then thrown.")
    farkle_chance: float


class FarkleView(View):
    kept: tuple[tuple[int, ...], ...] = Field(description="From each earlier roll of these six dice.")
    kept_points: Exact = Field(description="Of the turn's earlier rolls.")
    choices: tuple[FarkleChoice, ...] = Field(description="The largest keep first. Empty as a turn begins.")
    unopened: tuple[str, ...] = Field(description="Those whose next bank must reach the `opening`.")
    farkles_in_a_row: dict[str, int] = Field(description="Towards the next three.")
    last_turns: bool = Field(description="Someone has banked to the target.")


class FarkleCaller(TurnCaller[FarkleGame]):
    sounds: ClassVar = {
        **TurnCaller.sounds,
        "hot_dice": Sound.JACKPOT,
        "farkle": Sound.BUST,
        "three_farkles": None,
    }
    events: ClassVar = {**TurnCaller.events, "hot_dice": ("roll",), "farkle": ("roll", "bust")}

    def news(self, moment: Moment[FarkleGame], kind: str) -> str:
        had, game = moment.before.pot, moment.after
        if kind == "farkle" and had != moment.call.points and not moment.before.why_not_bank:
            return self.about(moment, "farkle_after_less", had=had)
        text = super().news(moment, "unchanged" if kind == "scored" and game.pot == had else kind)
        if kind in ("scored", "hot_dice") and game.why_not_bank and not had:
            return f"{text} {self.sentence('to_open', points=game.rules.opening)}"
        return text

    def remarks(self, moment: Moment[FarkleGame], kind: str) -> Iterator[str]:
        if moment.before.pot and moment.before.why_not_bank and not moment.after.why_not_bank:
            yield self.remark("opens")
        yield from super().remarks(moment, kind)


class FarklePresenter(TurnPresenter[FarkleGame]):
    own_fields: ClassVar = {"farkle": FarkleView}
    bad_roll, big_pot = "a farkle", 500

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        at_once = roll.called("hot_dice") and len(roll.faces) == DICE
        return "All six score" if at_once else super().replay_title(roll, presses)

    def game_fields(self, game: FarkleGame) -> dict[str, Any]:
        choices = (
            FarkleChoice(
                keep=keep.faces,
                points=game.kept_points + keep.points,
                dice=dice,
                farkle_chance=farkle_chance(dice),
            )
            for dice, keep in game.choices.items()
        )
        view = FarkleView(
            kept=tuple(keep.faces for keep in game.kept),
            kept_points=game.kept_points,
            choices=tuple(choices),
            unopened=tuple(name for name in game.present if game.rules.opening and name not in game.opened),
            farkles_in_a_row=dict(game.farkles_in_a_row),
            last_turns=game.closer is not None,
        )
        return {"farkle": view}
