"""Saves the open game's entries, and takes back any input that could not be saved."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeVar, cast

from service import history
from service.games import open_match
from service.history.people import Lineup, People
from service.play.controller import Controller
from service.play.effects import Effects
from service.play.journal.entries import read_setup, write_setup
from service.saving import past_games
from service.saving.entry_copy import EntryCopy
from service.saving.people_store import lineup_rows, stored_lineup
from service.schema.requests import GameChoices, SetUp
from service.schema.station import Fault
from service.schema.values import Code, RefusedError
from service.store.checks import check
from service.store.database import DamagedError, StoreError
from service.store.reader import Json
from service.store.writer import NOTICE, DatabaseWriter

T = TypeVar("T")

OPEN_GAME = "open_game"
DRAFT = "set_up"
UNSAVED = "Saving works again. Whatever was rolled or pressed meanwhile has not been scored."
UNREADABLE = "The last game is damaged, and cannot go on. The other games are not affected."

log = logging.getLogger(__name__)


@dataclass
class OpenGame:
    """A copy of what the journal holds, so that damage found in mid-game costs none of it."""

    id: int
    setup: Json
    entries: EntryCopy
    result: Json | None
    lineup: Lineup
    players: tuple[str, ...] = ()
    """Those for whom the lineup was last brought up to date."""


class GameStore:
    """Saves for the station. Every write passes through `saving`, so `fault` and `notice` stay true."""

    def __init__(self, db: DatabaseWriter, date: Callable[[], datetime], clock: Callable[[], float]) -> None:
        self.db = db
        self.controller = Controller(open_match)
        self.fault: str | None = None
        self.notice: str | None = None
        self._date, self._clock = date, clock
        self._started_s: dict[int, float] = {}
        self._missed_moves = False
        self.open_game: OpenGame | None = None
        self.has_played = False
        """Whether a game has ever been started here."""
        self.history_changes = 0
        self._saved_draft: SetUp | None = None

    def resume(self) -> Effects:
        """Open the game that was on, or being set up, when the station stopped."""
        effects = self._resume_game()
        with suppress(RefusedError, ValueError):
            self._saved_draft = SetUp.model_validate(self.recall(DRAFT))
            self.controller.request(self._saved_draft, self._clock())
        return effects

    def _resume_game(self) -> Effects:
        self.probe_disk()
        self.notice = self.recall(NOTICE)
        game = self.open_game = self.saving(self._read_open_game, writes=False)
        try:
            return self._open(game) if game else Effects()
        except Exception:  # or one bad entry would keep the station from ever starting again
            log.exception("The last game cannot be played through")
            self.open_game, self.notice = None, UNREADABLE
            return self.controller.close()

    def commit(self, effects: Effects, request: str | None = None) -> None:
        """Save what the referee has just decided. If that fails, it is taken back and `StoreError` raised."""
        game = self.open_game
        self._save_draft()
        if game is None or not effects.entries:
            self.keep_refusal(request, effects.refused)
            return
        refusal = (str(effects.refused), effects.refused.code) if effects.refused else None
        append = partial(self.db.append, game.id, effects.entries, result=effects.result)
        players = self.controller.players

        def with_newcomers() -> None:
            people = People(self.db.people())
            lineup = people.lineup(players, game.lineup)
            append(request=request, refusal=refusal, rows=lineup_rows(game.id, lineup, people))
            game.lineup, game.players = lineup, players

        try:
            same = players == game.players
            self.saving(partial(append, request=request, refusal=refusal) if same else with_newcomers)
        except (StoreError, RefusedError) as error:
            self.controller.revert()
            self._missed_moves |= isinstance(error, StoreError)
            raise
        game.entries.add(map(json.dumps, effects.entries))
        game.result = effects.result

    def start_game(self, setup: Json, asked_for: GameChoices | None, request: str | None) -> Effects:
        """Without `asked_for` it is a rematch: the same people and group, under today's names."""
        now_s, earlier = self._clock(), self.open_game

        def add() -> OpenGame:
            people, stored = People(self.db.people()), read_setup(setup)
            so_far = (
                Lineup(group=asked_for.group, substitutes=asked_for.substitutes) if asked_for else Lineup()
            )
            if earlier and not asked_for:
                new, so_far = people.new_names(earlier.lineup), people.under_new_names(earlier.lineup)
                seats = {new.get(name, name): seat for name, seat in stored.seats.items()}
                stored = replace(stored, players=tuple(new.get(n, n) for n in stored.players), seats=seats)
            lineup, written = people.lineup(stored.players, so_far), write_setup(stored)
            rows = partial(lineup_rows, lineup=lineup, people=people)
            started = self._date_at(now_s)
            game = self.db.add_game(
                written, started=started, request=request, remember_as=OPEN_GAME, rows=rows
            )
            return OpenGame(game, written, EntryCopy(), None, lineup, stored.players)

        try:
            game = self.open_game = self.saving(add)
        except (StoreError, RefusedError):
            self.controller.revert()
            raise
        self._started_s[game.id], self.has_played = now_s, True
        return self._open(game, announce=True)

    def _open(self, game: OpenGame, *, announce: bool = False) -> Effects:
        effects = self.controller.open(game.id, game.setup, game.entries, self._clock(), announce=announce)
        self._look_up_record(game)
        return effects

    def _look_up_record(self, game: OpenGame) -> None:
        """Games that belong to no group count as one group."""
        self.controller.audience.record_pot = None
        with suppress(StoreError):
            pots, lineups = self.db.biggest_pots(read_setup(game.setup).game), self.db.lineups()
            ours = (
                n for n in pots.keys() - {game.id} if lineups.get(n, {}).get("group") == game.lineup.group
            )
            self.controller.audience.record_pot = max((pots[n] for n in ours), default=None)

    def change_history(self, change: Callable[..., T], *given: Any) -> T:
        """For past games, groups and people. `change` is called with the database, and then `given`."""
        done = self.saving(lambda: change(self.db, *given))
        self.history_changes += 1
        if game := self.open_game:
            game.lineup = self.saving(partial(stored_lineup, self.db, game.id), writes=False)
            self._look_up_record(game)
        return done

    def add_past_game(self, added: history.Stored, request: str | None) -> int:
        now_s = self._clock()
        game = self.change_history(past_games.add, added, added.started or self._date_at(now_s), request)
        self._started_s.pop(game, None)  # a restored backup hands out the ids of lost games again
        if added.started is None:
            self._started_s[game] = now_s
        return game

    def change_paper_game(self, game: int, paper: history.Stored, revision: int | None) -> None:
        self.change_history(past_games.change_paper, game, paper, revision)
        if paper.started:
            self._started_s.pop(game, None)

    def game_of_request(self, request: str) -> int | None:
        return self.saving(lambda: self.db.game_of_request(request), writes=False)

    def keep_refusal(self, request: str | None, refusal: RefusedError | None) -> None:
        """For a refusal that left nothing in the journal. It stands even if the disk cannot take it."""
        if request and refusal:
            with suppress(StoreError):
                self.saving(partial(self.db.refuse, request, str(refusal), refusal.code))

    def refusal_of(self, request: str) -> RefusedError | None:
        kept = self.saving(lambda: self.db.refusal_of(request), writes=False)
        return RefusedError(kept[0], cast(Code, kept[1])) if kept else None

    def redate(self) -> None:
        """The date has just been put right, so put right that of the games begun since the start."""
        for game, started_s in self._started_s.items():
            self.saving(partial(self.db.redate, game, self._date_at(started_s)))

    def faults(self) -> tuple[Fault, ...]:
        return (Fault(part="storage", message=self.fault),) if self.fault else ()

    def delete(self, game: int) -> Effects:
        self.change_history(DatabaseWriter.delete_game, game)
        if game != self.controller.game_id:
            return Effects()
        self.open_game = None
        return self.controller.close()

    def recall(self, key: str) -> Any:
        return self.saving(lambda: self.db.recall(key), writes=False)

    def remember(self, key: str, value: object) -> None:
        self.saving(lambda: self.db.remember({key: value}))

    def dismiss_notice(self) -> None:
        self.remember(NOTICE, None)
        self.notice = None

    def close(self) -> None:
        self.watch_disk()
        self.db.close()

    def watch_disk(self) -> None:
        """Notice, without waiting for a move, that the files have gone or that saving works again."""
        with suppress(StoreError):
            self.saving(self.db.check_in_place, writes=False)
        if self.fault:
            self.probe_disk()

    def check_database(self) -> None:
        with suppress(StoreError):
            self.saving(lambda: check(self.db.path), writes=False)

    def probe_disk(self) -> None:
        with suppress(StoreError):
            self.saving(self.db.probe)

    def saving(self, step: Callable[[], T], *, writes: bool = True) -> T:
        try:
            try:
                done = step()
            except DamagedError:
                self._recover()
                done = step()
        except StoreError as error:
            self.fault = f"Nothing can be saved, so nothing is scored. {error}"
            raise
        if writes:
            self.fault = None
            if self._missed_moves:
                self.notice, self._missed_moves = UNSAVED, False
        return done

    def _save_draft(self) -> None:
        """Setting up goes on even if the disk cannot take it."""
        if (draft := self.controller.draft) is not self._saved_draft:
            self._saved_draft = draft
            with suppress(StoreError):
                self.remember(DRAFT, draft.model_dump(mode="json") if draft else None)

    def _recover(self) -> None:
        """Go on from the last backup, with the open game written into it again."""
        self.db.recover()
        self.notice = self.db.recall(NOTICE)
        if game := self.open_game:
            started = self._date_at(self._clock())
            self.db.rewrite_game(game.id, game.setup, [*game.entries], started=started, result=game.result)
            people = People(self.db.people())
            game.lineup = people.lineup(game.players or game.lineup.people, game.lineup)
            self.db.put(lineup_rows(game.id, game.lineup, people))
            self.db.remember({OPEN_GAME: game.id})
            self.notice = f"{self.notice} The present game is complete."

    def _read_open_game(self) -> OpenGame | None:
        game = self.db.recall(OPEN_GAME)
        self.has_played = game is not None
        stored = self.db.game(game) if game else None
        if stored is None:
            return None
        return OpenGame(
            game,
            stored.setup,
            EntryCopy(self.db.entry_texts(game)),
            stored.result,
            stored_lineup(self.db, game),
        )

    def _date_at(self, at_s: float) -> str:
        return (self._date() - timedelta(seconds=self._clock() - at_s)).isoformat(timespec="seconds")
