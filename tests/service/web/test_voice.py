"""The natural voice, with a stand-in for Piper."""

import pytest

from harness.running import eventually, running
from harness.stand_in_voice import NAME_S, StandInVoice, seconds_of, tone
from service.voice import script
from service.voice.pieces import Pieces
from service.voice.piper import Piper

BYTES = {"Content-Type": "application/octet-stream"}


@pytest.fixture
def voice(tmp_path):
    return StandInVoice(tmp_path / "voice")


def station_with(voice):
    return running(voice.folder.parent / "data", camera="none", voice_dir=voice.folder)


def heard(station, text):
    """The call's length in seconds, or None if the voice cannot say it."""
    answer = station.host.get("/voice", params={"text": text})
    return seconds_of(answer.content) if answer.status_code == 200 else None


@pytest.mark.parametrize(
    ("written", "pieces"),
    [
        ("0", "0"),
        ("300", "300"),
        ("147", "100 47"),
        ("1,050", "1 thousand 50"),
        ("123,400", "100 23 thousand 400"),
        ("2,000,001", "2 million 1"),
        ("0.25", "0 point 2 5"),
    ],
)
def test_a_number_is_joined_from_its_parts(written, pieces):
    assert script.pieces_for(written, script.made_ahead()) == [(piece,) for piece in pieces.split()]


def test_names_are_made_at_set_up_and_in_play_only_a_newcomers(voice):
    with station_with(voice) as station:
        station.host.ask("set_up", game="bank", players=[{"name": "Zoë"}, {"name": "[[Bo]] 2"}])
        eventually(lambda: heard(station, "Zoë"))
        station.start(players=("Zoë", "[[Bo]] 2"))
        for faces in ((3, 4), (5, 5), (1, 2), (6, 6)):
            station.host.roll(*faces)
        station.host.move("bank", player="Zoë")
        assert station.state.station.natural_voice
        assert all(heard(station, each.text) for each in station.state.announcements)
        assert (sorted(voice.asked()), heard(station, "Cy joins.")) == (["Bo 2", "Zoë."], None)
        station.host.move("join", player={"name": "Cy"})
        eventually(lambda: heard(station, "Cy joins."))
    with station_with(voice) as station:
        eventually(lambda: heard(station, "Zoë and Cy win!"))
    assert voice.asked()[2:] == ["Cy."]


def test_the_host_spells_or_records_a_name_and_that_outlasts_a_restart(voice):
    def record(client, samples):
        return client.post("/voice/recording", params={"name": "ximena"}, content=samples, headers=BYTES)

    with station_with(voice) as station:
        station.start(players=("Ximena", "Bo"))
        spelt = station.host.post("/voice/name", json={"name": "Ximena", "spelling": "Hee-meh-na"})
        assert spelt.json() == {"spelling": "Hee-meh-na", "recorded": False}
        assert "Hee-meh-na" in voice.asked()
        assert heard(station, "Ximena") == pytest.approx(NAME_S, abs=0.02)
        assert "silent" in record(station.host, bytes(9001)).json()["message"]
        assert record(station.guest(), tone(1)).status_code == 403
        assert record(station.host, bytes(20_000) + tone(1) + bytes(20_000)).json()["recorded"]
    with station_with(voice) as station:
        assert eventually(lambda: heard(station, "Ximena")) == pytest.approx(1, abs=0.04)


def test_a_broken_piper_leaves_names_to_the_plain_voice(voice, caplog):
    (voice.folder / "piper" / "bin" / "python").write_text("#!/bin/sh\necho no model >&2; exit 1")
    with station_with(voice) as station:
        station.start()
        eventually(lambda: "no model" in caplog.text)
        assert (heard(station, "Ada banks 5."), bool(heard(station, "The pot is 5."))) == (None, True)


def test_old_names_give_way_to_keep_within_the_size(voice, tmp_path):
    pieces = Pieces(tmp_path / "names", Piper(voice.folder))
    for name in ("Ada", "Bo", "Cy"):
        pieces.make([name], most_bytes=2 * len(tone(NAME_S)))
    assert (len(list((tmp_path / "names").iterdir())), pieces.path("Cy").exists()) == (2, True)


def test_the_style_and_the_record_pot_outlast_a_restart_and_a_record_is_the_groups_own(tmp_path):
    def calls_record(station):
        station.host.roll(3, 4)
        return "record" in station.state.announcements[-1].text

    with running(tmp_path, camera="none") as station:
        station.start()
        station.host.roll(5, 6)
        station.start()
    with running(tmp_path, camera="none") as station:
        assert calls_record(station)
        station.host.move("end_game")
        players = [{"name": "Ada"}, {"name": "Bo"}]
        group = station.host.post("/groups", json={"name": "Club"}).json()["id"]
        station.host.ask("start_game", game="bank", players=players, group=group).raise_for_status()
        station.host.roll(3, 4), station.host.roll(3, 4)
        assert "record" not in station.state.announcements[-1].text
        assert not station.host.post("/station", json={"type": "caller", "lively": False}).json()["lively"]
    with running(tmp_path, camera="none") as station:
        assert not station.live.station.controller.audience.lively
