"""The files that install.sh derives from the settings. It runs this with the station's own Python."""

import argparse
import base64
import hashlib
import json
import os
import re
import secrets
import sys
import uuid
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import Comment, Table

from service.appliance.addresses import EVERYWHERE, url
from service.appliance.hotspot import ADDRESS, PROFILE
from service.link.logins import roles as link_roles
from service.settings import Settings, SettingsError, load_settings
from service.settings.loading import TEMPLATE, read_text

SETTINGS = "etc/dicestation/settings.toml"
DATA_DIR = "/var/lib/dicestation"
HOTSPOT_PROFILE = f"etc/NetworkManager/system-connections/{PROFILE}.nmconnection"
BROKER_LOGINS = "var/lib/mosquitto/dicestation-logins.json"
BROKER_HOST, BROKER_USER = "127.0.0.1", "head"

SIXTY_HZ_ZONES = re.compile(
    r"America/(?!Argentina|Asuncion|Barbados|Jamaica|La_Paz|Montevideo|Nuuk|Punta_Arenas|Santiago)"
    r"|US/|Canada/|Asia/(Manila|Riyadh|Seoul|Taipei)|Pacific/(Guam|Honolulu)"
)

# The Pi's Wi-Fi chip is reliable as an access point on 2.4 GHz with plain WPA2, without PMF (1 is off).
PROFILE_TEXT = """\
[connection]
id={profile}
uuid={uuid}
type=wifi
autoconnect=false

[wifi]
mode=ap
band=bg
ssid={ssid}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={psk}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


def with_value(text: str, section: str, key: str, value: str | int | bool) -> str:
    """Settings text with one key set, in place of its line or commented default. All else is kept."""
    document = tomlkit.parse(_uncommented(text, section, key))
    (document.setdefault(section, {}) if section else document)[key] = value
    return document.as_string()


def _uncommented(text: str, section: str, key: str) -> str:
    """The template invites an owner to remove a default's #, which would then give the key twice."""
    document = tomlkit.parse(text)
    table = document.get(section) if section else document
    keys = table.value if isinstance(table, Table) else table
    if isinstance(keys, Container) and key not in keys:
        defaults = [line for line in read_text(TEMPLATE).splitlines() if line.startswith(f"# {key} = ")]
        for _, item in keys.body:
            if isinstance(item, Comment) and item.trivia.comment in defaults:
                item.trivia.comment = item.trivia.comment.removeprefix("# ")
                break
    return document.as_string()


