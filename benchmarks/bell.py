"""How long the bell takes to reach twelve linked tables.

python -m benchmarks.bell [BELLS]

Thirteen station processes and a real Mosquitto share this machine, and talk over loopback. The time runs from
sending the head table's Bunco to the head station, through its commit to disk, until the last table's own
page has the state with the bell. A table's buzzer is told before its page. 48 play, with a full log.
It needs an otherwise idle machine.
"""

import json
import selectors
import statistics
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.station_pages import open_page, wait_for_all
from harness.network import Broker
from harness.process import cpu_s, launch, ready_at, serve_arguments
from harness.running import Client, eventually

TABLES = 12
BELLS = int(sys.argv[1]) if sys.argv[1:] else 300
BELLS_A_GAME = 50
BETWEEN_S = 0.1
TARGET_MS = 100


def link_up(folder, held):
    """The stations' processes and clients, the head's first."""
    broker = held.enter_context(closing(Broker(folder)))
    settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in broker.mqtt.items())
    (folder / "station-0.toml").write_text(f"[mqtt]\n{settings}")
    processes = []
    for number in range(TABLES + 1):
        processes.append(held.enter_context(launch(serve_arguments(folder / f"station-{number}"))))
        held.callback(processes[-1].kill)
    clients = [held.enter_context(Client(ready_at(process))) for process in processes]
    code = clients[0].post("/link/invitation").json()["code"]
    for table in range(1, TABLES + 1):
        joining = {"head": broker.address, "code": code, "table": table}
        clients[table].post("/link/membership", json=joining).raise_for_status()
    return processes, clients


def start_party(head):
    players = [f"Player {number}" for number in range(1, 4 * TABLES + 1)]
    game = head.start("bunco-party", players, ways=["linked"] * TABLES)
    eventually(lambda: not any(table["out_of_touch"] for table in head.state()["game"]["tables"]))
    head.move("start_round").raise_for_status()
    for table in [*range(1, TABLES + 1)] * 3:
        head.roll(1, 2, 3, table=table).raise_for_status()
        time.sleep(0.02)
    return game


def ring(head, tables, bells):
    """In a new party. Yields each bell's time."""
    game = start_party(head)
    with selectors.DefaultSelector() as pages, ExitStack() as held:
        for table in tables:
            pages.register(held.enter_context(open_page(table.base_url.port)), selectors.EVENT_READ)
        for _ in range(bells):
            wait_for_all(pages, b'"phase":"playing"')
            time.sleep(BETWEEN_S)
            began_s = time.perf_counter()
            head.ask("roll", game_id=game, round=1, table=1, dice={"faces": [1, 1, 1]}).raise_for_status()
            wait_for_all(pages, b'"phase":"bell"')
            yield 1000 * (time.perf_counter() - began_s)
            head.ask("undo", game_id=game).raise_for_status()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, ExitStack() as held:
        processes, clients = link_up(Path(folder), held)
        parties = (min(BELLS_A_GAME, left) for left in range(BELLS, 0, -BELLS_A_GAME))
        found = [time_ms for bells in parties for time_ms in ring(clients[0], clients[1:], bells)]
        size = len(clients[1].get("/state").content)
        before_s = cpu_s(processes[0])
        time.sleep(10)
        idle = (cpu_s(processes[0]) - before_s) / 10
    p99 = statistics.quantiles(found, n=100)[-1]
    print(f"{BELLS} bells to {TABLES} tables, {size / 1000:.0f} kB a state")
    print(f"between throws the head takes {idle:.1%} of a core")
    print(f"median {statistics.median(found):.1f} ms, p99 {p99:.1f} ms (target {TARGET_MS})")
    raise SystemExit(p99 > TARGET_MS)
