"""Resident memory of a whole station over 10,000 throws, read from pixels, with a page open.

python -m benchmarks.station_memory [THROWS]

Every thread runs as in play, but on the camera's clock, which goes as fast as frames are read. The camera
loops a film of rendered throws, made beforehand by another process, and like a real one it fills a new
1280x720 buffer for each frame. Pictures are kept under the default cap, which most of the run presses on.
"""

import http.client
import itertools
import json
import re
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from hardware.virtual import Decor, VirtualTable
from models.frame import Frame
from service.settings import Settings
from service.web.server import Server

TARGET_MB = 200
FLAT_MB = 10
FRAMES_PER_S = 15
FILMED_THROWS = 12


def film(folder):
    """Returns how many frames there are. The tray is empty at both ends."""
    table = VirtualTable(seed=0, frames_per_s=FRAMES_PER_S, decor=Decor(width_px=1280))
    for _ in range(FILMED_THROWS):
        table.throw()
    table.gather()
    table.wait(0.5)
    for number, frame in enumerate(table.frames()):
        cv2.imwrite(f"{folder}/{number}.pgm", frame.small)
        cv2.imwrite(f"{folder}/{number}.jpg", frame.picture())
    return number + 1


class HurriedCamera:
    """Hands out each frame as soon as the station has dealt with the one before."""

    def __init__(self, folder, frames):
        self.now_s, self.throws, self.live = 0.0, 0, None
        self._folder, self._frames, self._count = folder, frames, itertools.count()

    def open(self):
        pass

    def close(self):
        pass

    def read(self):
        while len(self.live.capture._backlog) > 1:
            time.sleep(0.001)
        count = next(self._count)
        self.now_s, self.throws = count / FRAMES_PER_S, count * FILMED_THROWS // self._frames
        stem, buffer = f"{self._folder}/{count % self._frames}", np.full((720, 1280, 3), 1, np.uint8)

        def picture():
            if buffer.flags.writeable:
                buffer[:] = cv2.imread(f"{stem}.jpg")
                buffer.flags.writeable = False
            return buffer

        return Frame(self.now_s, cv2.imread(f"{stem}.pgm", cv2.IMREAD_GRAYSCALE), picture)


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def play_like_a_page(port):
    """Follows the events, starts each game, and fetches the picture of each roll."""
    stream, other = (http.client.HTTPConnection("127.0.0.1", port) for _ in range(2))
    start = {"type": "start_game", "game": "bank", "players": [{"name": name} for name in "ABCDEFGH"]}

    def fetch(method, path, body=None):
        other.request(
            method, f"/api/v1{path}", body, {"Content-Type": "application/json", "Connection": "close"}
        )
        other.getresponse().read()

    stream.request("GET", "/api/v1/events")
    for line in stream.getresponse():
        if not line.startswith(b'data: {"set_up"'):
            continue
        game = json.loads(line.removeprefix(b"data: "))["game"]
        if game is None or game["phase"] == "finished":
            fetch("POST", "/play", json.dumps(start))
        elif doubt := game["tables"][0]["doubt"]:
            fetch(
                "POST", "/play", json.dumps({"type": "dismiss", "game_id": game["id"], "doubt": doubt["id"]})
            )
        elif game["log"] and game["log"][-1]["picture"]:
            fetch("GET", f"/games/{game['id']}/pictures/{game['log'][-1]['picture']}/dice.jpg")


def measure(data_dir, throws):
    with ProcessPoolExecutor(1) as studio:
        camera, resident_mb = HurriedCamera(data_dir, studio.submit(film, data_dir).result()), []
    settings = Settings(data_dir=data_dir, buttons="virtual", host="127.0.0.1", port=0)
    server = Server(settings, camera=camera, clock=lambda: camera.now_s)
    camera.live = server.live
    with server:
        threading.Thread(target=play_like_a_page, args=(server.port,), daemon=True).start()
        for tenth in range(1, 11):
            while camera.throws < throws * tenth / 10:
                time.sleep(0.2)
            resident_mb.append(megabytes("VmRSS"))
            print(f"{camera.throws:6} throws: {resident_mb[-1]:.0f} MB", flush=True)
        results = [game.result for game in server.live.db_reader.every_game() if game.result]
    return resident_mb, results


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        found_mb, finished = measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 10_000)
        stored_mb = sum(file.stat().st_size for file in Path(folder, "pictures").rglob("*.*")) / 1e6
    peak_mb, growth_mb = megabytes("VmHWM"), found_mb[-1] - found_mb[1]
    print(f"{len(finished)} games finished, with {sum(result['rolls'] for result in finished)} rolls scored")
    print(f"{stored_mb:.0f} MB of pictures kept")
    print(f"Peak {peak_mb:.0f} MB (target {TARGET_MB}); {growth_mb:+.1f} MB over the last four fifths")
    raise SystemExit(peak_mb > TARGET_MB or growth_mb > FLAT_MB)
