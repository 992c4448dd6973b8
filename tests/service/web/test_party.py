"""Phones at a party: what they are sent, and how the pad passes between them."""

import gc
import weakref

import pytest

from service.web import following
from tests.service.web.test_stream import until

GUESTS = [f"Guest {number}" for number in range(1, 201)]


def phone_of(station, player=None, table=None):
    phone = station.guest()
    for claim in filter(None, (player and {"player": player}, table and {"table": table})):
        phone.post("/access/place", json=claim).raise_for_status()
    return phone


def table_of(phone):
    return phone.get("/access").json()["table"]


@pytest.fixture
def party(station):
    """Guests 5 and 7 lead table 2, and so will move up."""
    station.start("bunco-party", GUESTS[:8])
    station.host.move("start_round")
    station.host.roll(1, 2, 3, table=2)
    station.host.roll(1, 1, 1)
    return station


class TestThePad:
    def test_it_passes_to_someone_who_stays_rather_than_to_one_who_arrives(self, party):
        mover, arriver, stayer = (
            phone_of(party, "Guest 5", 2),
            phone_of(party, "Guest 2"),
            phone_of(party, "Guest 8"),
        )
        head = phone_of(party, "Guest 1", 1)
        party.host.move("close_round")
        assert list(map(table_of, (mover, arriver, stayer, head))) == [None, None, 2, 1]

    def test_two_who_change_places_change_pads(self, party):
        up, down = phone_of(party, "Guest 5", 2), phone_of(party, "Guest 2", 1)
        party.host.move("close_round")
        assert (table_of(up), table_of(down)) == (1, 2)

    def test_with_nobody_to_take_it_it_is_free_and_a_nameless_phone_keeps_its_own(self, party):
        phone_of(party, "Guest 5", 2)
        tablet = phone_of(party, table=1)
        party.host.move("close_round")
        assert (party.state.phones.tables, table_of(tablet)) == ((1,), 1)

    def test_its_holder_passes_it_to_a_phone_at_the_table(self, party):
        holder, taker, other = (
            phone_of(party, table=2),
            phone_of(party, "Guest 6"),
            phone_of(party, "Guest 1"),
        )

        def passed(phone, player):
            return phone.post("/access/pass", json={"table": 2, "player": player}).status_code

        assert [passed(other, "Guest 6"), passed(holder, "Guest 1"), passed(holder, "Guest 7")] == [
            403,
            404,
            404,
        ]
        assert (passed(holder, "Guest 6"), table_of(holder), table_of(taker)) == (200, None, 2)


class TestAHall:
    @pytest.fixture
    def hall(self, station):
        station.start("bunco-party", GUESTS)
        station.host.move("start_round")
        return station

    def test_a_phone_hears_of_its_own_table_and_of_the_bell_and_follows_its_player(self, hall):
        with phone_of(hall, "Guest 197").events("own") as events:
            first = until(events, "part")["game"]
            assert ([t["number"] for t in first["tables"]], len(first["standings"])) == ([50], 4)
            hall.host.roll(1, 2, 3, table=49)
            hall.host.roll(1, 1, 3, table=50)
            assert until(events, "part")["game"]["tables"][0]["team_points"] == [2, 0]
            hall.host.move("ring_bell")
            assert until(events, "part")["announcements"][-1]["kind"] == "bell"
            hall.host.move("close_round")
            assert until(events, "part")["game"]["tables"][0]["number"] == 49
            hall.host.move("end_game")
            assert len(until(events, "state")["game"]["standings"]) == 200

    def test_the_tv_is_sent_exactly_the_state_after_each_roll(self, hall):
        with hall.guest().events() as events:
            assert until(events, "state") == hall.host.state()
            for table in (2, 3, 2):
                answer = hall.host.roll(1, 1, 3, table=table).json()
                assert until(events, "state") == answer

    def test_a_phone_that_waits_keeps_no_old_state_in_memory(self, hall):
        with phone_of(hall, "Guest 197").events("own") as events:
            until(events, "part")
            sent = weakref.ref(hall.state.game)
            hall.host.roll(1, 2, 3, table=49)
            hall.host.roll(1, 2, 3, table=48)
            gc.collect()
            assert sent() is None

    def test_a_paced_page_waits_for_rolls_but_not_for_its_own_move_or_the_bell(self, hall, monkeypatch):
        monkeypatch.setattr(following, "PACE_S_A_TABLE", 100)
        phone = phone_of(hall, table=3)
        with phone.events("paced") as events:
            until(events, "state")
            hall.host.roll(1, 2, 3, table=2)
            phone.roll(1, 1, 3, table=3)
            assert until(events, "state")["game"]["tables"][2]["team_points"] == [2, 0]
            hall.host.roll(1, 2, 3, table=2)
            hall.host.move("ring_bell")
            assert until(events, "state")["game"]["phase"] == "bell"

    def test_a_move_can_be_answered_without_the_party(self, hall):
        roll = {"type": "roll", "game_id": 1, "round": 1, "table": 50, "dice": {"outcome": "one"}}
        answer = hall.host.post("/play", json=roll, headers={"Prefer": "return=minimal"})
        assert (answer.status_code, answer.content, hall.state.game.standings[0].name) == (
            204,
            b"",
            "Guest 197",
        )
