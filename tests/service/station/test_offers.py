"""What offers and cup play mean for the station's button, sounds, pictures and tracker."""

import numpy as np

from hardware.panel import STATION
from harness.stepped import stepped
from models.frame import Frame
from service.access.phones import Requester
from service.schema import requests
from service.station.station import FRESH_OFFER_S
from service.station.station_button import DOUBLE_TAP_S, HURRIED_S
from tests.service.play.room import thrown
from vision.reading import Reason

PHONE = Requester("phone")


def report(table, faces, reason=Reason.PUT_DOWN):
    table.now_s += 3
    frame = Frame.of(table.now_s, np.full((72, 128, 3), 90, np.uint8))
    table.station.see(thrown(faces, table.now_s, reason, frame=frame))


def tap(table, after_s, times=1):
    table.now_s += after_s
    table.station.tick()
    for _ in range(times):
        table.panel.virtual.tap(STATION)
        table.catch_up()
        table.now_s += DOUBLE_TAP_S / 2
        table.station.tick()
    table.now_s += DOUBLE_TAP_S * 0.6
    table.station.tick()


def test_an_offer_is_neither_buzzed_nor_spoken(table):
    table.start()
    table.sounds.clear()
    table.speaker.said.clear()
    report(table, (2, 3))
    assert (table.state.announcements[-1].sound, table.sounds, table.speaker.said) == ("offer", [], [])


def test_offers_leave_no_pictures_but_those_that_are_counted_or_still_open(tmp_path):
    with stepped(tmp_path) as table:
        table.start()
        for ending in ("counted", "replaced", "typed", "open"):
            report(table, (2, 3))
            offer = table.game.tables[0].offer.picture
            assert table.picture_writer.load(table.game.id, offer, "dice.jpg")
            if ending == "counted":
                tap(table, 1)
            elif ending == "typed":
                table.type_roll(1, 2)
        counted = table.game.log[0].picture
    assert {file.name for file in (tmp_path / "pictures").rglob("*.*")} == {
        *(f"{counted}-{part}" for part in ("dice.jpg", "picture.jpg", "frames.zip")),
        *(f"{offer}-{part}" for part in ("dice.jpg", "picture.jpg")),
    }


def test_a_second_yes_to_a_doubt_does_not_count_the_offer_behind_it(table):
    table.start()
    report(table, (2, 6), Reason.GLARE)
    report(table, (2, 3))
    tap(table, 1)
    tap(table, 0.1)
    assert table.game.bank.pot == 8
    tap(table, HURRIED_S * 2)
    assert table.game.bank.pot == 13


def test_a_tap_for_a_fresh_offer_makes_nobody_host(table):
    table.start()
    table.station.access.ask_for_button(PHONE, table.now_s)
    table.station.tick()
    report(table, (2, 3))
    assert table.state.station.host_request is None
    tap(table, 2)
    assert (table.game.bank.pot, table.station.access.phones.you(PHONE).host) == (5, False)


def test_an_offer_that_nobody_wants_gives_the_button_up_to_a_phone_that_asks(table):
    table.start()
    report(table, (2, 3))
    table.now_s += FRESH_OFFER_S
    table.station.access.ask_for_button(PHONE, table.now_s)
    table.station.tick()
    assert (table.state.tap, bool(table.state.station.host_request)) == (None, True)
    tap(table, 2)
    assert (table.game.bank.pot, table.station.access.phones.you(PHONE).host) == (0, True)
    assert table.state.tap == "count_offer"


def test_cup_play_reaches_the_tracker_and_survives_a_restart(tmp_path):
    with stepped(tmp_path) as table:
        table.start()
        table.ask(requests.SetCup(game_id=table.game.id, cup=True))
        assert table.capture.detector.expected.cup
    with stepped(tmp_path) as table:
        assert table.capture.detector.expected.cup
        table.ask(requests.SetCup(game_id=table.game.id, cup=False))
        assert not table.capture.detector.expected.cup
