"""A table's throws reach the head's journal once and in order, and the table follows that journal."""

import json
import time
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from hardware.panel import Beep, LampMode
from harness.running import eventually
from service.link import follower, membership, messages
from service.link.connection import MOST_A_SECOND, BrokerConnection, ConnectionStatus, Login
from service.link.head import Head
from service.link.link import FORGOTTEN
from service.link.table import FULL, UNREADABLE
from service.play.effects import Effects
from service.store.database import DiskError
from tests.service.link.club import BUNCO, CAMERA_ERROR_S, NOTHING, ONE, PLAYERS, TWO
from tests.vision.staging import lay, symbol_dice
from vision.reader import Reader
from vision.reading import Reason

CLEARLY_S = 0.6
"""More than the clocks can be out, even on a machine so busy that a round trip takes all that it may."""


def rolls(station, table=2):
    return [
        (line.faces, line.counts) for line in station.game.log if (line.kind, line.table) == ("roll", table)
    ]


def test_its_page_lamps_buzzer_and_button_follow_the_head(party):
    head, table = party.head, party.table
    for faces in (TWO, NOTHING):
        table.see(faces)
    party.in_touch()
    assert head.scores == table.scores == {"Eve": 2}
    assert [seat for seat, lamp in table.panel.lamps().items() if lamp is LampMode.BLINK] == [2]
    head.see(BUNCO)
    eventually(lambda: table.state.tap == "confirm")
    assert table.sounds[-3:] == [Beep.SCORED, Beep.NO_POINTS, Beep.BELL]
    assert Beep.SCORED not in head.sounds
    table.tap()
    head.tap()
    eventually(lambda: table.game.round == 2)
    assert [seat.name for seat in table.game.tables[1].seats] == ["Flo", "Hal", "Bo", "Di"]


def test_its_doubts_are_shown_with_their_picture_and_answered_there(party):
    head, table = party.head, party.table
    frame = SimpleNamespace(picture=lambda: np.full((100, 300, 3), 200, np.uint8))
    table.see(ONE, Reason.BLURRED, frame=frame)
    table.see(NOTHING, Reason.GLARE)
    party.in_touch()
    doubt = eventually(lambda: table.game.tables[1].doubt)
    assert (table.sounds[-1], head.scores) == (Beep.LOOK, {})
    crop = head.guest().get(f"/games/{head.game.id}/pictures/{doubt.picture}/dice.jpg").content
    assert cv2.imdecode(np.frombuffer(crop, np.uint8), cv2.IMREAD_COLOR).shape == (160, 480, 3)
    assert table.guest().get(f"/link/pictures/{doubt.picture}/dice.jpg").content == crop

    phone, answer = table.guest(), {"table": 2, "doubt": doubt.id, "dice": {"faces": TWO}}
    assert phone.move("settle", **answer).json()["error"] == "host_only"
    phone.post("/access/place", json={"table": 2}).raise_for_status()
    for _ in range(2):
        assert phone.move("settle", "one key", **answer).json()["game"]["tables"][1]["team_points"] == [2, 0]
    assert phone.move("settle", **answer).json()["error"] == "stale"
    table.tap()
    eventually(lambda: rolls(head) == [(TWO, True), (NOTHING, True)])
    assert table.host.roll(*ONE, table=1).json()["error"] == "not_yours"


def test_its_offers_are_shown_with_their_picture_and_counted_there(party):
    head, table = party.head, party.table
    frame = SimpleNamespace(picture=lambda: np.full((100, 300, 3), 200, np.uint8))
    table.sounds.clear()
    table.see(ONE, Reason.PUT_DOWN, frame=frame)
    offer = eventually(lambda: table.game.tables[1].offer)
    assert (table.state.tap, head.state.tap, table.sounds, rolls(head)) == ("count_offer", None, [], [])
    eventually(lambda: table.guest().get(f"/link/pictures/{offer.picture}/dice.jpg").is_success)
    table.tap()
    eventually(lambda: rolls(table) == [(ONE, True)])

    table.see(NOTHING, Reason.PUT_DOWN)
    answer = {"table": 2, "offer": eventually(lambda: table.game.tables[1].offer).id}
    head.see(BUNCO)
    eventually(lambda: table.state.tap == "confirm")
    table.host.move("count_offer", **answer, dice={"faces": TWO}).raise_for_status()
    assert table.host.move("count_offer", **answer).json()["error"] == "stale"
    assert rolls(head) == [(ONE, True), (TWO, True)]


