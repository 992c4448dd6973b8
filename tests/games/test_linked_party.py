"""A whole party on three station processes and a real Mosquitto, from pixels, as each part fails."""

import json
import os
import subprocess
import sys
import uuid
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from harness.network import Broker, Relay
from harness.process import ready_at
from harness.running import Client, eventually

PLAYERS = ["Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
PATIENCE_S = 90


class Paper:
    """The party as a guest with a pencil scores it from the trays. It shares no code with the station."""

    def __init__(self):
        self.tables = [PLAYERS[at : at + 4] for at in (0, 4, 8)]
        self.score, self.buncos, self.wins, self.losses = Counter(), Counter(), Counter(), Counter()
        self.round = 0
        self._begin()

    def roll(self, table, faces):
        at = table - 1
        if self.bell and not self.rolling_off[at]:
            return
        hits, seat = faces.count(self.round), self.turn[at]
        points = 21 if hits == 3 else 5 if len(set(faces)) == 1 else hits
        self.score[self.tables[at][seat]] += points
        self.buncos[self.tables[at][seat]] += hits == 3
        self.teams[at][seat % 2] += points
        self.turn[at] = seat if points else (seat + 1) % 4
        self.bell = max(self.teams[0]) >= 21

    def close(self):
        won, lost = [], []
        for seats, (odd, even) in zip(self.tables, self.teams, strict=True):
            assert odd != even
            won.append(seats[even > odd :: 2])
            lost.append(seats[even < odd :: 2])
            self.wins.update(won[-1])
            self.losses.update(lost[-1])
        self.tables = [won[0] + won[1], lost[1] + won[2], lost[2] + lost[0]]
        self._begin()

    def standings(self):
        marks = {name: (self.score[name], self.buncos[name], self.wins[name]) for name in PLAYERS}
        return {
            name: (1 + sum(other > mark for other in marks.values()), *mark, self.losses[name])
            for name, mark in marks.items()
        }

    def _begin(self):
        self.round += 1
        self.bell, self.turn, self.rolling_off = False, [0] * 3, [False] * 3
        self.teams = [[0, 0] for _ in range(3)]


class Pi:
    def __init__(self, folder, table, broker, uptime_s):
        self.table, self.thrown = table, []
        self.wifi = Relay(broker.port)
        self._config, self._boot_id = folder / f"{table}.toml", folder / f"{table}.boot"
        settings = {
            "data_dir": str(folder / str(table)),
            "buttons": "virtual",
            "host": "127.0.0.1",
            "port": 0,
        }
        if table == 1:
            settings |= {
                f"mqtt.{key}": value for key, value in (broker.mqtt | {"port": self.wifi.port}).items()
            }
        self._config.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items()))
        self.page = None
        self.switch_on(uptime_s)

    def switch_on(self, uptime_s=0.0):
        self._boot_id.write_text(str(uuid.uuid4()))
        arguments = [self._config, self._boot_id, str(uptime_s), str(self.table)]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "tests.service.link.pi_process", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(__file__).parents[2],
            env={name: value for name, value in os.environ.items() if not name.startswith("DICESTATION_")},
        )

    def ready(self):
        self.page = Client(ready_at(self._process))
        self.until(lambda state: state["station"]["camera_state"] == "live")

    def pull_the_plug(self):
        with self._process:
            self._process.kill()
        if self.page:
            self.page.close()

    def reboot(self):
        self.pull_the_plug()
        self.switch_on()
        self.ready()

    def close(self):
        self.pull_the_plug()
        self.wifi.close()

    def until(self, condition):
        return eventually(lambda: condition(self.page.state()), PATIENCE_S)

    def throw(self, faces):
        print(json.dumps(faces), file=self._process.stdin, flush=True)
        answer = next(line for line in self._process.stdout if line.startswith("thrown "))
        self.thrown.append(json.loads(answer.removeprefix("thrown ")))
        return self.thrown[-1]


class Party:
    def __init__(self, pis):
        self.pis, self.head, self.paper = pis, pis[0], Paper()
        self.cut_off = {}
        """How many throws each table that is out of touch is keeping."""

    def start_round(self):
        self.head.page.move("start_round").raise_for_status()
        for pi in self.pis:
            pi.until(lambda state: (game := state["game"]) and game["phase"] == "playing")

    def throw(self, pi, *hits):
        """So many dice on target. Waits until each is scored, or else kept by a table that is cut off."""
        target = self.paper.round
        for count in hits:
            others = [(target + step) % 6 + 1 for step in range(3 - count)]
            self.paper.roll(pi.table, pi.throw([target] * count + others))
            if pi in self.cut_off:
                self.cut_off[pi] += 1
                pi.until(lambda state: state["station"]["link"]["unsent"] == self.cut_off[pi])
            else:
                self._scored(pi)

    def lose(self, *pis):
        for pi in pis:
            self.cut_off[pi] = 0
            pi.until(lambda state: state["station"]["link"]["problem"])

    def regain(self):
        for pi in self.cut_off:
            pi.until(lambda state: not state["station"]["link"]["problem"])
            self._scored(pi)
        self.cut_off = {}

    def confirm(self, *pis):
        for pi in pis:
            pi.until(lambda state: state["tap"] == "confirm")
            pi.page.post("/virtual/button", json={"seat": 0}).raise_for_status()
            pi.until(lambda state: state["tap"] != "confirm")

    def end_round(self, *unconfirmed):
        self.confirm(*unconfirmed)
        self.paper.close()
        for pi in self.pis:
            pi.until(lambda state: state["game"]["phase"] in ("waiting", "finished"))
        game = self.head.page.state()["game"]
        if game["phase"] == "waiting":
            assert [
                [seat["name"] for seat in table["seats"]] for table in game["tables"]
            ] == self.paper.tables

    def rolls(self, pi):
        log = self.head.page.get("/games/1").json()["log"]
        return [line for line in log if (line["kind"], line["table"]) == ("roll", pi.table)]

    def _scored(self, pi):
        """Should the reader ask or offer, the table answers at its own station with what lies in the tray."""

        def all_ruled(state):
            lines = self.rolls(pi)
            doubt, offer = (state["game"]["tables"][pi.table - 1][key] for key in ("doubt", "offer"))
            if doubt and len(lines) < len(pi.thrown):
                pi.page.move(
                    "settle", table=pi.table, doubt=doubt["id"], dice={"faces": pi.thrown[len(lines)]}
                )
            elif offer and len(lines) < len(pi.thrown):
                pi.page.move("count_offer", table=pi.table, offer=offer["id"])
            return len(lines) >= len(pi.thrown)

        pi.until(all_ruled)
        # A throw taken for a bad one cannot be answered for while cut off, so the next has replaced it.
        for line, faces in zip(self.rolls(pi), pi.thrown, strict=True):
            if line["aside"] == "bad_throw":
                correction = {"kind": "change_roll", "line": line["id"], "dice": {"faces": faces}}
                self.head.page.move("correct", correction=correction)


