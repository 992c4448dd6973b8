"""The points at which a game adds to what pages are shown."""

from typing import Any, Generic, TypeVar

from scorer import Game
from service.play.match import Match

G = TypeVar("G", bound=Game)


class Presenter(Generic[G]):
    """The three `_fields` methods give fields of the snapshot, which replace the plain ones."""

    def game_fields(self, game: G) -> dict[str, Any]:
        """Of `GameView`."""
        return {"details": game.details()}

    def table_fields(self, match: Match, game: G, number: int) -> dict[str, Any]:
        """Of `TableView`."""
        return {}

    def table_basis(self, game: G, number: int) -> object | None:
        """All of the game that a table's view depends on, so that it can be kept while others play."""
        return None

    def seat_fields(self, game: G, place: int, name: str) -> dict[str, Any]:
        """Of `SeatView`. Places at a table count from 0."""
        return {}

    def team_of(self, name: str, seats: tuple[str, ...]) -> tuple[str, ...]:
        """For the score sheets. Empty in a game without teams."""
        return ()
