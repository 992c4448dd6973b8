"""A party of 200: how long moves and pages take, what a phone is sent, and the station's memory.

python -m benchmarks.party_pages [ROUND ...]

For each round, by default the 3rd and the 23rd, a station takes up a party of 50 tables late in that round,
with the virtual tray on. Every guest has a page open, and so have the TV and the host. Five more pages follow
the Log, five look at its earlier rounds, and ten open History, each every few seconds. Each table's phone
then taps a roll about every 3 s. The bell rings, every table confirms, and the next round starts. Then the
host strikes out an early roll of that round and of round 1, so that nearly a whole round is scored again.

A move's time runs from sending it until the last page that it concerns has it: a table's four phones and the
TV, or all for the bell and the change of round. The pages are sockets on loopback, read by this one process.
Each round takes about 80 s.
"""

import asyncio
import json
import os
import random
import re
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.process import cpu_s, launched, peak_mb, serve_arguments
from scorer import new_game
from scorer.games.bunco.party_moves import Bell, Start
from scorer.moves import Roll
from service.play import lobby
from service.play.journal.entries import AddLine, Entry, Line, Release, write_entry, write_setup
from service.saving.game_store import OPEN_GAME
from service.schema import requests
from service.schema.values import Source
from service.store.writer import DatabaseWriter
from service.web.guard import COOKIE
from service.web.https import kept_certificate

GUESTS = [f"Guest number {number}" for number in range(1, 201)]
TABLES = range(1, 51)
ROLLS_A_ROUND = 56
ROLLS_MEASURED = 14
READERS = [*["/games/1/log", "/games/1/log?round={earlier}"] * 5, *["/games"] * 10]
PACE_S = 3
TARGET_MS, TARGET_PAGE_MS, TARGET_MB, TARGET_GROWTH_MB = 100, 300, 300, 15
chance = random.Random(1)


def outcome(table):
    """As the dice fall, but for the head table, which must not ring the bell."""
    weights = (120, 75, 15, 5, 1) if table > 1 else (1, 0, 0, 0, 0)
    return {"outcome": chance.choices(("none", "one", "two", "triple", "bunco"), weights)[0]}


def store_the_evening_so_far(folder, last_round):
    """As the station stores typed rolls."""
    players = [requests.Player(name=name) for name in GUESTS]
    prizes = {"most_wins": "", "travelling_die": ""}
    start = requests.StartGame(game="bunco-party", players=players, rules={"sets": 4}, prizes=prizes)
    setup = write_setup(lobby.setup_from(start))
    game, entries = new_game(start.game, GUESTS, start.rules, prizes), []

    def make(move):
        nonlocal game
        line = Line(len(entries) + 1, game.round, 3.0 * len(entries), move, source=Source.TYPED)
        changes = Release(line.id), AddLine(line)
        entries.append(write_entry(Entry("move", line.at_s, 0.0, changes, game.describe(move))))
        game = game.play(move)

    for number in range(1, last_round + 1):
        make(Start(number))
        for table in [*TABLES] * (ROLLS_A_ROUND - ROLLS_MEASURED * (number == last_round)):
            make(Roll(**outcome(table), by=game.roller(table), table=table))
        if number < last_round:
            make(Bell())
            make(game.closing())
    database = DatabaseWriter(folder)
    database.add_game(setup, entries, started="2026-12-24", result=None, remember_as=OPEN_GAME)
    database.close()
    kept_certificate(folder)  # only a first start makes one, with a library that takes 12 MB


