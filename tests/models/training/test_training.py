import json
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.faces import FaceReader
from models.network import WEIGHTS
from models.training.__main__ import train
from models.training.artwork import Artwork
from models.training.mining import place_dice
from models.training.photos import backdrops, load_photos
from models.training.recipes import Sources, recipes_with
from models.training.trainer import Trainer
from tests.vision.staging import lay
from vision.reader import Reader

RED, BLUE = (0, 0, 255, 255), (255, 0, 0, 255)


@pytest.fixture
def photos(tmp_path):
    folder = tmp_path / "photos"
    folder.mkdir()
    cv2.imwrite(str(folder / "a.png"), lay([5]))
    rows = [{"file": "a.png", "faces": [5], "boxes": [[285, 170, 350, 238]]}, {"file": "a.png", "faces": [5]}]
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder


@pytest.mark.parametrize("with_photos", [False, True])
def test_one_command_makes_weights_that_the_reader_runs(tmp_path, photos, with_photos):
    train(tmp_path / "run", [photos] if with_photos else None, effort=0.001, rounds=2)
    assert not Reader(tmp_path / "run").read(lay([3, 4]), 2).sure


@pytest.mark.parametrize("recipe", recipes_with(), ids=lambda recipe: recipe.name)
def test_a_resumed_run_is_the_same_run(tmp_path, recipe):
    recipe = replace(recipe, rounds=2, fresh=20, steps=3, batch=8)
    straight, stopped = Sources([], tmp_path / "straight"), Sources([], tmp_path / "stopped")
    straight.folder.mkdir()
    trainer = Trainer(recipe, straight, seed=1)
    trainer.train_round()
    shutil.copytree(straight.folder, stopped.folder)
    trainer.train_round()
    Trainer(recipe, stopped, seed=1).train_round()
    name = f"{recipe.name}.onnx"
    assert (stopped.folder / name).read_bytes() == (straight.folder / name).read_bytes()


def test_training_goes_on_from_exported_weights(tmp_path):
    train(tmp_path / "run", start=WEIGHTS, effort=0.001, rounds=1)
    assert Reader(tmp_path / "run").read(lay([3, 4]), 2).faces == (3, 4)


def test_artwork_gives_symbols_and_leaves_out_what_looks_like_pips(tmp_path):
    for name, draw in (
        ("arch", lambda ink: cv2.ellipse(ink, (40, 50), (30, 40), 0, 180, 360, RED, 12)),
        ("dot", lambda ink: cv2.circle(ink, (40, 40), 30, BLUE, -1)),
    ):
        cv2.imwrite(str(tmp_path / f"{name}.png"), draw(np.zeros((80, 80, 4), np.uint8)))
    rng, artwork = np.random.default_rng(0), Artwork([tmp_path])
    assert {tuple(artwork.symbol(rng).max((0, 1))[:3]) for _ in range(30)} == {(0, 0, 0), RED[:3]}


def test_photos_give_top_faces_and_backdrops_without_dice(photos):
    loaded = load_photos([photos])
    [(_, [spot])] = place_dice(FaceReader(WEIGHTS), loaded)
    assert spot[:3] == pytest.approx((320, 200, 48), abs=5)
    assert np.max(backdrops(loaded)[0]) < 150
