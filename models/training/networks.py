"""The two networks. Both take uint8 BGR pictures, (batch, height, width, 3), laid out as in OpenCV."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.shapes import SYMBOL, Kind


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class FinderNet(nn.Module):
    """For each 4x4 cell: whether a top face is centred there, its offset x and y, and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 24), _layer(24, 48, 2))
        self.wide = nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.head = nn.Conv2d(48, 16, 1)
        with torch.no_grad():
            self.head.weight *= 0.1
            assert self.head.bias is not None
            self.head.bias.zero_()[:4] = -4

    def forward(self, tones: Tensor) -> Tensor:
        features = self.fine(tones.permute(0, 3, 1, 2).float() / 64 - 2.5)
        return functional.pixel_shuffle(self.head(features + self.wide(features)), 2).float()


class FaceNet(nn.Module):
    """For a crop: logits of kind and face, where the face really is, how it leans, and a map of its pips."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 24, 2, 4), _layer(24, 24), _layer(24, 48, 2))
        self.middle = _layer(48, 48)
        self.coarse = _layer(48, 80, 2)
        self.deep = nn.Sequential(_layer(80, 80), _layer(80, 80))
        self.whole = nn.Sequential(
            _layer(80, 112, 2),
            nn.Flatten(),
            nn.Linear(112 * 9, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
        )
        self.head = nn.Linear(160, len(Kind) + SYMBOL + 3 + 2)
        self.context = nn.Conv2d(80, 48, 1)
        self.pips = nn.Conv2d(48, 16, 3, padding=1)
        with torch.no_grad():
            self.head.weight *= 0.1
            self.pips.weight *= 0.1
            assert self.pips.bias is not None
            self.pips.bias.fill_(-3)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        pixels = crops.permute(0, 3, 1, 2).float()
        pixels = pixels - pixels.mean((1, 2, 3), keepdim=True)
        fine = self.fine(pixels / ((pixels * pixels).mean((1, 2, 3), keepdim=True).sqrt() + 3))
        middle = fine + self.middle(fine)
        coarse = self.coarse(middle)
        coarse = coarse + self.deep(coarse)
        kind, face, place, lean = self.head(self.whole(coarse)).split([len(Kind), SYMBOL, 3, 2], 1)
        context = functional.interpolate(self.context(coarse), scale_factor=2.0)
        pips = functional.pixel_shuffle(self.pips((middle + context).relu()), 4)
        return tuple(each.float() for each in (kind, face, place, lean, pips[:, 0]))
