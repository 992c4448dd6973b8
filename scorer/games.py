"""The games that there are."""

from collections.abc import Mapping, Sequence

from scorer import names
from scorer.bank import BankGame
from scorer.bunco import BuncoGame
from scorer.errors import SetUpError, unknown
from scorer.game import Game
from scorer.party import Party

_ALL: tuple[type[Game], ...] = (BankGame, BuncoGame, Party)
GAMES = {game.name: game for game in _ALL}


def new_game(game: str, players: Sequence[str], rules: Mapping[str, object] | None = None) -> Game:
    """A game before its first move. Raises `SetUpError` if it cannot be played like that."""
    game = game.strip().lower()
    if game not in GAMES:
        raise SetUpError(unknown("game", game, GAMES))
    return GAMES[game].start([names.tidy(name) for name in players], rules or {})
