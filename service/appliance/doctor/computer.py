"""Checks of the computer itself: power, rights, network and storage."""

import getpass
import os
import platform
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hardware.board import is_pi, pi_model
from service.appliance import addresses, hotspot
from service.appliance.doctor.finding import Finding, fault, fine
from service.appliance.system import ApplianceError, run
from service.settings import Settings
from service.store import backups, checks, database
from service.store.lineage import Lineage

DEVICES = Path("/dev")
GROUP_DEVICES = {
    "gpio": ("gpiochip*",),
    "video": ("video*", "media*", "dma_heap/linux,cma", "dma_heap/vidbuf_cached"),
    "audio": ("snd/pcm*",),
}
LEAST_FREE_MB = 200
# Bits of `vcgencmd get_throttled` that stay set until the next boot.
WAS_UNDERPOWERED, WAS_THROTTLED = 1 << 16, 1 << 18
LOGIN_MANAGER = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
HOTSPOT_RIGHTS = ("network-control", "wifi.share.protected", "wifi.scan", "settings.modify.system")
REINSTALL = "Run the installer again."


def check_board(_settings: Settings) -> Iterator[Finding]:
    model, events = pi_model(), 0
    if model:
        with suppress(ApplianceError, ValueError):
            events = int(run("vcgencmd", "get_throttled").partition("=")[2], 16)
    if events & WAS_UNDERPOWERED:
        yield fault("computer", "The power has dipped. Use the official supply, and another for the lamps.")
    elif events & WAS_THROTTLED:
        yield fault("computer", "The Pi has slowed down from heat. Give it air, a heat sink or a fan.")
    else:
        yield fine("computer", f"{model or 'Not a Raspberry Pi'}, {platform.machine()}.")


def check_permissions(settings: Settings) -> Iterator[Finding]:
    needed = {
        "gpio": settings.buttons == "gpio" or (settings.buttons == "auto" and is_pi()),
        "video": settings.camera_source.partition(":")[0] in ("auto", "pi", "usb"),
        "audio": settings.speaker.enabled,
    }
    problems = []
    for group, patterns in GROUP_DEVICES.items():
        devices = sorted(device for pattern in patterns for device in DEVICES.glob(pattern) if needed[group])
        if closed := [device for device in devices if not os.access(device, os.R_OK | os.W_OK)]:
            user = "dicestation" if settings.appliance else getpass.getuser()
            problems.append(f"{closed[0]} may not be used. Run `sudo adduser {user} {group}`, and reboot.")
    if settings.appliance:
        try:
            if '"yes"' not in run("busctl", "call", *LOGIN_MANAGER, "CanPowerOff"):
                problems.append(f"The station may not shut the Pi down. {REINSTALL}")
        except ApplianceError as error:
            problems.append(f"The right to shut down cannot be checked ({error}). Reboot the Pi.")
    yield from [fault("permissions", each) for each in problems] or [
        fine("permissions", "All that is needed.")
    ]


def check_network(settings: Settings) -> Iterator[Finding]:
    if settings.host in addresses.EVERYWHERE and not addresses.network_addresses():
        yield fault(
            "network", "Phones cannot reach the station. Join a network, or wait a minute for the hotspot."
        )
    else:
        yield fine("network", " or ".join(addresses.urls(settings.host, settings.port)))
    if settings.appliance and settings.hotspot.password.get_secret_value():
        problem = _hotspot_problem()
        yield (
            fault("hotspot", problem) if problem else fine("hotspot", f'"{settings.hotspot.name}" is ready.')
        )


def _hotspot_problem() -> str | None:
    try:
        if run("nmcli", "radio", "wifi").strip() != "enabled":
            return "Wi-Fi is off. Set the WLAN country in `sudo raspi-config`, under Localisation Options."
        if hotspot.PROFILE not in hotspot.wifi_profiles():
            return f"NetworkManager has no profile {hotspot.PROFILE}. {REINSTALL}"
        rights = run("nmcli", "--terse", "general", "permissions").splitlines()
    except ApplianceError as error:
        return f"{error}. Install and start NetworkManager, or run the installer with --no-hotspot."
    if any(f"org.freedesktop.NetworkManager.{right}:yes" not in rights for right in HOTSPOT_RIGHTS):
        return f"The station may not start its hotspot, or may not join other networks. {REINSTALL}"
    return None


def check_storage(settings: Settings) -> Iterator[Finding]:
    data_dir = settings.data_dir.absolute()
    folder = next(each for each in (data_dir, *data_dir.parents) if os.access(each, os.F_OK))
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
    except OSError as error:
        yield fault(
            "storage",
            f"Nothing can be saved in {folder} ({error.strerror}). Free some space, give the folder to the "
            "station's user, or change `data_dir`. A card that has turned read-only needs replacing.",
        )
        return
    free_mb = shutil.disk_usage(folder).free // 1_000_000
    if free_mb < LEAST_FREE_MB:
        yield fault("storage", f"Only {free_mb} MB are free. Delete something, or lower `picture_cap_mb`.")
    else:
        yield fine("storage", f"{data_dir}, with {free_mb:,} MB free.")
    if (data_dir / database.FILE_NAME).exists():
        yield _check_database(data_dir)


def _check_database(data_dir: Path) -> Finding:
    path, kept = data_dir / database.FILE_NAME, backups.backups(data_dir)
    try:
        checks.check(path)
        # Beside a running station a backup may be made in between, so only these are compared.
        backups.check_not_behind(kept, Lineage.of(path))
    except database.DamagedError as error:
        return fault(
            "database", f"{error} Restart the station: it keeps the file aside and restores a backup."
        )
    except database.StoreError as error:
        return fault("database", str(error))
    return fine("database", f"Sound. Backups: {len(kept)}.")
