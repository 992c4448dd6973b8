"""The caller with the natural voice: how soon a call is ready, how long it is, and what is kept.

Run `make voice` first. A game of each kind is typed into a real station, and each call is fetched as a page
fetches it. `--transcript` prints the calls. `--hear` has Whisper write down a sample, and needs
`pip install torch transformers`.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from harness.players import GAMES, next_request
from harness.running import eventually, running
from harness.stand_in_voice import seconds_of
from service.settings import load_settings
from service.voice.piper import Piper
from service.voice.sound import RATE_HZ

NAMES = ("Ada", "Ben", "Ximena", "Dolores", "Eve", "Frank", "Gus", "Hannah")
RULES = {"bank": {"rounds": 10}, "farkle": {"target": 10_000}}
HEARD = 40
PACE_S = 0.03
"""Between moves, to stay under the station's limit on requests."""


def play(station, game):
    """For each move that table 1 hears: whether it is a plain roll, its text, its sound, and two delays."""
    players, voice = NAMES if game == "bunco-party" else NAMES[:4], station.live.devices.appliance.voice
    station.start(game, players, **RULES.get(game, {}))
    eventually(lambda: game == "free-roll" or voice.call(" ".join(players)), 120)
    chance, heard = random.Random(1), station.state.announcements[-1].number
    while request := next_request(station.state.game, chance):
        time.sleep(PACE_S)
        station.host.ask(request[0], **request[1]).raise_for_status()
        news = [a for a in station.state.announcements if a.number > heard and a.table in (None, 1)]
        heard = station.state.announcements[-1].number
        if text := " ".join(each.text for each in news):
            started_s = time.perf_counter()
            wav = voice.call(text)
            joined_s = time.perf_counter()
            station.host.get("/voice", params={"text": text}).raise_for_status()
            is_plain = [each.kind for each in news] in (
                ["scored"],
                ["nothing"],
                ["rolled"],
            ) and "!" not in text
            yield is_plain, text, wav, joined_s - started_s, time.perf_counter() - joined_s


def numbers_in(text):
    small = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    found = re.findall(r"\d{1,3}(?:,\d{3})+|\d+|[a-z]+", text.lower())
    return [
        str(small.index(x)) if x in small else x.replace(",", "")
        for x in found
        if x in small or x[0].isdigit()
    ]


def hear(calls):
    from transformers import pipeline

    whisper, right = pipeline("automatic-speech-recognition", "openai/whisper-base"), 0
    for text, wav in calls:
        samples = np.frombuffer(wav[44:], "<i2") / 32768
        count = round(len(samples) * 16_000 / RATE_HZ)
        resampled = np.fft.irfft(np.fft.rfft(samples), count) * count / len(samples)
        written = whisper(resampled.astype(np.float32), generate_kwargs={"language": "en", "num_beams": 1})[
            "text"
        ]
        is_right = numbers_in(written) == numbers_in(text)
        right += is_right
        print(f"{'    ' if is_right else 'MISS'} {text} -> {written}")
    print(f"Every number was understood in {right} of {len(calls)} calls.")


def spread(values, unit):
    cuts = statistics.quantiles(values, n=100, method="inclusive")
    return f"median {cuts[49]:.2f}, 99th percentile {cuts[98]:.2f}, most {max(values):.2f} {unit}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transcript", action="store_true")
    parser.add_argument("--hear", action="store_true")
    asked, folder = parser.parse_args(), load_settings(None).voice_dir
    synthesised, say = [], Piper.say
    Piper.say = lambda piper, texts: synthesised.extend(texts) or say(piper, texts)
    with tempfile.TemporaryDirectory() as data, running(data, camera="none", voice_dir=folder) as station:
        calls = {game: list(play(station, game)) for game in GAMES}
        name_kb = statistics.mean(file.stat().st_size for file in Path(data, "names").iterdir()) / 1000
    for game, made in calls.items():
        plain = [seconds_of(wav) for is_plain, _, wav, *_ in made if is_plain]
        print(
            f"{game}: {len(made)} calls. {sum(s < 2 for s in plain)} of {len(plain)} plain rolls take < 2 s:"
        )
        print(f"  {spread(plain, 's')}", *(f"  {text}" for _, text, *_ in made if asked.transcript), sep="\n")
    every = [call for made in calls.values() for call in made]
    print("Joining:", spread([1000 * call[3] for call in every], "ms"))
    print("Fetching, with the joining:", spread([1000 * call[4] for call in every], "ms"))
    print("Piper was asked for:", ", ".join(synthesised))
    sizes = [file.stat().st_size for file in (folder / "pieces").iterdir()]
    print(f"Kept: {len(sizes)} pieces, {sum(sizes) / 1e6:.1f} MB, and {name_kb:.0f} kB a name.")
    if asked.hear:
        numbered = {
            game: [c[1:3] for c in calls[game] if re.search(r"\d\d", c[1])] for game in ("bank", "farkle")
        }
        large = [call for call in numbered["farkle"] if re.search(r"\d,\d{3}", call[0])]
        sample = random.Random(1).sample
        hear(sample(numbered["bank"], HEARD // 2) + sample(large, HEARD // 2))


if __name__ == "__main__":
    main()
