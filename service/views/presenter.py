"""The points at which a game adds to what pages are shown."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from scorer import Game
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.play.match import Match
from service.schema.chances import ChancesByRound, PlayerChances
from service.schema.history import Result
from service.schema.replay import ReplayPress
from service.schema.snapshot import GameView
from service.schema.story import Highlight
from service.schema.values import View

G = TypeVar("G", bound=Game)


class Presenter(Generic[G]):
    """A game's part in the views. The fields that the three `_fields` methods give replace the defaults."""

    own_fields: ClassVar[Mapping[str, type[View]]] = {}
    """The field that the game adds to `GameView`, with its type."""
    season_order: ClassVar[tuple[str, ...]] = ("won", "score")
    """What a season's table is ranked by: games won, and the sums of any counts."""

    def game_fields(self, game: G) -> dict[str, Any]:
        """Of `GameView`."""
        return {}

    def table_fields(self, match: Match, game: G, number: int) -> dict[str, Any]:
        """Of `TableView`."""
        return {}

    def last_roll(self, playthrough: Playthrough, number: int) -> PlayedStep | None:
        """At that table."""
        return playthrough.last_roll()

    def table_basis(self, game: G, number: int) -> object | None:
        """All of the game that a table's view depends on, so that it can be kept while others play."""
        return None

    def seat_fields(self, game: G, place: int, name: str) -> dict[str, Any]:
        """Of `SeatView`. Places at a table count from 0."""
        return {}

    def team_of(self, name: str, seats: tuple[str, ...]) -> tuple[str, ...]:
        """For the score sheets. Empty in a game without teams."""
        return ()

    def replay_title(self, roll: PlayedStep, presses: Sequence[ReplayPress]) -> str | None:
        """What a roll's replay is headed, if it deserves one. `presses` are those of its photo finish."""
        return None

    # These may be slow. They run on a worker thread, and only when a page asks.

    def story(self, playthrough: Playthrough) -> Sequence[Highlight | None]:
        """Up to four highlights of a game that is over. One that the game gave no cause for is None."""
        return ()

    def chances_now(self, game: GameView) -> tuple[PlayerChances, ...] | None:
        """Of a game that is on, if it shows any."""
        return None

    def chances_by_round(self, result: Result) -> ChancesByRound | None:
        """Of a game that was played to a win."""
        return None
