"""One table's fixed things, drawn from a seed: the tray, the dice, the lamps and the camera."""

from dataclasses import dataclass

import numpy as np

from hardware.virtual.render.geometry import Layout, Lens, Vector
from models.render.paint import log_uniform
from vision.reading import Tray

TICKS_PER_S = 120
UPSETS = ("ringing arm", "hunting focus", "lamp bands")


@dataclass(frozen=True)
class Room(Layout):
    seed: int
    dice: int
    frames_per_s: int
    handheld: bool = False
    upsets: frozenset[str] = frozenset()

    @classmethod
    def of(cls, seed: int, frames_per_s: int | None = None, handheld: bool = False) -> "Room":
        rng = np.random.default_rng([seed, 20])
        width = rng.uniform(22, 32)
        half_tray = np.array([width, width * rng.uniform(0.62, 0.78)]) / 2
        size_px = (960, 540) if rng.random() < 0.75 else (800, 600)
        fitting = max(2 * half_tray[0], 2 * half_tray[1] * size_px[0] / size_px[1])
        height = log_uniform(rng, 24, 55)
        place = np.array([*rng.normal(0, 0.06 * height, 2), height])
        return cls(
            seed=seed,
            dice=int(rng.choice([2, 2, 2, 2, 3, 3, 3, 5])),
            edge=float(rng.choice([1.3, 1.6, 1.6, 1.6, 1.9])),
            half_tray=half_tray,
            wall=rng.uniform(2.2, 4),
            lens=Lens(place, fitting * rng.uniform(1.02, rng.choice([1.25, 1.25, 1.7])), size_px),
            frames_per_s=frames_per_s or int(rng.choice([12, 15, 20, 24, 30, 30, 30, 30, 30, 30])),
            handheld=handheld,
        )

    @classmethod
    def as_built(cls, seed: int) -> "Room":
        """The build guide's tray, 30 cm under a Camera Module 3 on an arm. One in ten has a cheap lamp."""
        rng = np.random.default_rng([seed, 22])
        return cls(
            seed=seed,
            dice=int(rng.choice([2, 3])),
            edge=float(rng.choice([1.3, 1.6, 1.6, 1.6, 1.9])),
            half_tray=np.array([12.5, 9.0]),
            wall=rng.uniform(2.2, 4),
            lens=Lens(np.array([*rng.normal(0, 1.5, 2), 30]), 39, (960, 540)),
            frames_per_s=30,
            upsets=frozenset(["ringing arm", "lamp bands"][: 2 if rng.random() < 0.1 else 1]),
        )

    @property
    def tray(self) -> Tray:
        """As an owner would mark it: along the top of its walls."""
        corners = np.array(
            [[*self.half_tray * (x, y), self.wall] for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        )
        return Tray(
            tuple(
                map(tuple, (self.lens.project(corners, self.lens.size_px[0])[0] / self.lens.size_px).tolist())
            )
        )

    def rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, 21, purpose])

    def inside(self, place: Vector, margin: float) -> Vector:
        """The nearest point at least `margin` from the walls."""
        return np.array([*np.clip(place[:2], margin - self.half_tray, self.half_tray - margin), *place[2:]])

    def holds(self, place: Vector) -> bool:
        return bool((np.abs(place[:2]) < self.half_tray).all())
