"""A real station on a free loopback port, with the virtual tray and buttons.

with running(tmp_path) as station:
    station.start("bank", ["Ada", "Bo"], rounds=10)
    thrown = station.throw()  # returns once the station has ruled on it; thrown.faces are the true dice
    station.press(2)
    station.guest().get("/state")
"""

import itertools
import json
import time
from contextlib import ExitStack, contextmanager

import httpx

from hardware.panel import STATION
from hardware.virtual import VirtualCamera
from service.settings import Settings
from service.web.server import Server

TIMEOUT_S = 30
_guests = itertools.count()


def guest_headers():
    """Headers that make a loopback client a guest, with an address of its own."""
    number = next(_guests)
    return {"X-Forwarded-For": f"198.18.{number // 250}.{number % 250 + 1}"}


def eventually(condition, timeout_s=TIMEOUT_S):
    """The longer it has waited, the less often it asks, since asking may cost more than the work."""
    started_s = time.monotonic()
    while not (found := condition()):
        waited_s = time.monotonic() - started_s
        assert waited_s < timeout_s, "waited in vain"
        time.sleep(min(0.02 + waited_s / 10, 0.1))
    return found


class Client(httpx.Client):
    """Paths are under /api/v1. It keeps its cookie, like a phone."""

    def __init__(self, url, headers=None):
        # verify=False only spares loading certificates, which plain HTTP has no use for.
        super().__init__(
            base_url=f"{url}/api/v1", headers=headers, timeout=TIMEOUT_S, trust_env=False, verify=False
        )

    def state(self):
        return self.get("/state").json()

    def ask(self, type, key=None, **fields):
        return self.post(
            "/play", json={"type": type, **fields}, headers={"Idempotency-Key": key} if key else {}
        )

    def move(self, type, key=None, **fields):
        """A request for the present game and round."""
        game = self.state()["game"]
        rounded = (
            "bank",
            "roll",
            "skip",
            "last_round",
            "start_round",
            "ring_bell",
            "confirm",
            "totals",
            "team_roll",
            "undo_roll",
            "close_round",
        )
        present = {"game_id": game["id"]} | ({"round": game["round"]} if type in rounded else {})
        return self.ask(type, key, **(present | fields))

    def start(self, game="bank", players=("Ada", "Bo"), ways=(), prizes=None, **rules):
        """Ends whatever game is on, and returns the new one's id."""
        if (earlier := self.state()["game"]) and earlier["phase"] != "finished":
            self.move("end_game").raise_for_status()
        named = [{"name": name} for name in players]
        started = self.ask(
            "start_game", game=game, players=named, rules=rules, ways=list(ways), prizes=prizes
        )
        assert started.status_code == 200, started.text
        return started.json()["game"]["id"]

    def roll(self, *faces, **fields):
        return self.move("roll", dice={"faces": faces}, **fields)

    @contextmanager
    def events(self, follow="all"):
        """An iterator of (name, data)."""
        with self.stream("GET", "/events", params={"follow": follow}) as response:
            yield _events(response.iter_lines())


def _events(lines):
    for line in lines:
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))


class Running:
    def __init__(self, server, clients):
        self.server, self.live = server, server.live
        self.url = f"http://127.0.0.1:{server.port}"
        self.camera, self.panel = self.live.devices.camera, self.live.devices.panel
        self._clients = clients
        self.host = clients.enter_context(Client(self.url))
        self.start = self.host.start

    @property
    def pin(self):
        return self.live.station.access.pin

    @property
    def state(self):
        """The typed `State`, without a request."""
        return self.live.station.state

    def guest(self):
        return self._clients.enter_context(Client(self.url, guest_headers()))

    def throw(self, faces=None, *, wait=True):
        """Throw from pixels. With `wait`, returns once the log, a doubt, an offer or a trial shows it."""
        eventually(lambda: self.state.station.camera_state == "live" and not self.camera.busy)
        before = self._heard()
        dice = len(faces) if faces else self.state.game.dice
        thrown = eventually(lambda: self.camera.throw(dice, faces))
        if wait:
            eventually(lambda: self._heard() != before)
        return thrown

    def press(self, seat):
        """Press a seat's virtual button. The ruling follows once the frames up to now are read."""
        self.panel.virtual.tap(seat)
        self.catch_up()

    def tap(self):
        self.press(STATION)
        eventually(lambda: not self.live.ask(lambda station: station.button.is_waiting).result(TIMEOUT_S))

    def hold(self):
        self.panel.virtual.hold()
        self.catch_up()

    def catch_up(self):
        self.live.ask(lambda _: None).result(TIMEOUT_S)

    def _heard(self):
        trial = self.live.ask(lambda station: station.calibration.view().trial).result(TIMEOUT_S)
        game = self.state.game
        pictured = [line.picture for line in game.log if line.picture][-1:] if game else None
        return trial, pictured, game and [(table.doubt, table.offer) for table in game.tables]


@contextmanager
def running(data_dir, *, camera="virtual", speed=1, seed=0, demo=None, clock=time.monotonic, **settings):
    """`camera` is a setting, or a camera. The virtual tray plays `speed` times as fast as life."""
    own = (
        VirtualCamera(seed, speed=speed)
        if camera == "virtual"
        else None
        if isinstance(camera, str)
        else camera
    )
    chosen = {
        "camera": "none" if own else camera,
        "buttons": "virtual",
        "host": "127.0.0.1",
        "port": 0,
        "https_port": 0,
    }
    server = Server(Settings(data_dir=data_dir, **(chosen | settings)), camera=own, demo=demo, clock=clock)
    with server, ExitStack() as clients:
        yield Running(server, clients)
