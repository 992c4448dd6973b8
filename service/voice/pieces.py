"""A folder of what Piper has said, a file for each text."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from service.voice.piper import MODEL, Piper, line, manner


class Pieces:
    def __init__(self, folder: Path, piper: Piper) -> None:
        self._folder, self._piper = folder, piper

    def path(self, text: str) -> Path:
        digest = hashlib.sha256(f"{MODEL} {manner(text)} {line(text)}".encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:24]}.pcm"

    def make(self, texts: Collection[str], *, most_bytes: int) -> None:
        """Has Piper say those that are missing. Older pieces are deleted to keep within `most_bytes`."""
        if missing := [text for text in texts if not self.path(text).exists()]:
            self._folder.mkdir(parents=True, exist_ok=True)
            for text, sound in zip(missing, self._piper.say(missing), strict=True):
                partial = self.path(text).with_suffix(".partial")
                partial.write_bytes(sound)
                partial.replace(self.path(text))
        wanted, size = set(map(self.path, texts)), 0
        for file in sorted(self._folder.glob("*"), key=lambda f: (f not in wanted, -f.stat().st_mtime)):
            size += file.stat().st_size
            if size > most_bytes and file not in wanted:
                file.unlink()
