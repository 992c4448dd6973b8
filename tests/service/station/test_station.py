from datetime import timedelta

import pytest

from hardware.panel import Beep, LampMode
from hardware.virtual import Style
from harness.running import eventually
from harness.stepped import stepped
from service.access import control as access
from service.access.phones import Requester
from service.devices import signals
from service.schema import requests, values

PHONE = Requester("phone")


def lit(table):
    return {seat: lamp for seat, lamp in table.panel.lamps().items() if lamp is not LampMode.OFF}


def test_every_lamp_and_every_sound_but_an_offers_has_one_on_the_panel():
    assert len(signals.lamps(list(values.LampMeaning))) == len(values.LampMeaning)
    assert len(set(signals.sounds(list(values.Sound)))) == len(set(values.Sound) - {values.Sound.OFFER})


def test_bank_starts_with_no_phone_at_all(table):
    for seat in (2, 5, 0):
        table.press(seat)
    assert [place.seat for place in table.game.tables[0].seats] == [2, 5]


def test_lamps_follow_the_present_state(table):
    table.start(players=("Ada", "Bo", "Cy"))
    table.type_roll(3, 4)
    table.press(3)
    assert lit(table) == {2: LampMode.BLINK, 3: LampMode.ON}
    table.ask(requests.Undo(game_id=table.game.id))
    assert lit(table) == {2: LampMode.BLINK}


def test_the_buzzer_tells_what_happened(table):
    table.start(safe_rolls=1)
    table.sounds.clear()
    table.press(1)
    table.type_roll(1, 2)
    table.type_roll(2, 2)
    table.press(2)
    table.type_roll(3, 4)
    assert table.sounds[:5] == [Beep.REFUSED, Beep.SCORED, Beep.DOUBLED, Beep.BANKED, Beep.BUST]


def test_a_restart_lights_the_lamps_and_announces_nothing(tmp_path):
    with stepped(tmp_path) as table:
        table.start()
        table.type_roll(3, 4)
        assert "70" in table.speaker.said[-1]
    with stepped(tmp_path) as table:
        table.wait(0.3)
        assert (table.game.bank.pot, lit(table)) == (70, {2: LampMode.BLINK})
        assert (table.sounds, table.speaker.said, table.state.announcements) == ([], [], ())


def test_undo_silences_the_old_total(table):
    table.start()
    table.type_roll(3, 4)
    table.speaker.said.clear()
    table.ask(requests.Undo(game_id=table.game.id))
    assert table.speaker.said[0] is None


def test_a_held_station_button_pauses_and_resumes(table):
    table.start()
    for paused in (True, False):
        table.panel.virtual.hold()
        table.wait(1.5)
        assert table.game.paused is paused


def test_frames_alone_publish_and_save_nothing(table):
    table.start()
    state, changes = table.station.state, table.db.changes
    table.wait(3)
    assert table.station.state is state
    assert table.db.changes == changes


def test_a_jumping_clock_changes_no_ruling_and_no_order(tmp_path):
    def controller(folder, jump):
        with stepped(folder) as table:
            for _ in range(2):
                table.start(safe_rolls=1, rounds=1)
                table.midnight += jump
                table.throw((2, 3))
                table.midnight += jump
                table.throw((3, 4), presses=[(-0.1, 1), (0.25, 2)])
            return table.scores, table.game.log, [game.id for game in table.db.every_game()]

    jumping = controller(tmp_path / "jumping", timedelta(days=-400))
    assert jumping == controller(tmp_path / "steady", timedelta())
    assert (jumping[0], jumping[2]) == ({"Ada": 5, "Bo": 0}, [1, 2])


def test_a_game_begun_before_the_date_was_known_gets_its_true_date(table):
    table.start()
    table.wait(2)
    table.midnight += timedelta(days=30)
    table.station.store.redate()
    assert table.db.game(table.game.id).started == "2027-01-23T00:00:00+00:00"


@pytest.mark.parametrize(("after_s", "granted"), [(0.1, False), (1, True), (access.REQUEST_S + 1, False)])
def test_a_host_request_is_granted_only_while_people_can_see_it(table, after_s, granted):
    table.station.access.ask_for_button(PHONE, table.now_s)
    table.station.publish()
    table.now_s += after_s
    table.panel.virtual.tap(0)
    table.catch_up()
    assert table.station.access.phones.you(PHONE).host is granted


def test_a_tap_that_something_else_waits_for_grants_no_host_request(table):
    table.press(1)
    table.press(2)
    table.station.access.ask_for_button(PHONE, table.now_s)
    table.wait(1)
    assert table.state.station.host_request is None
    table.press(0)
    assert table.game is not None
    assert not table.station.access.phones.you(PHONE).host


def test_a_stuck_button_banks_once_and_is_shown(table):
    table.start(safe_rolls=1)
    table.type_roll(3, 5)
    table.panel.virtual.press(1)
    table.wait(0.3)
    table.now_s += 10
    table.type_roll(3, 4)
    table.type_roll(2, 3)
    assert table.scores == {"Ada": 8, "Bo": 0}
    assert table.state.stuck_seats == (1,)
    table.panel.virtual.release(1)
    table.now_s += 2
    eventually(lambda: table.station.tick() or table.state.stuck_seats == ())


def test_a_roll_is_scored_although_the_bad_throw_before_it_is_dismissed_as_it_lands(table):
    table.start()
    table.throw(style=Style(lost=True, lies_s=2.5))
    doubt, again = table.game.tables[0].doubt, table.table.throw((2, 3), Style(lies_s=1.2))
    lies_until_s, table.table.planned_s = table.table.planned_s, again.rested_s
    table.play()
    assert (doubt.kind, table.game.pot) == ("bad_throw", 0)
    table.ask(requests.Dismiss(game_id=table.game.id, doubt=doubt.id))
    table.table.planned_s = lies_until_s
    table.play()
    assert (table.game.pot, table.game.tables[0].doubt) == (5, None)
