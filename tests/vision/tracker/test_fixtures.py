import json
from pathlib import Path

import cv2
import pytest

from service.capture.recording import LABELS, recorded_frames
from tests.vision.tracker.bench import reader
from vision.tracker import Tracker

FOLDER = Path(__file__).parents[3] / "fixtures" / "images"
ROWS = [json.loads(line) for line in (FOLDER / LABELS).read_text().splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["frames"])
def test_a_recorded_throw_is_read_as_labelled(row):
    reading = reader().read(cv2.imread(str(FOLDER / row["file"])), row["dice"])
    (thrown,) = Tracker(reader(), row["dice"]).throws(recorded_frames(FOLDER / row["frames"]))
    for seen in (reading, thrown.reading):
        assert (list(seen.faces) if seen.sure else None) == row["faces"]
    assert thrown.rested_s == pytest.approx(row["rested_s"], abs=thrown.error_s + 0.01)
