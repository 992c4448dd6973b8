"""A game's journal together with its playthrough."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from scorer import new_game
from scorer.copying import replace
from service.play.journal.entries import Entry, Json, StoredSetUp, read_entry
from service.play.journal.playthrough import Playthrough
from service.play.journal.state import JournalState


class MatchState(NamedTuple):
    """A journal and its playthrough. It is immutable, so trying a change or taking one back costs nothing."""

    journal: JournalState
    playthrough: Playthrough

    @classmethod
    def load(cls, setup: StoredSetUp, entries: Iterable[Json]) -> Self:
        start = new_game(setup.game, setup.players, setup.rules, setup.prizes)
        journal, playthrough = JournalState(setup.ways, setup.seats, setup.cup), Playthrough(start)
        for entry in entries:
            journal = journal.after(read_entry(entry))
            if start.rounds_stand_alone and len(journal.lines) > len(playthrough.rounds):
                journal, playthrough = cls._of(journal, playthrough)  # packs a round before the next is read
        return cls._of(journal, playthrough)

    def after(self, entry: Entry, *tried: Playthrough) -> "MatchState":
        journal = self.journal.after(entry)
        if journal.lines is self.journal.lines:
            return MatchState(journal, self.playthrough)
        return self._of(journal, self.playthrough, *tried)

    @classmethod
    def _of(cls, journal: JournalState, earlier: Playthrough, *tried: Playthrough) -> Self:
        """The journal takes over the lines that the playthrough has packed."""
        playthrough = earlier.following(journal.lines, *tried)
        return cls(replace(journal, lines=playthrough.lines), playthrough)
