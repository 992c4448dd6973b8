"""Reads stored games on any thread, and plays one through only if it is not in memory."""

import json
import threading
from collections.abc import Callable
from pathlib import Path

from service.play.journal.entries import read_setup
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import Playthrough
from service.schema.denial import Cause, DeniedError
from service.schema.values import RefusedError
from service.store.reader import DatabaseReader, StoredGame


class GameReader(DatabaseReader):
    def __init__(self, data_dir: Path, open_game: Callable[[], tuple[int, Playthrough] | None]) -> None:
        """`open_game` gives the station's own, by its id and as far as it is saved."""
        super().__init__(data_dir)
        self._open_game = open_game
        self._playing_through = threading.Lock()
        self._last: tuple[StoredGame, MatchState] | None = None

    def in_memory(self, game: int) -> Playthrough | None:
        opened = self._open_game()
        return opened[1] if opened and opened[0] == game else None

    def playthrough(self, game: StoredGame) -> Playthrough:
        return self.in_memory(game.id) or self.state(game).playthrough

    def state(self, game: StoredGame) -> MatchState:
        """A large party takes seconds, so the last one is kept for its next page or correction."""
        with self._playing_through:
            if self._last is None or self._last[0] != game or self._is_outdated(*self._last):
                self._last = None  # or two would be in memory at once
                self._last = game, self._play_through(game)
            return self._last[1]

    def keep(self, game: StoredGame, state: MatchState) -> None:
        """A game as it has just been saved."""
        with self._playing_through:
            self._last = game, state

    def _is_outdated(self, game: StoredGame, state: MatchState) -> bool:
        return state.journal.entries != self.revision(game.id)

    def _play_through(self, game: StoredGame) -> MatchState:
        try:
            return MatchState.load(read_setup(game.setup), map(json.loads, self.entry_texts(game.id)))
        except (ValueError, LookupError, RefusedError) as error:
            message = f"Game {game.id} is damaged, and cannot be read."
            raise DeniedError(Cause.UNAVAILABLE, message) from error
