"""Writes a network as ONNX."""

import warnings
from pathlib import Path

import torch
from torch import nn

from models.shapes import CROP_PX
from models.training.networks import FinderNet


def export(network: nn.Module, path: Path) -> None:
    free = {1: "height", 2: "width"} if isinstance(network, FinderNet) else {0: "crops"}
    example = torch.zeros((1, CROP_PX, CROP_PX, 3), dtype=torch.uint8)
    unfinished = path.with_suffix(".part")
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but needs no further packages and records no source paths.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            (example,),
            unfinished,
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
    unfinished.replace(path)
