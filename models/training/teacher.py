"""An earlier face network as a teacher, since a short run on few examples forgets what a long one learnt."""

from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from models.network import open_network
from models.render.paint import Pixels
from models.shapes import Kind

_SOFTENING = 3.0
_WEIGHT = 1.5


class Teacher:
    def __init__(self, folder: Path) -> None:
        self._network = open_network(folder / "faces.onnx", threads=1)

    def losses(self, pictures: Pixels, kind: Tensor, face: Tensor, kinds: Tensor, faces: Tensor) -> Tensor:
        """How far the logits `kind` and `face` are from its own, where those name `kinds` and `faces`."""
        own_kind, own_face = map(torch.from_numpy, self._network.run(None, {"pictures": pictures})[:2])
        # To a teacher that knows no symbols, one is as unlikely as the least likely face.
        own_face = torch.hstack([own_face, own_face.amin(1, keepdim=True)])[:, : face.shape[1]]
        is_die = kinds == Kind.DIE
        right = (own_kind.argmax(1) == kinds) & (~is_die | (own_face.argmax(1) == faces))
        return _WEIGHT * right * (_divergence(kind, own_kind) + is_die * _divergence(face, own_face))


def _divergence(logits: Tensor, wanted: Tensor) -> Tensor:
    softened, target = ((each / _SOFTENING).log_softmax(1) for each in (logits, wanted))
    return functional.kl_div(softened, target, reduction="none", log_target=True).sum(1)
