#!/bin/sh
# /usr/local/bin/dicestation. The commands that look at the installed station run as the station does.
set -eu
program=/opt/dicestation/venv/bin/dicestation

case "${1-}" in
address | doctor) ;;
*) exec "$program" "$@" ;;
esac

if [ "$(id -u)" -ne 0 ]; then
    echo "This needs the station's own rights: sudo dicestation $*" >&2
    exit 1
fi
# lgpio needs a working directory that it can write to.
scratch=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$scratch"' EXIT
chown dicestation "$scratch"
cd "$scratch"
setpriv --reuid dicestation --regid dicestation --init-groups \
    env HOME="$scratch" DICESTATION_CONFIG=/etc/dicestation/settings.toml DICESTATION_APPLIANCE=true \
    "$program" "$@"
