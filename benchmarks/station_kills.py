"""Kills a station at random moments, and checks that every acknowledged move is there, and none twice.

python -m benchmarks.station_kills [KILLS]
"""

import random
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.service.station.process import launch, launched, serve_arguments

PLAYERS = list("ABCDEFGH")
MOVES_A_GAME = 60


@dataclass
class Tally:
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


def kill_at_random(data_dir, kills, seed):
    luck, tally, arguments = random.Random(seed), Tally(), serve_arguments(data_dir)
    sent = checked_games = 0
    ready_s = 0.0
    for kill in range(kills + 1):
        if kill % 10 == 9:  # during start-up, in addition
            with launch(arguments) as starting:
                time.sleep(luck.uniform(0.7, 1) * ready_s)
                starting.kill()
        began_s = time.monotonic()
        with launched(arguments) as (process, host):
            ready_s = time.monotonic() - began_s
            first = 0 if kill == kills else checked_games
            games = stored(host, first)
            assert games in (expected(sent)[first:], expected(sent + 1)[first:]), f"after kill {kill}"
            assert host.state()["station"]["notice"] is None, "the database was damaged"
            tally.in_flight_and_saved += games != expected(sent)[first:]
            checked_games = max(0, first + len(games) - 1)
            if kill == kills:
                break
            send(host, sent)  # unanswered before the kill, so a phone would send it again
            sent += 1
            killer = threading.Timer(luck.uniform(0, 0.25), process.kill)
            killer.start()
            try:
                while True:
                    send(host, sent)
                    sent += 1
            except httpx.TransportError:
                killer.join()
    tally.moves = sent
    return tally


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as folder:
        found = kill_at_random(Path(folder, "data"), count, seed=0)
    print(f"{count} kills in mid-play and {(count + 1) // 10} during start-up")
    print(f"{found.moves} acknowledged requests: none lost, none twice")
    print(f"{found.in_flight_and_saved} were saved but unanswered, and had no second effect when sent again")
