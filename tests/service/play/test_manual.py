"""The examples in the manual's pages on games are run."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

import scorer
from scorer.games import GAMES
from scorer.house_rules import HouseRules, rule
from scorer.one_table import OneTableGame
from scorer.standings import Tally
from service import history
from service.views.catalogue import catalogue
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
    assert len({type(scorer.read_move(json.loads(move))) for move in moves}) == 17
    exec(blocks("game-record.md", "python")[0], {})


@pytest.mark.parametrize("game", GAMES.values())
def test_every_house_rule_is_described(game):
    page = (DOCS / f"{game.name.removesuffix('-party')}.md").read_text()
    assert [option.name for option in game.rules_type.options() if f"| `{option.name}` |" not in page] == []


def test_the_page_on_adding_a_game_names_only_files_and_code_that_exist():
    named = re.findall(r"`([\w/.]+)`", (DOCS / "adding-a-game.md").read_text())
    paths = [DOCS.parent / name for name in named if "/" in name]
    assert [path for path in paths if not path.exists()] == []
    code = "".join(path.read_text() for path in (*paths, *DOCS.parent.glob("scorer/*.py")) if path.is_file())
    assert [name for name in named if name.isidentifier() and name not in code] == []


@dataclass(frozen=True)
class NoOnesRules(HouseRules):
    rounds: int = rule("Rounds", 5, range(1, 21))


@dataclass(frozen=True, kw_only=True)
class NoOnes(OneTableGame):
    """Everyone rolls once a round, and a 1 spoils the roll."""

    name, title, dice = "no-ones", "No ones", 3
    player_counts = range(2, 9)
    rules_type = NoOnesRules

    @classmethod
    def _start(cls, totals, rules):
        return cls(rules=rules, rounds=rules.rounds, totals=totals, turn=next(iter(totals)))

    def _roll(self, roll, roller):
        points = 0 if 1 in roll.faces else sum(roll.faces)
        game = self._calling("scored" if points else "nothing", roller, points=points)
        game = game._adding({roller: Tally(points)})._pass_from(roller)
        return game._close() if game.rolls == len(game.present) else game

    def _close(self):
        return self._next_round()


def test_a_game_without_presses_needs_only_its_rules(monkeypatch):
    monkeypatch.setitem(GAMES, "no-ones", NoOnes)
    room = Room("no-ones", 2, rounds=2)
    spoiled = room.throw((1, 5, 6))
    room.throw((2, 2, 3), reason=Reason.GLARE)
    room.tap()
    room.throw((6, 6, 6), (1, 1, 1))
    room.correct("change_roll", line=spoiled, dice={"faces": [2, 5, 6]})
    assert (room.game.phase, room.scores) == ("finished", {"Ada": 31, "Bo": 7})
    assert (
        scorer.score(history.export_record(history.playthrough_of(room.setup, room.entries)))
        .standings()[0]
        .score
        == 31
    )
    assert catalogue()[-1].rules[0].label == "Rounds"
