"""Decides which sightings are the dice, and whether the station may score them without asking."""

import statistics
from collections.abc import Sequence

from cv2.typing import MatLike

from models.shapes import Kind
from vision.cocked import cocked_dice
from vision.faults import fault_of_face, fault_of_scene
from vision.reading import Die, Reading, Reason
from vision.sighting import Sighting

_SURELY_A_DIE = 0.85
_PROBABLY_A_DIE = 0.5
_PERHAPS_A_DIE = 0.35
_SURE_OF_FACE = 0.9
_SIZES_IN_ONE_THROW = 2.0


def verdict(picture_bgr: MatLike, sightings: Sequence[Sighting], count: int | None) -> Reading:
    ranked = _of_a_size(sorted(sightings, key=lambda each: -each.presence))
    probable = sum(each.presence > _PROBABLY_A_DIE for each in ranked)
    possible = sum(each.presence > _PERHAPS_A_DIE for each in ranked)
    chosen = ranked[: probable if count is None else min(count, possible)]
    cocked = cocked_dice(chosen, picture_bgr.shape[1], picture_bgr.shape[0])
    dice = tuple(_die(picture_bgr, each, index in cocked) for index, each in enumerate(chosen))
    foreign = any(each.kinds[Kind.FOREIGN] > 0.7 for each in ranked)

    reason = next((die.doubt for die in dice if die.doubt is Reason.COCKED), None)
    if len(dice) < (count or 1):
        reason = Reason.UNCLEAR if foreign else fault_of_scene(picture_bgr) or Reason.MISSING
    elif count is not None and probable > count:
        reason = Reason.EXTRA
    reason = reason or next((die.doubt for die in dice if die.doubt), None)
    if possible > len(dice) or (foreign and count is None):
        reason = reason or Reason.UNCLEAR
    return Reading(dice, reason)


def _of_a_size(sightings: Sequence[Sighting]) -> list[Sighting]:
    """Without the doubtful ones that are far larger or smaller than the plain dice beside them."""
    plain = [each.spot.size_px for each in sightings if each.confidence > 0.98]
    if not plain:
        return list(sightings)
    usual = statistics.median(plain)
    return [
        each
        for each in sightings
        if each.confidence > 0.98 or 1 / _SIZES_IN_ONE_THROW < each.spot.size_px / usual < _SIZES_IN_ONE_THROW
    ]


def _die(picture_bgr: MatLike, sighting: Sighting, cocked: bool) -> Die:
    doubt = None
    if cocked:
        doubt = Reason.COCKED
    elif not _is_sure(sighting):
        doubt = fault_of_face(picture_bgr, sighting.spot)
    return Die(sighting.face, sighting.confidence, *sighting.spot[:3], doubt)


def _is_sure(sighting: Sighting) -> bool:
    return bool(
        sighting.kinds[Kind.DIE] > _SURELY_A_DIE
        and sighting.faces.max() > _SURE_OF_FACE
        and sighting.face_by_pips == sighting.face
    )
