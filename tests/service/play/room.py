"""A station without hardware: an `Controller`, a stepped clock, and a list in place of the database."""

import json

from pydantic import TypeAdapter

from service import history
from service.api_types import AnyRequest, Previewable
from service.games import open_match
from service.play.controller import Controller
from service.play.handler import Origin
from service.schema.requests import InRound
from service.views.log import Log
from vision.events import CaughtUp, Seen, Started, Thrown
from vision.reading import Die, Reading

ERROR_S = 0.0625
NAMES = ["Ada", "Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lu", "Max"]
_REQUEST, _PREVIEWABLE = TypeAdapter(AnyRequest), TypeAdapter(Previewable)
_IN_ROUND = {
    kind.model_fields["type"].default
    for parent in (InRound, *InRound.__subclasses__())
    for kind in parent.__subclasses__()
    if "type" in kind.model_fields
}


def thrown(faces, rested_s, reason=None, started_s=None, frame=None):
    dice = tuple(Die(face, 0.9 - index / 100, 0, 0, 20) for index, face in enumerate(faces))
    started_s = rested_s - 1 if started_s is None else started_s
    return Thrown(started_s, rested_s, rested_s + 0.2, ERROR_S, Reading(dice, reason), frame)


def dice(said):
    if isinstance(said, int):
        return {"sum": said}
    if isinstance(said, str):
        return {"doubles": True} if said == "doubles" else {"outcome": said}
    return {"faces": said}


class Room:
    def __init__(self, game="bank", players=3, ways=(), **rules):
        self.now_s, self.controller = 1000.0, Controller(open_match)
        self.setup, self.entries, self.result, self.said, self.sounds = None, [], None, [], []
        if game:
            listed = [{"name": name} for name in (NAMES[:players] if isinstance(players, int) else players)]
            self.ask("start_game", game=game, players=listed, rules=rules, ways=ways)

    def save(self, effects):
        self.entries += json.loads(json.dumps(effects.entries))
        self.result = effects.result if effects.entries else self.result
        self.said += effects.announcements
        self.sounds += effects.sounds
        if effects.new_game:
            self.setup, self.entries, self.result = json.loads(json.dumps(effects.new_game)), [], None
            game_id = (self.controller.game_id or 0) + 1
            self.save(self.controller.open(game_id, self.setup, [], self.now_s, announce=True))
        return effects

    def restart(self, now_s=5.0):
        """As after a power cut: the monotonic clock starts again."""
        game_id, self.now_s, self.controller = self.controller.game_id, now_s, Controller(open_match)
        return self.save(self.controller.open(game_id, self.setup, self.entries, now_s))

    def request(self, kind, **fields):
        if kind not in ("set_up", "cancel_set_up", "start_game"):
            fields.setdefault("game_id", self.controller.game_id)
        if kind in _IN_ROUND:
            fields.setdefault("round", self.game.round)
        return _REQUEST.validate_python({"type": kind, **fields})

    def ask(self, kind, **fields):
        return self.save(self.controller.request(self.request(kind, **fields), self.now_s))

    def correct(self, kind, token=None, **fields):
        return self.ask("correct", correction={"kind": kind, **fields}, token=token)

    def preview(self, kind, **fields):
        request = {
            "type": "correct",
            "game_id": self.controller.game_id,
            "correction": {"kind": kind, **fields},
        }
        return self.controller.preview(_PREVIEWABLE.validate_python(request), self.now_s)

    def type(self, *rolls, table=1):
        """Type rolls, a few seconds apart, and give the last one's line."""
        for roll in rolls:
            self.now_s += 3
            self.ask("roll", dice=dice(roll), table=table)
        return self.last_roll_id

    def bank(self, *players):
        for player in players:
            self.now_s += 1
            self.ask("bank", player=player)

    def see(self, event):
        return self.save(self.controller.see(event, self.now_s))

    def wait(self, seconds, *, frames=True, caught_up=True):
        self.now_s += seconds
        if frames:
            self.see(Seen(self.now_s))
        if frames and caught_up:
            self.see(CaughtUp(self.now_s))
        return self.save(self.controller.tick(self.now_s))

    def let_go(self):
        """The dice leave the hand. They will rest a second later."""
        self.wait(3)
        self.see(Started(self.now_s))
        self.started_s, self.rested_s = self.now_s, self.now_s + 1

    def read(self, faces, reason=None, frame=None):
        self.now_s = max(self.now_s, self.rested_s + 0.25)
        effects = self.see(thrown(faces, self.rested_s, reason, self.started_s, frame))
        self.wait(0)
        return effects

    def throw(self, *throws, reason=None):
        for faces in throws:
            self.let_go()
            self.read(faces, reason)
        return self.last_roll_id

    def press(self, seat, at_s=None):
        """Press a seat's button while frames arrive. It is ruled on once they are read."""
        self.wait(max(0, (at_s or self.now_s) - self.now_s), caught_up=False)
        return self.save(self.controller.seat_button(seat, at_s or self.now_s))

    def tap(self):
        return self.save(self.controller.station_tap(self.now_s))

    def hold(self):
        return self.save(self.controller.station_hold(self.now_s))

    def link(self, table, faces, rested_s=None, reason=None, round=None):
        """`rested_s` is on the game's clock."""
        ago_s = 0 if rested_s is None else self.controller.game_clock(self.now_s)[0] - rested_s
        event, origin = thrown(faces, self.now_s - ago_s, reason), Origin(table, linked=True, round=round)
        return self.save(self.controller.see(event, self.now_s, origin))

    def touch(self, table, in_touch=True):
        return self.save(self.controller.set_in_touch(table, in_touch, self.now_s))

    @property
    def game(self):
        return self.controller.snapshot().game

    @property
    def table(self):
        return self.game.tables[0]

    @property
    def camera_dice(self):
        return self.controller.expected_at(self.controller.camera_table).counts

    @property
    def pot(self):
        return self.game.bank.pot

    @property
    def scores(self):
        return {row.name: row.score for row in self.game.standings if row.score}

    @property
    def log(self):
        return tuple(Log(history.playthrough_of(self.setup, self.entries)).whole())

    @property
    def moves(self):
        """The moves that count, as the log tells them."""
        return [line.text for line in self.log if line.counts]

    @property
    def last_roll_id(self):
        return max((line.id for line in self.game.log if line.kind == "roll"), default=None)

    def heard(self):
        """The kinds of the announcements since this was last asked."""
        kinds, self.said, self.sounds = [announcement.kind for announcement in self.said], [], []
        return kinds
