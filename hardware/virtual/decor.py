"""How the tray, the dice and the hand look."""

from dataclasses import dataclass

import cv2
import numpy as np

from hardware.virtual.scene import HEIGHT, RIM, WIDTH, Grip
from models.render.looks import Look, random_look
from models.render.paint import Floats, Pixels, blur, floats, noise, to_pixels
from models.render.sprite import Lamp, random_lamp
from models.render.surfaces import random_surface
from models.render.symbols import with_symbol

_HAND_REACH = 30.0
"""From the middle of a hand's sprite to its edge, in die edges."""

# A limb runs from one point to another, with a thickness. The hand points along x.
_Limb = tuple[complex, complex, float]
_ARM: list[_Limb] = [(-3, -8, 3.2), (-8, -24, 4.0), (-1.2, 0.4, 4.6)]
_FINGERS: dict[Grip, list[_Limb]] = {
    "open": [
        *((1.5 + y * 1j, 6.2 - abs(y) * 0.6 + y * 1.35j, 1.05) for y in (-1.7, -0.55, 0.6, 1.7)),
        (-1 - 1.8j, 1.6 - 4.2j, 1.25),
    ],
    "closed": [
        *((1.5 + y * 1j, 2.9 + y * 1j, 1.1) for y in (-1.7, -0.55, 0.6, 1.7)),
        (-1 - 1.8j, 1.4 - 2.8j, 1.2),
    ],
    "pointing": [(1.5 - 1.5j, 6 - 1.5j, 1.0), *((1.5 + y * 1j, 2.7 + y * 1j, 1.1) for y in (-0.4, 0.7, 1.7))],
}


@dataclass(frozen=True)
class Decor:
    seed: int = 0
    varied: bool = False
    """Any surface, dice and lamp that the seed picks, instead of white dice on green felt."""
    width_px: int = 1280
    symbol: int | None = None
    """The face on which the dice have an emblem instead of pips."""

    @property
    def height_px(self) -> int:
        return 2 * round(self.width_px * HEIGHT / WIDTH / 2)

    @property
    def lamp(self) -> Lamp:
        return random_lamp(self._rng(0)) if self.varied else Lamp()

    def kind_of(self, number: int) -> int:
        """Dice of one kind look alike. Some sets are mixed."""
        return number if self.varied and self.seed % 3 == 0 else 0

    def look(self, kind: int) -> Look:
        look = random_look(self._rng(1 + 10 * kind), None if self.varied else "white")
        return with_symbol(self._rng(4), look, self.symbol) if self.symbol else look

    def tray(self) -> Pixels:
        """The empty tray with its wooden rim."""
        rng, die_px = self._rng(2), self.width_px / WIDTH
        size = self.width_px, self.height_px
        if self.varied:
            kind = str(rng.choice(["felt", "felt", "paper", "wood", "cork", "cloth"]))
            floor = random_surface(rng, *size, die_px, kind)
        else:
            nap = 1 + 0.04 * noise(rng, *size, 1.5) + 0.03 * noise(rng, *size, 3 * die_px)
            floor = floats(nap[..., None] * floats((0.24, 0.42, 0.1)))
        rim_px = round(RIM * die_px)
        inside = np.zeros(floor.shape[:2], np.float32)
        inside[rim_px:-rim_px, rim_px:-rim_px] = 1
        floor *= (0.35 + 0.65 * blur(inside, 0.15 * die_px))[..., None]
        rim = inside == 0
        floor[rim] = (1 + 0.08 * noise(rng, *size, 3, 12)[rim])[..., None] * floats((0.22, 0.4, 0.6))
        # In strips, since each copy of the whole floor adds 11 MB to the station's peak.
        return np.vstack([to_pixels(strip) for strip in np.array_split(floor, 8)])

    def hand(self, grip: Grip, heading_deg: int, die_px: float) -> Floats:
        """A sprite of a hand and forearm, with the soft shadow that they cast."""
        side_px = 2 * round(_HAND_REACH * die_px)
        turn = np.exp(1j * np.radians(heading_deg)) * die_px
        origin = 6.4 - 1.5j if grip == "pointing" else 0
        shape = np.zeros((side_px, side_px), np.uint8)
        for *ends, thickness in _ARM + _FINGERS[grip]:
            start, end = ((point - origin) * turn + side_px * (0.5 + 0.5j) for point in ends)
            line = (round(start.real), round(start.imag)), (round(end.real), round(end.imag))
            cv2.line(shape, *line, (255,), max(1, round(thickness * die_px)))
        rng = self._rng(3)
        skin = floats((0.52, 0.64, 0.86)) * rng.uniform(0.45, 1.05)
        roundness = np.minimum(cv2.distanceTransform(shape, cv2.DIST_L2, 3) / (0.9 * die_px), 1)
        shade = (0.6 + 0.4 * np.sqrt(roundness)) * (1 + 0.03 * noise(rng, side_px, side_px, 0.5 * die_px))
        cover = blur(floats(shape / 255), 0.05 * die_px)
        right, down = (-part * 3 * die_px for part in self.lamp.direction[:2])
        fallen = cv2.warpAffine(cover, floats([[1, 0, right], [0, 1, down]]), (side_px, side_px))
        shadow = 0.7 * self.lamp.shadow * blur(floats(fallen), 0.35 * die_px)
        return floats(np.dstack([(shade * cover)[..., None] * skin, 1 - (1 - cover) * (1 - shadow)]))

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, purpose])
