import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest

from harness.stand_in_voice import StandInVoice
from service.appliance.speaker import Speaker
from service.settings.model import SpeakerSettings
from service.voice.voice import Voice

REAL_ESPEAK = shutil.which("espeak-ng")
NO_VOICE = SimpleNamespace(call=lambda _text: None)


@pytest.fixture
def room(commands, tmp_path):
    """A voice that notes what it is given, and then talks until the file `go` exists."""
    said, go = tmp_path / "said", tmp_path / "go"
    said.touch()
    commands.add(
        "espeak-ng", f'read -r words; echo "$words" >> {said}; until [ -e {go} ]; do /bin/sleep 0.01; done'
    )
    room = SimpleNamespace(go=go, said=lambda: said.read_text().splitlines())
    with closing(Speaker(SpeakerSettings(device="hw:1"), NO_VOICE)) as room.speaker:
        yield room


def test_talking_holds_nobody_up_and_old_news_is_dropped(room, eventually):
    room.speaker.say("70")
    eventually(room.said)
    room.speaker.say("75"), room.speaker.say("83")
    room.speaker.say("166")
    room.go.touch()
    eventually(lambda: len(room.said()) == 2)
    assert room.said() == ["70", "166"]


def test_hush_cuts_off_the_phrase_and_those_behind_it(room, eventually):
    room.speaker.say("wrong total")
    eventually(room.said)
    room.speaker.say("also wrong"), room.speaker.hush(), room.speaker.say("right total")
    eventually(lambda: len(room.said()) == 2)
    assert (room.said()[1], room.speaker.fault) == ("right total", None)


def test_a_name_is_only_words(room, commands, eventually):
    room.speaker.say("-w [[h@l]]\x0150S Zoë \ud83d banks")
    eventually(room.said)
    assert room.said()[0].split() == ["-w", "h@l", "50S", "Zoë", "?", "banks"]
    assert commands.calls() == ["espeak-ng -v en-us -d hw:1 -b 1 --stdin"]


def test_a_pi_plays_on_its_usb_speaker_from_when_that_is_plugged_in(commands, tmp_path, monkeypatch):
    def plug_in(number, name, *files):
        (card := tmp_path / f"card{number}").mkdir()
        for file in ("id", *files):
            (card / file).write_text(f"{name}\n")

    monkeypatch.setattr("service.appliance.speaker.SOUND_CARDS", tmp_path)
    monkeypatch.setattr("service.appliance.speaker.is_pi", lambda: True)
    commands.add("espeak-ng")
    plug_in(0, "vc4hdmi0", "pcm0p")
    plug_in(1, "C920", "usbid", "pcm0c")
    with closing(Speaker(SpeakerSettings(), NO_VOICE)) as speaker:
        speaker.speak("70")
        plug_in(2, "UACDemo", "usbid", "pcm0p")
        speaker.speak("75")
    assert [call.split()[3:-3] for call in commands.calls()] == [[], ["-d", "plughw:CARD=UACDemo"]]


def test_the_natural_voice_is_played_and_espeak_says_what_that_cannot(commands, tmp_path):
    voice = Voice(StandInVoice(tmp_path / "voice").folder, tmp_path)
    commands.add("aplay", f"/bin/cat > {tmp_path}/played"), commands.add("espeak-ng")
    with closing(Speaker(SpeakerSettings(device="hw:1"), voice)) as speaker:
        speaker.speak("The pot is 140."), speaker.speak("Ada banks 140.")
    assert commands.calls() == ["aplay --quiet -D hw:1", "espeak-ng -v en-us -d hw:1 -b 1 --stdin"]
    assert (tmp_path / "played").read_bytes() == voice.call("The pot is 140.")


def test_a_missing_program_is_a_fault(eventually):
    with closing(Speaker(SpeakerSettings(), NO_VOICE)) as speaker:
        speaker.say("70")
        eventually(lambda: speaker.fault)
    assert "apt install espeak-ng" in speaker.fault


def test_the_real_espeak_takes_the_call_and_a_wrong_voice_is_a_fault(commands, tmp_path, eventually):
    assert REAL_ESPEAK, "This test needs espeak-ng"
    wav = tmp_path / "call.wav"
    commands.add("espeak-ng", f'exec {REAL_ESPEAK} -w {wav} "$@"')
    with closing(Speaker(SpeakerSettings(), NO_VOICE)) as speaker:
        speaker.say("Doubles! The pot is 140")
        eventually(lambda: wav.exists() and wav.stat().st_size > 40_000)
    with closing(Speaker(SpeakerSettings(voice="nonesuch"), NO_VOICE)) as speaker:
        speaker.say("70")
        eventually(lambda: speaker.fault)
