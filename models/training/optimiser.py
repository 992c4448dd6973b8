"""Muon, which needs far fewer samples than Adam on networks this small.

PyTorch's own takes only matrices, and always works in bfloat16, which most processors run very slowly.
"""

import torch
from torch import Tensor, nn

_MUON_RATE, _ADAM_RATE, _DECAY, _MOMENTUM = 0.012, 0.003, 0.02, 0.9


class Optimiser:
    """Muon for the inner layers' weights, and Adam for everything else."""

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        named = dict(network.named_parameters())
        inner = {name for name, p in named.items() if p.ndim > 1 and not name.startswith(("head", "pips"))}
        self._matrices = [p for name, p in named.items() if name in inner]
        self._velocities = [torch.zeros_like(p) for p in self._matrices]
        self._adam = torch.optim.AdamW([p for name, p in named.items() if name not in inner], weight_decay=0)

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """Apply and clear the gradients, at `pace` times the full learning rate."""
        for weights, velocity in zip(self._matrices, self._velocities, strict=True):
            assert weights.grad is not None
            velocity.lerp_(weights.grad, 1 - _MOMENTUM)
            push = weights.grad.lerp(velocity, _MOMENTUM).reshape(len(weights), -1)
            weights.mul_(1 - pace * _MUON_RATE * _DECAY)
            weights.sub_(_orthogonal(push).view(weights.shape), alpha=pace * _MUON_RATE)
        self._adam.param_groups[0]["lr"] = pace * _ADAM_RATE
        self._adam.step()
        self._network.zero_grad()


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring every singular value near one."""
    matrix = matrix / (torch.linalg.norm(matrix) + 1e-9)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
