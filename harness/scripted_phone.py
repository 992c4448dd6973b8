"""A phone camera without a browser. It sends what `service/page/phone-camera/` would, when it is told to."""

import itertools
import json
import threading
from collections import deque
from contextlib import suppress

import httpx
import numpy as np

from harness.running import Client, guest_headers
from service.capture.phone.upload import MOST_STRIPS, row_px
from service.web.guard import CAMERA_PATH
from vision.jpeg import encode_jpeg

FRAMES_PER_S, STRIP_FRAMES = 20, 6
PICTURE_MS = 85
STRIP_QUALITY, PICTURE_QUALITY = 65, 80
CLOCK_AHEAD_S = 4321
_runs = itertools.count()


def ms(at_s):
    return round(1000 * (at_s + CLOCK_AHEAD_S))


class ScriptedPhone:
    """`clock` is the station's, and frames are timed on it."""

    def __init__(self, url, clock):
        self.client, self._url, self._clock = Client(url, guest_headers()), url + CAMERA_PATH, clock
        self.strips, self.angle = deque(), 0
        self.online = threading.Event()
        self.online.set()
        self._closed = False
        self._answering = threading.Thread(target=self._send_pictures, daemon=True)
        self.reopen()

    def join(self, host, table):
        key = host.post(f"/phone-cameras/{table}/invitation").json()["key"]
        self.client.post(f"/phone-cameras/{table}", json={"key": key}).raise_for_status()
        self.send()
        self._answering.start()
        return self

    def reopen(self):
        """As after a lock: all that it has kept is gone."""
        self.run, self._answered, self._pictures, self._picture_ms = str(next(_runs)), None, {}, 0
        self.strips.clear()

    def record(self, frames):
        """Keep up to a strip's worth of frames."""
        height, width = frames[0].small.shape
        sheet = np.full((STRIP_FRAMES, row_px(height), width), 128, np.uint8)
        sheet[: len(frames), :height] = [frame.small for frame in frames]
        jpeg = encode_jpeg(sheet.reshape(-1, width), STRIP_QUALITY)
        times = [(ms(frame.at_s), self._picture_for(frame)) for frame in frames]
        head = {"width": width, "height": height, "angle": self.angle, "frames": times, "size": len(jpeg)}
        self.strips.append((head, jpeg))

    def send(self):
        """One request, with the frames that have been taken by now. Gives whether any of them are left."""
        now_ms = ms(self._clock())
        due = list(itertools.takewhile(lambda strip: strip[0]["frames"][-1][0] <= now_ms, self.strips))
        receipt = self.post_strips(due[:MOST_STRIPS], sent_ms=now_ms).raise_for_status().json()
        self._answered = receipt["station_s"], ms(self._clock()) + 1
        while due and due[0][0]["frames"][-1][0] <= receipt["taken_ms"]:
            del due[0], self.strips[0]
        return bool(due)

    def post_strips(self, strips, **changes):
        head = {"run": self.run, "sent_ms": ms(self._clock()), "answered": self._answered}
        line = json.dumps(head | {"strips": [strip for strip, _ in strips]} | changes)
        return self.post("/frames", b"".join([line.encode(), b"\n", *(jpeg for _, jpeg in strips)]))

    def post(self, path, content):
        headers = {"Content-Type": "application/octet-stream"}
        return self.client.post(self._url + path, content=content, headers=headers)

    def close(self):
        self._closed = True
        self.online.set()
        self.client.close()

    def _picture_for(self, frame):
        if ms(frame.at_s) - self._picture_ms >= PICTURE_MS:
            self._picture_ms = ms(frame.at_s)
            self._pictures[self._picture_ms] = frame
        return self._picture_ms

    def _send_pictures(self):
        wanted = None
        with suppress(httpx.TransportError, RuntimeError):  # it has been closed
            while self.online.wait() and not self._closed:
                if wanted is None:
                    answer = self.client.get(f"{self._url}/wanted?run={self.run}")
                else:
                    frame = self._pictures.get(wanted)
                    jpeg = encode_jpeg(frame.picture(), PICTURE_QUALITY) if frame else b""
                    answer = self.post(f"/pictures/{wanted}?run={self.run}", jpeg)
                if answer.status_code == httpx.codes.FORBIDDEN:
                    return
                wanted = answer.json().get("wanted_ms")
