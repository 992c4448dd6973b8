"""What the host chooses on the page: the camera, the speaker, and skipping the guide."""

import pytest

from hardware.cameras.real import ConnectedCamera
from harness.running import eventually, running
from harness.stepped_server import SteppedCapture
from service import runtime
from service.appliance import appliance
from service.devices import chosen
from service.web.routes import camera_choice

WEBCAM = ConnectedCamera("usb:046d-082d-762B1F5F", "HD Pro Webcam C920")
OUTLINE = {"type": "outline", "corners": [[0, 0], [1, 0], [1, 1]]}


@pytest.fixture
def captures(monkeypatch):
    """What was started and stopped, with one webcam plugged in. A camera is just its source."""
    log = []

    class Logged(SteppedCapture):
        def __init__(self, camera, _on_event):
            super().__init__()
            name = camera if isinstance(camera, str) else "virtual"
            self.start, self.stop = lambda: log.append(f"start {name}"), lambda: log.append(f"stop {name}")

    monkeypatch.setattr(runtime, "LocalCapture", Logged)
    monkeypatch.setattr(chosen, "real_camera", lambda source, **_: source)
    monkeypatch.setattr(camera_choice, "connected_cameras", lambda: [WEBCAM])
    monkeypatch.setattr(camera_choice, "connected_camera", {WEBCAM.source: WEBCAM}.get)
    return log


def pick(client, source):
    return client.post("/station/camera", json={"source": source})


def test_a_picked_camera_takes_over_at_once_and_after_a_restart(tmp_path, captures):
    with running(tmp_path, camera="auto") as station:
        host = station.host
        listed = host.get("/station/camera").json()
        assert [camera["source"] for camera in listed["cameras"]] == [WEBCAM.source, "virtual", "none"]
        host.post("/setup", json=OUTLINE)
        assert pick(host, listed["chosen"]).is_success
        assert host.get("/setup").json()["outline"]
        assert pick(host, WEBCAM.source).json()["chosen"] == WEBCAM.source
        assert captures == ["start virtual", "stop virtual", f"start {WEBCAM.source}"]
        assert (station.state.station.camera, host.get("/setup").json()["outline"]) == ("real", [])
        host.start()
        assert station.live.capture.expected.counts == {2}
    with running(tmp_path, camera="auto") as station:
        assert station.camera == WEBCAM.source
    with running(tmp_path, camera="none") as station:
        assert station.camera is None
        assert "settings name the camera" in pick(station.host, "virtual").text


def test_only_the_host_picks_only_a_listed_camera_and_not_in_play(tmp_path, captures):
    with running(tmp_path, camera="auto") as station:
        assert pick(station.guest(), "none").status_code == 403
        assert pick(station.host, "/etc/passwd").status_code == 404
        station.start()
        assert "Pause the game" in pick(station.host, "none").text
        assert captures == ["start virtual"]
        station.host.move("pause")
        assert pick(station.host, "none").is_success
        assert station.state.station.camera_state == "off"


def test_the_speaker_is_as_it_was_last_set_on_the_page_or_in_the_settings(tmp_path, monkeypatch):
    said = []
    monkeypatch.setattr(appliance.Speaker, "speak", lambda _, words: said.append(words))

    def speaks(in_settings, switch=None):
        with running(tmp_path, camera="none", speaker={"enabled": in_settings}) as station:
            if switch:
                station.host.post("/station", json={"type": "speaker", "on": True})
                station.start()
                station.host.roll(3, 3)
                eventually(lambda: any("Ada" in words or "pot" in words.lower() for words in said))
            return bool(station.host.get("/station").json()["speaker"])

    assert [speaks(False, switch=True), speaks(False), speaks(True), speaks(False)] == [
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "ending", [lambda host: host.post("/station", json={"type": "finish_guide"}), lambda host: host.start()]
)
def test_the_guide_is_offered_until_it_is_skipped_or_a_game_is_played(tmp_path, ending):
    with running(tmp_path, camera="none") as station:
        assert station.state.station.first_start
        ending(station.host)
        assert not station.state.station.first_start
    with running(tmp_path, camera="none") as station:
        assert not station.state.station.first_start
