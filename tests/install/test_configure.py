import configparser
import getpass
import json
import queue
import re
import shutil
import socket
import subprocess
import time
import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from install.configure import BROKER_LOGINS, HOTSPOT_PROFILE, SETTINGS, configure, with_value
from service.settings import SettingsError, load_settings


@pytest.fixture
def install(tmp_path):
    def install(hotspot=None, speaker=None, broker=None):
        configure(tmp_path, hotspot, speaker, broker)
        return load_settings(tmp_path / SETTINGS)

    return install


def test_a_first_install_gets_a_private_hotspot_and_no_broker(install, tmp_path):
    settings = install()
    profile = configparser.ConfigParser(interpolation=None)
    profile.read(tmp_path / HOTSPOT_PROFILE)
    assert (profile["wifi"]["mode"], profile["connection"]["autoconnect"]) == ("ap", "false")
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode() == settings.hotspot.name
    assert profile["wifi-security"]["psk"] == settings.hotspot.password.get_secret_value() != ""
    assert [(tmp_path / name).stat().st_mode & 0o777 for name in (SETTINGS, HOTSPOT_PROFILE)] == [0o600] * 2
    assert configure(tmp_path, None, None, None) == ["/var/lib/dicestation", "http://localhost:8080/", "none"]


def test_running_again_changes_nothing_and_options_change_only_their_keys(install, tmp_path):
    install(speaker=True, broker=True)
    path = tmp_path / SETTINGS
    path.write_text(mine := path.read_text().replace("# port = 8080", "port = 80  # mine"))
    install(), install(hotspot=True, speaker=True, broker=True)
    assert path.read_text() == mine
    settings = install(hotspot=False, speaker=False, broker=False)
    assert (settings.port, settings.speaker.enabled, settings.mqtt.host) == (80, False, "")
    assert install() == settings
    assert not (tmp_path / HOTSPOT_PROFILE).exists()


@pytest.mark.parametrize(
    ("zone", "hz"), [("America/Denver", 60), ("America/Santiago", 50), ("Europe/Rome", 50)]
)
def test_the_mains_frequency_is_guessed_from_the_time_zone(install, tmp_path, zone, hz):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/localtime").symlink_to(f"../usr/share/zoneinfo/{zone}")
    assert install().mains_hz == hz


@pytest.mark.parametrize(
    ("text", "message"),
    [("prot = 1", "no such setting"), ('[mqtt]\nhost = "hub"', "already names the broker")],
)
def test_settings_that_cannot_be_used_are_left_as_they_are(install, tmp_path, text, message):
    (path := tmp_path / SETTINGS).parent.mkdir(parents=True)
    path.write_text(text)
    with pytest.raises(SettingsError, match=message):
        install(broker=True)
    assert (path.read_text(), list(path.parent.iterdir())) == (text, [path])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "port = 1",
        "port = 1\n[mqtt]",
        "[ mqtt ] # mine\n  port=2\n[pins]",
        "[mqtt]\n# port = 2\nport = 3",
        "mqtt.port = 2",
        "mqtt = {port = 2}",
        "# port = 8080\n[mqtt]\n# port = 1883",
    ],
)
def test_a_key_is_set_in_its_own_section_of_any_file(text):
    before = tomllib.loads(text)
    assert tomllib.loads(with_value(text, "mqtt", "port", 9)) == before | {"mqtt": {"port": 9}}
    assert tomllib.loads(with_value(text, "", "port", 9)) == before | {"port": 9}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ['speaker.voice = "en-gb"', 'speaker = {voice = "en-gb"}\r\n[pins]\r\n'])
def test_any_file_that_the_station_reads_can_be_changed(install, tmp_path, text, encoding):
    (path := tmp_path / SETTINGS).parent.mkdir(parents=True)
    path.write_bytes(f"# Würfel\n{text}".encode(encoding))
    settings = install(speaker=True, broker=True)
    assert (settings.speaker.voice, settings.speaker.enabled, settings.mqtt.user) == ("en-gb", True, "head")
    assert (str(settings.data_dir), path.read_text("utf-8")[:8]) == ("/var/lib/dicestation", "# Würfel")


def test_every_default_that_is_still_shown_can_be_switched_on(install, tmp_path):
    settings = install(speaker=True, broker=True)
    path = tmp_path / SETTINGS
    path.write_text(re.sub(r"(?m)^# ", "", path.read_text()))
    assert load_settings(path) == settings


@pytest.fixture
def connect(install, tmp_path):
    """Logs in to a real Mosquitto that has the installer's logins."""
    password = install(broker=True).mqtt.password.get_secret_value()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    plugin = next(Path("/usr/lib").glob("*/mosquitto_dynamic_security.so"))
    (tmp_path / "conf").write_text(
        f"user {getpass.getuser()}\nlistener {port} 127.0.0.1\nallow_anonymous false\nlog_dest none\n"
        f"plugin {plugin}\nplugin_opt_config_file {tmp_path / BROKER_LOGINS}\n"
    )
    with ExitStack() as stack:
        command = [shutil.which("mosquitto") or "/usr/sbin/mosquitto", "-c", tmp_path / "conf"]
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)

        def connect(user, secret=password):
            client, heard = Client(CallbackAPIVersion.VERSION2), queue.SimpleQueue()
            client.username_pw_set(user, secret if user else None)
            client.on_connect = lambda *details: heard.put(not details[3].is_failure)
            client.on_subscribe = lambda *details: heard.put(not details[3][0].is_failure)
            client.on_message = lambda *details: heard.put(details[2].payload)
            for _ in range(2000):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.01)
            client.connect("127.0.0.1", port)
            client.loop_start()
            stack.callback(client.disconnect)
            return client, lambda: heard.get(timeout=20)

        yield connect


def test_the_head_gives_a_table_its_login_and_strangers_stay_out(connect, install, tmp_path):
    assert [connect(user, "guess")[1]() for user in (None, "head")] == [False, False]
    head, head_hears = connect("head")
    head.subscribe([("$CONTROL/dynamic-security/v1/response", 1), ("#", 1)])
    assert [head_hears(), head_hears()] == [True, True]
    login = {
        "command": "createClient",
        "username": "t2",
        "password": "code",
        "roles": [{"rolename": "table-2"}],
    }
    head.publish("$CONTROL/dynamic-security/v1", json.dumps({"commands": [login]}))
    assert json.loads(head_hears()) == {"responses": [{"command": "createClient"}]}

    table, table_hears = connect("t2", "code")
    table.subscribe("#")
    assert [table_hears(), table_hears()] == [True, False]
    table.publish("dicestation/events/bell", "not a table's to say")
    table.publish("dicestation/link/from/2", "a throw")
    assert head_hears() == b"a throw"

    install()
    logins = json.loads((tmp_path / BROKER_LOGINS).read_text())
    assert [client["username"] for client in logins["clients"]] == ["head", "t2"]
