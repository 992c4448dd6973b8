"""Decides which sightings are the dice, and whether the station may score them without asking."""

from collections.abc import Sequence

from cv2.typing import MatLike

from models.shapes import Kind
from vision.cocked import cocked_dice, dice_on_edge
from vision.faults import fault_of_face, fault_of_scene
from vision.reading import Die, Reading, Reason
from vision.sighting import Sighting

_SURE = 0.87
_PLAIN = 0.98
_PROBABLY_A_DIE = 0.75
_LEGIBLY_A_DIE = 0.6
"""Less will do for something whose pips spell a face."""
_PERHAPS_A_DIE = 0.4
_SIZES_IN_ONE_THROW = 1.7
_MOST_MISMATCH = 2.5
"""However like a die it looks, something this much larger than another is a coaster or a card."""


def verdict(picture_bgr: MatLike, sightings: Sequence[Sighting], count: int | None) -> Reading:
    ranked = _of_a_size(sorted(sightings, key=lambda each: -each.presence))
    evident = [
        each for each in ranked if each.presence > (_LEGIBLY_A_DIE if each.is_legible else _PROBABLY_A_DIE)
    ]
    on_edge = dice_on_edge(evident)
    ranked, evident = ([each for each in some if each not in on_edge.values()] for some in (ranked, evident))
    # A poor guess at a die is still worth showing when one is known to be lacking.
    possible = evident + [each for each in ranked if each.presence > _PERHAPS_A_DIE and each not in evident]
    chosen = evident if count is None else possible[:count]
    cocked = cocked_dice(chosen, picture_bgr.shape[1], picture_bgr.shape[0])
    dice = tuple(
        _die(picture_bgr, each, index in cocked or each in on_edge) for index, each in enumerate(chosen)
    )
    doubts = [die.doubt for die in dice if die.doubt]
    foreign = any(each.kinds[Kind.FOREIGN] > _PROBABLY_A_DIE for each in ranked)

    if len(dice) < (count or 1):
        return Reading(dice, Reason.UNCLEAR if foreign else fault_of_scene(picture_bgr) or Reason.MISSING)
    if len(evident) > len(dice):
        return Reading(dice, Reason.EXTRA)
    if doubts:
        return Reading(dice, Reason.COCKED if Reason.COCKED in doubts else doubts[0])
    # Without a count, nothing else would betray a die that was overlooked.
    unaccounted = count is None and (foreign or len(possible) > len(dice))
    sizes = [die.size_px for die in dice]
    mismatched = max(sizes) > _MOST_MISMATCH * min(sizes)
    return Reading(dice, Reason.UNCLEAR if unaccounted or mismatched else None)


def _of_a_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the doubtful ones that are far larger or smaller than the plain dice beside them."""
    plain = [each.spot.size_px for each in sightings if each.confidence > _PLAIN]
    if not plain:
        return list(sightings)
    smallest, largest = min(plain) / _SIZES_IN_ONE_THROW, max(plain) * _SIZES_IN_ONE_THROW
    return [each for each in sightings if smallest < each.spot.size_px < largest]


def _die(picture_bgr: MatLike, sighting: Sighting, cocked: bool) -> Die:
    doubt = None
    if cocked:
        doubt = Reason.COCKED
    elif not (sighting.is_legible and sighting.confidence > _SURE):
        doubt = fault_of_face(picture_bgr, sighting.spot)
    return Die(sighting.face, sighting.confidence, *sighting.spot[:3], doubt, complex(*sighting.lean))
