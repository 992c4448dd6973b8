import csv
import io
import json

import pytest

import scorer
from service import history
from service.schema.history import Result
from service.schema.requests import PaperGame
from service.schema.values import RefusedError
from service.views.catalogue import catalogue
from tests.service.play.room import NAMES, Room


def paper(game="bank", **scores):
    listed = [{"name": name, "score": score} for name, score in scores.items()]
    return Result.model_validate(history.paper_game(PaperGame(game=game, scores=listed)).result)


def with_faces(*counts):
    return paper(Ada=1, Bo=2).model_copy(update={"faces": counts})


def test_a_finished_game_leaves_all_that_history_needs():
    room = Room(rounds=2, safe_rolls=1)
    room.throw((3, 5))
    room.bank("Ada")
    room.type("doubles", 7)
    room.ask("join", player={"name": "Dee"})
    room.throw((5, 6))
    room.bank("Ada", "Dee")
    room.throw((3, 4))
    result = Result.model_validate(json.loads(json.dumps(room.result)))
    sheets = {
        sheet.name: [(row.round, row.points, row.total) for row in sheet.rounds] for sheet in result.sheets
    }
    assert (sheets["Ada"], sheets["Dee"]) == ([(1, 8, 8), (2, 11, 19)], [(2, 11, 11)])
    assert (result.rounds, result.rolls, result.biggest_pot, result.faces) == (2, 5, 16, (0, 0, 2, 1, 2, 1))
    assert result == history.result_of(room.setup, room.entries)


def test_a_party_score_sheet_has_table_partner_and_outcome():
    moves = [{"table": 2, "outcome": "two"}, {"table": 1, "outcome": "bunco"}, {"table": 1, "outcome": "one"}]
    stored = history.import_record(json.dumps({"game": "bunco-party", "players": NAMES[:7], "moves": moves}))
    rows = Result.model_validate(stored.result).sheets[5].rounds
    assert [(row.table, row.partners, row.won) for row in rows] == [
        (2, ("Ghost 1",), False),
        (2, ("Bo",), None),
    ]


def test_an_imported_party_goes_on_and_is_corrected_like_a_live_one():
    moves = [{"table": 2, "outcome": "two"}, {"table": 1, "outcome": "bunco"}]
    room = Room("bunco-party", 8)
    record = json.dumps({"game": "bunco-party", "players": NAMES[:8], "moves": moves})
    room.setup, room.entries, *_ = history.import_record(record)
    room.restart()
    room.correct("change_roll", line=room.log[1].id, by="Flo")
    seating = [[seat.name for seat in table.seats] for table in room.game.tables]
    # Flo's team now wins table 2, and the next round has not begun, so they move up in place of Eve's.
    assert scorer.score(record).summary()["tables"][0] == ["Ada", "Cy", "Eve", "Gus"]
    assert (room.game.phase, seating) == (
        "waiting",
        [["Ada", "Cy", "Flo", "Hana"], ["Eve", "Gus", "Bo", "Dee"]],
    )


def test_an_illegal_move_in_an_import_is_named_by_its_number():
    moves = [{"table": 1, "outcome": "bunco"}, {"table": 1, "outcome": "one"}]
    with pytest.raises(RefusedError, match="move 2: table 1 has stopped"):
        history.import_record(json.dumps({"game": "bunco-party", "players": NAMES[:8], "moves": moves}))


def test_a_paper_game_is_ranked_and_exported_like_any_other():
    scores = [{"name": "Ada", "score": 5}, {"name": "Bo", "score": str(10**30)}, {"name": "Cy", "score": 5}]
    stored = history.paper_game(PaperGame(game="bank", scores=scores))
    result = Result.model_validate(stored.result)
    assert (result.on_paper, [(r.name, r.rank) for r in result.standings]) == (
        True,
        [("Bo", 1), ("Ada", 2), ("Cy", 2)],
    )
    assert (
        scorer.score(history.export_record(history.playthrough_of(stored.setup, stored.entries)))
        .standings()[0]
        .score
        == 10**30
    )
    with pytest.raises(RefusedError, match="needs 2 to 24 players"):
        paper(Ada=1)


def test_records_follow_a_player_across_evenings():
    unfinished = paper(Ada=999, Bo=0).model_copy(update={"finished": False, "winners": ()})
    results = [paper(Ada=9, Bo=1), paper(Ada=30, Bo=1), unfinished, paper(Ada=2, Bo=3), paper(Ada=5, Bo=5)]
    results += [paper("bunco", Ada=1, Bo=2), paper(**{"Player 1": 50, "Player 2": 3})]
    records = history.player_records((n, "2026-12-24", result) for n, result in enumerate(results, 1))
    assert [(r.game, r.name) for r in records] == [
        ("bank", "Ada"),
        ("bank", "Bo"),
        ("bunco", "Bo"),
        ("bunco", "Ada"),
    ]
    ada = records[0]
    assert (ada.played, ada.won, ada.longest_streak, ada.mean_score) == (4, 3, 2, 12)
    assert (ada.best_score, ada.best_game_id, ada.best_round) == (30, 2, None)


def imported(game, *moves, players=NAMES[:4], **more):
    return history.import_record(json.dumps({"game": game, "players": players, "moves": moves, **more}))


