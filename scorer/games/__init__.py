"""The registry of games. The rest of `scorer` knows a game only through this."""

from collections.abc import Mapping, Sequence

from scorer import names
from scorer.errors import SetUpError, unknown
from scorer.game import Game
from scorer.games.bank import BankGame
from scorer.games.bunco.party import Party
from scorer.games.bunco.solo import BuncoGame
from scorer.games.farkle.game import FarkleGame
from scorer.games.free_roll import FreeRoll
from scorer.games.pig import Pig

_ALL: tuple[type[Game], ...] = (
    BankGame,
    BuncoGame,
    Party,
    FarkleGame,
    Pig,
    FreeRoll,
)
GAMES = {game.name: game for game in _ALL}
COUNTS = tuple(dict.fromkeys(count for game in _ALL for count in game.counts))
OUTCOMES = tuple(dict.fromkeys(outcome for game in _ALL for outcome in game.outcomes))


def new_game(
    game: str,
    players: Sequence[str],
    rules: Mapping[str, object] | None = None,
    prizes: Mapping[str, str] | None = None,
) -> Game:
    """A game before its first move. Raises `SetUpError` if it cannot be played like that."""
    game = game.strip().lower()
    if game not in GAMES:
        raise SetUpError(unknown("game", game, GAMES))
    return GAMES[game].start([names.tidy(name) for name in players], rules or {}, prizes)
