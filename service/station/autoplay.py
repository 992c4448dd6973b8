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
REPLAY_S = 11.0
PODIUM_S = 40.0
"""Long enough for a replay, the podium and the story."""
DITHERS = 0.5
"""How often a player who wants to bank leaves it until the dice are about to rest."""
DITHER_S = (-0.2, 0.2)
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
        self._press: tuple[float, int] | None = None
        """When a seat that dithers will press."""
        station.demo = True

    def step(self) -> None:
        station, now_s = self._station, self._station.clock()
        game = station.state.game
        if not station.demo or station.state.station.camera_state != "live":
            return
        if self._press and now_s >= self._press[0]:
            self._buttons.tap(self._press[1])
            self._press = None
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
        dithering = None
        for place in table.seats:
            boldness = self._boldness.setdefault(place.name, self._luck.random())
            if place.seat and not place.pressed and plugin.would_press(game, place, boldness):
                if dithering or place.name == table.turn or self._luck.random() > DITHERS:
                    self._buttons.tap(place.seat)
                    return
                dithering = place.seat
        dice, kept = plugin.would_throw(game)
        if throw := self._camera.throw(dice, kept=kept):
            self._due_s = now_s + LOST_THROW_S
            self._press = (throw.rested_s + self._luck.uniform(*DITHER_S), dithering) if dithering else None

    def _pause_s(self, game: GameView | None) -> float:
        if game and game.phase == "finished":
            return PODIUM_S
        pause_s = THINK_S
        if game and self._seen and game.round != self._seen.round:
            self._boldness.clear()
            pause_s = BETWEEN_ROUNDS_S
        return REPLAY_S if game and game.tables[0].replay else pause_s
