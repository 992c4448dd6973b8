"""What each network studies in a round, and for how long."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn

from models.faces import FaceReader, cut
from models.finder import Finder, Spot
from models.render.paint import Pixels
from models.shapes import FINDER_TONES
from models.training import mining
from models.training.crops import SIDE_PX, rendered_crops
from models.training.face_lesson import face_losses
from models.training.finder_lesson import finder_losses
from models.training.networks import FaceNet, FinderNet
from models.training.photos import Photo, backdrops
from models.training.stock import DIE_PX, Stock
from models.training.tiles import rendered_tiles

Examples = NDArray[np.void]


@dataclass(frozen=True)
class Sources:
    """Where examples come from: the real photos, and the folder with the networks so far."""

    photos: Sequence[Photo]
    folder: Path

    @cached_property
    def backdrops(self) -> list[Pixels]:
        return backdrops(self.photos)

    def placed_dice(self) -> list[mining.Placed]:
        ready = (self.folder / "faces.onnx").exists()
        return mining.place_dice(FaceReader(self.folder), self.photos) if ready else []


@dataclass(frozen=True)
class Course:
    name: str
    network: Callable[[], nn.Module]
    examples: Callable[[Generator, Sources, int], Examples]
    losses: Callable[[Generator, Callable[[Tensor], Any], Examples], tuple[Tensor, Tensor]]
    inputs: Callable[[Pixels], Pixels]
    """What the network would be given for these examples' pictures, when in use."""
    rounds: int
    fresh: int
    """Examples rendered in each round."""
    steps: int
    batch: int


def _tiles(rng: Generator, sources: Sources, count: int) -> Examples:
    rendered = rendered_tiles(rng, Stock(rng, sources.backdrops, thrift=4), count)
    return np.concatenate([rendered, mining.real_tiles(rng, sources.placed_dice())])


def _crops(rng: Generator, sources: Sources, count: int) -> Examples:
    stock = Stock(rng, sources.backdrops)
    parts = [rendered_crops(rng, stock, count), mining.real_crops(rng, sources.placed_dice())]
    if all((sources.folder / name).exists() for name in ("finder.onnx", "faces.onnx")):
        networks, varied = (
            (Finder(sources.folder), FaceReader(sources.folder)),
            Stock(rng, sources.backdrops, 0.3),
        )
        parts.append(mining.false_alarms(rng, *networks, varied, count // 3))
    return np.concatenate(parts)


def _as_cut(pictures: Pixels) -> Pixels:
    middle = Spot(SIDE_PX / 2, SIDE_PX / 2, DIE_PX)
    return np.stack([cut(picture, middle) for picture in pictures])


COURSES = (
    Course(
        "finder",
        FinderNet,
        _tiles,
        finder_losses,
        FINDER_TONES.take,
        rounds=12,
        fresh=10_000,
        steps=1600,
        batch=48,
    ),
    Course("faces", FaceNet, _crops, face_losses, _as_cut, rounds=27, fresh=18_000, steps=1600, batch=128),
)
