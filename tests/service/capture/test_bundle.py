import io
import json
from zipfile import ZipFile

from service.capture.bundle import pack_throw, relabel
from service.capture.recording import recorded_frames
from tests.vision.tracker.bench import Bench, reader
from vision.tracker import Tracker


def test_a_corrected_roll_unpacks_into_a_fixture_that_is_read_again(tmp_path):
    bench = Bench()
    bundle = pack_throw(bench.scores(bench.table.throw([2, 5])))
    assert json.loads(ZipFile(io.BytesIO(bundle)).read("labels.jsonl"))["labelled_by"] == "reader"

    ZipFile(io.BytesIO(relabel(bundle, [6, 2]))).extractall(tmp_path)
    label = json.loads((tmp_path / "labels.jsonl").read_text())
    assert (label["faces"], label["labelled_by"], label["read"]["faces"]) == ([2, 6], "person", [2, 5])
    assert (tmp_path / label["file"]).is_file()
    throws = Tracker(reader(), label["dice"]).throws(recorded_frames(tmp_path / label["frames"]))
    assert [thrown.reading.faces for thrown in throws] == [(2, 5)]
