"""Kills a station at random moments, and checks that every acknowledged move is there, and none twice."""

import multiprocessing
import random
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import httpx

from harness.running import Client
from service.settings import Settings
from service.web.server import Server

PLAYERS = list("ABCDEFGH")
MOVES_A_GAME = 60


@dataclass
class KillCounts:
    moves: int = 0
    in_flight_and_saved: int = 0


def request_number(number):
    """An endless evening: a start, rolls that differ from their neighbours, some BANKs, and an end."""
    game, step = divmod(number, MOVES_A_GAME + 2)
    if step == 0:
        return {"type": "start_game", "game": "bank", "players": [{"name": name} for name in PLAYERS]}
    if step > MOVES_A_GAME:
        return {"type": "end_game", "game_id": game + 1}
    move = {"game_id": game + 1, "round": 1}
    if step % 10 == 0:
        return {"type": "bank", "player": PLAYERS[step // 10], **move}
    return {"type": "roll", "dice": {"faces": [1, 2 + step % 4]}, **move}


def send(host, number):
    answer = host.post("/play", json=request_number(number), headers={"Idempotency-Key": str(number)})
    assert answer.status_code == 200, answer.text


def expected(count):
    """The moves of each game after so many requests, and whether it has ended."""
    games = []
    for request in map(request_number, range(count)):
        match request:
            case {"type": "start_game"}:
                games.append(([], False))
            case {"type": "end_game"}:
                games[-1] = games[-1][0], True
            case _:
                games[-1][0].append(request.get("player") or request["dice"]["faces"])
    return games


def stored(host, first):
    games = []
    while (answer := host.get(f"/games/{first + len(games) + 1}")).is_success:
        game = answer.json()
        moves = [line["faces"] or line["player"] for line in game["log"] if line["kind"] in ("roll", "bank")]
        games.append((moves, game["result"]["finished"]))
    return games


def serve(data_dir, parent):
    parent.send("starting")
    with Server(
        Settings(data_dir=data_dir, camera="none", buttons="none", host="127.0.0.1", port=0)
    ) as server:
        parent.send(server.port)
        parent.recv()


@contextmanager
def station(data_dir):
    """Forked from a process that has done the imports, so that the time goes into what a kill can hurt."""
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([Client.__module__])
    pipe, its_end = forks.Pipe()
    process = forks.Process(target=serve, args=(data_dir, its_end))
    process.start()
    its_end.close()
    try:
        pipe.recv()
        yield process, pipe
    finally:
        process.kill()
        process.join()
        pipe.close()


def send_until_killed(host, sent, killer):
    """Returns how many requests have been answered in all."""
    send(host, sent)  # unanswered before the last kill, so a phone would send it again
    killer.start()
    with suppress(httpx.TransportError):
        while True:
            sent += 1
            send(host, sent)
    killer.join()
    return sent


def kill_at_random(data_dir, kills, seed):
    luck, tally, first, ready_s = random.Random(seed), KillCounts(), 0, 0.05
    for kill in range(kills + 1):
        if kill % 4 == 0:
            with station(data_dir):
                time.sleep(luck.uniform(0, ready_s))
        with station(data_dir) as (process, pipe):
            began_s, port = time.monotonic(), pipe.recv()
            ready_s = time.monotonic() - began_s
            with Client(f"http://127.0.0.1:{port}") as host:
                first = 0 if kill == kills else first
                games, answered = stored(host, first), expected(tally.moves)[first:]
                assert games in (answered, expected(tally.moves + 1)[first:]), f"after kill {kill}"
                assert host.state()["station"]["notice"] is None, "the database was damaged"
                tally.in_flight_and_saved += games != answered
                first = max(0, first + len(games) - 1)
                if kill < kills:
                    killer = threading.Timer(luck.uniform(0, 0.25), process.kill)
                    tally.moves = send_until_killed(host, tally.moves, killer)
    return tally
