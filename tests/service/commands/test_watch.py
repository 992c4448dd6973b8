"""`watch` and `record`."""

import json
import re
import signal
import sys
from dataclasses import replace
from pathlib import Path

import cv2
import pytest
from typer.testing import CliRunner

from hardware.cameras.camera import CameraError
from hardware.virtual import VirtualTable
from harness.process import launch
from service import watching
from service.cli import build
from tests.service.capture.fakes import FaultyCamera
from tests.vision.tracker.bench import DECOR


def run(*arguments, typed=None):
    arguments = [str(argument) for argument in arguments]
    return CliRunner().invoke(build(arguments), arguments, input=typed)


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def film(table, path):
    writer = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, (DECOR.width_px, DECOR.height_px)
    )
    for frame in table.frames():
        writer.write(frame.picture())
    writer.release()
    return path


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    table = VirtualTable(1, frames_per_s=15, decor=DECOR)
    throws = [table.throw([2, 5]), table.throw([6, 6])]
    return film(table, tmp_path_factory.mktemp("clips") / "two throws.avi"), throws


def test_watch_offers_dice_that_are_put_down_and_scores_them_in_cup_play(tmp_path):
    table = VirtualTable(1, frames_per_s=15, decor=DECOR)
    table.put_down([3, 4])
    table.wait(1)
    video = film(table, tmp_path / "put down.avi")
    for options, sure, reason in (([], False, "put down"), (["--cup"], True, None)):
        (line,) = lines(run("watch", video, "--json", *options).stdout)
        assert (line["faces"], line["sure"], line["reason"]) == ([3, 4], sure, reason)


def test_watch_takes_a_range_of_dice_and_lists_only_those_that_were_thrown(tmp_path):
    table = VirtualTable(1, dice=3, frames_per_s=15, decor=DECOR)
    table.throw([2, 3, 6])
    table.wait(0.5)
    (again,) = set(table.throw_again().faces) - {2, 3}
    table.wait(2)
    first, second = lines(run("watch", film(table, tmp_path / "kept.avi"), "--json", "--dice", "1-3").stdout)
    assert (first["faces"], first["sure"]) == ([2, 3, 6], True)
    assert (second["faces"], second["sure"]) == ([again], True)


@pytest.mark.parametrize("dice", ["0", "3-1", "two", "1-"])
def test_watch_refuses_a_number_of_dice_that_makes_no_sense(clip, dice):
    result = run("watch", clip[0], "--dice", dice)
    assert result.exit_code == 2
    assert "give a number from 1 to 99" in result.output


def test_watch_scores_a_symbol_only_when_told_its_number(tmp_path):
    table = VirtualTable(1, frames_per_s=15, decor=replace(DECOR, symbol=6))
    table.throw([6, 3])
    table.wait(1)
    video = film(table, tmp_path / "symbol.avi")
    (untold,) = lines(run("watch", video, "--json").stdout)
    (told,) = lines(run("watch", video, "--json", "--symbol", 6).stdout)
    assert (untold["sure"], untold["reason"]) == (False, "symbol")
    assert (told["faces"], told["sure"]) == ([3, 6], True)


