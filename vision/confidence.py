"""The fitted chance that a reading is right.

A reading can be wrong in four ways, and each has a logistic model of its own, so that a clear face cannot
make up for a doubtful die. `benchmarks/fit_confidence.py` fits them, and must be run again for new weights.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import fmean, median

from models.network import WEIGHTS
from models.pips import evenness
from models.shapes import SYMBOL, Kind
from vision.appearance import Appearance
from vision.memory import SYMBOL_FACES, DiceMemory, Recall
from vision.sighting import Sighting

COEFFICIENTS = WEIGHTS / "confidence.json"
SURE = 0.96
"""The least chance at which a reading is scored without asking."""
PERHAPS_A_NUMERAL = 0.05
"""The face network's chance of a numeral above which a mark needs other evidence to count as a symbol."""
_RECOGNISED, _CLEARLY_NEARER = 0.8, 0.05
_PERHAPS_FEWER = 0.1
"""The face network's chance of any other number, from which a 5 or a 6 is in doubt."""
_TOO_DARK = 32
"""With no level above this, pips are lost between one level and the next, so no face can be confirmed."""
_EVEN, _SURE_IF_UNEVEN = 0.75, 0.995
"""The near and far pips of a clear die together look like a 5 or a 6, but less even than this."""
_STRANGE, _SET_IS_KNOWN = 0.75, 18
_ONE_SET_SIZE, _ONE_SET_COLOUR = 0.5, 0.9
"""The least likeness of two dice of one set. A symbol upsets the measure of size more than that of colour."""
_SIZES_APART, _COLOURS_APART = 0.2, 0.3
"""How far the dice of one set seem to differ, as logarithms."""

Features = dict[str, float]


