"""Which button gets which seat."""

import pytest

from hardware import board
from hardware.panel import STATION, Button, Device, HeldLong, LampMode, Pressed, Tapped, wired
from hardware.panel.plug_ins import Found
from harness.stepped import stepped
from service.devices.buttons import ASK_S, page_button
from service.schema import requests
from service.schema.buttons import PagePress, SeatAction

ENCODER, OTHER = (Device("0079:0006", port=port, name="Encoder") for port in "12")
KEYBOARD = Device("046d:c31c", port="3", name="Keyboard")


def button(number, device=ENCODER):
    return Button(device, f"button {number}", "button")


def key(letter):
    return Button(KEYBOARD, f"key {letter}", "key")


@pytest.fixture
def table(tmp_path):
    with stepped(tmp_path) as station:
        station.panel.plug_ins.close()
        connect(station, ENCODER, OTHER, KEYBOARD)
        yield station


def connect(table, *devices):
    table.panel.plug_ins.found = Found(devices)
    table.station.tick()


def tap(table, *buttons):
    for each in buttons:
        table.now_s += 1.5
        table.station.press(Pressed(each, table.now_s))
        table.station.press(Tapped(each, table.now_s))
        table.station.tick()


def act(table, kind, seat):
    table.station.seat_buttons.act(SeatAction(type=kind, seat=seat), table.now_s)


def start(table, *names):
    table.ask(requests.StartGame(game="bank", players=[requests.Player(name=name) for name in names]))


def claims(table):
    return {claim.seat: claim.button for claim in table.station.seat_buttons.view().claims}


def drafted(table):
    return [(player.name, player.seat) for player in table.state.set_up.players]


def faults(table):
    return [fault.message for fault in table.state.station.faults]


def test_each_of_24_players_claims_a_button_and_the_last_one_banks(table):
    buttons = [button(number, device) for device in (ENCODER, OTHER) for number in range(1, 13)]
    tap(table, *buttons, button(13))
    assert drafted(table) == [(f"Player {seat}", seat) for seat in range(1, 25)]
    tap(table, wired(STATION))
    table.type_roll(2, 3)
    tap(table, buttons[-1])
    assert {name: score for name, score in table.scores.items() if score} == {"Player 24": 5}
    assert table.panel.lamps()[24] is LampMode.ON


def test_whoever_only_pressed_a_button_has_no_name_at_any_seat(table):
    buttons = [button(number, device) for device in (ENCODER, OTHER) for number in range(1, 13)]
    tap(table, *buttons)
    assert not table.state.set_up.named
    tap(table, buttons[8], buttons[23])
    assert [seat for _, seat in drafted(table)] == [*range(1, 9), *range(10, 24)]


@pytest.mark.parametrize(("seats", "expected"), [((5, None), [5, 1]), ((5, 2), [5, 2])])
def test_a_new_button_goes_to_whoever_waits_for_one(table, seats, expected):
    players = [requests.Player(name=name, seat=seat) for name, seat in zip("AB", seats, strict=True)]
    table.ask(requests.SetUp(players=players))
    tap(table, button(7))
    assert [seat for _, seat in drafted(table)] == expected
    assert claims(table) == {1 if None in seats else 5: "button 7"}


def test_a_wired_button_that_has_been_pressed_keeps_its_seat_from_plug_in_ones(table):
    table.panel.kind = "gpio"
    tap(table, wired(1), wired(1), button(1))
    assert drafted(table) == [("Player 2", 2)]
    assert table.state.station.seat_buttons.working == (1, 2)


def test_a_long_hold_makes_the_station_button_only_while_there_is_none(table):
    for held in (button(1), button(2)):
        table.station.press(Pressed(held, table.now_s))
        table.station.press(HeldLong(held, table.now_s + 3))
    assert claims(table) == {STATION: "button 1", 1: "button 2"}
    tap(table, button(3), button(1))
    assert list(table.scores) == ["Player 1", "Player 2"]


def test_in_a_game_a_button_gets_a_seat_only_when_asked_and_a_bank_is_no_answer(table):
    tap(table, button(1))
    start(table, "Ada", "Bo")
    table.type_roll(2, 3)
    tap(table, button(2), button(2))
    act(table, "ask", 2)
    tap(table, button(1), button(3))
    assert (claims(table), table.scores) == ({1: "button 1", 2: "button 3"}, {"Ada": 5, "Bo": 0})


def test_the_press_that_answers_does_nothing_else_and_the_question_lapses(table):
    tap(table, button(1), button(2))
    act(table, "ask", STATION)
    tap(table, button(3))
    assert table.game is None
    act(table, "ask", 9)
    table.now_s += ASK_S
    table.station.tick()
    tap(table, button(3))
    assert (len(table.scores), table.state.station.seat_buttons.asked) == (2, None)


@pytest.mark.parametrize(("hdmi", "expected"), [("connected", {}), ("disconnected", {1: "key P"})])
def test_one_key_claims_by_itself_only_on_a_pi_with_no_screen(table, monkeypatch, tmp_path, hdmi, expected):
    (tmp_path / "model").write_text("Raspberry Pi 5 Model B\0")
    (tmp_path / "card1-HDMI-A-1").mkdir()
    (tmp_path / "card1-HDMI-A-1/status").write_text(hdmi + "\n")
    monkeypatch.setattr(board, "MODEL_FILE", tmp_path / "model")
    monkeypatch.setattr(board, "DISPLAYS", tmp_path)
    tap(table, *map(key, "PASWORD"), Button(OTHER, "handset 1, blue", "spare"))
    assert claims(table) == expected


def test_a_gamepad_that_both_the_station_and_its_page_hear_claims_one_seat(table):
    tap(table, button(1))
    table.station.press(
        Pressed(page_button(PagePress(device="Pad", gamepad=0, button="A")), table.now_s + 0.05)
    )
    assert drafted(table) == [("Player 1", 1)]


def test_a_lost_device_is_a_fault_unless_nobody_in_the_game_needs_it(table):
    tap(table, button(1), button(2), button(1, OTHER))
    connect(table, ENCODER)
    assert faults(table) == ["Encoder is unplugged or asleep (seat 3). Plug it back in, or wake it."]
    start(table, "Ada", "Bo")
    assert faults(table) == []
    connect(table)
    assert "(Ada and Bo)" in faults(table)[0]
    act(table, "free", 1)
    table.station.tick()
    assert "(Bo)" in faults(table)[0]
