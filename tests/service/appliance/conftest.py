import os
import time

import pytest


class Commands:
    """The only programs on the PATH: shell scripts that a test writes, which log how they were called."""

    def __init__(self, folder):
        self.folder = folder

    def add(self, name, script=""):
        path = self.folder / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.folder}/calls"\n{script}\n')
        path.chmod(0o755)

    def calls(self):
        log = self.folder / "calls"
        return log.read_text().splitlines() if log.exists() else []


@pytest.fixture(autouse=True)
def commands(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    for name in [name for name in os.environ if name.startswith(("DICESTATION_", "NOTIFY_", "WATCHDOG_"))]:
        monkeypatch.delenv(name)
    return Commands(folder)


@pytest.fixture(autouse=True)
def dates_set(monkeypatch):
    """Keeps every test here away from the real clock."""
    dates = []
    monkeypatch.setattr(time, "clock_settime", lambda _clock, unix_s: dates.append(unix_s))
    return dates


@pytest.fixture
def eventually():
    def wait(condition):
        deadline_s = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline_s
            time.sleep(0.005)

    return wait
