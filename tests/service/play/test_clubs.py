"""Clubs' rules, prizes, scoring by team and changing tables, in live play and in the history."""

import pytest

from service import history
from service.history.spreadsheet import games_csv
from service.schema.requests import PaperGame
from service.schema.values import RefusedError
from tests.service.play.room import NAMES, Room
from tests.service.play.test_any_evening import Crowd, check_evening

PRIZES = {
    "most_wins": "A candle",
    "most_triples": "",
    "most_wipeouts": "",
    "first_bunco": "",
    "travelling_die": "",
}
WIPEOUTS = {"wipeout": True, "first_target": 2}


def club(players=8, ways=(), prizes=PRIZES, game="bunco-party", **rules):
    room = Room(None)
    named = [{"name": name} for name in NAMES[:players]]
    room.ask("start_game", game=game, players=named, ways=ways, rules=rules, prizes=prizes)
    return room


def started(*arguments, **rules):
    room = club(*arguments, **rules)
    room.tap()
    return room


def count(room, table, team, outcome, by=None):
    room.now_s += 3
    room.ask("team_roll", table=table, team=team, outcome=outcome, by=by)


def told(room, table, usual, **own):
    return [{"name": s.name, **usual, **own.get(s.name, {})} for s in room.game.tables[table - 1].seats]


def wins(room):
    return {row.name for row in room.game.standings if row.wins}


def result(room):
    return history.result_of(room.setup, room.entries)


class TestWipeouts:
    def test_the_camera_reads_one_and_a_correction_takes_it_back(self):
        room = started(**WIPEOUTS)
        line = room.throw((2, 2, 4), (1, 1, 1))
        assert (room.table.team_points, room.scores, room.table.turn) == ((0, 0), {"Ada": 2}, "Bo")
        assert room.said[-1].text == "Wipeout for Ada! Back to nothing. Bo to roll."
        preview = room.preview("change_roll", line=line, dice={"faces": [1, 1, 3]})
        assert [(c.name, c.what, c.after) for c in preview.changes] == [("Ada", "wipeouts", 0)]
        room.correct("change_roll", line=line, dice={"faces": [1, 1, 3]})
        assert room.table.team_points == (2, 0)

    def test_at_one_table_the_race_starts_again(self):
        room = club(2, game="bunco", **WIPEOUTS)
        room.type("triple", "wipeout")
        assert (room.table.seats[0].points, room.scores) == (0, {"Ada": 5})

    def test_paper_is_asked_for_every_count_that_has_a_prize_and_for_the_winner(self):
        room = started(ways=["camera", "paper"], **WIPEOUTS)
        room.type("bunco")
        with pytest.raises(RefusedError, match="Eve's Baby Buncos are missing"):
            room.ask("totals", table=2, totals=told(room, 2, {"points": 5}), won=1)
        totals = told(room, 2, {"points": 5, "triples": 0, "wipeouts": 0}, Eve={"triples": 1, "wipeouts": 1})
        with pytest.raises(RefusedError, match="which team won"):
            room.ask("totals", table=2, totals=totals)
        room.ask("totals", table=2, totals=totals, won=1)
        assert (room.game.tables[1].winning_team, room.game.tables[1].points_unknown) == (1, True)
        room.tap()
        room.correct("set_totals", round=1, table=2, totals=totals, won=0)
        assert wins(room) == {"Ada", "Cy", "Eve", "Gus"}
        row = result(room).sheets[4].rounds[0]
        assert (row.triples, row.wipeouts) == (1, 1)


class TestPrizes:
    def test_the_die_travels_and_goes_back_with_a_struck_bunco(self):
        room = started(bunco_points=5)
        room.type("bunco")
        line = room.type("bunco", table=2)
        assert room.said[-1].text == "Bunco for Eve! Eve takes the travelling die."
        assert room.game.bunco.travelling_die.names == ("Eve",)
        room.correct("strike", line=line)
        assert room.game.bunco.travelling_die.names == ("Ada",)

    def test_the_finale_calls_each_and_a_roll_off_is_kept_undone_and_not_carried_on(self):
        room = club(2, game="bunco")
        room.type("bunco", "bunco")
        room.heard()
        room.ask("end_game")
        assert [each.text for each in room.said[1:]] == [
            "Most wins: Ada and Bo, with 1. The prize: A candle.",
            "First Bunco: Ada.",
            "Travelling die: Bo.",
        ]
        room.ask("give_award", award="most_wins", player="Bo")
        room.restart()
        assert room.game.awards[0].names == ("Bo",)
        assert room.result["awards"][0]["names"] == ["Bo"]
        check_evening(room)
        room.ask("undo")
        assert (room.game.phase, room.game.awards[0].names) == ("finished", ("Ada", "Bo"))
        room.ask("rematch")
        assert (room.game.prizes, room.game.awards) == (PRIZES, ())

    def test_a_correction_that_ends_the_tie_strikes_the_roll_off_out(self):
        room = club(2, game="bunco", prizes={"highest_score": ""})
        room.type("bunco", "bunco")
        room.ask("end_game")
        room.ask("give_award", award="highest_score", player="Bo")
        room.correct("add_roll", round=1, dice={"outcome": "one"})
        assert (room.game.awards[0].names, room.game.awards[0].among) == (("Ada",), ())
        check_evening(room)

    def test_a_game_on_paper_names_the_holder_of_the_die_and_can_be_changed(self):
        def paper(**awarded):
            scores = [{"name": name, "score": 30, "buncos": 1} for name in NAMES[:2]]
            return history.paper_game(PaperGame(game="bunco", prizes=PRIZES, scores=scores, awarded=awarded))

        first = paper(travelling_die="bo")
        assert [award["names"] for award in first.result["awards"]] == [[], ["Bo"]]
        changed = history.in_place_of(first.setup, first.entries, paper(first_bunco="Ada"))
        awards = history.result_of(changed.setup, first.entries + changed.entries).awards
        assert [award.names for award in awards] == [("Ada",), ()]
        with pytest.raises(RefusedError, match="not in the running"):
            paper(first_bunco="Zed")


