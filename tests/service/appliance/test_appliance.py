import os
import socket
import tempfile
import time

import pytest

from service.appliance import system
from service.appliance.appliance import Appliance, ApplianceError
from service.settings import Settings

NEXT_WEEK_S = max(time.time(), system.EARLIEST_S) + 7 * 86400


@pytest.fixture
def installed():
    return Appliance(Settings(appliance=True))


@pytest.fixture(params=["path", "abstract"])
def systemd(request, monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        name = f"{'@' if request.param == 'abstract' else ''}{folder}/notify"
        line.bind(name.replace("@", "\0"))
        line.settimeout(20)
        monkeypatch.setenv("NOTIFY_SOCKET", name)
        monkeypatch.setenv("WATCHDOG_USEC", "20000")
        monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
        yield line


def test_systemd_hears_ready_and_is_pinged_only_while_the_station_is_alive(systemd, installed, eventually):
    answers = [True, False, False, True, False, False]
    installed.start(lambda: bool(answers) and answers.pop(0))
    eventually(lambda: not answers)
    installed.stop()
    assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_a_systemd_that_does_not_listen_stops_nothing(monkeypatch, tmp_path, installed, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    installed.start(lambda: True)
    installed.stop()
    assert "was not told READY=1" in caplog.text


def test_a_laptop_is_never_shut_down_redated_or_made_a_hotspot(commands, dates_set):
    for name in ("systemctl", "timedatectl", "nmcli", "espeak-ng"):
        commands.add(name, "echo no")
    laptop = Appliance(Settings(hotspot={"password": "long enough"}))
    laptop.start(lambda: True)
    laptop.say("Seventy")
    with pytest.raises(ApplianceError, match="Only an installed station"):
        laptop.shut_down()
    assert not any([laptop.offer_date(NEXT_WEEK_S), laptop.can_shut_down])
    laptop.stop()
    assert (commands.calls(), dates_set, laptop.faults()) == ([], [], [])


def test_shutting_down_asks_systemd_and_reports_a_refusal(commands, installed):
    commands.add("systemctl")
    installed.shut_down()
    assert commands.calls() == ["systemctl --no-ask-password poweroff"]
    commands.add("systemctl", "echo Access denied >&2; exit 1")
    with pytest.raises(ApplianceError, match=r"Access denied.*installer"):
        installed.shut_down()


def test_a_command_that_hangs_is_given_up(commands):
    commands.add("nmcli", "exec /bin/sleep 60")
    with pytest.raises(ApplianceError, match="did not answer"):
        system.run("nmcli", timeout_s=0.05)


def test_the_date_is_taken_once_and_the_pis_own_screen_does_not_use_up_that_turn(
    commands, installed, dates_set
):
    commands.add("timedatectl", "echo no")
    offers_s = (time.time(), NEXT_WEEK_S, NEXT_WEEK_S + 9999)
    assert [installed.offer_date(unix_s) for unix_s in offers_s] == [False, True, False]
    assert dates_set == [pytest.approx(NEXT_WEEK_S, abs=20, rel=0)]


@pytest.mark.parametrize(
    ("timedatectl", "unix_s"),
    [
        ("echo yes", NEXT_WEEK_S),
        ("exit 1", NEXT_WEEK_S),
        ("echo no", 0),
        ("echo no", NEXT_WEEK_S * 1000),
        ("echo no", float("nan")),
    ],
    ids=["synchronised", "cannot tell", "1970", "milliseconds", "not a number"],
)
def test_the_date_is_left_alone(commands, installed, dates_set, timedatectl, unix_s):
    commands.add("timedatectl", timedatectl)
    assert (installed.offer_date(unix_s), dates_set) == (False, [])
