"""The one object that the station drives: the set-up before a game, the buttons, and the game that is open.

Every input gives back `Effects`. The station saves their entries, and only then shows or sounds anything.
If saving fails it calls `revert`, and the input has never happened.
"""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from typing import NamedTuple, Protocol

from service.calls.catalogue import catalogue
from service.play import announcements, corrections, host, lobby, wording
from service.play.caller import Audience
from service.play.effects import Effects
from service.play.handler import OWN_CAMERA, Origin
from service.play.journal.entries import Json, StoredSetUp, read_setup, write_setup
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import Playthrough
from service.play.match import Match
from service.play.referee import Referee
from service.schema import requests
from service.schema.history import Result
from service.schema.snapshot import Announcement, GameView, Preview, SetUpView, Snapshot
from service.schema.values import RefusedError, ScoredBy, Sound, Source
from vision.events import Event
from vision.expected import Expected

JUST_ENDED_S = 2.0
"""A tap so soon after a game's end was meant for that game, and starts no rematch."""


class Scoreboard(Protocol):
    """Shows one match. `service.views` implements it."""

    def view(self) -> GameView: ...

    def preview(self, plan: corrections.Plan) -> Preview: ...

    def result(self) -> Result: ...


OpenMatch = Callable[[int, MatchState, float], tuple[Match, Scoreboard]]
"""Takes up a game, given its id, its state and the time. `service.games` implements it."""


class _Moment(NamedTuple):
    state: MatchState | None
    draft: requests.SetUp | None
    announcements: tuple[Announcement, ...]