END, BELL = {"end": True}, ({"start": 1}, {"table": 1, "outcome": "bunco"})
ENDINGS = {
    "at once": (imported("bank", END), ()),
    "in round 1": (imported("bank", {"roll": [3, 4]}, {"bank": "Bo"}, END), ()),
    "at 0 to 0": (
        imported("bank", {"roll": [3, 4]}, {"roll": [3, 4]}, rules={"safe_rolls": 0, "rounds": 2}),
        (),
    ),
    "before the bell": (imported("bunco-party", {"table": 1, "outcome": "two"}, END), ()),
    "after the bell": (imported("bunco-party", *BELL, END), ("Ada",)),
    "in round 2": (imported("bunco", {"roll": [1, 1, 1]}, {"roll": [2, 3, 4]}, END), ("Ada",)),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_game_has_a_winner_only_once_a_round_is_over_and_someone_has_scored(ending):
    stored, winners = ENDINGS[ending]
    result = history.stored_result(stored.result)
    assert (result.finished, result.winners) == (True, winners)
    assert bool(result.awards) == bool(history.player_records([(1, "2026-12-24", result)])) == bool(winners)
    rounds = [row.round for row in result.sheets[0].rounds]
    assert rounds == list(range(1, result.rounds + 1))

    from_the_first_release = {key: value for key, value in stored.result.items() if key != "winners"}
    assert history.stored_result(from_the_first_release) == (result if ending == "in round 2" else None)


def test_nobody_is_cheered_for_a_game_with_no_winner():
    room = Room()
    room.ask("end_game")
    assert (room.game.winners, "winner" in room.game.tables[0].lamps) == ((), False)
    assert room.controller.snapshot().announcements[-1].text == "Game over, with no winner."


@pytest.mark.parametrize(
    ("started", "streak"), [("2026-01-01", 3), ("2026-03-01T12:00:00+00:00", 2), ("2026-06-01", 3)]
)
def test_an_added_game_breaks_a_streak_only_where_its_date_falls(started, streak):
    won = paper(Ada=2, Bo=1).model_copy(update={"added": False})
    dates = ["2026-02-01", "2020-01-01", "2026-06-01"]  # the second by a clock that was behind
    games = [(n, f"{date}T12:00:00+00:00", won) for n, date in enumerate(dates, 1)]
    ada, _ = history.player_records([*games, (4, started, paper(Ada=1, Bo=2))])
    assert (ada.played, ada.longest_streak) == (4, streak)


@pytest.mark.parametrize("started", ["yesterday", "2026-02-30", "0001-01-01T00:00", "", 2026])
def test_a_date_that_is_none_is_refused(started):
    with pytest.raises(RefusedError, match="date such as"):
        imported("bank", started=started)


class TestFairness:
    def test_a_small_sample_gets_no_verdict(self):
        assert history.fairness([]).usual_range == (0, 0)
        few = history.fairness([with_faces(0, 0, 0, 0, 0, 59)])
        assert (few.verdict, few.p_value) == ("too_few", None)

    def test_no_sign_of_bias_says_how_much_could_hide(self):
        even = history.fairness(iter([with_faces(*[30] * 6)] * 2))
        assert (even.verdict, even.p_value, even.total) == ("no_sign_of_bias", 1.0, 360)
        assert "less than 50% too often" in even.text

    def test_the_figures_agree_with_the_tables(self):
        # Chi-squared is 15.12 here, and its 1% point for five degrees of freedom is 15.086.
        uneven = history.fairness([with_faces(126, 74, 108, 92, 104, 96)])
        assert (uneven.verdict, uneven.p_value) == ("suspicious", pytest.approx(0.0099, abs=1e-4))
        assert uneven.usual_range == (82, 118)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\uff1d1+1"])
def test_a_name_is_never_a_formula(name):
    room = Room(players=[name, 'B;=1,"o'])
    room.type(8)
    result = history.result_of(room.setup, room.entries)
    games = list(csv.DictReader(io.StringIO(history.games_csv([(7, "2026-01-02", result)]))))
    assert [(row["game_id"], row["name"]) for row in games] == [("7", f"'{name}"), ("7", 'B;=1,"o')]
    (line,) = csv.DictReader(io.StringIO(history.log_csv(room.log)))
    assert (line["player"], line["text"], line["pot"]) == (f"'{name}", f"'{name} rolls 8", "8")


def test_every_house_rule_in_the_catalogue_starts_a_game():
    kinds = {kind.game: kind for kind in catalogue()}
    assert list(kinds) == ["bank", "bunco", "bunco-party", "farkle", "pig", "free-roll"]
    for kind in kinds.values():
        for rule in kind.rules:
            for choice in (rule.choices[0], rule.choices[-1]):
                assert Room(kind.game, 6, **{rule.name: choice}).game.rules[rule.name] == choice


@pytest.mark.parametrize(
    ("game", "kept"), [("bank", {}), ("bunco", {"buncos": 0, "wins": 0, "losses": 0, "triples": 2})]
)
def test_a_result_of_an_earlier_release_gets_its_games_counts_by_name(game, kept):
    room = Room(game)
    room.ask("end_game")
    others = {"triples": 2} if kept else {}
    old = {"buncos": 0, "wins": 0, "losses": 0, "other_counts": others}
    stored = room.result | {"standings": [row | old for row in room.result["standings"]]}
    assert [row.counts for row in history.stored_result(stored).standings] == [kept] * 3