def test_dice_set_down_while_it_is_cut_off_are_asked_about_when_it_is_back(party):
    head, table = party.head, party.table
    party.wifi.cut()
    eventually(lambda: table.link.problem and head.game.tables[1].out_of_touch)
    table.see(NOTHING, Reason.PUT_DOWN)
    table.see(TWO)
    party.wifi.mend()
    party.in_touch()
    assert head.game.tables[1].doubt.guess == NOTHING
    eventually(lambda: table.state.tap == "accept_guess")
    table.tap()
    eventually(lambda: rolls(head) == [(NOTHING, True), (TWO, True)])
    assert head.scores == {"Flo": 2}


def test_its_camera_hears_each_answer_once_wherever_it_was_given(party):
    head, table, heard, rests_s = party.head, party.table, [], []
    sources = table.live.sources
    camera = SimpleNamespace(hear_answer=lambda *answer: heard.append(answer))
    pass_on = sources.pass_on

    def with_a_camera(effects):
        with patch.object(sources, "camera", {2: camera}.get):
            pass_on(effects)

    sources.pass_on = with_a_camera
    rests_s.append(table.see(ONE, Reason.PUT_DOWN))
    eventually(lambda: table.state.tap == "count_offer")
    table.tap()
    eventually(lambda: heard)
    rests_s.append(table.see(TWO, Reason.PUT_DOWN))
    offer = eventually(lambda: head.game.tables[1].offer)
    head.host.move("dismiss", table=2, doubt=offer.id).raise_for_status()
    head.see(ONE, Reason.PUT_DOWN)
    head.tap()
    eventually(lambda: len(heard) > 1)
    table.see(ONE)
    party.in_touch()
    assert heard == [(rests_s[0], True), (rests_s[1], False)]


def test_its_camera_looks_for_as_many_dice_as_the_next_roll_may_have(party):
    def dice():
        return party.table.live.ask(lambda station: station.handler.expected_at(2).counts).result()

    assert dice() == {3}
    with patch("scorer.game.Game.next_dice", frozenset({1, 2, 3})):
        party.head.see(ONE)
        eventually(lambda: dice() == {1, 2, 3})
        party.wifi.cut()
        party.table.restart()
    assert dice() == {1, 2, 3}
    stored_by_a_release = {"game_id": 1, "round": 1, "dice": 3}
    assert membership.Playing.model_validate(stored_by_a_release).dice == {3}


def test_it_follows_the_heads_cup_play_and_keeps_to_it_while_out_of_touch(party):
    def cup():
        return party.table.live.ask(lambda station: station.handler.expected_at(2).cup).result()

    assert not cup()
    party.head.host.move("set_cup", cup=True).raise_for_status()
    eventually(cup)
    party.wifi.cut()
    party.table.restart()
    assert cup()


def test_a_table_that_missed_the_bell_hears_it_and_sees_its_later_rolls_struck_out(party):
    head, table = party.head, party.table
    party.wifi.cut()
    table.see(ONE)
    head.see(BUNCO)
    time.sleep(CLEARLY_S)
    table.see(BUNCO)
    eventually(lambda: head.game.tables[1].out_of_touch and table.link.unsent == 2)
    assert "Throws are kept" in table.link.problem
    assert table.host.roll(*ONE, table=2).json()["error"] == "unavailable"
    table.see(TWO)
    assert table.sounds[-1] is Beep.STARTED
    party.wifi.mend()
    party.in_touch()
    assert rolls(table) == [(ONE, True), (BUNCO, False), (TWO, False)]
    assert (table.scores, table.sounds.count(Beep.BELL)) == ({"Ada": 21, "Eve": 1}, 1)


def test_a_roll_that_beat_the_bell_counts_however_late_it_is_read(party):
    time.sleep(CLEARLY_S)
    party.head.see(BUNCO)
    eventually(lambda: party.table.game.phase == "bell")
    party.table.see(
        ONE,
        ago_s=party.head.clock()
        - [*party.head.live.station.store.open_game.entries][-1]["at_s"]
        + CLEARLY_S / 2,
    )
    party.in_touch()
    assert rolls(party.head) == [(ONE, True)]


def test_the_round_waits_for_a_table_that_is_out_of_touch(party):
    head, table = party.head, party.table
    table.see(ONE)
    party.in_touch()
    table.close()
    eventually(lambda: head.game.tables[1].out_of_touch)
    head.see(BUNCO)
    for number in (1, 2):
        head.host.move("confirm", table=number).raise_for_status()
    assert head.game.round == 1
    table.boot()
    eventually(lambda: head.game.round == 2)


