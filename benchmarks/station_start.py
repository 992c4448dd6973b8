"""Starting, a move and stopping, with one stored game and with 2,000.

python -m benchmarks.station_start [RUNS]

The station runs with the virtual tray. It is ready when it has answered its first request for the state.
"""

import signal
import statistics
import sys
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.process import cpu_s, launched, serve_arguments
from service.store.writer import DatabaseWriter

RUNS = int(sys.argv[1]) if sys.argv[1:] else 5
READY_TARGET_S = 2
STOP_TARGET_S = 3


def store_games(data_dir, count):
    """Copies of one game of 20 rounds for four, 180 moves long, as live play stores it."""
    with launched(serve_arguments(data_dir)) as (_, host):
        game = host.start(players=list("ABCD"))
        for _round in range(20):
            for faces in [(1, 2), (3, 4), (5, 5), (2, 6), (4, 4)]:
                host.roll(*faces)
            for player in "ABCD":
                host.move("bank", player=player)
    with closing(DatabaseWriter(data_dir)) as db:
        stored, entries = db.game(game), db.entries(game)
        for _ in range(count - 1):
            db.add_game(stored.setup, entries, started=stored.started, result=stored.result)
    return (data_dir / "station.db").stat().st_size


def run_once(data_dir):
    began_s = time.perf_counter()
    with launched(serve_arguments(data_dir, camera="virtual")) as (process, host):
        host.state()
        ready_s, ready_cpu_s = time.perf_counter() - began_s, cpu_s(process)
        game, moves_s = host.start(), []
        for move in range(100):
            began_s = time.perf_counter()
            host.ask("roll", f"{move}", game_id=game, round=1, dice={"faces": [1, 2]}).raise_for_status()
            moves_s.append(time.perf_counter() - began_s)
            time.sleep(0.02)
        with host.events():
            began_s = time.perf_counter()
            process.send_signal(signal.SIGTERM)
            assert process.wait(30) == 0
        return ready_s, ready_cpu_s, statistics.median(moves_s), time.perf_counter() - began_s


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sizes = {count: store_games(Path(folder, str(count)), count) for count in (1, 2000)}
        runs = defaultdict(list)
        for _ in range(RUNS):
            for count in sizes:
                runs[count].append(run_once(Path(folder, str(count))))
    print(f"Medians of {RUNS} runs. Targets: ready in {READY_TARGET_S} s, stopped in {STOP_TARGET_S} s")
    missed = False
    for count, size in sizes.items():
        ready_s, ready_cpu_s, move_s, stop_s = map(statistics.median, zip(*runs[count], strict=True))
        missed |= ready_s > READY_TARGET_S or stop_s > STOP_TARGET_S
        print(
            f"{count:5} games, {size / 1e6:5.1f} MB: ready in {ready_s:.2f} s ({ready_cpu_s:.2f} s of CPU), "
            f"a move in {1000 * move_s:.1f} ms, stopped in {stop_s:.2f} s"
        )
    raise SystemExit(missed)
