"""Running a station from a terminal, or under systemd."""

import logging
import queue
import signal
import sys
from contextlib import suppress

from hardware.cameras.camera import CameraError
from service.appliance import qr
from service.appliance.addresses import EVERYWHERE, url
from service.appliance.heap import collect_only_new, switch_threads_often
from service.command_line import fail
from service.settings import Settings
from service.store.database import StoreError
from service.web.server import PortError, Server


def run(settings: Settings, *, demo: str | None = None) -> None:
    """Serve until told to stop."""
    logging.basicConfig(format="%(levelname)s: %(message)s")
    stop: queue.SimpleQueue[int] = queue.SimpleQueue()  # unlike an Event, safe to use in a signal handler
    for number in _stop_signals():
        signal.signal(number, lambda number, _: stop.put(number))
    try:
        server = Server(settings, demo=demo)
    except (CameraError, PortError, StoreError) as error:
        fail(error)
    collect_only_new()
    switch_threads_often()
    with server:
        print(*_greeting(server), sep="\n", flush=True)
        while server.serving:
            with suppress(queue.Empty):
                stop.get(timeout=1)
                return
        fail("The web server has stopped.")


def _stop_signals() -> list[int]:
    """The last is that of a terminal that is closed."""
    signals: list[int] = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        signals.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signals.append(signal.SIGHUP)
    return signals


def _greeting(server: Server) -> list[str]:
    settings, station = server.live.settings, server.live.state.station
    here = url("localhost" if settings.host in EVERYWHERE else settings.host, settings.port)
    lines = [f"dicestation {station.version} is ready at {here}"]
    if not here.startswith(station.address):
        lines.append(f"On other devices, open {station.address}/")
        lines += [qr.terminal(station.address)] if sys.stdout.isatty() else []
    if not settings.appliance:  # there this goes to the system's log, which more people can read
        lines.append(f"The host's PIN is {server.live.pin}.")
    if station.demo:
        lines.append("A game plays itself on the virtual tray until you take over. Nothing is kept.")
    elif station.camera == "virtual" and settings.camera == "auto":
        lines.append("This is no Raspberry Pi, so dice roll in a virtual tray. Pick a webcam on the page.")
    return [
        *lines,
        *(fault.message for fault in station.faults),
        *filter(None, [station.notice, server.https.problem]),
    ]
