"""Piper, which is under the GPL, and so is a program in an environment of its own and is never imported."""

import os
import re
import subprocess
import sys
import wave
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from service.voice.sound import RATE_HZ, tidied

PACKAGE = "piper-tts==1.8.0"
MODEL = "en_US-ljspeech-medium"
MANNER = ("--length-scale", "0.7", "--noise-scale", "0.5", "--noise-w-scale", "0.1")
"""Brisk, and steady, so that pieces that were made apart sound alike."""


class PiperError(Exception):
    pass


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
        # Piper reads a text from each line, and would obey [[phonemes]].
        lines = "".join(re.sub(r"[\s\x00-\x1f\[\]]+", " ", text) + "\n" for text in texts)
        model = self._folder / f"{MODEL}.onnx"
        with TemporaryDirectory() as scratch:
            _run(
                "nice",
                "-n",
                "19",
                self._python,
                "-m",
                "piper",
                "-m",
                model,
                "-d",
                scratch,
                *MANNER,
                text=lines,
            )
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
