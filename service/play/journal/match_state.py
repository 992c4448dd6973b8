"""A game's journal together with its replay."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from scorer import new_game
from scorer.copying import replace
from service.play.journal.entries import Entry, Json, StoredSetUp, read_entry
from service.play.journal.replay import Replay
from service.play.journal.state import JournalState


class MatchState(NamedTuple):
    """Immutable, so trying a change or taking one back costs nothing."""

    journal: JournalState
    replay: Replay

    @classmethod
    def load(cls, setup: StoredSetUp, entries: Iterable[Json]) -> Self:
        start = new_game(setup.game, setup.players, setup.rules, setup.prizes)
        journal, replay = JournalState(setup.ways, setup.seats, setup.cup), Replay(start)
        for entry in entries:
            journal = journal.after(read_entry(entry))
            if start.rounds_stand_alone and len(journal.lines) > len(replay.rounds):
                journal, replay = cls._of(journal, replay)  # packs a round before the next is read
        return cls._of(journal, replay)

    def after(self, entry: Entry, *tried: Replay) -> "MatchState":
        journal = self.journal.after(entry)
        if journal.lines is self.journal.lines:
            return MatchState(journal, self.replay)
        return self._of(journal, self.replay, *tried)

    @classmethod
    def _of(cls, journal: JournalState, earlier: Replay, *tried: Replay) -> Self:
        """The journal takes over the lines that the replay has packed."""
        replay = earlier.following(journal.lines, *tried)
        return cls(replace(journal, lines=replay.lines), replay)
