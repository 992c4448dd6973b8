"""Trains one network, a round at a time, with a checkpoint after each."""

import zlib
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch.optim.swa_utils import AveragedModel

from models.training.courses import Course, Examples, Sources
from models.training.export import export
from models.training.optimiser import Optimiser

_ROUNDS_REMEMBERED = 8
_SAMPLES = 300
_LEAST_INTEREST, _MOST_INTEREST = 0.035, 0.4


class Student:
    def __init__(self, course: Course, sources: Sources, seed: int, bfloat16: bool = False) -> None:
        self.course, self.rounds_done = course, 0
        self._sources, self._seed, self._bfloat16 = sources, seed, bfloat16
        torch.manual_seed(seed)
        self._network = course.network()
        self._network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        if self._path("pt").exists():
            checkpoint = torch.load(self._path("pt"))
            self._network.load_state_dict(checkpoint["network"])
            self.rounds_done = checkpoint["rounds_done"]

    def study(self) -> float:
        """Do the next round, and return its mean loss.

        All that a round starts from is on disk, so a resumed run is the same run.
        """
        # Seeds with this word in them are training's alone: tests and benchmarks use plain numbers.
        words = [zlib.crc32(word.encode()) for word in ("train", self.course.name)]
        rng = np.random.default_rng([*words, self._seed, self.rounds_done])
        np.save(
            self._path(f"{self.rounds_done}.npy"), self.course.examples(rng, self._sources, self.course.fresh)
        )
        remembered = range(max(0, self.rounds_done + 1 - _ROUNDS_REMEMBERED), self.rounds_done + 1)
        examples = np.concatenate([np.load(self._path(f"{n}.npy"), mmap_mode="r") for n in remembered])
        interest = np.full(len(examples), _MOST_INTEREST)
        if self.rounds_done:
            earlier = torch.load(self._path("pt"))["interest"].numpy()
            fresh = len(np.load(self._path(f"{self.rounds_done}.npy"), mmap_mode="r"))
            interest[:-fresh] = earlier[fresh - len(examples) :]

        average = AveragedModel(
            self._network, avg_fn=lambda old, new, _: old + 0.02 * (new - old), use_buffers=True
        )
        loss = self._practise(rng, examples, interest, average)
        self.rounds_done += 1
        samples = self.course.inputs(examples["picture"][rng.permutation(len(examples))[:_SAMPLES]])
        export(average.module, samples, self._path("onnx"))
        state = {"network": self._network.state_dict(), "rounds_done": self.rounds_done}
        torch.save({**state, "interest": torch.from_numpy(interest)}, self._path("pt.part"))
        self._path("pt.part").replace(self._path("pt"))
        self._path(f"{self.rounds_done - _ROUNDS_REMEMBERED}.npy").unlink(missing_ok=True)
        return loss

    def _practise(
        self,
        rng: Generator,
        examples: Examples,
        interest: np.typing.NDArray[np.float64],
        average: AveragedModel,
    ) -> float:
        """Examples that were misjudged come up more often, but only so much: some cannot be read at all."""
        course, optimiser, total = self.course, Optimiser(self._network), 0.0
        precision = torch.autocast("cpu", torch.bfloat16, enabled=self._bfloat16)
        self._network.train()
        for step in range(course.steps):
            if step % 50 == 0:
                batches = rng.choice(len(examples), (50, course.batch), p=interest / interest.sum())
            chosen = batches[step % 50]
            losses, misjudged = course.losses(rng, precision(self._network), examples[chosen])
            torch.autograd.backward(losses.mean())
            progress = (self.rounds_done + step / course.steps) / course.rounds
            with precision:
                optimiser.step(pace=min(1, (step + 1) / 20, 1.3 * (1 - progress) + 0.01))
            interest[chosen] = np.clip(
                0.3 * interest[chosen] + misjudged.numpy(), _LEAST_INTEREST, _MOST_INTEREST
            )
            total += losses.mean().item()
            if step % 5 == 0:
                average.update_parameters(self._network)
        return total / course.steps

    def _path(self, suffix: str) -> Path:
        return self._sources.folder / f"{self.course.name}.{suffix}"
