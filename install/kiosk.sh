#!/bin/sh
# Shows the scoreboard at the address $1 on the Pi's own screen. The desktop starts it; Alt+F4 ends it.
set -eu
until curl --silent --noproxy '*' --output /dev/null --max-time 2 "$1"; do
    sleep 1
done
browser=$(command -v chromium || command -v chromium-browser)
# A fresh profile at every boot: no "restore pages?" after a power cut, and no wear on the card.
# The autoplay policy lets the page speak without a tap, which arcade buttons cannot give it.
exec "$browser" --kiosk --autoplay-policy=no-user-gesture-required --enable-speech-dispatcher \
    --user-data-dir="${XDG_RUNTIME_DIR:-/tmp}/dicestation-kiosk" \
    --no-first-run --noerrdialogs --password-store=basic --ozone-platform-hint=auto \
    --disable-background-networking --disable-component-update --disable-sync "$1"
