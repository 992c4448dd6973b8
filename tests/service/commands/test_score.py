import json

import pytest
from typer.testing import CliRunner

from service.cli import build

BANK = {"game": "bank", "players": ["Ada", "[b]Bo"], "moves": [{"roll": [3, 4]}, {"bank": "[b]Bo"}]}
PARTY = {"game": "bunco-party", "players": ["Ada", "Bo", "Cy"], "moves": [{"table": 1, "roll": [1, 1, 1]}]}


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ended = {**PARTY, "moves": [*PARTY["moves"], {"end": True}]}
    bad = {**BANK, "moves": [{"bank": "Ada"}]}
    void = {**BANK, "moves": [{"end": True}]}
    for name, record in {"bank": BANK, "party": PARTY, "ended": ended, "bad": bad, "void": void}.items():
        (tmp_path / name).write_text(json.dumps(record))
    return lambda *arguments: CliRunner().invoke(build(["score"]), ["score", *arguments])


def test_json_has_a_line_for_each_record(score):
    result = score("bank", "party", "--json")
    bank, party = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 0
    assert (bank["finished"], bank["round"], bank["pot"], bank["turn"]) == (False, 1, 70, "Ada")
    assert bank["standings"] == [
        {"name": "[b]Bo", "rank": 1, "score": 70},
        {"name": "Ada", "rank": 2, "score": 0},
    ]
    assert party["tables"] == [["Ada", "Cy", "Bo", "Ghost 1"]]
    assert party["standings"][0] == {
        "name": "Ada",
        "rank": 1,
        "score": 21,
        "buncos": 1,
        "wins": 1,
        "losses": 0,
        "triples": 0,
        "wipeouts": 0,
    }


def test_an_unusable_file_is_named_and_the_others_are_still_scored(score):
    result = score("bad", "nowhere", ".", "bank", "--json")
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        "bad: move 1: the pot is empty",
        "nowhere: No such file or directory",
        ".: Is a directory",
    ]
    assert json.loads(result.stdout)["file"] == "bank"


def test_people_get_a_table_in_which_names_stay_text(score):
    shown = score("bank", "party", "ended").stdout
    assert "bank: Bank, round 1 of 20, pot 70, Ada to roll" in shown
    assert "[b]Bo" in shown
    assert "Table 1: Ada, Cy, Bo, Ghost 1" in shown
    assert "won by Ada" in shown
    assert "Most Buncos (1): Ada" in shown


def test_a_game_that_was_ended_at_0_to_0_is_nobodys_win(score):
    assert "void: Bank, over, with no winner" in score("void").stdout


def test_impossible_totals_are_scored_with_a_warning(score, tmp_path):
    totals = {"Ada": 1, "Bo": 12, "Cy": 3, "Dee": 12, "Eve": 0, "Fay": 0, "Gus": 0, "Hal": 0}
    head = {"totals": dict([*totals.items()][:4]), "table": 1, "won": 1}
    party = {"game": "bunco-party", "players": [*totals], "rules": {"wipeout": True, "first_target": 2}}
    for name, prizes in {"counted": {"most_wipeouts": ""}, "uncounted": {}}.items():
        (tmp_path / name).write_text(json.dumps({**party, "prizes": prizes, "moves": [head]}))
    result = score("counted", "uncounted", "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 2)
    assert result.stderr == "counted: Ada and Cy won round 1 by 4 to 24, but Bo and Dee had no wipeout.\n"
