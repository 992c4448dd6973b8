"""A station on a network camera, whose password it must keep to itself."""

import signal

import pytest

from harness.ip_camera import PASSWORD, ip_camera
from harness.process import launch, launched, serve_arguments
from harness.running import eventually
from service.settings import SettingsError, load_settings
from tests.vision.staging import lay

SECRET = PASSWORD.partition("/")[0]
TALKATIVE = {
    "OPENCV_FFMPEG_DEBUG": "1",
    "OPENCV_FFMPEG_LOGLEVEL": "48",
    "OPENCV_VIDEOIO_DEBUG": "1",
    "OPENCV_LOG_LEVEL": "INFO",
}


def seen(host):
    return sorted(die["face"] for die in host.get("/setup/advice").json().get("dice", []))


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_the_station_sees_shows_a_fault_and_recovers_and_never_tells_the_password(scheme, tmp_path):
    with ip_camera(scheme, [lay((5, 2))] * 12) as camera:
        arguments = serve_arguments(tmp_path / "data", camera.address(path=f"video?pwd={SECRET}"))
        with launched(arguments, **TALKATIVE) as (process, host):
            host.start()
            eventually(lambda: seen(host) == [2, 5])
            camera.state = "off"
            eventually(lambda: "network camera cannot be opened" in str(host.state()["station"]["faults"]))
            routes = ("/state", "/station", "/setup", "/setup/advice", "/camera.jpg", "/games/1/record.json")
            told = [host.get(route).text for route in routes]
            camera.state = "on"
            eventually(lambda: host.state()["station"]["camera_state"] == "live")
            camera.state = "stalled"
            process.send_signal(signal.SIGTERM)
            told += process.communicate(timeout=30)
    assert process.returncode == 0
    assert "Camera fault: The network camera" in told[-1]
    told += [file.read_text("latin-1") for file in (tmp_path / "data").rglob("*") if file.is_file()]
    assert [text for text in told if SECRET in text] == []


@pytest.mark.parametrize("command", [("doctor", "--data-dir"), ("record",)], ids=lambda words: words[0])
def test_other_commands_name_the_fault_but_not_the_password(command, tmp_path):
    with ip_camera("rtsp", [lay((5, 2))]) as camera:
        config = tmp_path / "settings.toml"
        wrong = camera.address(f"{SECRET}-wrong")
        config.write_text(f'camera = "{wrong}"\nhost = "127.0.0.1"\nport = 0')
        process = launch([*command, str(tmp_path / "data"), f"--config={config}"], **TALKATIVE)
        told = "".join(process.communicate(timeout=120))
    assert "The network camera cannot be opened" in told
    assert SECRET not in told


def test_watch_names_the_fault_but_not_the_password(tmp_path):
    (config := tmp_path / "settings.toml").write_text(f'data_dir = "{tmp_path}"')
    with ip_camera("http", [lay((5, 2))]) as camera:
        process = launch(["watch", camera.address(f"{SECRET}-wrong"), f"--config={config}"], **TALKATIVE)
        told = "".join(process.communicate(timeout=120))
    assert (process.returncode, told.count("The network camera cannot be opened")) == (1, 1)
    assert SECRET not in told


@pytest.mark.parametrize(
    "written",
    [
        f'"rtsp://admin:{SECRET}/x@127.0.0.1/video"',
        f'"rtsp://admin:1#{SECRET}@127.0.0.1/video"',
        f'"rtsp:/admin:{SECRET}@127.0.0.1/video"',
        f'"rtps://admin:{SECRET}@127.0.0.1/video"',
        f'"https://admin:{SECRET}@127.0.0.1/video"',
        f'"admin:{SECRET}@127.0.0.1/video"',
        f'"127.0.0.1/video.cgi?pwd={SECRET}"',
        f'["rtsp://admin:{SECRET}@127.0.0.1/video"]',
    ],
)
def test_a_mistyped_address_is_refused_without_being_quoted(written, tmp_path):
    (config := tmp_path / "settings.toml").write_text(f"camera = {written}")
    with pytest.raises(SettingsError, match="camera: should be") as refused:
        load_settings(config)
    assert SECRET not in str(refused.value)


def test_an_address_in_the_file_is_no_path_and_is_left_out_of_the_settings_text(tmp_path):
    (config := tmp_path / "settings.toml").write_text(f'camera = " RTSP://Admin:{SECRET}@127.0.0.1/Video "')
    settings = load_settings(config)
    assert settings.camera == f"rtsp://Admin:{SECRET}@127.0.0.1/Video"
    assert SECRET not in repr(settings)
