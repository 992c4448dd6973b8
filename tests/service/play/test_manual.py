"""The examples in the manual's pages on games are run."""

import json
import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

import scorer
from scorer.games import GAMES
from service.play import history
from tests.service.play.room import Room
from vision.reading import Reason

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)
    assert found
    return found


def test_the_example_records_and_moves_can_be_read():
    bank, party = map(scorer.score, blocks("game-record.md", "json"))
    assert (bank.standings()[0].score, party.round) == (70, 2)
    moves = re.findall(r"^\| `(\{.*\})` \|", (DOCS / "game-record.md").read_text(), re.MULTILINE)
    assert len({type(scorer.read_move(json.loads(move))) for move in moves}) == 13
    exec(blocks("game-record.md", "python")[0], {})


@pytest.mark.parametrize("game", GAMES.values())
def test_every_house_rule_is_described(game):
    page = (DOCS / f"{game.name.split('-')[0]}.md").read_text()
    assert [option.name for option in game.rules_type.options() if f"| `{option.name}` |" not in page] == []


def test_a_third_game_needs_only_its_module(monkeypatch):
    module = ModuleType("no_ones")
    monkeypatch.setitem(sys.modules, "no_ones", module)
    exec(blocks("adding-a-game.md", "python")[0], vars(module))
    monkeypatch.setitem(GAMES, "no-ones", module.NoOnes)

    room = Room("no-ones", 2, rounds=2)
    spoiled = room.throw((1, 5, 6))
    room.throw((2, 2, 3), reason=Reason.GLARE)
    room.tap()
    room.throw((6, 6, 6), (1, 1, 1))
    room.correct("change_roll", line=spoiled, dice={"faces": [2, 5, 6]})
    assert (room.game.phase, room.scores) == ("finished", {"Ada": 31, "Bo": 7})
    assert scorer.score(history.export_record(room.setup, room.entries)).standings()[0].score == 31
    assert history.catalogue()[-1].rules[0].label == "Rounds"
