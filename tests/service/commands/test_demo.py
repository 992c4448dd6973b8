import signal
import time

from harness.process import launched
from harness.running import eventually, running
from service.station import autoplay


def test_the_demo_starts_a_game_and_leaves_nothing_behind(tmp_path):
    with launched(["demo", "--host=127.0.0.1", "--port=0"], TMPDIR=str(tmp_path)) as (process, host):
        assert eventually(lambda: host.state()["game"])["game"] == "bank"
        assert list(tmp_path.glob("dicestation-demo-*/station.db"))
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert not list(tmp_path.glob("dicestation-demo-*"))


def test_the_demo_plays_from_pixels_until_someone_takes_over(tmp_path, monkeypatch):
    monkeypatch.setattr(autoplay, "THINK_S", 0.1)
    with running(tmp_path, demo="bank") as station:
        eventually(
            lambda: station.state.game and sum(line.source == "camera" for line in station.state.game.log) > 1
        )
        assert station.guest().roll(1, 2).status_code == 403
        assert station.state.station.demo
        assert not station.host.move("skip").json()["station"]["demo"]
        eventually(lambda: not station.camera.busy)
        time.sleep(0.5)
        assert not station.camera.busy
