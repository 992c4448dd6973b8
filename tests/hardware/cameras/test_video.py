import os
import struct
from itertools import pairwise

import cv2
import numpy as np
import pytest

from hardware.cameras.camera import CameraError
from hardware.cameras.video import VideoCamera, video_frames

LEVELS = [20, 70, 120, 170, 220]


@pytest.fixture
def video(tmp_path):
    path = tmp_path / "steps.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 25, (640, 480))
    for level in LEVELS:
        writer.write(np.full((480, 640, 3), level, np.uint8))
    writer.release()
    return path


def number(frame):
    return int(np.abs(np.array(LEVELS) - frame.small.mean()).argmin())


def with_durations(mp4, ticks_by_count):
    """Rewrites the table of frame durations, and the sizes of the boxes that hold it."""
    content = bytearray(mp4)
    at = content.rindex(b"stts") - 4
    (tick,) = struct.unpack_from(">I", content, at + 20)
    entries = b"".join(struct.pack(">II", count, round(tick * share)) for count, share in ticks_by_count)
    content[at + 12 : at + 24] = struct.pack(">I", len(ticks_by_count)) + entries
    for box in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stts"):
        start = content.rindex(box) - 4
        struct.pack_into(">I", content, start, struct.unpack_from(">I", content, start)[0] + len(entries) - 8)
    return content


def test_frames_come_once_each_at_the_files_own_times(video):
    video.write_bytes(with_durations(video.read_bytes(), [(2, 0.5), (1, 2), (2, 1)]))
    frames = list(video_frames(video))
    assert [number(frame) for frame in frames] == [0, 1, 2, 3, 4]
    assert [frame.at_s for frame in frames] == pytest.approx([0, 0.02, 0.04, 0.12, 0.16])
    assert (frames[0].small.shape, frames[0].picture().shape) == ((240, 320), (480, 640, 3))


def test_as_a_camera_it_waits_plays_once_and_holds(video):
    camera = VideoCamera(video)
    camera.open()
    frames = [camera.read() for _ in range(3)]
    camera.play()
    frames += [camera.read() for _ in range(2)]
    camera.close()
    camera.open()
    frames += [camera.read() for _ in range(4)]
    assert [number(frame) for frame in frames] == [0, 0, 0, 1, 2, 3, 4, 4, 4]
    assert all(a.at_s < b.at_s for a, b in pairwise(frames))
    assert frames[4].at_s - frames[3].at_s == pytest.approx(0.04)
    camera.close()
    with pytest.raises(CameraError, match="not open"):
        camera.read()


@pytest.mark.parametrize("name", ["würfel 100%d.mp4", "rtsp:x.mp4", os.fsdecode(b"\xff.mp4")], ids=ascii)
def test_any_file_name(video, name, monkeypatch):
    monkeypatch.chdir(video.parent)
    assert len(list(video_frames(video.rename(name)))) == 5


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "empty"), (b"dice" * 99, "not a video")]
)
def test_an_unusable_file_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "clip.mp4"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CameraError, match=f"clip.mp4: .*{cause}"):
        VideoCamera(path).open()
