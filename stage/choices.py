"""Fits a conditional logit model: the weights under which the right option of each choice is likeliest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.virtual.render.geometry import Vector
from vision.tracker.parameters import PRIOR, Features

_RIDGE, _MOST_STEPS, _MOST_HALVINGS = 0.6, 100, 16


class Choice(NamedTuple):
    options: Sequence[Features]
    right: Sequence[bool]
    """Several options may be right."""
    weight: float = 1


class _Design:
    """All options of all choices as the rows of one matrix."""

    def __init__(self, choices: Sequence[Choice], names: Sequence[str]) -> None:
        sizes = [len(choice.options) for choice in choices]
        self.firsts, self.owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
        self.right = np.concatenate([choice.right for choice in choices])
        self.counts = np.array([choice.weight for choice in choices], np.float32)
        self.rows = np.zeros((sum(sizes), len(names)), np.float32)
        columns = {name: column for column, name in enumerate(names)}
        for row, option in zip(self.rows, (o for choice in choices for o in choice.options), strict=True):
            for name in option.keys() & columns.keys():
                row[columns[name]] = option[name]

    def chances(self, weights: Vector, only_right: bool = False) -> NDArray[np.float32]:
        scores = np.where(self.right | (not only_right), self.rows @ weights.astype(np.float32), -np.inf)
        odds = np.exp(scores - np.maximum.reduceat(scores, self.firsts)[self.owners])
        return np.asarray(odds / np.add.reduceat(odds, self.firsts)[self.owners], np.float32)

    def chances_of_right(self, weights: Vector) -> Vector:
        return np.add.reduceat(self.chances(weights) * self.right, self.firsts).astype(np.float64).clip(0, 1)

    def loss(self, weights: Vector) -> float:
        surprise = -np.log(self.chances_of_right(weights) + 1e-30)
        return float(surprise @ self.counts + _RIDGE / 2 * weights @ weights)

    def slope_and_curvature(self, weights: Vector) -> tuple[Vector, Vector]:
        """The slope is downhill."""
        believed, counts = self.chances(weights), self.counts[self.owners]
        slope = ((self.chances(weights, only_right=True) - believed) * counts) @ self.rows - _RIDGE * weights
        centred = self.rows - np.add.reduceat(self.rows * believed[:, None], self.firsts)[self.owners]
        return slope, (centred.T * (believed * counts)) @ centred + _RIDGE * np.eye(len(weights))


def fit_weights(choices: Sequence[Choice], start: Features) -> dict[str, float]:
    """By Newton's method.

    Only a case, whose name is in capitals, may weigh less than nothing. Evidence that would count the wrong
    way is left out: that is a quirk of the stage, which real hands will not share.
    """
    names = sorted({name for choice in choices for option in choice.options for name in option})
    design, weights = _Design(choices, names), np.array([start.get(name, 0.0) for name in names])
    least = np.array([-np.inf if name.isupper() else 0 for name in names])
    for _ in range(_MOST_STEPS):
        slope, curvature = design.slope_and_curvature(weights)
        free = ((weights > least) | (slope > 0)) & (np.array(names) != PRIOR)
        step = np.zeros_like(weights)
        step[free] = np.linalg.solve(curvature[free][:, free], slope[free])
        # A whole step overshoots where a weight meets its bound, and the fit would never settle.
        tried = (np.maximum(weights + step / 2**halvings, least) for halvings in range(_MOST_HALVINGS))
        before = design.loss(weights)
        if (better := next((each for each in tried if design.loss(each) < before - 1e-3), None)) is None:
            break
        weights = better
    return dict(zip(names, weights.tolist(), strict=True))


def chances(choices: Sequence[Choice], weights: Features) -> tuple[Vector, NDArray[np.bool_]]:
    """For each choice: the chance of its likelier side, right or wrong, and whether that is the right one."""
    right = _Design(choices, list(weights)).chances_of_right(np.array(list(weights.values())))
    return np.maximum(right, 1 - right), right > 0.5
