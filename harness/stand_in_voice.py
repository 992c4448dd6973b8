"""A voice whose Piper is a shell script. Every piece is a tone."""

import io
import wave

import numpy as np

from service.voice import script, sound
from service.voice.pieces import Pieces
from service.voice.piper import Piper

_PIPER = """#!/bin/sh
while [ "$1" != -d ]; do shift; done
count=0
while read -r line; do
    echo "$line" >> '{folder}/asked'
    count=$((count + 1))
    cp '{folder}/name.wav' "$2/$count.wav"
done
"""
NAME_S = 0.3


def tone(seconds):
    return (8000 * np.sin(np.arange(round(seconds * sound.RATE_HZ)) / 20)).astype("<i2").tobytes()


def seconds_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return file.getnframes() / file.getframerate()


class StandInVoice:
    def __init__(self, folder):
        self.folder = folder
        (folder / "pieces").mkdir(parents=True)
        program = folder / "piper" / "bin" / "python"
        program.parent.mkdir(parents=True)
        program.write_text(_PIPER.format(folder=folder))
        program.chmod(0o755)
        (folder / "name.wav").write_bytes(sound.as_wav(tone(NAME_S)))
        (folder / "asked").touch()
        self.pieces = Pieces(folder / "pieces", Piper(folder))
        for text in script.made_ahead().values():
            self.pieces.path(text).write_bytes(tone(0.02))

    def asked(self):
        """The texts that Piper has been given."""
        return (self.folder / "asked").read_text().splitlines()
