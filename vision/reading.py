"""What the reader says about one picture, and what it may be told beforehand."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from vision.appearance import Appearance

Corners = tuple[tuple[float, float], ...]


class Reason(StrEnum):
    """Why a reading is unsure, in words that a player can act on."""

    MISSING = "die missing"
    EXTRA = "extra die"
    COCKED = "cocked"
    DARK = "too dark"
    GLARE = "glare"
    BLURRED = "blurred"
    UNCLEAR = "unclear face"
    NUMERALS = "numerals"
    """A die has numerals instead of pips, or is no cube."""
    SYMBOL = "symbol"
    """All is clear but whether a symbol stands for the 1 or the 6."""
    BEHIND = "fell behind"
    """Only from live play: the throws came quicker than they could be read."""
    PUT_DOWN = "put down"
    """Only from live play: a full set of new dice seems to have been set down or uncovered."""
    UNSEEN = "throw not seen"
    """Only from live play: the faces are clear, but the dice may have been thrown or set down."""

    @property
    def is_bad_throw(self) -> bool:
        """Whether the dice are at fault and must be thrown again, rather than the picture."""
        return self in (Reason.MISSING, Reason.EXTRA, Reason.COCKED)


@dataclass(frozen=True)
class Die:
    """One die, placed by the centre and the edge length of its top face."""

    face: int
    confidence: float
    x_px: float
    y_px: float
    size_px: float
    doubt: Reason | None = None
    lean: complex = 0j
    """The top face's normal as x + iy: nought if it faces the camera."""
    symbol: bool = False
    """It shows a symbol for `face`. If `doubt` is SYMBOL, that face is a mere guess."""
    appearance: Appearance | None = field(default=None, compare=False, repr=False)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of a square that holds the top face at most angles."""
        reach = 0.65 * self.size_px
        left, top = max(0, round(self.x_px - reach)), max(0, round(self.y_px - reach))
        return left, top, round(self.x_px + reach), round(self.y_px + reach)


@dataclass(frozen=True)
class Reading:
    """The dice in a picture: the best guess, also when there is a `reason` to be unsure."""

    dice: tuple[Die, ...]
    reason: Reason | None = None
    confidence: float = 1.0
    """The fitted chance that these are all the dice and show these faces, whatever a symbol stands for."""

    @property
    def surest_faces(self) -> tuple[int, ...]:
        """The surest first, and without any symbol whose number is not known."""
        named = (die for die in self.dice if die.doubt is not Reason.SYMBOL)
        return tuple(die.face for die in sorted(named, key=lambda die: -die.confidence))

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))

    @property
    def sure(self) -> bool:
        return self.reason is None

    def doubted(self, reason: Reason) -> Self:
        """With this reason, unless it has one. SYMBOL gives way, as it promises that all else is clear."""
        return replace(self, reason=reason) if self.reason in (None, Reason.SYMBOL) else self


@dataclass(frozen=True)
class Tray:
    """What a station knows of its tray, as shares of the picture, so that any resolution suits it."""

    outline: Corners = ()
    """Corners as (x / width, y / height). Dice outside are ignored; no corners means the whole picture."""
    die_size: float | None = None
    """The edge of a top face divided by the picture's width. Knowing it makes a reading much quicker."""
