"""Whatever people do, in whatever order, the journal and the record tell the same story as the screen."""

import random

import pytest

import scorer
from service import history
from service.schema.values import RefusedError
from tests.service.play.room import NAMES, Room, dice
from vision.reading import Reason

GAMES = [
    ("bank", 3, (), {"rounds": 8, "safe_rolls": 1}),
    ("bank", 4, (), {"rounds": 6, "bank_during_safe_rolls": False, "bank_cutoff": "throw"}),
    ("bunco", 3, (), {}),
    ("bunco", 4, (), {"equal_turns": True}),
    ("bunco-party", 7, ("camera", "linked"), {}),
    (
        "bunco-party",
        11,
        ("linked", "camera", "paper"),
        {"finish_turn_after_bell": True, "movement": "ladder"},
    ),
]


class Crowd:
    def __init__(self, room, seed):
        self.room, self.chance = room, random.Random(seed)

    def act(self):
        acts = {self.roll: 10, self.flow: 5, self.correct: 4, self.step_back: 2, self.fuss: 1}
        self.room.now_s += self.chance.choice([0.1, 1, 4])
        self.chance.choices(list(acts), list(acts.values()))[0]()

    def table(self):
        return self.chance.choice(self.room.game.tables)

    def name(self):
        return self.chance.choice(NAMES[: len(self.room.setup["players"]) + 1])

    def dice(self):
        bank = self.room.game.bank
        return dice(self.chance.choice([7, 7, 4, "doubles"] if bank else ["none", "none", "two", "bunco"]))

    def roll(self):
        room, chance, table = self.room, self.chance, self.table()
        faces = [chance.choice([1, 2, 3, 4, room.game.round % 6 or 6]) for _ in range(room.game.dice)]
        reason = chance.choice([None] * 8 + [Reason.DARK, Reason.COCKED] + [Reason.PUT_DOWN] * 3)
        if chance.random() < 0.5:
            room.ask("roll", table=table.number, dice=self.dice())
        elif table.way == "linked":
            room.link(
                table.number,
                faces,
                room.controller.game_clock(room.now_s)[0] - chance.choice([0, 2, 20]),
                reason,
            )
        else:
            room.throw(faces, reason=reason)

    def flow(self):
        room, table = self.room, self.table()
        if table.offer and self.chance.random() < 0.5:
            room.ask("count_offer", table=table.number, offer=table.offer.id)
        elif table.doubt:
            room.ask(self.chance.choice(["settle", "dismiss"]), table=table.number, doubt=table.doubt.id)
        elif room.game.paused:
            room.hold()
        elif room.game.bank:
            room.ask("bank", player=self.name())
        elif room.game.phase == "bell" and table.way == "paper":
            totals = [{"name": seat.name, "points": self.chance.randrange(3)} for seat in table.seats]
            room.ask("totals", table=table.number, totals=totals)
        elif room.game.phase == "bell":
            room.touch(table.number)
            if self.chance.random() < 0.2:
                room.ask("close_round")
            else:
                room.ask("confirm", table=table.number)
        elif room.game.phase != "finished":  # a rematch would leave only the evening's tail to be checked
            room.tap()

    def correct(self):
        room, chance = self.room, self.chance
        line = chance.choice(room.game.log or [None])
        if line is None:
            return
        place = {"round": line.round, "before": chance.choice([None, line.id])}
        kind, fields = chance.choice(
            [
                ("strike", {"line": line.id}),
                ("restore", {"line": line.id}),
                ("change_roll", {"line": line.id, "dice": self.dice()}),
                ("change_roll", {"line": line.id, "by": self.name()}),
                ("add_roll", {**place, "table": self.table().number, "dice": self.dice()}),
                ("add_bank", {**place, "player": self.name()}),
                ("set_totals", self.totals()),
            ]
        )
        before, preview = room.game, room.preview(kind, **fields)
        effects = room.correct(kind, preview.token, **fields)
        if len(effects.entries) == 1:
            check_correction(room, before, preview, line.round)

    def totals(self):
        table = self.table()
        totals = [{"name": seat.name, "points": self.chance.randrange(30)} for seat in table.seats[:6]]
        return {"round": self.room.game.round, "table": table.number, "totals": totals}

    def step_back(self):
        room = self.room
        kind = self.chance.choice(["undo", "undo", "redo", "reopen_round", "undo_roll"])
        room.ask(kind, **({"table": self.table().number} if kind == "undo_roll" else {}))

    def fuss(self):
        room = self.room
        self.chance.choice(
            [
                lambda: room.ask("join", player={"name": self.name()}),
                lambda: room.ask("leave", player=self.name()),
                lambda: room.ask("skip", table=self.table().number),
                lambda: room.ask("ring_bell"),
                lambda: room.ask("last_round") if room.game.round > 3 else None,
                lambda: room.ask("end_game") if room.game.round > 4 else None,
                room.hold,
                self.restart,
            ]
        )()

    def restart(self):
        before = self.room.game
        self.room.restart(self.chance.choice([3.0, self.room.now_s]))
        assert (self.room.game.standings, self.room.game.log) == (before.standings, before.log)


def check_correction(room, before, preview, number):
    after = room.game
    old, new = (
        {row.name: {"score": row.score, "rank": row.rank, **row.counts} for row in game.standings}
        for game in (before, after)
    )
    changed = {
        (name, what)
        for name in old.keys() & new.keys()
        for what in old[name]
        if old[name][what] != new[name][what]
    }
    assert changed == {(change.name, change.what) for change in preview.changes}
    played = [line for line in preview.struck + preview.revived if line.kind not in ("join", "leave")]
    assert {line.round for line in played} <= {number, min(number, before.round)}
    if not any(table.doubt for table in before.tables):
        room.ask("undo")
        assert (room.game.standings, room.game.round, room.game.bank) == (
            before.standings,
            before.round,
            before.bank,
        )
        room.ask("redo")
        assert room.game.standings == after.standings


def play_evening(game, players, ways, rules, seed, acts):
    room = Room(game, players, ways, **rules)
    crowd = Crowd(room, seed)
    for _ in range(acts):
        try:
            crowd.act()
        except RefusedError:
            continue
    return room


def check_evening(room):
    shown = [(row.name, row.rank, row.score, row.counts) for row in room.game.standings]
    record = history.export_record(history.playthrough_of(room.setup, room.entries))
    scored = scorer.score(record)
    counts = [count for count in scored.kept_counts if count != "score"]
    assert [
        (r.name, r.rank, r.score, {c: getattr(r, c) for c in counts}) for r in scored.standings()
    ] == shown
    assert (scored.round, scored.finished) == (room.game.round, room.game.phase == "finished")
    assert history.import_record(record).result | {"added": False} == history.result_of(
        room.setup, room.entries
    ).model_dump(mode="json")
    reached = [line for line in room.log if line.round <= room.game.log[-1].round]
    assert tuple(reached[-len(room.game.log) :]) == room.game.log
    assert all(line.player for line in room.log if line.kind == "roll" and line.counts)
    assert room.result in (None, history.result_of(room.setup, room.entries).model_dump(mode="json"))
    assert (room.result is not None) == scored.finished


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "players", "ways", "rules"), GAMES)
def test_the_screen_the_journal_and_the_exported_record_agree(game, players, ways, rules, seed):
    room = play_evening(game, players, ways, rules, seed, acts=200)
    assert len(room.moves) > 10
    check_evening(room)
