"""What stays the same from frame to frame: the empty tray, the look of the dice, and the lamps."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hardware.virtual.render.geometry import RIM, Layout
from models.render.looks import Look, random_look
from models.render.paint import Floats, floats, log_uniform, noise
from models.render.sprite import Lamp, random_lamp
from models.render.surfaces import random_surface


@dataclass(frozen=True)
class Scenery:
    layout: Layout
    looks: Sequence[Look]
    """One for all the dice, or one for each."""
    lamps: Sequence[Lamp]
    """All cast shadows, and the first lights the dice."""
    outline: float
    """How bright the edge of a hand is, as a share of its middle."""
    softness: float
    """The blur of a hand's shadow."""
    table: Floats
    """The picture of the empty tray."""

    @classmethod
    def of(cls, rng: Generator, layout: Layout, dice: int) -> "Scenery":
        lamp = random_lamp(rng)
        looks = [random_look(rng) for _ in range(dice if rng.random() < 0.25 else 1)]
        lamps = [lamp, *([random_lamp(rng)] if rng.random() < 0.3 else [])]
        return cls(
            layout, looks, lamps, rng.uniform(0.55, 0.9), log_uniform(rng, 0.6, 5), _table(layout, rng)
        )


def _table(layout: Layout, rng: Generator) -> Floats:
    width_px, height_px = layout.lens.size_px
    die_px = layout.edge * width_px / layout.lens.view_width
    kind = str(rng.choice(["felt", "felt", "felt", "paper", "wood", "cork", "cloth"]))
    table = random_surface(rng, width_px, height_px, die_px, str(rng.choice(["wood", "cloth", "paper"])))
    wood = random_surface(rng, width_px, height_px, die_px, "wood")
    for grow, z, paint in (
        (RIM, layout.wall, wood),
        (0, layout.wall, wood * 0.55),
        (0, 0, random_surface(rng, width_px, height_px, die_px, kind)),
    ):
        corners = np.array([[*(layout.half_tray + grow) * side, z] for side in (-1, 1)])
        (left, top), (right, bottom) = np.maximum(layout.lens.project(corners, width_px)[0], 0).astype(int)
        table[top:bottom, left:right] = paint[top:bottom, left:right]
    return floats(table * (1 + noise(rng, width_px, height_px, 9 * die_px) * rng.uniform(0, 0.1))[..., None])
