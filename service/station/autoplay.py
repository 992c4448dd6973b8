"""The demo's players: they throw virtual dice and press virtual buttons, until someone takes over."""

import random

from hardware.virtual import VirtualCamera
from scorer.games import GAMES
from service.games import plugin_for
from service.schema import requests
from service.schema.snapshot import GameView
from service.station.station import Station

PLAYERS = ("Ada", "Bo", "Cleo", "Dev")
THINK_S = 1.3
BETWEEN_ROUNDS_S = 3.5
PODIUM_S = 12.0
LOST_THROW_S = 8.0


class Autoplay:
    """Sees only what a page sees, so the dice are really read. `step` is for the writer's thread."""

    def __init__(self, station: Station, game: str, luck: random.Random) -> None:
        camera, buttons = station.devices.camera, station.devices.panel.virtual
        assert isinstance(camera, VirtualCamera)
        assert buttons is not None
        self._station, self._camera, self._buttons, self._luck = station, camera, buttons, luck
        players = tuple(requests.Player(name=name) for name in PLAYERS[: GAMES[game].player_counts[-1]])
        self._start = requests.StartGame(game=game, players=players, rules=dict(plugin_for(game).demo_rules))
        self._seen: GameView | None = None
        self._due_s = 0.0
        self._boldness: dict[str, float] = {}
        station.demo = True

    def step(self) -> None:
        station, now_s = self._station, self._station.clock()
        game = station.state.game
        if not station.demo or station.state.station.camera_state != "live":
            return
        if game is not self._seen:
            self._due_s, self._seen = now_s + self._pause_s(game), game
        if now_s < self._due_s:
            return
        self._due_s = now_s + THINK_S
        if game is None or game.phase == "finished":
            station.apply(station.controller.request(self._start, now_s))
        else:
            self._move(game, now_s)

    def _move(self, game: GameView, now_s: float) -> None:
        table, doubt, plugin = game.tables[0], game.tables[0].doubt, plugin_for(game.game)
        if doubt and (doubt.kind == "unsure" or doubt.throws_behind):
            kind = requests.Settle if doubt.guess else requests.Dismiss
            answer = kind(game_id=game.id, table=table.number, doubt=doubt.id)
            self._station.apply(self._station.controller.request(answer, now_s))
            return
        for place in table.seats:
            boldness = self._boldness.setdefault(place.name, self._luck.random())
            if place.seat and not place.pressed and plugin.would_press(game, place, boldness):
                self._buttons.tap(place.seat)
                return
        dice, kept = plugin.would_throw(game)
        if self._camera.throw(dice, kept=kept):
            self._due_s = now_s + LOST_THROW_S

    def _pause_s(self, game: GameView | None) -> float:
        if game and game.phase == "finished":
            return PODIUM_S
        if game and self._seen and game.round != self._seen.round:
            self._boldness.clear()
            return BETWEEN_ROUNDS_S
        return THINK_S