def test_watch_prints_a_line_for_each_throw(clip):
    result = run("watch", clip[0], "--dice", 2, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    for line, throw in zip(lines(result.stdout), clip[1], strict=True):
        assert (line["faces"], line["sure"], line["reason"]) == (list(throw.faces), True, None)
        assert line["rested_s"] == pytest.approx(throw.rested_s, abs=0.14)
        assert 0 < line["decided_s"] - line["rested_s"] <= 0.3


def test_watch_says_that_a_video_is_cut_short_and_why_it_may_have_found_nothing(clip, tmp_path):
    whole = clip[0].read_bytes()
    (tmp_path / "cut.avi").write_bytes(whole[: len(whole) // 12])
    result = run("watch", tmp_path / "cut.avi", "--json")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "cut.avi: cut short" in result.stderr
    assert "slow motion" in result.stderr


@pytest.mark.parametrize(("name", "cause"), [("none.mp4", "No such file"), (".", "not a recorded throw")])
def test_watch_names_an_unusable_file(tmp_path, name, cause):
    result = run("watch", tmp_path / name, "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


@pytest.fixture
def config(tmp_path):
    """Keeps this machine's own settings out of it."""
    (path := tmp_path / "settings.toml").write_text(f'data_dir = "{tmp_path}"')
    return path


def test_watch_prints_a_live_throw_at_once_and_stops_at_an_interrupt(config):
    with launch(["watch", "virtual", "--dice=1-3", "--json", f"--config={config}"]) as process:
        try:
            throw = json.loads(process.stdout.readline())
            process.send_signal(signal.SIGINT)
            told = process.communicate(timeout=30)[1]
        finally:
            process.kill()
    assert (process.returncode, "This is the virtual tray" in told) == (0, True)
    assert list(throw) == ["faces", "sure", "reason", "started_s", "rested_s", "decided_s"]
    assert 0 < throw["started_s"] <= throw["rested_s"] <= throw["decided_s"]


def test_a_camera_that_fails_is_opened_again_and_one_that_never_worked_is_an_error(config, monkeypatch):
    camera, told, table = FaultyCamera(), [], VirtualTable(1, frames_per_s=15, decor=DECOR)
    monkeypatch.setattr(watching, "choose_camera", lambda settings: camera)
    table.wait(1)
    table.throw([2, 5])

    def tell(text):
        told.append(text)
        camera.faults = {"read": CameraError("It is unplugged.")} if len(told) == 1 else {}
        if len(told) == 2:
            camera.frames = iter([replace(frame, at_s=frame.at_s + 100) for frame in table.frames()])

    throws = watching.throws("usb:0", config=config, tell=tell)
    assert next(throw for throw in throws if throw.faces).faces == (2, 5)
    throws.close()
    assert told == ["Watching the tray.", "It is unplugged.", "Watching the tray."]
    assert camera.calls[-1] == "close"
    camera.faults = {"open": CameraError("It is busy.")}
    result = run("watch", "--camera", "usb:0", "--config", config)
    assert (result.exit_code, result.stderr) == (1, "It is busy.\n")


def test_watch_takes_the_camera_in_the_settings_but_needs_none_for_a_file(clip, config):
    config.write_text(f'{config.read_text()}\ncamera = "{clip[0]}"')
    assert "2 throws" in run("watch", "--config", config).stdout
    assert "no camera to watch" in run("watch", "none", "--config", config).stderr
    config.write_text("not toml")
    assert run("watch", "--config", config).exit_code == 1
    assert "not a video" in run("watch", config, "--config", config).stderr


def test_the_ten_lines_in_the_manual_print_each_throw(tmp_path, monkeypatch, capsys):
    table = VirtualTable(1, dice=3, frames_per_s=15, decor=DECOR)
    table.throw([2, 3, 6])
    table.wait(0.5)
    table.put_down([1, 3, 4])
    table.wait(2)
    manual = (Path(__file__).parents[3] / "docs" / "feed.md").read_text()
    (program,) = re.findall(r"(?s)```python\n(.*?)```", manual)
    monkeypatch.setattr(sys, "argv", ["mine.py", str(film(table, tmp_path / "three.avi"))])
    exec(program, {})
    assert len(program.splitlines()) == 10
    assert capsys.readouterr().out == "(2, 3, 6) makes 11\nNot sure: put down\n"


def test_record_asks_a_person_and_watch_reads_the_recording(clip, tmp_path):
    result = run("record", tmp_path, "--camera", clip[0], "--ask", typed="\n7 1\n6+1\n")
    assert "Saved 2 throws" in result.stdout
    labels = lines((tmp_path / "labels.jsonl").read_text())
    assert [(label["faces"], label["labelled_by"]) for label in labels] == [
        ([2, 5], "person"),
        ([1, 6], "person"),
    ]
    assert "6 + 6" in run("watch", tmp_path / labels[1]["frames"]).stdout


def test_record_adds_to_a_folder_and_labels_virtual_throws_with_the_truth(tmp_path):
    for _ in range(2):
        assert run("record", tmp_path, "--camera", "virtual", "--seed", 1, "--throws", 1).exit_code == 0
    first, second = lines((tmp_path / "labels.jsonl").read_text())
    assert (first["frames"], second["frames"], first["labelled_by"]) == ("throw-001", "throw-002", "renderer")
    assert first["faces"] == second["faces"]


@pytest.mark.parametrize(
    ("folder", "camera", "cause"), [("new", "none", "no camera"), ("file", "virtual", "exists")]
)
def test_record_says_what_stops_it(tmp_path, folder, camera, cause):
    (tmp_path / "file").touch()
    result = run("record", tmp_path / folder, "--camera", camera)
    assert result.exit_code == 1
    assert cause in result.stderr
