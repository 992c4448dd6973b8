"""Piper, which is under the GPL, and so is a program in an environment of its own and is never imported."""

import os
import re
import subprocess
import sys
import wave
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from service.voice.sound import RATE_HZ, tidied

PACKAGE = "piper-tts==1.8.0"
MODEL = "en_US-ljspeech-medium"
_ONE_WORD = re.compile(r"1?\d|[^\d\s]+")


class PiperError(Exception):
    pass


def manner(text: str) -> tuple[str, ...]:
    """Brisk, and steady so that pieces sound alike. At that pace a word on its own loses its consonants."""
    length = "0.8" if _ONE_WORD.fullmatch(text) else "0.7"
    return "--length-scale", length, "--noise-scale", "0.333", "--noise-w-scale", "0.1"


def line(text: str) -> str:
    """What Piper is given. It would obey [[phonemes]], and swallows a lone word with no sign after it."""
    plain = re.sub(r"[\s\x00-\x1f\[\]]+", " ", text)
    if re.fullmatch(r"\d", plain):
        return f"{plain},\n"  # with a full stop, 9 sounds like "knowing"
    return f"{plain}.\n" if plain.isalnum() else f"{plain}\n"


class Piper:
    def __init__(self, folder: Path) -> None:
        self._folder, self._python = folder, folder / "piper" / "bin" / "python"

    def install(self) -> None:
        """Fetches the program and its voice, unless they are here."""
        _run(sys.executable, "-m", "venv", self._folder / "piper")
        _run(self._python, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", PACKAGE)
        if not (self._folder / f"{MODEL}.onnx.json").exists():
            with TemporaryDirectory(dir=self._folder) as scratch:  # a broken download leaves nothing
                _run(self._python, "-m", "piper.download_voices", "--download-dir", scratch, MODEL)
                for file in sorted(Path(scratch).iterdir()):
                    file.rename(self._folder / file.name)

    def say(self, texts: Sequence[str]) -> list[bytes]:
        """The sound of each text. This takes seconds, and gives way to everything else that runs."""
        sounds: dict[str, bytes] = {}
        for _, group in groupby(sorted(texts, key=manner), manner):
            alike = list(group)
            sounds |= zip(alike, self._say_alike(alike), strict=True)
        return [sounds[text] for text in texts]

    def _say_alike(self, texts: Sequence[str]) -> list[bytes]:
        piper = ("nice", "-n", "19", self._python, "-m", "piper", "-m", self._folder / f"{MODEL}.onnx")
        with TemporaryDirectory() as scratch:
            _run(*piper, "-d", scratch, *manner(texts[0]), text="".join(map(line, texts)))
            sounds = list(map(_read, sorted(Path(scratch).iterdir(), key=lambda file: int(file.stem))))
        if len(sounds) != len(texts):
            raise PiperError(f"Piper said {len(sounds)} of {len(texts)} texts.")
        return sounds


def _read(file: Path) -> bytes:
    with wave.open(str(file)) as wav:
        assert wav.getframerate() == RATE_HZ
        return tidied(wav.readframes(wav.getnframes()))


def _run(*command: str | Path, text: str = "") -> None:
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1", "PYTHONPATH": ""}
    try:
        subprocess.run(
            command, input=text.encode(errors="replace"), capture_output=True, check=True, env=environment
        )
    except subprocess.CalledProcessError as error:
        last_words = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise PiperError(f"Piper failed: {last_words}") from error
    except OSError as error:
        raise PiperError(f"Piper cannot be run: {error}") from error
