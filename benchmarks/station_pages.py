"""How long a move takes to reach 50 open pages, while one more client has stopped reading.

python -m benchmarks.station_pages

The time runs from sending the request, through the commit to disk, until the last of the pages has the
whole new state. The pages are sockets on loopback, read by this one process. Eight play, with a full log.
"""

import selectors
import socket
import statistics
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.process import cpu_s, launched, serve_arguments

PAGES = 50
MOVES = 1000
MOVES_A_GAME = 200
TARGET_MS = 50


def open_page(port, buffer_bytes=None):
    page = socket.socket()
    if buffer_bytes:
        page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer_bytes)
    page.connect(("127.0.0.1", port))
    page.sendall(b"GET /api/v1/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
    return page


def wait_for_all(selector, mark):
    """Until each page has the end of a state event that holds `mark`."""
    waiting = {key.fileobj: b"" for key in selector.get_map().values()}
    while waiting:
        ready = selector.select(10)
        assert ready, "a page was left behind"
        for key, _ in ready:
            text = waiting.pop(key.fileobj, mark + b"\n\n") + key.fileobj.recv(1 << 20)
            if b"\n\n" not in text.partition(mark)[2]:
                waiting[key.fileobj] = text


def measure(host, held):
    port, selector, times_ms = host.base_url.port, selectors.DefaultSelector(), []
    held.enter_context(open_page(port, buffer_bytes=1024))
    for _ in range(PAGES):
        selector.register(held.enter_context(open_page(port)), selectors.EVENT_READ)
    for move in range(MOVES):
        rolls = move % MOVES_A_GAME + 1
        if rolls == 1:
            game = host.start(players=[f"Player {seat}" for seat in range(1, 9)])
            wait_for_all(selector, b'"game":{"id":%d,' % game)
        began_s = time.perf_counter()
        host.ask("roll", game_id=game, round=1, dice={"faces": [1, 2]}).raise_for_status()
        wait_for_all(selector, b'"rolls":%d,' % rolls)
        times_ms.append(1000 * (time.perf_counter() - began_s))
    return times_ms, len(host.get("/state").content)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, ExitStack() as held:
        process, client = held.enter_context(
            launched(serve_arguments(Path(folder, "data"), camera="virtual"))
        )
        began_s = cpu_s(process)
        found, size = measure(client, held)
        cpu_ms = 1000 * (cpu_s(process) - began_s) / MOVES
    p99 = statistics.quantiles(found, n=100)[-1]
    print(f"{MOVES} moves to {PAGES} pages and one stalled client, {size / 1000:.0f} kB a state")
    print(f"median {statistics.median(found):.1f} ms, p99 {p99:.1f} ms (target {TARGET_MS})")
    print(f"The station used {cpu_ms:.1f} ms of CPU a move, watching the virtual tray included")
    raise SystemExit(p99 > TARGET_MS)
