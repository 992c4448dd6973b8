"""What three phone cameras cost in play. The targets are 10% of one core for all, and 2 Mbit/s for each.

python -m benchmarks.phone_cameras

Scripted phones film rendered throws in real time, and send them over HTTPS to `dicestation serve`. Each also
follows the scores, as its page does. The processor time is the whole station's, less what it uses when idle.
"""

import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

import httpx

from hardware.virtual import VirtualTable
from hardware.virtual.decor import Decor
from hardware.virtual.table import Style
from harness.network import Relay
from harness.process import cpu_s, launched, serve_arguments
from harness.scripted_phone import FRAMES_PER_S, STRIP_FRAMES, ScriptedPhone
from service.capture.phone.upload import PICTURE_PX

TARGET_SHARE, TARGET_MBIT_S = 0.10, 2.0
TABLES = (1, 2, 3)
WARM_UP_S, SPAN_S, IDLE_S = 8, 40, 5
THROW_EVERY_S = 4


def staged(table):
    """Its frames and its throws. No die shows a 1, so the bell never rings."""
    tray, throws = VirtualTable(table, 3, FRAMES_PER_S, decor=Decor(width_px=PICTURE_PX)), []
    for number in range((WARM_UP_S + SPAN_S) // THROW_EVERY_S):
        tray.planned_s = number * THROW_EVERY_S + table / 5
        throws.append(tray.throw((2 + number % 5, 2 + (number + table) % 5, 6), Style(lies_s=0)).faces)
    tray.planned_s = WARM_UP_S + SPAN_S
    return list(tray.frames()), throws


def follow_scores(phone):
    with suppress(httpx.TransportError), phone.client.events() as events:
        for _ in events:
            pass


def film(phone, frames, start_s):
    for first in range(0, len(frames), STRIP_FRAMES):
        strip = [replace(frame, at_s=start_s + frame.at_s) for frame in frames[first : first + STRIP_FRAMES]]
        phone.record(strip)
        time.sleep(max(0, strip[-1].at_s + 0.002 - time.monotonic()))
        while phone.send():
            time.sleep(0.3)


def rolls_of(host, game):
    log = host.get(f"/games/{game}").json()["log"]
    return [
        [tuple(x["faces"]) for x in log if x["counts"] and x["faces"] and x["table"] == n] for n in TABLES
    ]


def await_rest(process, idle):
    """A busy machine may leave the station behind."""
    used_s = -1
    while cpu_s(process) - used_s > 2 * idle:
        used_s = cpu_s(process)
        time.sleep(1)


def main():
    trays = [staged(table) for table in TABLES]
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        process, host = held.enter_context(launched(serve_arguments(folder / "data")))
        game = host.start("bunco-party", [f"Guest {number}" for number in range(12)])
        host.move("start_round")
        before_s = cpu_s(process)
        time.sleep(IDLE_S)
        idle = (cpu_s(process) - before_s) / IDLE_S

        port = host.post("/phone-cameras/1/invitation").json()["https_port"]
        wifis = [held.enter_context(closing(Relay(port))) for _ in TABLES]
        pool, start_s = held.enter_context(ThreadPoolExecutor()), time.monotonic() + 1
        filming = []
        for table, wifi, (frames, _) in zip(TABLES, wifis, trays, strict=True):
            phone = held.enter_context(closing(ScriptedPhone(f"https://{wifi.address}", time.monotonic)))
            threading.Thread(target=follow_scores, args=(phone.join(host, table),), daemon=True).start()
            filming.append(pool.submit(film, phone, frames, start_s))

        time.sleep(start_s + WARM_UP_S - time.monotonic())
        since_s, before_s = time.monotonic(), cpu_s(process)
        before_bytes = [wifi.carried_bytes for wifi in wifis]
        for each in filming:
            each.result()
        await_rest(process, idle)
        share = (cpu_s(process) - before_s - idle * (time.monotonic() - since_s)) / SPAN_S
        rates = [8e-6 * (w.carried_bytes - b) / SPAN_S for w, b in zip(wifis, before_bytes, strict=True)]
        scored, thrown = rolls_of(host, game), [throws for _, throws in trays]

    right, count = scored == thrown, sum(map(len, scored))
    print(f"{count} of {sum(map(len, thrown))} throws scored, {'' if right else 'NOT '}as thrown")
    print(f"three phones: {share:.1%} of one core (target {TARGET_SHARE:.0%}), above {idle:.1%} when idle")
    print(f"each phone, both ways: at most {max(rates):.2f} Mbit/s (target {TARGET_MBIT_S:.0f})")
    sys.exit(0 if right and share <= TARGET_SHARE and max(rates) <= TARGET_MBIT_S else 1)


if __name__ == "__main__":
    main()