def test_throws_whose_receipt_was_lost_count_once_across_restarts(party):
    party.wifi.cut(only_from_server=True)
    for faces in (ONE, ONE, TWO):
        party.table.see(faces)
    eventually(lambda: party.head.scores == {"Eve": 4})
    for faces in (ONE, NOTHING, TWO):
        party.table.see(faces)
    party.head.restart()
    party.table.boot()
    party.wifi.mend()
    party.in_touch()
    assert rolls(party.head) == [(faces, True) for faces in (ONE, ONE, TWO, ONE, NOTHING, TWO)]


def test_the_bell_is_judged_rightly_although_both_reboot_before_the_table_is_back(party):
    party.wifi.cut()
    party.table.see(ONE)
    party.head.see(BUNCO)
    time.sleep(CLEARLY_S)
    party.table.see(TWO)
    party.head.boot()
    party.table.boot()
    party.wifi.mend()
    party.in_touch()
    assert rolls(party.head) == [(ONE, True), (TWO, False)]


def test_a_table_is_neither_in_touch_nor_given_its_place_until_it_has_the_partys_clock(club):
    club.link_up()
    with patch.object(club.table.live.station.handler, "handle", return_value=Effects()):
        club.head.start("bunco-party", PLAYERS, ways=["camera", "phone"])
        eventually(lambda: club.table.game)
        club.table.live.ask(lambda station: station.handler.report(station.clock())).result()
        time.sleep(CLEARLY_S)
        assert (club.head.link.in_touch, club.head.game.tables[1].way) == ((), "phone")
        assert club.table.link.problem
    eventually(lambda: club.head.game.tables[1].way == "linked")


def test_a_throw_made_before_the_clock_came_keeps_its_time_through_a_reboot(club):
    club.link_up()
    head, table = club.head, club.table
    with patch.object(Head, "_take_throw", side_effect=DiskError("The disk is full.")):
        with patch.object(table.live.station.handler, "handle", return_value=Effects()):
            head.start("bunco-party", PLAYERS, ways=["camera", "linked"])
            head.host.move("start_round").raise_for_status()
            eventually(lambda: table.game and table.game.phase == "playing")
            table.see(ONE)
        eventually(lambda: table.live.station.handler.kept.unsent[0].rested.reckoned)
        head.see(BUNCO)
        time.sleep(CLEARLY_S)
        table.boot()
    club.in_touch()
    assert rolls(head) == [(ONE, True)]


def test_the_error_that_favours_the_roller_is_the_cameras_and_the_clocks(party):
    party.table.see(ONE)
    party.in_touch()
    entries = party.head.live.station.store.open_game.entries
    (timing,) = (c["item"]["timing"] for entry in entries for c in entry["changes"] if c["op"] == "hold")
    assert CAMERA_ERROR_S < timing["error_s"] < CLEARLY_S


@pytest.mark.parametrize("whose", ["head", "table"])
def test_a_throw_is_acknowledged_only_once_it_is_on_the_disk(party, whose):
    def fail(_):
        raise DiskError("The disk is full.")

    station = getattr(party, whose)
    with patch.object(station.live.station.store.db, "_write", fail):
        party.table.see(ONE)
        eventually(lambda: station.state.station.faults)
        assert party.head.scores == {}
        eventually(lambda: whose == "table" or party.table.link.unsent == 1)
    party.in_touch()
    assert party.head.scores == ({"Eve": 1} if whose == "head" else {})
    assert (party.table.sounds[-1] is Beep.REFUSED) == (whose == "table")


def test_it_takes_its_table_in_each_party_but_not_back_from_the_host(party):
    head, table = party.head, party.table
    head.host.move("set_way", table=2, way="phone")
    eventually(lambda: table.game.tables[1].way == "phone")
    table.see(ONE)
    party.in_touch()
    assert (rolls(head), head.game.tables[1].way) == ([], "phone")
    party.start_party()

    party.wifi.cut()
    table.see(BUNCO)
    head.start("bunco-party", PLAYERS)
    party.wifi.mend()
    party.in_touch()
    assert (rolls(head), "a game that is over" in head.state.station.notice) == ([], True)
    head.start("bank")
    eventually(lambda: table.game is None)


