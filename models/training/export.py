"""Writes a network as ONNX, in 8-bit integers, which run about twice as fast as floats."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from torch import nn

from models.render.paint import Pixels
from models.training.networks import FinderNet

# In steps of 8 bits, neighbouring cells of a map would tie for a peak.
_KEPT_IN_FLOATS = ["/head/Conv", "/pips/Conv"]


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, pictures: Pixels) -> None:
        self._pictures = iter(pictures)

    def get_next(self) -> dict[str, Pixels] | None:
        return next(({"pictures": picture[None]} for picture in self._pictures), None)


def export(network: nn.Module, samples: Pixels, path: Path) -> None:
    """`samples` are typical inputs, which show the range that each layer's 8 bits must cover."""
    is_finder = isinstance(network, FinderNet)
    # With black and white among them, the finder's input is given the very steps that tones have.
    samples[0, 0, :2] = ((0,), (255,))
    with TemporaryDirectory(dir=path.parent) as folder, warnings.catch_warnings():
        traced, unfinished = Path(folder, "floats.onnx"), Path(folder, "integers.onnx")
        # The tracing exporter is deprecated, but needs no further packages and records no source paths.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            (torch.from_numpy(samples[:1]),),
            traced,
            input_names=["pictures"],
            dynamic_axes={"pictures": {1: "height", 2: "width"} if is_finder else {0: "crops"}},
            opset_version=17,
            dynamo=False,
        )
        quantization.quant_pre_process(traced, traced, skip_optimization=True, skip_symbolic_shape=True)
        quantization.quantize_static(
            traced,
            unfinished,
            _Samples(samples),
            op_types_to_quantize=["Conv", "Relu"],
            nodes_to_exclude=_KEPT_IN_FLOATS,
            per_channel=True,
            # Weights of 7 bits cannot overflow on processors that add products in 16 bits.
            reduce_range=True,
            activation_type=quantization.QuantType.QUInt8,
        )
        if is_finder:
            _take_tones_as_they_are(unfinished)
            _take_four_channels(unfinished)
        unfinished.replace(path)


def _take_tones_as_they_are(path: Path) -> None:
    """Tones are 8 bits already. Making floats of them and back would take a third of the finder's time."""
    model = onnx.load(path)
    first = {node.op_type: node for node in reversed(model.graph.node)}
    restorer = next(node for node in model.graph.node if node.output[0] == first["Conv"].input[0])
    restorer.input[0] = first["Transpose"].output[0]
    onnx.save(onnx.utils.Extractor(model).extract_model(["pictures"], [model.graph.output[0].name]), path)


def _take_four_channels(path: Path) -> None:
    """A fourth channel, which counts for nothing, lets onnxruntime use a kernel many times as quick."""
    model = onnx.load(path)
    weights = next(each for each in model.graph.initializer if list(each.dims[1:]) == [3, 3, 3])
    padded = np.pad(onnx.numpy_helper.to_array(weights), [(0, 0), (0, 1), (0, 0), (0, 0)])
    weights.CopyFrom(onnx.numpy_helper.from_array(padded, weights.name))
    model.graph.input[0].type.tensor_type.shape.dim[3].dim_value = 4
    del model.graph.value_info[:]
    onnx.save(model, path)
