"""Plays a video to Chromium's fake camera, as a phone over a game of Bank. It must score just these rolls.

python -m benchmarks.phone_clip VIDEO 2+2 4+6

The clocks are stepped to the video's own times, so a busy machine changes nothing.
"""

import sys
import tempfile
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from hardware.cameras.video import video_frames
from harness.filming import NAME, SteppedVideo, browser_phone
from harness.running import eventually, running

LEAD_IN_S = [step / 10 - 1 for step in range(10)]
"""The first frame is held while the phone lets its exposure settle."""


def main(path, *wanted):
    frames, now_s = video_frames(Path(path)), -1.0
    first = next(frames)
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        station = held.enter_context(
            running(folder, camera="none", allowed_hosts=[NAME], clock=lambda: now_s)
        )
        video, server = SteppedVideo(folder / "video.y4m", first.picture()), station.server
        chromium = held.enter_context(sync_playwright()).chromium
        phone = held.enter_context(
            browser_phone(chromium, video.path, server.port, server.https.port, stepped=True)
        )
        station.start()
        phone.join(station.host, 1)
        before_bytes = phone.wifi.carried_bytes
        for now_s in LEAD_IN_S:
            video.hand_to(phone.page, now_s)
        for frame in chain([first], frames):
            now_s = frame.at_s
            video.write(frame.picture())
            video.hand_to(phone.page, now_s)
        # A BANK is ruled on only once every frame before it has been read.
        station.press(2)
        end_s = now_s
        for step in range(1, 15):
            now_s = end_s + step / 10
            video.hand_to(phone.page, now_s)
        table = eventually(lambda: _settled(station.state.game.tables[0]))
        rate = 8e-6 * (phone.wifi.carried_bytes - before_bytes) / (now_s - LEAD_IN_S[0])
        scored = [
            "+".join(map(str, line.faces)) for line in station.state.game.log if line.faces and line.counts
        ]
    print(f"{Path(path).name} through a phone: scored {', '.join(scored) or 'nothing'}, at {rate:.2f} Mbit/s")
    if table.doubt:
        print(f"It asked about {table.doubt.seen}: {table.doubt.reason}")
    sys.exit(0 if scored == list(wanted) and not table.doubt else 1)


def _settled(table):
    return (table.doubt or not table.seats[1].pressed) and table


if __name__ == "__main__":
    main(*sys.argv[1:])