class Controller:
    _board: Scoreboard

    def __init__(self, open_match: OpenMatch) -> None:
        self._open_match = open_match
        self.audience = Audience()
        self._match: Match | None = None
        self._referee: Referee | None = None
        self._draft: requests.SetUp | None = None
        self._recent = announcements.Recent()
        self._effects = Effects()
        self._before = self._moment()
        self._snapshot: Snapshot | None = None

    @property
    def game_id(self) -> int | None:
        return self._match.id if self._match else None

    @property
    def open_game(self) -> tuple[int, Playthrough] | None:
        return (self._match.id, self._match.playthrough) if self._match else None

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who has been in the open game."""
        return tuple(self._match.game.totals) if self._match else ()

    @property
    def draft(self) -> requests.SetUp | None:
        return self._draft

    @property
    def camera_table(self) -> int | None:
        return self._match.camera_table if self._match else 1

    @property
    def cup(self) -> bool:
        """Cup play, in the open game. A finished game stays open, and so hands its choice on to the next."""
        return self._match is not None and self._match.journal.cup

    def expected_at(self, table: int | None) -> Expected:
        match = self._match
        if match is None or match.game.finished or not table or table > match.game.table_count:
            return Expected(cup=self.cup)
        is_filmed = match.ways[table - 1] in (ScoredBy.CAMERA, ScoredBy.PHONE)
        return Expected(match.expected_dice if is_filmed else frozenset(), self.cup, match.keepers)

    def rolls(self, ids: Set[int]) -> dict[int, tuple[int, ...]]:
        rounds = self._match.playthrough.rounds if self._match and ids else ()
        return {line: each.thrown[line] for each in rounds for line in each.thrown.keys() & ids}

    def open(
        self, game_id: int, setup: Json, entries: Iterable[Json], now_s: float, *, announce: bool = False
    ) -> Effects:
        """Take up a stored game where it was. `announce` is for one that has just been started."""
        match, self._board = self._open_match(game_id, MatchState.load(read_setup(setup), entries), now_s)
        self._match, self._referee, self._draft = match, Referee(match), None
        match.caller.audience = self.audience

        def begin() -> None:
            match.effects.changed = match.effects.start_afresh = True
            if announce:
                match.say("started", match.caller.opening(match.game), Sound.CLICK)

        return self._input(now_s, begin)

    def close(self) -> Effects:
        self._match = self._referee = self._snapshot = None
        self._before = self._moment()
        return Effects(changed=True)

    def request(
        self, request: requests.Request, now_s: float, request_id: str | None = None, by: str | None = None
    ) -> Effects:
        return self._input(now_s, lambda: self._grant(request, by))

    def preview(self, request: requests.Correct | requests.Undo | requests.Redo, now_s: float) -> Preview:
        match, _ = self._open(request.game_id)
        match.begin(now_s)
        return self._board.preview(corrections.plan(match, request))

    def see(self, event: Event, now_s: float, origin: Origin = OWN_CAMERA) -> Effects:
        return self._input(now_s, lambda: self._referee.see(event, origin) if self._referee else None)

    def set_in_touch(self, table: int, in_touch: bool, now_s: float) -> Effects:
        def note() -> None:
            match, _ = self._open()
            match.set_in_touch(table, in_touch)
            match.go_on()

        return self._input(now_s, note)

    def seat_button(self, seat: int, at_s: float) -> Effects:
        return self._input(at_s, lambda: self._press(seat, at_s))

    def give_up_seat(self, seat: int, at_s: float) -> Effects:
        """Its button has become the station button, so the press that began that claims nothing."""

        def leave() -> None:
            self._draft = lobby.give_up(self._draft, seat)

        return self._input(at_s, leave)

    def station_tap(self, at_s: float) -> Effects:
        return self._input(at_s, self._tap)

    def request_for_double_tap(self, at_s: float) -> requests.Request | None:
        match = self._match
        return host.request_for_double_tap(match, match.clock(at_s)) if match and not self._draft else None

    def station_hold(self, at_s: float) -> Effects:
        return self._input(at_s, self._hold)

    def tick(self, now_s: float) -> Effects:
        return self._input(now_s, lambda: self._referee.work() if self._referee else None)

    def game_clock(self, now_s: float) -> tuple[float, float]:
        """The open game's clock: now, and when this process took the game up. Linked tables keep to it."""
        match, _ = self._open()
        return match.clock(now_s), match.opened_s

    def note_seat(self, text: str, player: str, now_s: float) -> Effects:
        """Only while a game at one table is under way."""

        def note() -> None:
            match = self._match
            if match and self._game_on and match.playthrough.last_move() and match.game.table_count == 1:
                match.write("ruling", [match.note(text)])
                match.say("claimed", f"{text}.", Sound.CLICK, player=player)

        return self._input(now_s, note)

    def revert(self) -> None:
        """Go back to before the last input."""
        state, self._draft, self._recent.latest = self._before
        if self._match and state:
            self._match.state = state
        self._snapshot = None

    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            match = self._match
            game = self._board.view() if match else None
            table = match.camera_table if match else None
            self._snapshot = Snapshot(
                set_up=self._view(self._draft) if self._draft else None,
                game=game,
                announcements=self._recent.latest,
                tap=requests.name_of_tap(self._request_for_tap()),
                lamps=game.tables[table - 1].lamps
                if game and table and not self._draft
                else lobby.draft_lamps(self._draft),
            )
        return self._snapshot

    def _input(self, now_s: float, act: Callable[[], object]) -> Effects:
        match, self._before = self._match, self._moment()
        effects = self._effects = match.begin(now_s) if match else Effects()
        try:
            act()
        except Exception:
            self.revert()
            raise
        if match and effects.entries and match.game.finished:
            effects.result = self._board.result().model_dump(mode="json")
        if self._game_on:
            self._draft = None
        effects.announcements = self._recent.add(effects.announcements)
        here = (None, match.camera_table if match else None)
        effects.sounds = announcements.sounds([each for each in effects.announcements if each.table in here])
        effects.changed |= bool(effects.entries or effects.announcements) or self._draft != self._before.draft
        if effects.changed:
            self._snapshot = None
        return effects

    def _moment(self) -> _Moment:
        return _Moment(self._match.state if self._match else None, self._draft, self._recent.latest)

    @property
    def _game_on(self) -> bool:
        return self._match is not None and not self._match.game.finished

    def _open(self, game_id: int | None = None) -> tuple[Match, Referee]:
        if self._match is None or self._referee is None:
            raise RefusedError("no game is on", "no_game")
        if game_id not in (None, self._match.id):
            raise RefusedError("that was meant for another game", "wrong_game")
        return self._match, self._referee

    def _grant(self, request: requests.Request, by: str | None) -> None:
        if isinstance(request, requests.InGame) and not isinstance(request, requests.Rematch):
            host.grant(*self._open(request.game_id), request, by)
        elif isinstance(request, requests.CancelSetUp):
            self._draft = None
        elif self._game_on:
            raise RefusedError("a game is on: end it first", "game_on")
        elif isinstance(request, requests.SetUp):
            self._draft = request
        elif isinstance(request, requests.StartGame):
            self._start(lobby.setup_from(request), request)
        elif isinstance(request, requests.Rematch):
            self._start(lobby.rematch(self._open(request.game_id)[0], next_first=request.next_first))

    def _start(self, setup: StoredSetUp, asked_for: requests.GameChoices | None = None) -> None:
        cup = self._cup_if(asked_for.cup if asked_for else None)
        self._effects.new_game, self._effects.asked_for = write_setup(replace(setup, cup=cup)), asked_for

    def _view(self, draft: requests.SetUp) -> SetUpView:
        return lobby.draft_view(draft, self._cup_if(draft.cup))

    def _cup_if(self, chosen: bool | None) -> bool:
        return self.cup if chosen is None else chosen

    def _press(self, seat: int, at_s: float) -> None:
        match, referee = self._match, self._referee
        if match and referee and not self._draft and referee.takes_presses(match.clock(at_s)):
            for name in match.game.seating()[0] if match.game.seat_move else ():
                if match.journal.seats.get(name) == seat:
                    referee.press(name, match.clock(at_s), Source.BUTTON)
            return
        self._draft, holder = lobby.claim(self._draft, seat)
        text = catalogue().sentence("seat_taken" if holder else "seat_free", who=holder, seat=seat)
        self._effects.announcements.append(
            announcements.announcement("claimed", text, Sound.CLICK, player=holder)
        )

    def _request_for_tap(self) -> requests.Request | None:
        match, draft = self._match, self._draft
        shown = self._view(draft) if draft else None
        if draft and shown and not shown.problem:
            return requests.StartGame.model_validate(dict(draft) | {"type": "start_game", "ways": shown.ways})
        if match is None or (shown and shown.named):
            return None
        rematch = requests.Rematch(game_id=match.id) if lobby.can_rematch(match) else None
        return host.request_for_tap(match) or rematch

    def _tap(self) -> None:
        request, match = self._request_for_tap(), self._match
        too_soon = match and match.now_s < match.journal.at_s + JUST_ENDED_S
        self._effects.tap_unused = request is None
        if request and not (too_soon and isinstance(request, requests.Rematch)):
            self._grant(request, wording.STATION_BUTTON)

    def _hold(self) -> None:
        if self._match and self._game_on:
            host.set_paused(self._match, not self._match.journal.paused)
