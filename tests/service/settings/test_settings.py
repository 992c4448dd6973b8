import os
import re
import tomllib
from pathlib import Path

import pytest

from hardware.panel import Wiring
from service.settings import Settings, SettingsError, load_settings
from service.settings.loading import TEMPLATE, known_keys


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("DICESTATION_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture
def load(tmp_path):
    def load(text, **options):
        (tmp_path / "s.toml").write_bytes(text.encode() if isinstance(text, str) else text)
        return load_settings(tmp_path / "s.toml", **options)

    return load


def test_the_template_shows_every_key_with_its_default(load):
    text = re.sub(r"(?m)^# ", "", TEMPLATE.read_text())
    shown = {
        f"{name}.{key}".rstrip(".")
        for name, value in tomllib.loads(text).items()
        for key in (value if isinstance(value, dict) else [""])
    }
    assert shown == set(known_keys())
    assert load(text) == Settings(data_dir="~/.local/share/dicestation")
    assert load(TEMPLATE.read_text()) == load_settings() == Settings()
    assert Settings().pins.wiring() == Wiring()


def test_options_beat_variables_which_beat_the_file(load, monkeypatch):
    monkeypatch.setenv("DICESTATION_PORT", "2")
    monkeypatch.setenv("DICESTATION_CAMERA", "pi")
    monkeypatch.setenv("DICESTATION_PINS__BUZZER", "7")
    settings = load('port = 1\ncamera = "none"\nmains_hz = 60\n[pins]\ntray_light = 8', port=0, camera=None)
    assert (settings.port, settings.camera, settings.mains_hz) == (0, "pi", 60)
    assert (settings.pins.buzzer, settings.pins.tray_light) == (7, 8)


@pytest.mark.parametrize("pins", ["17,27", "17 27", "[17, 27]"])
def test_variables_give_lists_secrets_and_switches(monkeypatch, pins):
    monkeypatch.setenv("DICESTATION_PINS__SEAT_BUTTONS", pins)
    monkeypatch.setenv("DICESTATION_ALLOWED_HOSTS", "Dice.lan, b.example.")
    monkeypatch.setenv("DICESTATION_MQTT__PASSWORD", "01234")
    monkeypatch.setenv("DICESTATION_SPEAKER__ENABLED", "yes")
    settings = load_settings()
    assert (settings.pins.seat_buttons, settings.allowed_hosts) == ((17, 27), ("dice.lan", "b.example"))
    assert (settings.mqtt.password.get_secret_value(), settings.speaker.enabled) == ("01234", True)
    assert "01234" not in repr(settings)


def test_the_file_is_found_by_variable_or_in_the_users_folder(monkeypatch, tmp_path):
    (tmp_path / "config/dicestation").mkdir(parents=True)
    (tmp_path / "config/dicestation/settings.toml").write_text("port = 81")
    assert load_settings().port == 81
    monkeypatch.setenv("DICESTATION_CONFIG", str(tmp_path / "gone.toml"))
    with pytest.raises(SettingsError, match=r"gone\.toml: No such file"):
        load_settings()


def test_paths_in_the_file_are_relative_to_it(load, tmp_path):
    settings = load('data_dir = "games"\ncamera = "a.mp4"')
    assert (settings.data_dir, Path(settings.camera)) == (tmp_path / "games", tmp_path / "a.mp4")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_from_any_editor(load, encoding, newline):
    lines = [
        'camera = " USB:1"',
        'buttons = "None"',
        "[hotspot]",
        'name = "Würfel"',
        "[pins]",
        'buzzer = "none"',
    ]
    settings = load(newline.join(lines).encode(encoding))
    assert (settings.camera, settings.buttons) == ("usb:1", "none")
    assert (settings.hotspot.name, settings.pins.buzzer) == ("Würfel", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prot = 1", "s.toml: prot: no such setting. Did you mean port?"),
        ("[pin]\nbuzzer = 7", "pin: no such setting. Did you mean pins?"),
        ("[pins]\nbuzer = 7", "pins.buzer: no such setting. Did you mean pins.buzzer?"),
        ("[mqtt]\nmains_hz = 60", "It belongs above the first section"),
        ("buzzer = 7", "It belongs under [pins]"),
        ("[pins]\nbuzzer = 17", "GPIO 17 is used twice: for the seat 1 button and for the buzzer"),
        ("[pins]\nseat_lamps = [7, 7]", "GPIO 7 is used twice: for the seat 1 lamp and for the seat 2 lamp"),
        ("[pins]\nbuzzer = 33", "pins.buzzer: should be less than or equal to 27, not 33"),
        ("[pins]\nbuzzer = false", "should be a number, not false"),
        ("[pins]\nseat_lamps = 7", "should be a list, not 7"),
        ("speaker = true", "is a section: write [speaker]"),
        (
            'camera = "picam"',
            "should be auto, pi, usb:N, virtual, none, an address or a video file, not 'picam'",
        ),
        ("camera = pi", "s.toml: not valid TOML: Invalid value (at line 1, column 10)"),
        ("camera = \u201cpi\u201d\n", "line 1, column 10"),
        ('data_dir = "C:\\Users"', "not valid TOML"),
        ('data_dir = ""', "should be a folder"),
        ("mains_hz = 55", "should be 50 or 60"),
        ('host = "pi:8080"', "no scheme or port"),
        ('allowed_hosts = ["http://dice"]', "should be a bare name"),
        ('[hotspot]\npassword = "short"', "8 to 63"),
        ("[mqtt]\npublish_events = true", "needs the broker's host"),
        ('[mqtt]\ntopic_prefix = "a/#"', "without wildcards"),
        ("port = 1\n# W\u00fcrfel".encode("cp1252"), "line 2 is not UTF-8"),
        pytest.param("#" * 100_001, "larger than 100 kB", id="huge"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        load(text)


@pytest.mark.parametrize("text", ["[mqtt]\npassword = 987654", "[mqtt]\npassword = x987654"])
def test_no_message_repeats_a_password(load, text):
    with pytest.raises(SettingsError) as raised:
        load(text)
    assert "987654" not in str(raised.value).partition("s.toml")[2]


def test_a_mistake_is_laid_at_the_right_door(load, monkeypatch):
    with pytest.raises(SettingsError, match=r"^--port: "):
        load("port = 1", port=70000)
    monkeypatch.setenv("DICESTATION_PORT", "eighty")
    with pytest.raises(SettingsError, match=r"^DICESTATION_PORT: should be a valid integer, not 'eighty'"):
        load("port = 1")
    monkeypatch.setenv("DICESTATION_PINS_BUZZER", "7")
    with pytest.raises(SettingsError, match="Did you mean DICESTATION_PINS__BUZZER"):
        load("")


def test_the_manual_lists_every_key_and_no_other():
    page = (Path(__file__).parents[3] / "docs/settings.md").read_text().partition("## Keys")[2]
    listed = [key for cell in re.findall(r"(?m)^\| (`.*?) \|", page) for key in re.findall("`(.*?)`", cell)]
    assert sorted(listed) == sorted(known_keys())
