"""The fitted chance that a reading is right.

A reading can be wrong in four ways, and each has a logistic model of its own, so that a plain face cannot
make up for a doubtful die. `benchmarks/fit_confidence.py` fits them, and must be run again for new weights.
"""

import json
import math
from dataclasses import dataclass
from functools import cache, cached_property

from models.network import WEIGHTS
from models.shapes import SYMBOL, Kind
from vision.appearance import Appearance
from vision.memory import DiceMemory, Recall
from vision.sighting import Sighting

COEFFICIENTS = WEIGHTS / "confidence.json"
SURE = 0.98
"""The least chance at which a reading is scored without asking."""
_RECOGNISED, _CLEARLY_NEARER = 0.8, 0.05

Features = dict[str, float]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A sighting that may be one of the dice, with what the memory says of it."""

    sighting: Sighting
    memory: DiceMemory
    counted: bool
    """Whether the number of dice is known, which makes a faint one among them likelier."""

    @cached_property
    def appearance(self) -> Appearance:
        return Appearance.of(self.sighting.opinions[-1])

    @cached_property
    def recall(self) -> Recall:
        return self.memory.recall(self.appearance)

    @cached_property
    def face(self) -> int:
        """From 1 to 6, or SYMBOL. The memory has a say only where the pips are not plain."""
        for face, likeness in () if self.sighting.is_legible else self.recall.support.items():
            if likeness > max(_RECOGNISED, self.recall.rival_of(face) + _CLEARLY_NEARER):
                return face
        return self.sighting.face

    @cached_property
    def features(self) -> dict[str, Features]:
        """For each way in which this could be wrong, what speaks for it and against it."""
        opinions, face = self.sighting.opinions, self.face
        kinds = [opinion.kinds.tolist() for opinion in opinions]
        dice = [_logit(each[Kind.DIE] + each[Kind.HIDDEN]) for each in kinds]
        whole = [_logit(each[Kind.DIE] / (each[Kind.DIE] + each[Kind.HIDDEN] + 1e-9)) for each in kinds]
        faces = [_logit(float(opinion.faces[face - 1])) for opinion in opinions]
        spelt = [opinion.face_by_pips for opinion in opinions]
        support, rival = self.recall.support.get(face, 0), self.recall.rival_of(face)
        shared = {
            "constant": 1.0,
            "pips agree": spelt.count(face) / len(spelt),
            "remembered": -math.log(min(1.0, 3 * (1.03 - support))),
            "symbol": float(face == SYMBOL),
        }
        present = {
            **shared,
            "network": sum(dice) / len(dice),
            "finder": _logit(min(self.sighting.spot.promise, 0.98)),
            "one": float(face == 1),
            "counted": float(self.counted),
        }
        return {
            "die": present,
            "extra": present,
            "whole": {**shared, "network": sum(whole) / len(whole), "face": sum(faces) / len(faces)},
            "face": {
                **shared,
                "network": sum(faces) / len(faces),
                "worst view": min(faces),
                "pips differ": sum(each not in (None, face) for each in spelt) / len(spelt),
                "nearer to another": max(0.0, rival - support) if support else 0.0,
                "nearer to this": min(0.2, max(0.0, support - rival)) if rival else 0.0,
            },
        }

    def chance(self, model: str) -> float:
        """That it is a "die", is "whole" and shows this "face"; or, if it is left over, an "extra" die."""
        weights = coefficients()[model]
        return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in self.features[model].items())))

    @cached_property
    def confidence(self) -> float:
        return self.chance("die") * self.chance("whole") * self.chance("face")


@cache
def coefficients() -> dict[str, Features]:
    fitted: dict[str, Features] = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))
    return fitted


def _logit(chance: float) -> float:
    return math.log((chance + 1e-5) / (1 + 1e-5 - min(chance, 1)))
