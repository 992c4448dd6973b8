"""Bank's part of what pages are shown."""

from collections.abc import Sequence
from typing import Any, ClassVar

from scorer.games.bank import BankGame
from service.games.bank import story
from service.games.bank.chances import chances_by_round, chances_now
from service.games.bank.view import BankView
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.chances import ChancesByRound, PlayerChances
from service.schema.history import Result
from service.schema.replay import ReplayPress
from service.schema.snapshot import GameView
from service.schema.story import Highlight
from service.views.counts import if_banked
from service.views.presenter import Presenter


class BankPresenter(Presenter[BankGame]):
    own_fields: ClassVar = {"bank": BankView}

    def game_fields(self, game: BankGame) -> dict[str, Any]:
        view = BankView(
            pot=game.pot,
            rolls=game.rolls,
            safe_rolls_left=game.safe_rolls_left,
            danger=not game.safe_rolls_left and not game.finished,
            can_bank=not game.why_not_bank and not game.finished,
        )
        return {"bank": view}

    def seat_fields(self, game: BankGame, place: int, name: str) -> dict[str, Any]:
        fields = {"playing": name not in game.out, "banked": name in game.tallies}
        cannot_bank = name in game.out or game.why_not_bank or game.finished
        return fields if cannot_bank else fields | if_banked(game, name)

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        return story.replay_title(roll, presses)

    def story(self, playthrough: Playthrough) -> Sequence[Highlight | None]:
        return story.story(playthrough)

    def chances_now(self, game: GameView) -> tuple[PlayerChances, ...] | None:
        return chances_now(game) if game.rules["show_chances"] else None

    def chances_by_round(self, result: Result) -> ChancesByRound | None:
        return chances_by_round(result)
