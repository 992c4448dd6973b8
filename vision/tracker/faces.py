"""Joins what has been seen of each die into one reading."""

from collections.abc import Sequence
from dataclasses import replace

from cv2.typing import MatLike

from vision.assembly import assemble_reading
from vision.memory import DiceMemory
from vision.reading import Reading, Reason
from vision.tracker.lean import LeanModel
from vision.tracker.tracks import Track

_CLEAR_AT_ONE_LOOK = 0.98
"""A die with a lower chance than this is read in a second frame, and the views of both are pooled."""


def read_faces(
    picture_bgr: MatLike, tracks: Sequence[Track], dice: int, lean: LeanModel, memory: DiceMemory
) -> tuple[Reading, list[Track]]:
    """The reading, and the tracks at which another look might help."""
    sightings = [track.sighting for track in tracks if track.sighting]
    reading = lean.check(assemble_reading(picture_bgr, sightings, dice, memory), picture_bgr.shape[1])
    clear = {(die.x_px, die.y_px): die for die in reading.dice if die.doubt is None}

    def is_clear(track: Track) -> bool:
        die = clear.get(track.sighting.spot[:2]) if track.sighting and not track.rough else None
        # A crop that is aimed at one pip of a dark 2 looks like a 1, to the memory too.
        half_a_two = track.face == 1 and not track.is_readable
        return (
            die is not None and not half_a_two and (track.looks > 1 or die.confidence >= _CLEAR_AT_ONE_LOOK)
        )

    doubtful = [track for track in tracks if not is_clear(track)]
    overlooked = reading.reason is Reason.MISSING and len(tracks) >= dice
    if any(track.rough for track in tracks):
        reading = replace(reading, reason=Reason.BEHIND)
    elif overlooked or (doubtful and reading.sure):
        reading = replace(reading, reason=Reason.UNCLEAR)
    return reading, [track for track in tracks if track in doubtful or track.read_under_hand]
