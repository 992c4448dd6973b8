#!/bin/bash
# Installs, upgrades or removes dicestation on 64-bit Raspberry Pi OS. docs/install.md explains it.
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
SOURCE=$(dirname "$HERE")
PROGRAM=/opt/dicestation
SETTINGS=/etc/dicestation/settings.toml
COMMAND=/usr/local/bin/dicestation
UNIT=/etc/systemd/system/dicestation.service
POWER_RULES=/etc/polkit-1/rules.d/50-dicestation.rules
HOTSPOT_RULES=/etc/polkit-1/rules.d/50-dicestation-hotspot.rules
BUZZ_RULES=/etc/udev/rules.d/70-dicestation-buzz.rules
HOTSPOT_PROFILE=/etc/NetworkManager/system-connections/dicestation-hotspot.nmconnection
WIFI_AWAKE=/etc/NetworkManager/conf.d/dicestation-wifi-awake.conf
KIOSK=/etc/xdg/autostart/dicestation-kiosk.desktop
BROKER=/etc/mosquitto/conf.d/dicestation.conf
BROKER_LOGINS=/var/lib/mosquitto/dicestation-logins.json
NO_VOICE=$PROGRAM/no-voice
PYTHON=/usr/bin/python3

usage() {
    cat <<'END'
Usage: sudo install/install.sh [OPTION]...
Run it again to upgrade or to change an option. Games, settings and earlier choices are kept.

  --kiosk,   --no-kiosk     show the scoreboard on the Pi's own screen at boot (needs the desktop)
  --speaker, --no-speaker   call the game through the Pi's speaker
  --voice,   --no-voice     fetch the caller's natural voice, about 300 MB (on unless declined)
  --hotspot, --no-hotspot   offer Wi-Fi when no known network is found (on unless declined)
  --broker,  --no-broker    run Mosquitto, so that other stations can join this one's party
  --remove                  remove the program, and keep games and settings
END
}

step() { printf '\n== %s\n' "$*"; }
warn() { printf 'Note: %s\n' "$*" >&2; }
fail() {
    printf 'Stopped: %s\n' "$*" >&2
    exit 1
}
has() { command -v "$1" >/dev/null; }
is_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }
# Not so in an image that is being built.
is_booted() { [ -d /run/systemd/system ]; }
is_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]; }

check_machine() {
    [ "$(id -u)" -eq 0 ] || fail "run this with sudo."
    if ! has apt-get || ! has systemctl; then fail "this needs Raspberry Pi OS or Debian."; fi
    case $(dpkg --print-architecture) in
    arm64 | amd64) ;;
    *) fail "this system is 32-bit, and onnxruntime is not made for it. Flash Raspberry Pi OS (64-bit)." ;;
    esac
    grep -qE '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        warn "this installer is made for Bookworm and Trixie."
}