@dataclass(frozen=True, eq=False)
class PossibleDie:
    """A sighting that may be one of the dice, with what the memory says of it."""

    sighting: Sighting
    memory: DiceMemory
    counted: bool
    """Whether the number of dice is known, which makes a faint one among them likelier."""
    neighbours: Sequence[Sighting] = ()
    """The other sightings that are unmistakably dice. Dice come in sets, and clutter seldom matches them."""

    @cached_property
    def appearance(self) -> Appearance:
        return Appearance.of(self.sighting.opinions[-1])

    @cached_property
    def recall(self) -> Recall:
        return self.memory.recall(self.appearance)

    @cached_property
    def recognised(self) -> int | None:
        """The face that the memory takes it for. It has a say only where the pips are not legible."""
        for face, likeness in () if self.sighting.is_legible else self.recall.support.items():
            if likeness > max(_RECOGNISED, self.recall.rival_of(face) + _CLEARLY_NEARER):
                return face
        return None

    @property
    def face(self) -> int:
        """From 1 to 6, or SYMBOL."""
        return self.recognised or self.sighting.face

    @property
    def is_confirmed(self) -> bool:
        """Whether the pip count or the memory agrees. Alone, the network may name a clear die's far pips."""
        if self.appearance.portrait.max() < _TOO_DARK:
            return False
        if self.face == SYMBOL and self.sighting.kinds[Kind.FOREIGN] > PERHAPS_A_NUMERAL:
            familiar = self.recall.support.get(SYMBOL, 0) > _RECOGNISED
            if not familiar and not self._has_a_neighbour_of_its_set():
                return False
        if self.face in (5, 6) and self._may_show_far_pips():
            return False
        # A symbol's blobs may form a face by chance, but seldom the same one in most views.
        return (self.sighting.face_by_pips or SYMBOL) == self.face or self.recognised is not None

    @cached_property
    def features(self) -> dict[str, Features]:
        """For each way in which this could be wrong: its case, in capitals, and the evidence against that."""
        opinions, face = self.sighting.opinions, self.face
        kinds = [opinion.kinds.tolist() for opinion in opinions]
        pipped = [each[Kind.DIE] + each[Kind.HIDDEN] for each in kinds]
        die = fmean(map(_logit, pipped))
        anything = fmean(_logit(1 - each[Kind.NOTHING]) for each in kinds)
        whole = fmean(
            _logit(each[Kind.DIE] / (both + 1e-9)) for each, both in zip(kinds, pipped, strict=True)
        )
        faces = [_logit(float(opinion.faces[face - 1])) for opinion in opinions]
        by_pips = [opinion.face_by_pips for opinion in opinions]
        support, rival = self.recall.support.get(face, 0), self.recall.rival_of(face)
        lead = (support - rival) / _CLEARLY_NEARER
        known_symbol = face == SYMBOL and self.recall.symbol is not None
        shared = {
            "ANY": 1.0,
            "KNOWN SYMBOL": float(known_symbol),
            "NEW SYMBOL": float(face == SYMBOL and not known_symbol),
            "pips agree": by_pips.count(face) / len(by_pips),
            "remembered": -math.log(min(1.0, 3 * (1.03 - support))),
            "face": fmean(faces),
        }
        same_size = max((size for size, _ in self._likenesses), default=0.0)
        same_set = max((size * colour for size, colour in self._likenesses), default=0.0)
        if face == SYMBOL and self._has_a_neighbour_of_its_set():
            # The network confuses letters with numerals, but a set of dice with pips has no numerals.
            die = anything
        present = {
            **shared,
            "COUNTED": float(self.counted),
            "ONE PIP": float(face == 1),
            "ALONE": float(not self.neighbours),
            "die": die,
            "finder": _logit(min(self.sighting.spot.objectness, 0.98)),
            "same size": same_size,
            "same set": same_set,
            "no stranger": -float(
                max(support, rival) < _STRANGE and len(self.memory.examples) >= _SET_IS_KNOWN
            ),
        }
        return {
            "die": present,
            "extra": present,
            "whole": {**shared, "whole": whole},
            "face": {
                **shared,
                "worst view": min(faces),
                "no pips differ": -sum(each not in (None, face) for each in by_pips) / len(by_pips),
                "no other face nearer": min(0.0, lead) if support else 0.0,
            },
        }

    @cached_property
    def _likenesses(self) -> list[tuple[float, float]]:
        """How alike each neighbour is, from 0 to 1, in size and in colour."""
        own = self.sighting
        return [
            (
                math.exp(-((math.log(own.spot.size_px / other.spot.size_px) / _SIZES_APART) ** 2)),
                math.exp(-((math.dist(own.log_colour, other.log_colour) / _COLOURS_APART) ** 2) / 3),
            )
            for other in self.neighbours
        ]

    def _may_show_far_pips(self) -> bool:
        """Those of a clear die add to the near ones, and the sum looks like a 5 or a 6 to the memory too."""
        sighting = self.sighting
        if sighting.faces[: SYMBOL - 1].sum() - sighting.faces[self.face - 1] > _PERHAPS_FEWER:
            return True
        views = (evenness(view.pip_map, view.crop) for view in sighting.opinions)
        return self.confidence < _SURE_IF_UNEVEN and median(views) < _EVEN

    def _has_a_neighbour_of_its_set(self) -> bool:
        return any(size >= _ONE_SET_SIZE and colour >= _ONE_SET_COLOUR for size, colour in self._likenesses)

    def chance(self, model: str) -> float:
        """The chance that it is a "die", is "whole", shows this "face", or, if left over, is "extra"."""
        features, weights = self.features[model], coefficients()[model]
        return 1 / (1 + math.exp(-sum(weight * features[name] for name, weight in weights.items())))

    @cached_property
    def confidence(self) -> float:
        """The chance that it is read rightly. A new symbol is treated as if its number had been given."""
        if self.face == SYMBOL and self.recall.symbol is None:
            seen = self.sighting if self.memory.expects_a_symbol else self.sighting.expecting_a_symbol()
            told = replace(self.memory, symbol=SYMBOL_FACES[0])
            return replace(self, sighting=seen, memory=told).confidence
        return self.chance("die") * self.chance("whole") * self.chance("face")


@cache
def coefficients() -> dict[str, Features]:
    fitted: dict[str, Features] = json.loads(COEFFICIENTS.read_text(encoding="utf-8"))
    return fitted


def _logit(chance: float) -> float:
    return math.log((chance + 1e-5) / (1 + 1e-5 - min(chance, 1)))
