"""The Pi's own speaker. It plays the natural voice, and espeak-ng says whatever that cannot."""

import re
import shutil
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from hardware.board import is_pi
from service.settings.model import SpeakerSettings
from service.voice.voice import LONGEST_CALL, Voice

LONGEST_S = 90.0
SOUND_CARDS = Path("/proc/asound")


def chosen_device(settings: SpeakerSettings) -> str | None:
    """The ALSA device to speak through. A service has no sound server to pick a USB speaker for it."""
    if settings.device or not is_pi():
        return settings.device or None
    for card in sorted(SOUND_CARDS.glob("card[0-9]*")):
        # A webcam's microphone is a USB card too, but has nothing to play on.
        with suppress(OSError):
            if (card / "usbid").exists() and any(card.glob("pcm*p")):
                return f"plughw:CARD={(card / 'id').read_text().strip()}"
    return None


class Speaker:
    def __init__(self, settings: SpeakerSettings, voice: Voice) -> None:
        self.fault: str | None = None
        self._settings, self._voice = settings, voice
        self._changed = threading.Condition()
        self._waiting: str | None = None
        self._speaking: subprocess.Popen[bytes] | None = None
        self._hushed = self._closed = False
        self._thread = threading.Thread(target=self._speak_queued, name="speaker", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        """One call waits for the one being said, and a later call takes its place."""
        with self._changed:
            self._waiting = text[:LONGEST_CALL]
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._waiting, self._hushed = None, True
            if self._speaking:
                self._speaking.kill()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.hush()
            self._changed.notify()
        self._thread.join(timeout=1)

    def _speak_queued(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                text, self._waiting, self._hushed = self._waiting, None, False
            self.speak(text or "")

    def _command(self, text: str) -> tuple[list[str], bytes]:
        """A program that says it, and that program's input."""
        device = chosen_device(self._settings)
        if shutil.which("aplay") and (wav := self._voice.call(text)):
            return ["aplay", "--quiet", *(["-D", device] if device else [])], wav
        # A player's name may hold control characters or [[phonemes]], which espeak-ng would obey.
        words = re.sub(r"[\x00-\x1f\[\]]", " ", text).encode(errors="replace")
        options = ["-v", self._settings.voice, *(["-d", device] if device else []), "-b", "1", "--stdin"]
        return ["espeak-ng", *options], words

    def speak(self, text: str) -> None:
        """Speak and wait for the end, unlike `say`. This also updates `fault`."""
        command, given = self._command(text)
        try:
            voice = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
            )
        except OSError:
            self.fault = "The speaker is silent. Run `sudo apt install espeak-ng`."
            return
        with voice:
            with self._changed:
                self._speaking = voice
                if self._hushed:
                    voice.kill()
            try:
                _, complaint = voice.communicate(given, timeout=LONGEST_S)
            except subprocess.TimeoutExpired:
                voice.kill()
                complaint = b"error: no end"
            self._speaking = None
        # espeak-ng exits with 0 even when there is no sound card.
        failed = voice.returncode > 0 or b"error:" in complaint.lower()
        self.fault = "The speaker is silent. Check its plug, and `voice` and `device`." if failed else None