apt_install() {
    local package missing=()
    for package in "$@"; do is_installed "$package" || missing+=("$package"); done
    [ ${#missing[@]} -eq 0 ] || apt_get_newest "${missing[@]}"
}

apt_get_newest() {
    if [ -z "${apt_is_fresh-}" ]; then
        apt-get update -q || warn "apt's lists could not all be updated."
        apt_is_fresh=yes
    fi
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "$@"
}

picamera2_is_old() { dpkg --compare-versions "$(dpkg-query -W -f '${Version}' python3-picamera2)" lt 0.3.20; }

# An older one cannot let go of a camera whose cable has come loose.
upgrade_picamera2() {
    picamera2_is_old || return 0
    apt_get_newest python3-picamera2
    if picamera2_is_old; then fail "this needs picamera2 0.3.20 or later. Run 'sudo apt update && sudo apt full-upgrade'."; fi
}

install_packages() {
    step "System packages"
    apt_install python3 python3-venv python3-numpy python3-evdev espeak-ng alsa-utils polkitd avahi-daemon iw dnsmasq-base
    # From apt, which pairs them with the system's libcamera. Plain Debian has neither.
    if is_pi || [ -e /etc/rpi-issue ]; then
        apt_install python3-picamera2 python3-lgpio
        upgrade_picamera2
    else
        warn "this is not Raspberry Pi OS, so there will be no Pi camera and no pins."
    fi
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "this needs Python 3.11 or later."
}

# Sets `environment`. A new one is built beside the old, which plays on if anything here fails.
build_environment() {
    step "The program"
    local numpy pins fingerprint
    pins=$SOURCE/constraints/pi-$("$PYTHON" -I -c 'import sysconfig; print(sysconfig.get_python_version())').txt
    if [ ! -e "$pins" ]; then
        warn "no library versions have been tested with this Python, so the newest are installed."
        pins=/dev/null
    fi
    numpy=$("$PYTHON" -I -c 'import numpy; print(numpy.__version__)')
    fingerprint=$(
        cd "$SOURCE"
        {
            "$PYTHON" --version
            echo "$numpy"
            cat "$pins"
            find pyproject.toml NOTICE.md scorer vision models hardware service -type f ! -name '*.pyc' -print0 |
                LC_ALL=C sort -z | xargs -0 sha256sum
        } | sha256sum | cut -c 1-12
    )
    environment=$PROGRAM/venv-$fingerprint
    if [ -e "$environment/complete" ] && loads; then
        echo "Already up to date."
        return
    fi
    rm -rf "$environment"
    "$PYTHON" -m venv --system-site-packages "$environment"
    # apt's camera modules are built for apt's numpy and break on another.
    { cat "$pins" && echo "numpy==$numpy"; } >"$environment/constraints.txt"
    if ! "$environment/bin/pip" install --no-cache-dir --only-binary :all: --disable-pip-version-check \
        --constraint "$environment/constraints.txt" "$SOURCE" || ! loads; then
        rm -rf "$environment"
        fail "the program could not be installed; the reason is above. Any earlier version is untouched."
    fi
    sync
    touch "$environment/complete"
}

loads() {
    "$environment/bin/python" -I -c 'import models, cv2, evdev, onnxruntime, service.web.server' || return
    if is_installed python3-picamera2; then "$environment/bin/python" -I -c 'import picamera2'; fi
}

add_user() {
    getent passwd dicestation >/dev/null ||
        useradd --system --user-group --home-dir /var/lib/dicestation --shell /usr/sbin/nologin dicestation
    local group
    for group in gpio video audio input; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" dicestation; fi
    done
}

# Sets `page` and `broker_port`.
write_settings() {
    step "Settings"
    local answers data
    answers=$("$environment/bin/python" -I "$HERE/configure.py" "${choices[@]}") ||
        fail "$SETTINGS has the mistake shown above. Any earlier version is untouched."
    { read -r data && read -r page && read -r broker_port; } <<<"$answers"
    # It holds passwords.
    chown root:dicestation "$SETTINGS"
    chmod 640 "$SETTINGS"
    chmod 755 "$(dirname "$SETTINGS")"
    [ -d "$data" ] || install -d -o dicestation -g dicestation -m 750 "$data"
    echo "Settings are in $SETTINGS, and games in $data."
}

set_up_voice() {
    if [ "$voice" = no ]; then
        rm -rf "$PROGRAM/voice"
        touch "$NO_VOICE"
        return
    fi
    step "The natural voice"
    rm -f "$NO_VOICE"
    "$environment/bin/dicestation" voice --config "$SETTINGS" ||
        warn "the caller keeps its plain voice. Run the installer again to try once more."
}

set_up_hotspot() {
    if [ -e "$HOTSPOT_PROFILE" ]; then
        install -D -m 644 "$HERE/hotspot.rules" "$HOTSPOT_RULES"
        has nmcli || warn "the hotspot needs NetworkManager, which is not installed. --no-hotspot turns it off."
    else
        rm -f "$HOTSPOT_RULES"
    fi
    if is_booted && has nmcli; then nmcli connection reload || warn "NetworkManager is not running."; fi
}

allow_buzz_lamps() {
    install -D -m 644 "$HERE/buzz.rules" "$BUZZ_RULES"
    is_booted || return 0
    # For a set that is plugged in already.
    if ! udevadm control --reload || ! udevadm trigger --action=add --subsystem-match=leds; then
        warn "the lamps of a Buzz! set light from the next boot on."
    fi
}

# Power saving holds back packets for a dozing Pi, and so makes phones' BANKs late.
keep_wifi_awake() {
    has nmcli || return 0
    install -D -m 644 /dev/stdin "$WIFI_AWAKE" <<END
# Written by dicestation's installer. 2 turns power saving off.
[connection-dicestation]
wifi.powersave=2
END
    is_booted || return 0
    nmcli general reload conf || return 0
    # That holds from the next connection on. Reconnecting now would cut off an installer that runs over SSH.
    local device
    for device in $(iw dev | awk '$1 == "Interface" { print $2 }'); do
        iw dev "$device" set power_save off || warn "Wi-Fi power saving stays on until the next boot."
    done
}

finish() {
    if is_booted && has nmcli && [ "$(LC_ALL=C nmcli radio wifi)" = disabled ]; then
        step "Installed, but Wi-Fi is off"
        echo "Without it there is no hotspot, and phones need a router with a cable to this Pi. To turn it on, set"
        echo "the WLAN Country under Localisation Options in 'sudo raspi-config', and run 'sudo nmcli radio wifi on'."
    else
        step "Ready"
    fi
    "$COMMAND" address
    printf '\n%s\n' "'sudo dicestation address' shows this again, and 'sudo dicestation doctor' checks the hardware."
    if [ -e "$HOTSPOT_PROFILE" ]; then
        echo "The hotspot takes 7 to 10 devices. For a bigger party, see 'With no router' in docs/install.md."
    fi
}

check_broker() {
    [[ " ${choices[*]} " = *" --broker "* ]] || return 0
    if grep -rsE --include '*.conf' --exclude "$(basename "$BROKER")" '^\s*(listener|port)\s' /etc/mosquitto; then
        fail "Mosquitto is already set up here, as shown above. Name it under [mqtt] in the settings instead."
    fi
}

set_up_broker() {
    if [ "$broker_port" = none ]; then
        remove_broker
        return
    fi
    step "Mosquitto"
    apt_install mosquitto
    chown -R mosquitto: "$(dirname "$BROKER_LOGINS")"
    cat >"$BROKER" <<END
# Written by dicestation's installer.
listener $broker_port
allow_anonymous false
plugin $(dpkg -L mosquitto | grep '/mosquitto_dynamic_security\.so$')
plugin_opt_config_file $BROKER_LOGINS
set_tcp_nodelay true
max_packet_size 1000000
END
    systemctl enable --quiet mosquitto
    if is_booted; then systemctl restart mosquitto; fi
}

remove_broker() {
    [ -e "$BROKER" ] || return 0
    rm -f "$BROKER" "$BROKER_LOGINS"
    # Left running, it would fall back to admitting anyone on this computer.
    is_installed mosquitto || return 0
    systemctl disable --quiet mosquitto
    if is_booted; then systemctl stop mosquitto; fi
}

check_kiosk() {
    if [ "$kiosk" = yes ] && ! is_installed lightdm; then
        fail "--kiosk needs Raspberry Pi OS with the desktop. Any other screen's browser can show the page."
    fi
}

set_up_kiosk() {
    if [ "$kiosk" = no ]; then
        rm -f "$KIOSK" "$PROGRAM/kiosk.sh"
        return
    fi
    step "Kiosk"
    # Chromium has no voice of its own on Linux.
    apt_install curl speech-dispatcher speech-dispatcher-espeak-ng
    has chromium || has chromium-browser || apt_install chromium
    install -D -m 755 "$HERE/kiosk.sh" "$PROGRAM/kiosk.sh"
    install -D -m 644 /dev/stdin "$KIOSK" <<END
[Desktop Entry]
Type=Application
Name=dicestation
Exec=$PROGRAM/kiosk.sh $page
END
    if is_booted && has raspi-config; then
        raspi-config nonint do_blanking 1 || warn "turn off screen blanking in raspi-config."
    fi
    echo "The scoreboard fills the screen from the next boot on."
}

start_service() {
    step "The service"
    if is_booted && [ -e "$UNIT" ]; then systemctl stop dicestation; fi
    ln -sfn "$(basename "$environment")" "$PROGRAM/venv"
    find "$PROGRAM" -mindepth 1 -maxdepth 1 -name 'venv-*' ! -path "$environment" -exec rm -rf {} +
    install -D -m 755 "$HERE/command.sh" "$COMMAND"
    install -D -m 644 "$HERE/dicestation.rules" "$POWER_RULES"
    install -D -m 644 "$HERE/dicestation.service" "$UNIT"
    systemctl enable --quiet dicestation
    sync
    if ! is_booted; then
        warn "systemd is not running here, so the station starts at the next boot."
        return
    fi
    systemctl daemon-reload
    if ! systemctl start dicestation; then
        journalctl --unit dicestation --lines 15 --no-pager --output cat
        fail "the station did not start. 'sudo dicestation doctor' says what to do."
    fi
}

remove() {
    if [ -e "$UNIT" ]; then
        if is_booted; then systemctl stop dicestation; fi
        systemctl disable --quiet dicestation
    fi
    rm -rf "$PROGRAM"
    rm -f "$UNIT" "$COMMAND" "$POWER_RULES" "$BUZZ_RULES" "$KIOSK" "$HOTSPOT_PROFILE" "$WIFI_AWAKE"
    remove_broker
    if is_booted; then systemctl daemon-reload; fi
    echo "dicestation is removed. Its games and settings are kept. To delete those too:"
    echo "  sudo rm -r /var/lib/dicestation /etc/dicestation && sudo userdel dicestation"
    # Last, since this may be running over the hotspot.
    set_up_hotspot
}

main() {
    local option removing=no
    choices=()
    kiosk=no
    if [ -e "$KIOSK" ]; then kiosk=yes; fi
    voice=yes
    if [ -e "$NO_VOICE" ]; then voice=no; fi
    for option in "$@"; do
        case $option in
        --kiosk) kiosk=yes ;;
        --no-kiosk) kiosk=no ;;
        --voice) voice=yes ;;
        --no-voice) voice=no ;;
        --speaker | --no-speaker | --hotspot | --no-hotspot | --broker | --no-broker) choices+=("$option") ;;
        --remove) removing=yes ;;
        -h | --help)
            usage
            return
            ;;
        *)
            usage >&2
            fail "there is no option $option."
            ;;
        esac
    done
    check_machine
    if [ "$removing" = yes ]; then
        remove
        return
    fi
    check_kiosk
    check_broker
    install_packages
    build_environment
    add_user
    write_settings
    set_up_voice
    set_up_broker
    set_up_kiosk
    set_up_hotspot
    keep_wifi_awake
    allow_buzz_lamps
    start_service
    finish
}

main "$@"