def test_malformed_and_oversized_messages_change_nothing(party):
    head, table = party.head, party.table
    kept = table.live.station.handler.kept
    run = table.live.station.handler._mirror.party.run
    throw = {"id": "a" * 32, "game_id": head.game.id, "round": 1, "faces": ONE, "reason": None}
    throw |= {"flight_s": 1, "rested_s": 1e9, "error_s": 0}
    sound = {"type": "report", "station": kept.station, "sent_s": 0, "run": run, "serial": 0, "unsent": 1}

    def report(changes=None, **more):
        return json.dumps(sound | {"throws": [throw | (changes or {})]} | more)

    nonsense = [b"", b"\xff\x00", b"null", b"[" * 100_000, b'{"type": "party"}', b'{"responses": [1]}']
    bad_reports = [
        *(report({field: value}) for field, value in [("faces", [7]), ("faces", [1] * 13), ("round", 0)]),
        *(report({"rested_s": value}) for value in (float("nan"), float("inf"), "soon")),
        report({"error_s": -1}),
        report({"picture": "A" * 100_000}),
        report(version=2),
        report(station="b" * 32),
        report(run="b" * 32),
        report(padding="x" * messages.MESSAGE_BYTES),
        report(throws=[], unsent=0, asks=[{"id": "c" * 32, "request": {"type": "end_game", "game_id": 1}}]),
    ]
    before = head.game.log
    anyone = party.listener(party.broker.mqtt["user"], party.broker.mqtt["password"])
    for topic in (messages.from_table(2), messages.from_table(99), messages.JOIN_TOPIC, messages.to_table(2)):
        for payload in (*nonsense, *bad_reports):
            anyone.say(topic, payload)
    anyone.say(messages.from_table(2), report({"faces": TWO, "id": "d" * 32}, from_a_later_version=True))
    eventually(lambda: rolls(head))
    party.in_touch()
    assert (head.game.log[:-1], rolls(table)) == (before, [(TWO, True)])

    head.close()
    anyone.say(messages.PARTY, '{"version": 2}')
    eventually(lambda: anyone.say(messages.PARTY, '{"version": 2}') or table.link.problem == UNREADABLE)


def test_a_flood_on_one_topic_is_cut_short_and_spares_the_others(club):
    mqtt, heard = club.broker.mqtt, []
    speaker = club.listener(mqtt["user"], mqtt["password"])
    with closing(BrokerConnection(Login(**mqtt), ["#"], lambda topic, _: heard.append(topic))) as connection:
        with patch("service.link.connection.time", SimpleNamespace(monotonic=lambda: 1.0)):
            connection.open()
            eventually(
                lambda: connection.status is ConnectionStatus.UP and (speaker.say("hello", "") or heard)
            )
            for _ in range(3 * MOST_A_SECOND):
                speaker.client.publish("flood", "")
            speaker.say("last", "")
            eventually(lambda: "last" in heard)
        assert heard.count("flood") == MOST_A_SECOND


def test_the_tracker_stops_waiting_for_a_die_once_a_bad_throw_has_been_answered(party):
    station, over = party.table.live.station, []
    apply = station.apply
    station.apply = lambda effects, *more: (over.extend(effects.bad_throws_over), apply(effects, *more))
    party.table.see((1, 2), Reason.MISSING)
    doubt = eventually(lambda: party.table.game.tables[1].doubt)
    party.in_touch()
    assert not over
    party.head.host.move("dismiss", table=2, doubt=doubt.id).raise_for_status()
    eventually(lambda: over == [2])


def test_a_table_says_when_it_can_keep_no_more_and_when_a_request_goes_unanswered(party, monkeypatch):
    monkeypatch.setattr(follower, "TIMEOUT_S", 0.2)
    for module in ("follower", "table"):
        monkeypatch.setattr(f"service.link.{module}.MOST_UNSENT", 2)
    party.wifi.cut()
    assert party.table.host.roll(*ONE, table=2).json()["error"] == "unavailable"
    for _ in range(3):
        party.table.see(ONE)
    assert party.table.sounds[-1] is Beep.REFUSED
    eventually(lambda: party.table.link.problem == FULL)
    party.wifi.mend()
    party.in_touch()
    assert party.head.scores == {"Eve": 2}


def test_a_link_that_cannot_be_read_does_not_keep_the_station_from_starting(club):
    club.table.live.ask(lambda station: station.store.remember(membership.KEY, {"version": 9})).result()
    club.table.restart()
    assert (club.table.link.table, club.table.state.station.notice) == (None, FORGOTTEN)


def test_a_linked_table_learns_its_own_dice_from_the_heads_log(party):
    head, table = party.head, party.table
    table.report(Reader().read(lay([1, 3, 4], look=symbol_dice(1)), 3))
    party.in_touch()
    doubt = eventually(lambda: table.game.tables[1].doubt)
    assert (doubt.reason, doubt.seen) == ("symbol", (3, 4))
    head.host.move("settle", table=2, doubt=doubt.id, dice={"faces": (1, 3, 4)}).raise_for_status()

    def symbols(station):
        return [each["face"] for each in station.host.get("/setup").json()["known_dice"] if each["symbol"]]

    eventually(lambda: symbols(table) == [1])
    assert symbols(head) == []
    head.host.move("undo").raise_for_status()
    eventually(lambda: symbols(table) == [])
