"""A seeded series of throws, with occasional mishaps and disturbances."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from hardware.virtual.decor import Decor
from hardware.virtual.render.film import Flaws
from hardware.virtual.table import Style, VirtualTable, VirtualThrow
from models.render.paint import pick

_STYLES: dict[str, Callable[[Generator], Style]] = {
    "plain": lambda _: Style(),
    "quick": lambda _: Style(lies_s=0.4),
    "shaken": lambda rng: Style(shaken_s=rng.uniform(0.3, 0.9)),
    "spinning": lambda rng: Style(spins_s=rng.uniform(0.3, 1.5)),
    "staggered": lambda rng: Style(staggered_s=rng.uniform(0.3, 1.5)),
    "hand stays": lambda rng: Style(hand_stays_s=rng.uniform(0.5, 1.5)),
    "same faces": lambda _: Style(),
    "die lost": lambda _: Style(lost=True, lies_s=2.5),
    "cocked": lambda _: Style(cocked=True, lies_s=1.3),
}
_SHARES = {name: {"plain": 4.0, "die lost": 0.5, "cocked": 0.5}.get(name, 1.0) for name in _STYLES}

DISTURBANCES: dict[str, Callable[[VirtualTable, Generator], None]] = {
    "left lying": lambda table, rng: table.wait(rng.uniform(0.5, 2.5)),
    "bump": lambda table, _: table.bump(),
    "hovering hand": lambda table, rng: table.hover(rng.uniform(0.2, 1.2)),
    "lights": lambda table, rng: table.change_light(rng.uniform(0.6, 1.1), rng.choice([0.01, 0.5])),
    "nudge": lambda table, _: table.nudge(),
    "turned over": lambda table, _: table.nudge(turn_over=True),
    "gathered": lambda table, _: table.gather(),
    "picked up one by one": lambda table, rng: table.gather(pause_s=rng.choice([0.3, 2.3])),
    "put down": lambda table, _: table.put_down(),
}


def untidy_table(seed: int, dice: int | None = None) -> VirtualTable:
    """Any dice on any tray, under a flawed camera that gives 8 to 60 frames a second."""
    rng = np.random.default_rng([seed, 6])

    def half_the_time(most: float) -> float:
        return float(rng.uniform(0, most) * rng.integers(2))

    flaws = Flaws(
        noise=rng.uniform(1, 6),
        flicker=half_the_time(0.06),
        exposure_drift=half_the_time(0.15),
        jitter=half_the_time(0.015),
        dropped=half_the_time(0.1),
        repeated=half_the_time(0.1),
    )
    frames_per_s = float(rng.choice([8, 12, 15, 24, 30, 30, 30, 60]))
    return VirtualTable(seed, dice or int(rng.integers(2, 4)), frames_per_s, flaws, Decor(seed, varied=True))


class Untidy:
    """Picks what happens next at a table."""

    def __init__(self, table: VirtualTable, seed: int) -> None:
        self._table, self._rng = table, np.random.default_rng([seed, 7])
        self._last: VirtualThrow | None = None

    def throw(self) -> tuple[str, VirtualThrow]:
        """The next throw and the name of its kind. A bad one is mended by throwing one die, or all."""
        if self._last and self._last.bad and self._rng.random() < 0.6:
            name, self._last = "mended", self._table.throw_again()
        else:
            name = pick(self._rng, _SHARES)
            again = self._last.faces if self._last and name == "same faces" and not self._last.bad else None
            self._last = self._table.throw(again, _STYLES[name](self._rng))
        return name, self._last

    def disturb(self) -> str:
        """Plan something that is no throw, and return its name. After a bad throw, the dice stay put."""
        names = list(DISTURBANCES)[: 4 if self._last and self._last.bad else None]
        name = names[self._rng.integers(len(names))]
        DISTURBANCES[name](self._table, self._rng)
        self._table.wait(0.4)
        return name
