"""Everything that the station asks of the computer that it runs on."""

import shutil
import threading
from collections.abc import Callable

from service.appliance import qr, watchdog
from service.appliance.hotspot import HotspotControl
from service.appliance.speaker import Speaker
from service.appliance.system import ApplianceError, Calendar, power_off
from service.appliance.wifi import Wifi
from service.calls.catalogue import catalogue
from service.settings import Settings
from service.voice.voice import Voice

__all__ = ["Appliance", "ApplianceError"]


class Appliance:
    """The computer's services. Power, date and network are touched only with the `appliance` setting."""

    def __init__(self, settings: Settings, is_linked_table: Callable[[], bool] = lambda: False) -> None:
        self.can_shut_down = settings.appliance
        self.wifi_code = qr.wifi_code(settings.hotspot)
        self._calendar = Calendar() if settings.appliance else None
        self._hotspot = HotspotControl(is_linked_table) if settings.appliance and self.wifi_code else None
        self.wifi = Wifi(self._hotspot) if self._hotspot else None
        self.voice = Voice(settings.voice_dir, settings.data_dir)
        self._speaker_settings = settings.speaker
        self._speaker = Speaker(settings.speaker, self.voice) if settings.speaker.enabled else None
        self._stopped = threading.Event()

    @property
    def speaks(self) -> bool | None:
        """None if it is off, and has no voice with which to be turned on."""
        return self._speaker is not None if self._speaker or shutil.which("espeak-ng") else None

    def switch_speaker(self, on: bool) -> None:
        if on:
            self._speaker = self._speaker or Speaker(self._speaker_settings, self.voice)
            self.say(catalogue().sentence("speaker_on"))
        elif speaker := self._speaker:
            self._speaker = None
            speaker.close()

    def faults(self) -> list[str]:
        return [part.fault for part in (self._speaker, self._hotspot) if part and part.fault]

    def start(self, alive: Callable[[], bool]) -> None:
        """Call once the port is open. systemd restarts a station for which `alive` stays false."""
        watchdog.notify("READY=1")
        self._in_background("watchdog", watchdog.monitor, alive)
        if self._hotspot:
            self._in_background("hotspot", self._hotspot.monitor)

    def stop(self) -> None:
        """Stop the threads. The hotspot stays up, so that phones are still on it after a restart."""
        watchdog.notify("STOPPING=1")
        self._stopped.set()
        if self._speaker:
            self._speaker.close()

    def say(self, text: str) -> None:
        if self._speaker:
            self._speaker.say(text)

    def hush(self) -> None:
        if self._speaker:
            self._speaker.hush()

    def shut_down(self) -> None:
        if not self.can_shut_down:
            raise ApplianceError("Only an installed station can shut its computer down.")
        power_off()

    def offer_date(self, unix_s: float) -> bool:
        """Offer the time from the host's phone, and return whether the clock was set to it."""
        return self._calendar is not None and self._calendar.offer(unix_s)

    def _in_background(self, name: str, watch: Callable[..., None], *arguments: object) -> None:
        threading.Thread(target=watch, args=(*arguments, self._stopped), name=name, daemon=True).start()