def write_settings(root: Path, hotspot: bool | None, speaker: bool | None, broker: bool | None) -> Settings:
    """Make the file or change what was asked for. None keeps a choice as it is."""
    path = root / SETTINGS
    changes: list[tuple[str, str, str | int | bool]] = []
    if path.exists():
        before = load_settings(path)
        if "data_dir" not in before.model_fields_set:
            changes.append(("", "data_dir", DATA_DIR))
    else:
        before = Settings()
        zone = str((root / "etc/localtime").resolve()).partition("zoneinfo/")[2]
        changes += [("", "data_dir", DATA_DIR), ("", "mains_hz", 60 if SIXTY_HZ_ZONES.match(zone) else 50)]
        changes.append(("hotspot", "name", f"dicestation-{secrets.token_hex(2)}"))
        hotspot = hotspot is not False
    if hotspot is not None and hotspot != bool(before.hotspot.password.get_secret_value()):
        changes.append(("hotspot", "password", _easy_password() if hotspot else ""))
    if speaker is not None:
        changes.append(("speaker", "enabled", speaker))
    if broker is not None and broker != _uses_own_broker(before):
        changes += _broker_changes(before, broker)
    if changes:
        text = read_text(path if path.exists() else TEMPLATE)
        for change in changes:
            text = with_value(text, *change)
        draft = _draft(path, text)
        try:
            load_settings(draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return load_settings(path)


def _easy_password() -> str:
    """Some 59 bits, in letters and digits that cannot be mistaken for one another."""
    return "-".join(
        "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4)) for _ in range(3)
    )


def _uses_own_broker(settings: Settings) -> bool:
    return (settings.mqtt.host, settings.mqtt.user) == (BROKER_HOST, BROKER_USER)


def _broker_changes(before: Settings, wanted: bool) -> list[tuple[str, str, str | int | bool]]:
    if wanted and before.mqtt.host:
        raise SettingsError(
            f"[mqtt] already names the broker {before.mqtt.host}. Clear it, or drop --broker."
        )
    login = (BROKER_HOST, BROKER_USER, secrets.token_urlsafe(24)) if wanted else ("", "", "")
    changes: list[tuple[str, str, str | int | bool]] = [] if wanted else [("mqtt", "publish_events", False)]
    return changes + [
        ("mqtt", key, value) for key, value in zip(("host", "user", "password"), login, strict=True)
    ]


def hotspot_profile(settings: Settings) -> str:
    """A NetworkManager keyfile. The name goes in as bytes and the password escaped, so any will do."""
    return PROFILE_TEXT.format(
        profile=PROFILE,
        uuid=uuid.uuid5(uuid.NAMESPACE_DNS, PROFILE),
        ssid="".join(f"{byte};" for byte in settings.hotspot.name.encode()),
        psk=settings.hotspot.password.get_secret_value().replace("\\", "\\\\").replace(" ", "\\s"),
        address=ADDRESS,
    )


def broker_logins(settings: Settings, earlier: dict[str, Any]) -> dict[str, Any]:
    """For Mosquitto's dynamic security plugin, through which the head station gives tables their logins."""
    salt, rounds = secrets.token_bytes(12), 101
    digest = hashlib.pbkdf2_hmac("sha512", settings.mqtt.password.get_secret_value().encode(), salt, rounds)
    head = {
        "username": BROKER_USER,
        "password": base64.b64encode(digest).decode(),
        "salt": base64.b64encode(salt).decode(),
        "iterations": rounds,
        "roles": [{"rolename": "head"}],
    }
    roles = {role["rolename"]: role for role in (*earlier.get("roles", []), *link_roles(settings.mqtt))}
    return earlier | {
        "defaultACLAccess": {
            "publishClientSend": False,
            "publishClientReceive": True,
            "subscribe": False,
            "unsubscribe": True,
        },
        "clients": [head, *(each for each in earlier.get("clients", []) if each["username"] != BROKER_USER)],
        "roles": list(roles.values()),
    }


def _draft(path: Path, text: str) -> Path:
    """A private file beside `path`, safely on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    with os.fdopen(
        os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8"
    ) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    return draft


def configure(root: Path, hotspot: bool | None, speaker: bool | None, broker: bool | None) -> list[str]:
    """Write the files, and return what install.sh needs: data folder, the page's address, broker's port."""
    settings = write_settings(root, hotspot, speaker, broker)
    profile, logins = root / HOTSPOT_PROFILE, root / BROKER_LOGINS
    if settings.hotspot.password.get_secret_value():
        _draft(profile, hotspot_profile(settings)).replace(profile)
    else:
        profile.unlink(missing_ok=True)
    if own_broker := _uses_own_broker(settings):
        earlier = json.loads(logins.read_text(encoding="utf-8")) if logins.exists() else {}
        _draft(logins, json.dumps(broker_logins(settings, earlier), indent=1)).replace(logins)
    page = url("localhost" if settings.host in EVERYWHERE else settings.host, settings.port)
    return [str(settings.data_dir), page, str(settings.mqtt.port) if own_broker else "none"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for choice in ("hotspot", "speaker", "broker"):
        parser.add_argument(f"--{choice}", action=argparse.BooleanOptionalAction)
    try:
        print(*configure(Path("/"), **vars(parser.parse_args())), sep="\n")
    except (SettingsError, OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
