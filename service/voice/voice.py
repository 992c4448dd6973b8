"""Joins pieces into calls, and has new names said in the background."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from scorer import names
from service.store.database import StoreError
from service.store.reader import DatabaseReader
from service.voice import script, sound
from service.voice.pieces import Pieces
from service.voice.piper import Piper, PiperError
from service.voice.script import Words

NAMES_BYTES = 20_000_000
LONGEST_CALL = 1000
"""In characters."""

log = logging.getLogger(__name__)


class Pronunciation(BaseModel, frozen=True):
    """How the host wants a name said. It is kept in the database."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    spelling: str = ""
    recording: bytes = b""

    @staticmethod
    def key(name: str) -> str:
        return f"pronunciation of {names.key(name)}"

    @classmethod
    def recall(cls, db: DatabaseReader, name: str) -> "Pronunciation":
        return cls.model_validate(db.recall(cls.key(name)) or {})


def make_voice(folder: Path) -> None:
    """Installs Piper, and has it say every phrase and number. Raises `PiperError`."""
    piper = Piper(folder)
    piper.install()
    Pieces(folder / "pieces", piper).make(script.made_ahead().values(), most_bytes=0)


class Voice:
    """Any thread may use it, and only `pronounce` waits for Piper."""

    def __init__(self, folder: Path, data_dir: Path) -> None:
        piper = Piper(folder)
        made = Pieces(folder / "pieces", piper)
        texts = script.made_ahead() if (folder / "pieces").is_dir() else {}
        self._phrases = {words: path for words, text in texts.items() if (path := made.path(text)).exists()}
        self.is_installed = bool(self._phrases)
        self._db, self._said_names = DatabaseReader(data_dir), Pieces(data_dir / "names", piper)
        self._pieces: dict[Words, Callable[[], bytes]] = {}
        self._use_names({})
        self._wanted: frozenset[str] = frozenset()
        self._loaded: frozenset[str] = frozenset()
        self._loading = threading.Lock()

    def call(self, text: str) -> bytes | None:
        """As a WAV file. None if a piece is missing, and another voice must say it."""
        pieces = self._pieces
        needed = script.pieces_for(text, pieces) if self.is_installed else None
        if not needed:
            return None
        parts = []
        try:
            for words in needed:
                parts.append(pieces[words]() if words in pieces else b"")
                parts.append(sound.silence(script.PAUSES_S.get(words[-1], 0)))
        except OSError:
            return None
        return sound.as_wav(b"".join(parts[:-1]))

    def expect(self, texts: Iterable[str]) -> None:
        """Gets ready to say these names and prizes, in place of any before."""
        if self.is_installed and (wanted := frozenset(texts)) != self._wanted:
            self._wanted = wanted
            threading.Thread(target=self._catch_up, name="names", daemon=True).start()

    def pronounce(self) -> None:
        """Takes up a changed `Pronunciation`. Raises `PiperError`, `StoreError` or `OSError`."""
        with self._loading:
            self._load(self._wanted)

    def _catch_up(self) -> None:
        with self._loading:
            try:
                if self._wanted != self._loaded:
                    self._load(self._wanted)
            except (PiperError, StoreError, OSError) as error:
                log.warning("Some names are left to the plain voice. %s", error)

    def _load(self, wanted: frozenset[str]) -> None:
        self._loaded = wanted
        ways = {name: Pronunciation.recall(self._db, name) for name in wanted}
        texts = {name: way.spelling or name for name, way in ways.items() if not way.recording}
        texts = {
            name: text for name, text in texts.items() if {*script.words(text)} - {*script.PAUSES_S, "[", "]"}
        }

        def use_those_that_are_ready() -> None:
            paths = {name: self._said_names.path(text) for name, text in texts.items()}
            said = {name: path.read_bytes() for name, path in paths.items() if path.exists()}
            self._use_names(said | {name: way.recording for name, way in ways.items() if way.recording})

        use_those_that_are_ready()
        self._said_names.make({*texts.values()}, most_bytes=NAMES_BYTES)
        use_those_that_are_ready()

    def _use_names(self, sounds: dict[str, bytes]) -> None:
        phrases = {words: path.read_bytes for words, path in self._phrases.items()}
        self._pieces = phrases | {script.words(name): partial(bytes, each) for name, each in sounds.items()}
