"""The `--slowdown` of benchmarks/throws.py that stands for a Pi on this machine. Needs the `train` extra.

A Pi 4's core is estimated to be 30 times, and a Pi 5's 10 times, slower than a thread that runs a network
of MobileNetV2's shape in 4.6 ms. This times such a network here.
"""

import tempfile
import time
import warnings
from pathlib import Path
from statistics import median

import numpy as np
import torch
from torch import nn

from models.network import open_network

REFERENCE_MS = 4.6
SLOWDOWNS = {"Pi 4": 30, "Pi 5": 10}
# Width, blocks and first stride of each stage.
STAGES = ((24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1))


def mobilenet_shaped():
    def narrowed(wide, width, stride):
        return [nn.Conv2d(wide, wide, 3, stride, 1, groups=wide), nn.ReLU6(), nn.Conv2d(wide, width, 1)]

    layers, before = [nn.Conv2d(3, 32, 3, 2, 1), nn.ReLU6(), *narrowed(32, 16, 1)], 16
    for width, blocks, stride in STAGES:
        for block in range(blocks):
            layers += [nn.Conv2d(before, 6 * before, 1), nn.ReLU6()]
            layers += narrowed(6 * before, width, 1 if block else stride)
            before = width
    head = nn.Conv2d(before, 1280, 1), nn.ReLU6(), nn.AdaptiveAvgPool2d(1), nn.Conv2d(1280, 1000, 1)
    return nn.Sequential(*layers, *head).eval()


def yardstick():
    """A function that runs the network once."""
    picture = np.random.default_rng(0).random((1, 3, 224, 224), np.float32)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder) / "yardstick.onnx"
        torch.onnx.export(
            mobilenet_shaped(), (torch.from_numpy(picture),), path, input_names=["x"], dynamo=False
        )
        network = open_network(path, threads=1)
    return lambda: network.run(None, {"x": picture})


def time_ms(work):
    before_s = time.thread_time()
    work()
    return 1000 * (time.thread_time() - before_s)


def main():
    run = yardstick()
    times_ms = [time_ms(run) for _ in range(200)]
    print(f"{median(times_ms):.1f} ms")
    for name, slowdown in SLOWDOWNS.items():
        print(f"{name}: --slowdown {slowdown * REFERENCE_MS / median(times_ms):.0f}")


if __name__ == "__main__":
    main()
