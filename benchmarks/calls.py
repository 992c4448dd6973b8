"""The caller with the natural voice: how soon a call is ready, how long it is, and what is kept.

Run `make voice` first. A game of each kind is typed into a real station, and each call is fetched as a page
fetches it. `--transcript` prints the calls. `--hear N` has Whisper write down a sample, and needs
`pip install torch transformers`.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness.players import GAMES, next_request
from harness.running import eventually, running
from harness.stand_in_voice import seconds_of
from service.settings import load_settings
from service.voice.piper import Piper
from service.voice.sound import RATE_HZ

NAMES = ("Ada", "Ben", "Ximena", "Dolores", "Eve", "Frank", "Gus", "Hannah")
NEWCOMER = "Ingrid"
RULES = {"bank": {"rounds": 10}, "farkle": {"target": 10_000}}
PLAIN = (["scored"], ["nothing"], ["rolled"])
PACE_S = 0.03
"""Between moves, to stay under the station's limit on requests."""


@dataclass
class Call:
    text: str
    wav: bytes
    is_plain: bool
    """A roll with no remark."""
    first_sentence_s: float
    joining_s: float
    fetching_s: float


def wait_for(station, names):
    eventually(lambda: station.live.devices.appliance.voice.call(" ".join(names)), 120)


def play(station, game):
    """The call of each move that table 1 hears."""
    voice = station.live.devices.appliance.voice
    chance, heard = random.Random(1), station.state.announcements[-1].number
    while request := next_request(station.state.game, chance):
        time.sleep(PACE_S)
        station.host.ask(request[0], **request[1]).raise_for_status()
        news = [a for a in station.state.announcements if a.number > heard and a.table in (None, 1)]
        heard = station.state.announcements[-1].number
        if text := " ".join(each.text for each in news):
            moved_s = time.perf_counter()
            wav = station.host.get("/voice", params={"text": text}).raise_for_status().content
            fetching_s, started_s = time.perf_counter() - moved_s, time.thread_time()
            voice.call(text)
            joining_s = time.thread_time() - started_s
            is_plain = [each.kind for each in news] in PLAIN and "!" not in text
            first_sentence_s = seconds_of(voice.call(re.split(r"(?<=\.) ", text)[0]))
            yield Call(text, wav, is_plain, first_sentence_s, joining_s, fetching_s)


def play_every_game(station):
    """The calls of each game, and the texts that Piper was asked for in play."""
    calls, in_play, synthesised, say = {}, [], [], Piper.say
    Piper.say = lambda piper, texts: synthesised.extend(texts) or say(piper, texts)
    for game in GAMES:
        players = {"bunco-party": NAMES, "free-roll": ()}.get(game, NAMES[:4])
        station.start(game, players, **RULES.get(game, {}))
        if players:
            wait_for(station, players)
        synthesised.clear()
        if game == "pig":
            station.host.move("join", player={"name": NEWCOMER}).raise_for_status()
            wait_for(station, [NEWCOMER])
        calls[game] = list(play(station, game))
        in_play += synthesised
    return calls, in_play


def numbers_in(text):
    small = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    words = re.sub(r"over (2|two)\b", "over to", text.lower())  # they sound the same
    found = re.findall(r"\d{1,3}(?:,\d{3})+|\d+|[a-z]+", words)
    return [
        str(small.index(x)) if x in small else x.replace(",", "")
        for x in found
        if x in small or x[0].isdigit()
    ]


def hear(calls, count, seed):
    from transformers import pipeline

    whisper = pipeline("automatic-speech-recognition", "openai/whisper-small", dtype="bfloat16")

    def is_understood(call):
        samples = np.pad(np.frombuffer(call.wav[44:], "<i2") / 32768, RATE_HZ // 2)  # the quiet around it
        length = round(len(samples) * 16_000 / RATE_HZ)
        sound = (np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)).astype(np.float32)
        written = whisper(sound, generate_kwargs={"language": "en", "num_beams": 1})["text"]
        is_right = numbers_in(written) == numbers_in(call.text)
        print(f"{'    ' if is_right else 'MISS'} {call.text} -> {written}", flush=True)
        return is_right

    for game, number in (("bank", r"\d\d"), ("farkle", r"\d,\d{3}")):
        different = {call.text: call for call in calls[game] if re.search(number, call.text)}
        sample = random.Random(seed).sample([*different.values()], count)
        print(f"{game}: every number was understood in {sum(map(is_understood, sample))} of {count} calls.")


def spread(values, unit):
    cuts = statistics.quantiles(values, n=100, method="inclusive")
    return f"median {cuts[49]:.2f}, 99th percentile {cuts[98]:.2f}, most {max(values):.2f} {unit}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--transcript", action="store_true")
    parser.add_argument("--hear", type=int, metavar="N", help="so many calls of Bank, and as many of Farkle")
    parser.add_argument("--seed", type=int, default=1, help="picks the calls to hear")
    asked, folder = parser.parse_args(), load_settings(None).voice_dir
    if not (folder / "pieces").is_dir():
        parser.error("there is no natural voice. Run `make voice`.")
    with tempfile.TemporaryDirectory() as data, running(data, camera="none", voice_dir=folder) as station:
        calls, in_play = play_every_game(station)
        name_kb = statistics.mean(file.stat().st_size for file in Path(data, "names").iterdir()) / 1000
    for game, made in calls.items():
        plain = [seconds_of(call.wav) for call in made if call.is_plain]
        short = sum(seconds < 2 for seconds in plain)
        print(f"{game}: {len(made)} calls. {short} of {len(plain)} plain rolls take under 2 s:")
        print("  whole:", spread(plain, "s"))
        print("  dice and score:", spread([call.first_sentence_s for call in made if call.is_plain], "s"))
        for call in made if asked.transcript else ():
            print("   ", call.text)
    every = [call for made in calls.values() for call in made]
    print("Joining, in processor time:", spread([1000 * call.joining_s for call in every], "ms"))
    print("From the move to its fetched call:", spread([1000 * call.fetching_s for call in every], "ms"))
    print(f"Synthesised in play, where {NEWCOMER} joined:", ", ".join(in_play))
    sizes = [file.stat().st_size for file in (folder / "pieces").iterdir()]
    print(f"Kept: {len(sizes)} pieces, {sum(sizes) / 1e6:.1f} MB, and {name_kb:.0f} kB a name.")
    if asked.hear:
        hear(calls, asked.hear, asked.seed)


if __name__ == "__main__":
    main()
