"""The face network's loss on a batch of crops."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from models.render.paint import Floats, Pixels, floats
from models.shapes import CROP_FACE_PX, CROP_PX, PIP_SPREAD_PX, SYMBOL, Kind
from models.training.crops import SIDE_PX, Crops
from models.training.pool import DIE_PX
from models.training.recolour import recoloured
from models.training.teacher import Teacher


def face_losses(
    rng: Generator,
    network: Callable[[Tensor], tuple[Tensor, ...]],
    crops: Crops,
    teacher: Teacher | None = None,
) -> tuple[Tensor, Tensor]:
    """For each crop: the loss to learn from, and the part of it that says how badly it was misjudged."""
    turns, shifts, zooms = _framings(rng, len(crops))
    pictures = np.stack(
        [_framed(*each) for each in zip(crops["picture"], turns * zooms, shifts, strict=True)]
    )
    for picture in pictures[: len(pictures) // 3]:
        # A crop cut from a large die is crisper than anything drawn at the crop's own size.
        more = rng.uniform(0.3, 1.3)
        picture[:] = cv2.addWeighted(picture, 1 + more, cv2.blur(picture, (3, 3)), -more, 0)
    kind, face, place, lean, pips = network(torch.from_numpy(recoloured(rng, pictures)))

    kinds, faces = torch.from_numpy(crops["kind"].copy()), torch.from_numpy(crops["face"] - 1)
    misjudged = functional.cross_entropy(kind, kinds, reduction="none")
    misjudged = misjudged + functional.cross_entropy(face, faces, ignore_index=-1, reduction="none")
    # Without any die, no face is likelier than another; without this, clutter gets confident faces.
    aimless = (kinds != Kind.DIE) * -face.log_softmax(1).mean(1)

    centres = (turns * zooms @ crops["centre"][..., None])[..., 0] + shifts
    sizes = np.where(np.isnan(centres[:, :1]), np.nan, np.log(zooms[:, 0]))
    leans = (turns @ crops["lean"][..., None])[..., 0]
    true_pips = crops["pips"] @ (turns * zooms).transpose(0, 2, 1) + shifts[:, None]
    loss = misjudged + 0.05 * aimless + 2 * _miss(place, np.hstack([centres, sizes])) + 3 * _miss(lean, leans)
    if teacher:
        loss = loss + teacher.losses(pictures, kind, face, kinds, faces)
    return loss + 35 * _pip_loss(pips, floats(true_pips), crops["face"]), misjudged.detach()


def _framings(rng: Generator, count: int) -> tuple[Floats, Floats, Floats]:
    """Turns (with mirroring and squeezing), shifts and zooms, as rough as the finder's aim is."""
    angles = rng.integers(4, size=count) * np.pi / 2 + rng.normal(0, 0.12, count)
    turns = np.stack([np.cos(angles), -np.sin(angles), np.sin(angles), np.cos(angles)], 1).reshape(-1, 2, 2)
    squeeze = np.exp(rng.uniform(-0.22, 0.22, count) * (rng.random(count) < 0.25))
    turns *= np.stack([squeeze * rng.choice([-1, 1], count), 1 / squeeze], 1)[..., None]
    roughness = rng.choice([0.5, 1.2], (count, 1))
    shifts = np.clip(rng.normal(0, 0.08, (count, 2)) * roughness, -0.2, 0.2)
    zooms = np.exp(np.clip(rng.normal(0, 0.15, (count, 1)) * roughness, -0.35, 0.35))
    return floats(turns), floats(shifts), floats(zooms[..., None])


def _framed(picture: Pixels, turn: Floats, shift: Floats) -> Pixels:
    linear = turn * (CROP_FACE_PX / DIE_PX)
    offset = (CROP_PX - 1) / 2 + shift * CROP_FACE_PX - linear.sum(1) * (SIDE_PX - 1) / 2
    matrix = np.column_stack([linear, offset])
    return np.asarray(cv2.warpAffine(picture, matrix, (CROP_PX, CROP_PX), borderMode=cv2.BORDER_REPLICATE))


def _miss(guess: Tensor, truth: Floats) -> Tensor:
    known = torch.from_numpy(~np.isnan(truth))
    miss = functional.smooth_l1_loss(
        guess, torch.from_numpy(floats(np.nan_to_num(truth))), reduction="none", beta=0.05
    )
    return (miss * known).sum(1)


def _pip_loss(logits: Tensor, pips: Floats, faces: NDArray[np.int64]) -> Tensor:
    known = torch.from_numpy(~np.isnan(pips[:, 0, 0]) | (faces == SYMBOL))
    cells = torch.from_numpy(np.nan_to_num(pips, nan=9)) * CROP_FACE_PX
    steps = torch.arange(CROP_PX) - (CROP_PX - 1) / 2
    bells = torch.exp(-((steps - cells[..., None]) ** 2).clamp(max=40) / (2 * PIP_SPREAD_PX**2))
    truth = (bells[:, :, 1].transpose(1, 2) @ bells[:, :, 0]).clamp(max=1)
    return functional.binary_cross_entropy_with_logits(logits, truth, reduction="none").mean((1, 2)) * known