class Page:
    """A browser with its own address and cookie. `events` are (time, bytes, last announcement's number)."""

    def __init__(self, port, guest=None):
        self.port, self.events, self.answer_bytes, self.arrived = port, [], 0, asyncio.Event()
        self.headers = "Host: localhost\r\n"
        if guest is not None:
            self.headers += f"X-Forwarded-For: 198.18.0.{guest}\r\nCookie: {COOKIE}={guest:043}\r\n"

    async def send(self, request):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=1 << 22)
        writer.write(request.encode())
        return reader, writer

    async def post(self, path, **fields):
        body = json.dumps(fields)
        reader, writer = await self.send(
            f"POST /api/v1{path} HTTP/1.1\r\n{self.headers}Prefer: return=minimal\r\nConnection: close\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        )
        answer = await reader.read()
        writer.close()
        assert answer.startswith(b"HTTP/1.1 20"), answer
        self.answer_bytes += len(answer)

    async def get(self, path):
        reader, writer = await self.send(
            f"GET /api/v1{path} HTTP/1.1\r\n{self.headers}Connection: close\r\n\r\n"
        )
        answer = await reader.read()
        writer.close()
        assert answer.startswith(b"HTTP/1.1 200"), answer
        return answer.partition(b"\r\n\r\n")[2]

    async def browse(self, path, last_round, times_ms):
        """About as often as a phone on the Log is sent a state, upon which it asks again."""
        while True:
            await asyncio.sleep(chance.uniform(0.5, 1.5) * PACE_S)
            began_s = time.perf_counter()
            await self.get(path.format(earlier=chance.randint(1, last_round)))
            times_ms.append(1000 * (time.perf_counter() - began_s))

    async def listen(self, follow):
        reader, _writer = await self.send(
            f"GET /api/v1/events?follow={follow} HTTP/1.1\r\n{self.headers}\r\n"
        )
        while True:
            event = await reader.readuntil(b"\n\n")
            if b'"announcements":' in event:
                numbers = re.findall(rb'"number":(\d+)', event.rpartition(b'"announcements":')[2])
                self.events.append((time.perf_counter(), len(event), max(map(int, numbers), default=0)))
                self.arrived.set()

    async def has(self, announcement, since):
        """When the page first had that announcement, and the last one that came with it."""
        async with asyncio.timeout(30):
            while not (
                found := [(at_s, last) for at_s, _, last in self.events[since:] if last >= announcement]
            ):
                self.arrived.clear()
                await self.arrived.wait()
        return found[0]


async def timed(sender, pages, kind, **fields):
    """The first of `pages` hears of no other move meanwhile, so it tells which announcement this one made."""
    since = [len(page.events) for page in pages]
    heard = max(last for _, _, last in pages[0].events)
    began_s = time.perf_counter()
    await sender.post("/play", **{"type": kind, "game_id": 1, **fields})
    _, announcement = await pages[0].has(heard + 1, since[0])
    arrivals = [await page.has(announcement, first) for page, first in zip(pages, since, strict=True)]
    return 1000 * (max(at_s for at_s, _ in arrivals) - began_s)


async def time_the_disk(path, times_ms):
    """A move is shown only once it is on the disk, so a disk that stalls holds up every move."""

    def sync():
        with path.open("ab", buffering=0) as file:
            file.write(b"\n")
            began_s = time.perf_counter()
            os.fsync(file)
            return 1000 * (time.perf_counter() - began_s)

    while True:
        times_ms.append(await asyncio.to_thread(sync))
        await asyncio.sleep(0.2)


async def measure(station, port, seating, number, folder):
    phones = {name: Page(port, guest) for guest, name in enumerate(GUESTS, 1)}
    at_table = {table: [phones[name] for name in seats] for table, seats in enumerate(seating, 1)}
    tv, host = Page(port), Page(port)
    for name, phone in phones.items():
        await phone.post("/access/place", player=name)
    for table, (scorer, *_) in at_table.items():
        await scorer.post("/access/place", table=table)
    follows = {tv: "all", host: "paced", **dict.fromkeys(phones.values(), "own")}
    readers = {Page(port, guest): path for guest, path in enumerate(READERS, len(GUESTS) + 1)}
    follows |= dict.fromkeys(readers, "paced")
    listening = [asyncio.create_task(page.listen(follow)) for page, follow in follows.items()]
    for page in follows:
        await page.has(0, 0)
        page.answer_bytes = 0

    async def play(table, kind, count):
        times_ms, pages = [], [*at_table[table], tv]
        await asyncio.sleep(chance.uniform(0, PACE_S))
        for _ in range(count):
            dice = {"dice": outcome(table)} if kind == "roll" else {}
            times_ms.append(await timed(pages[0], pages, kind, round=number, table=table, **dice))
            await asyncio.sleep(chance.uniform(0.5, 1.5) * PACE_S)
        return times_ms

    async def everyone(kind, count):
        return [
            ms
            for times in await asyncio.gather(*(play(table, kind, count) for table in TABLES))
            for ms in times
        ]

    async def correct(in_round):
        """The processor time of the preview and of the correction. Other moves wait for each."""
        lines = json.loads(await host.get(f"/games/1/log?round={in_round}&table=2&limit=200"))["lines"]
        strike, times_ms = {"kind": "strike", "line": lines[0]["id"]}, []
        for path in ("/play/preview", "/play"):
            began_s = cpu_s(station)
            await host.post(path, type="correct", game_id=1, correction=strike)
            times_ms.append(1000 * (cpu_s(station) - began_s))
        return "{:.0f} + {:.0f} ms".format(*times_ms)

    pages_ms, disk_ms = [], []
    listening.append(asyncio.create_task(time_the_disk(folder / "sync", disk_ms)))
    listening += [asyncio.create_task(page.browse(path, number, pages_ms)) for page, path in readers.items()]
    at_tables = await everyone("roll", ROLLS_MEASURED)
    sent = max(phone.answer_bytes + sum(size for _, size, _ in phone.events[1:]) for phone in phones.values())
    for_all = [await timed(host, list(follows), "ring_bell", round=number)]
    at_tables += await everyone("confirm", 1)
    for_all.append(await timed(host, list(follows), "close_round", round=number))
    for_all.append(await timed(host, list(follows), "start_round", round=number + 1))
    for task in listening:
        task.cancel()
    corrections = [await correct(in_round) for in_round in (number, 1)]
    return at_tables, for_all, pages_ms, disk_ms, corrections, sent, tv.events[-1][1]


def run(number):
    """The figures for one round, whether they are within the targets, and the peak memory."""
    with TemporaryDirectory() as scratch:
        store_the_evening_so_far(Path(scratch, "data"), number)
        with launched(serve_arguments(Path(scratch, "data"), camera="virtual")) as (station, client):
            seats = [[seat["name"] for seat in table["seats"]] for table in client.state()["game"]["tables"]]
            opening_s = cpu_s(station)
            at_tables_ms, for_all_ms, pages_ms, disk_ms, corrections, phone_bytes, whole_bytes = asyncio.run(
                measure(station, client.base_url.port, seats, number, Path(scratch))
            )
            used_s, memory_mb = cpu_s(station) - opening_s, peak_mb(station)
    moves_ms, rolls = at_tables_ms + for_all_ms, ROLLS_MEASURED * len(TABLES)
    p99, slowest = statistics.quantiles(moves_ms, n=100)[-1], max(pages_ms)
    figures = {
        "Round": number,
        "A move: median": f"{statistics.median(moves_ms):.0f} ms",
        f"A move: p99 (target {TARGET_MS})": f"{p99:.0f} ms",
        "The bell, the close, the next start": "{:.0f}, {:.0f}, {:.0f} ms".format(*for_all_ms),
        "Log or History: median": f"{statistics.median(pages_ms):.0f} ms",
        f"Log or History: slowest (target {TARGET_PAGE_MS})": f"{slowest:.0f} ms",
        "CPU to preview + correct that round": corrections[0],
        "CPU to preview + correct round 1": corrections[1],
        f"Peak memory (target {TARGET_MB})": f"{memory_mb:.0f} MB",
        "CPU to start and take the party up": f"{opening_s:.1f} s",
        "CPU a move, with the virtual tray": f"{1000 * used_s / len(moves_ms):.0f} ms",
        f"The busiest phone got, in {rolls} rolls": f"{phone_bytes / 1000:.0f} kB",
        "One whole state": f"{whole_bytes / 1000:.0f} kB",
        "The disk's slowest sync meanwhile": f"{max(disk_ms):.0f} ms",
        f"Load on {os.cpu_count()} cores": f"{os.getloadavg()[0]:.1f}",
    }
    is_quick = p99 <= TARGET_MS and slowest <= TARGET_PAGE_MS
    is_small = memory_mb <= TARGET_MB and phone_bytes <= rolls * whole_bytes / 100
    return figures, is_quick and is_small, memory_mb


if __name__ == "__main__":
    columns, met, peaks_mb = zip(*map(run, [*map(int, sys.argv[1:])] or (3, 23)), strict=True)
    for name in columns[0]:
        print(f"{name:42}", *(f"{figures[name]:>20}" for figures in columns))
    growth_mb = max(peaks_mb) - peaks_mb[0]
    print(f"The peak grows by {growth_mb:.0f} MB (target {TARGET_GROWTH_MB})")
    raise SystemExit(not all(met) or growth_mb > TARGET_GROWTH_MB)
