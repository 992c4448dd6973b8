"""The finder's loss on a batch of tiles."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.render.paint import Floats, Pixels
from models.shapes import FINDER_SIZES_PX, FINDER_STRIDE_PX, FINDER_TONES, FINDER_USUAL_PX
from models.training.recolour import recoloured
from models.training.tiles import SIDE_PX, Tiles


def finder_losses(rng: Generator, network: Callable[[Tensor], Tensor], tiles: Tiles) -> tuple[Tensor, Tensor]:
    """For each tile: the loss to learn from, and the part of it that says how badly it was misjudged."""
    pictures, dice = _mirrored(rng, tiles)
    heat, *place = network(torch.from_numpy(FINDER_TONES[recoloured(rng, pictures)])).unbind(1)

    steps = (torch.arange(heat.shape[1]) + 0.5) * FINDER_STRIDE_PX
    x, y, size = torch.from_numpy(dice)[..., None, None].unbind(2)
    away = torch.where(size > 0, torch.hypot(x - steps, y - steps[:, None]), 1e3)
    away, nearest = away.min(1)
    x, y, size = (each.flatten(1).gather(1, nearest.flatten(1)).view_as(away) for each in (x, y, size))
    smallest, largest = FINDER_SIZES_PX
    centred = (away < (0.17 * size).clamp(min=2.9)) & (size > 0.93 * smallest) & (size < 1.1 * largest)
    # Near a centre, or on a die nearly of the right size, either answer will do.
    excused = (away < (0.33 * size).clamp(min=4)) & (size < 1.7 * largest) & ~centred

    wrongness = functional.binary_cross_entropy_with_logits(heat, centred.float(), reduction="none")
    misjudged = (wrongness * (1 - torch.exp(-wrongness)) * ~excused * (1 + centred)).sum((1, 2)) / 8
    truth = [(x - steps) / FINDER_STRIDE_PX, (y - steps[:, None]) / FINDER_STRIDE_PX]
    truth.append(3 * torch.log(size.clamp(min=1) / FINDER_USUAL_PX))
    miss = functional.smooth_l1_loss(torch.stack(place), torch.stack(truth), reduction="none", beta=0.2)
    aimed = (centred | excused) & (size > 0.7 * smallest)
    return misjudged + (miss.sum(0) * aimed).sum((1, 2)) / 30, misjudged.detach() / 3


def _mirrored(rng: Generator, tiles: Tiles) -> tuple[Pixels, Floats]:
    pictures, dice = tiles["picture"].copy(), tiles["dice"].copy()
    for coordinate, axis in ((0, 2), (1, 1)):
        if rng.random() < 0.5:
            pictures, dice[..., coordinate] = np.flip(pictures, axis), SIDE_PX - dice[..., coordinate]
    if rng.random() < 0.5:
        pictures, dice = pictures.transpose(0, 2, 1, 3), dice[..., [1, 0, 2]]
    return np.ascontiguousarray(pictures), np.ascontiguousarray(dice)
