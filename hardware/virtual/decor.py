"""How the virtual tray, its dice and its player look."""

from dataclasses import dataclass, replace

import numpy as np

from hardware.virtual.render.geometry import RIM, Layout, Lens, up
from hardware.virtual.render.hand import Thrower
from hardware.virtual.render.scenery import Scenery
from hardware.virtual.scene import EDGE_CM, HEIGHT, MOST_DICE, WIDTH
from models.render.looks import random_look
from models.render.paint import Floats, blur, floats, noise
from models.render.sprite import Lamp
from models.render.symbols import with_symbol

_LENS_HEIGHT_CM = 10_000
"""From so far, a tumbling die looks the same all over the tray, and each of its poses is drawn once."""


@dataclass(frozen=True)
class Decor:
    seed: int = 0
    varied: bool = False
    """Any surface, dice and lamp that the seed picks, instead of white dice on green felt."""
    width_px: int = 960
    symbol: int | None = None
    """The face on which the dice have an emblem instead of pips."""

    @property
    def height_px(self) -> int:
        return 2 * round(self.width_px * HEIGHT / WIDTH / 2)

    @property
    def player(self) -> Thrower:
        return replace(Thrower.of(self._rng(3)), size=0.8)

    def scenery(self) -> Scenery:
        lens = Lens(up(_LENS_HEIGHT_CM), WIDTH * EDGE_CM, (self.width_px, self.height_px))
        layout = Layout(EDGE_CM, np.array([WIDTH, HEIGHT]) * EDGE_CM / 2 - RIM, 2, lens)
        if self.varied:
            scenery = Scenery.of(self._rng(0), layout, MOST_DICE)
        else:
            scenery = Scenery(layout, [random_look(self._rng(1), "white")], [Lamp()], 0.75, 2, self._felt())
        if self.symbol:
            return replace(
                scenery, looks=[with_symbol(self._rng(4), look, self.symbol) for look in scenery.looks]
            )
        return scenery

    def _felt(self) -> Floats:
        """Green felt inside a wooden rim."""
        rng, die_px = self._rng(2), self.width_px / WIDTH
        size, rim_px = (self.width_px, self.height_px), round(RIM / EDGE_CM * die_px)
        nap = 1 + 0.04 * noise(rng, *size, 1.5) + 0.03 * noise(rng, *size, 3 * die_px)
        inside = np.zeros(nap.shape, np.float32)
        inside[rim_px:-rim_px, rim_px:-rim_px] = 1
        floor = (nap * (0.35 + 0.65 * blur(inside, 0.15 * die_px)))[..., None] * floats((0.24, 0.42, 0.1))
        rim = inside == 0
        floor[rim] = (1 + 0.08 * noise(rng, *size, 3, 12)[rim])[..., None] * floats((0.22, 0.4, 0.6))
        return floats(floor)

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, purpose])