class TestByTeam:
    @pytest.fixture
    def room(self):
        return started(12, ["camera", "phone", "paper"], None, by_team=True)

    def test_a_round_by_camera_counter_and_who_won(self, room):
        count(room, 2, 1, "two")
        count(room, 2, 0, "triple")
        assert (room.game.tables[1].team_points, room.game.tables[1].turn) == ((5, 2), None)
        assert room.said[-2].text == "2 to start."
        room.ask("undo_roll", table=2)
        room.throw((1, 1, 1))
        count(room, 2, 0, "one")  # thrown before the bell
        room.ask("confirm", table=2)
        room.ask("totals", table=3, totals=told(room, 3, {}, Jo={"buncos": 2}), won=0)
        room.tap()
        assert (wins(room), room.scores, room.game.scored) == (
            {"Ada", "Cy", "Flo", "Hana", "Ivo", "Kai"},
            {},
            False,
        )
        rows = {sheet.name: sheet.rounds[0] for sheet in result(room).sheets}
        assert (rows["Flo"].team_points, rows["Jo"].team_points, rows["Jo"].buncos) == ((2, 1), None, 2)
        check_evening(room)

    def test_a_tied_counter_counts_on_and_confirms_again(self, room):
        room.ask("ring_bell")
        room.ask("confirm", table=2)
        assert room.said[-1].text == "Table 2 is tied. Roll off!"
        count(room, 2, 1, "one")
        room.ask("confirm", table=2)
        assert room.game.tables[1].winning_team == 1
        room.ask("reopen_round", table=2)
        assert (room.game.tables[1].status, room.game.tables[1].team_points) == ("roll_off", (0, 1))

    def test_its_noughts_are_no_scores_in_the_records_or_the_spreadsheet(self, room):
        scored = started(4)
        for each in (room, scored):
            each.type("bunco")
            each.ask("end_game")
        games = [(1, "2026-12-24", result(room)), (2, "2026-12-25", result(scored))]
        ada = next(record for record in history.player_records(games) if record.name == "Ada")
        assert (ada.played, ada.mean_score, ada.buncos) == (2, 21, 2)
        assert '"Ada","",1,' in games_csv(games[:1])


class TestTables:
    def test_one_is_added_scores_by_phone_and_is_undone(self):
        room = club(4)
        room.ask("add_table", players=["Yan", "Zed"])
        assert [table.way for table in room.game.tables] == ["camera", "phone"]
        room.ask("undo")
        assert (len(room.game.tables), len(room.game.standings)) == (1, 4)

    def test_the_rounds_of_a_closed_table_can_still_be_corrected(self):
        room = started(6, ["phone", "camera"])
        room.type("one", table=2)
        room.type("bunco")
        room.ask("close_round")
        for name in ("Bo", "Eve"):
            room.ask("leave", player=name)
        with pytest.raises(RefusedError, match="only the last"):
            room.ask("close_table", table=1)
        room.ask("close_table", table=2)
        assert (len(room.game.tables), room.camera_dice) == (1, set())
        room.correct("add_roll", round=1, table=2, dice={"outcome": "two"}, by="Eve")
        assert room.scores["Eve"] == 2
        check_evening(room)


class ClubCrowd(Crowd):
    def act(self):
        if self.chance.random() < 0.7:
            super().act()
        else:
            self.chance.choice(
                [
                    self.count,
                    self.count,
                    self.hand_in,
                    self.change_tables,
                    self.change_way,
                    self.give,
                    self.go_on,
                ]
            )()

    def dice(self):
        return {"outcome": self.chance.choice(["none", "two", "triple", "wipeout", "bunco"])}

    def count(self):
        table = self.table()
        seat = self.chance.choice(table.seats)
        count(self.room, table.number, seat.team or 0, self.dice()["outcome"], seat.name)

    def totals(self):
        game, number = self.room.game, self.table().number
        usual = {
            "points": 21 if game.scored else None,
            "buncos": self.chance.randrange(2),
            "triples": 0,
            "wipeouts": 0,
        }
        totals, won = told(self.room, number, usual), self.chance.randrange(2)
        return {"round": game.round, "table": number, "totals": totals, "won": won}

    def hand_in(self):
        self.room.ask("totals", **self.totals())

    def change_tables(self):
        if len(self.room.game.tables) > 2:
            self.room.ask("close_table", table=len(self.room.game.tables))
        else:
            self.room.ask("add_table", players=[f"Guest {self.chance.randrange(3)}"])

    def go_on(self):
        self.room.ask("start_round" if self.room.game.phase == "waiting" else "close_round")

    def give(self):
        self.room.ask("give_award", award=self.chance.choice(list(PRIZES)), player=self.name())

    def change_way(self):
        self.room.ask(
            "set_way", table=self.table().number, way=self.chance.choice(["paper", "phone", "camera"])
        )

    def restart(self):
        before = self.room.game
        self.room.restart()
        assert self.room.game == before


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("by_team", [False, True])
def test_whatever_a_club_does_the_screen_the_journal_and_the_record_agree(by_team, seed):
    room = club(7, ["camera", "phone"], by_team=by_team, triple_ends_turn=True, **WIPEOUTS)
    crowd = ClubCrowd(room, seed)
    for _ in range(250):
        try:
            crowd.act()
        except RefusedError:
            continue
    assert room.game.round > 1
    crowd.restart()
    check_evening(room)