def all_is_well(party, head, two, three):
    """Table 3 ties, and rolls off."""
    party.throw(two, 0, 2)
    party.throw(head, 1, 3)
    party.confirm(*party.pis)
    party.paper.rolling_off[2] = True
    party.throw(three, 0, 1, 0, 0, 0)
    party.end_round()


def a_table_loses_wifi_and_misses_the_bell(party, head, two, three):
    two.wifi.cut()
    party.throw(three, 1)
    party.lose(two)
    party.throw(two, 0, 1)
    party.throw(head, 0, 3)
    party.throw(two, 3)
    party.confirm(head, three)
    game = head.page.state()["game"]
    assert (game["phase"], [table["out_of_touch"] for table in game["tables"]]) == (
        "bell",
        [False, True, False],
    )
    two.wifi.mend()
    party.regain()
    party.end_round(two)


def a_table_reboots_while_it_is_cut_off(party, head, two, three):
    three.wifi.cut()
    party.throw(two, 2)
    party.lose(three)
    party.throw(three, 2)
    three.reboot()
    party.throw(three, 0, 1)
    party.throw(head, 3)
    party.throw(three, 2)
    three.wifi.mend()
    party.regain()
    party.end_round(*party.pis)


def the_head_reboots(party, head, two, three):
    party.throw(head, 2)
    head.pull_the_plug()
    party.lose(two, three)
    head.switch_on()
    head.wifi.cut()
    party.throw(two, 1)
    party.throw(three, 0, 1)
    head.ready()
    head.wifi.mend()
    party.regain()
    party.throw(head, 3)
    party.end_round(*party.pis)


def the_broker_is_down_for_the_bell(party, head, two, three, broker):
    broker.close()
    party.lose(two, three)
    party.throw(two, 0, 2)
    party.throw(three, 3)
    party.throw(head, 0, 3)
    party.throw(three, 1)
    broker.start()
    party.regain()
    party.end_round(*party.pis)


def the_head_is_cut_off_and_a_table_reboots_after_the_bell(party, head, two, three):
    party.throw(three, 1)
    head.wifi.cut()
    party.lose(two, three)
    party.throw(two, 1)
    party.throw(head, 3)
    party.throw(two, 2)
    two.reboot()
    head.wifi.mend()
    party.regain()
    party.end_round(*party.pis)


def test_the_standings_are_those_of_the_dice_really_thrown(tmp_path):
    with ExitStack() as held:
        broker = held.enter_context(closing(Broker(tmp_path)))
        uptimes_s = {1: 5_000, 2: 60, 3: 900_000}
        pis = [held.enter_context(closing(Pi(tmp_path, n, broker, up_s))) for n, up_s in uptimes_s.items()]
        for pi in pis:
            pi.ready()
        head, party = pis[0], Party(pis)
        code = head.page.post("/link/invitation").json()["code"]
        for pi in pis[1:]:
            joining = {"head": pi.wifi.address, "code": code, "table": pi.table}
            pi.page.post("/link/membership", json=joining).raise_for_status()
        head.page.start("bunco-party", PLAYERS)
        head.until(
            lambda state: [t["way"] for t in state["game"]["tables"]] == ["camera", "linked", "linked"]
        )

        for play_round, *more in (
            [all_is_well],
            [a_table_loses_wifi_and_misses_the_bell],
            [a_table_reboots_while_it_is_cut_off],
            [the_head_reboots],
            [the_broker_is_down_for_the_bell, broker],
            [the_head_is_cut_off_and_a_table_reboots_after_the_bell],
        ):
            party.start_round()
            play_round(party, *pis, *more)

        for pi in pis:
            game = pi.page.state()["game"]
            assert game["phase"] == "finished"
            assert party.paper.standings() == {
                row["name"]: (row["rank"], int(row["score"]), row["buncos"], row["wins"], row["losses"])
                for row in game["standings"]
            }
        assert [len(party.rolls(pi)) for pi in pis] == [len(pi.thrown) for pi in pis]
        struck = [(line["round"], pi.table) for pi in pis for line in party.rolls(pi) if not line["counts"]]
        assert sorted(struck) == [(2, 2), (3, 3), (5, 3), (6, 2)]
