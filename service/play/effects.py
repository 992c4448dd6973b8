"""Everything that one input brings about. The station saves it, and only then shows or sounds it."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from service.play.journal.entries import Json
from service.schema.requests import GameChoices
from service.schema.snapshot import Announcement
from service.schema.values import RefusedError, Sound
from vision.events import Thrown
from vision.reading import Reading


class Picture(NamedTuple):
    id: int
    thrown: Thrown
    table: int
    offered: bool = False
    """It is needed only while its offer stands."""


class Answered(NamedTuple):
    """People have said whether a throw that a camera saw was a roll."""

    table: int
    rested_s: float
    """On the station's clock."""
    was_roll: bool


@dataclass
class Effects:
    entries: list[Json] = field(default_factory=list)
    """To append to the open game, in one transaction."""
    result: Json | None = None
    """With entries: the game's result, or None if it is not finished, or no longer."""
    new_game: Json | None = None
    """A setup to store as a new game, and then to `open`."""
    asked_for: GameChoices | None = None
    """What the new game was started from, unless it is a rematch."""
    pictures: list[Picture] = field(default_factory=list)
    readings: dict[int, Reading] = field(default_factory=dict)
    """Of the throws that have just been given a line's id."""
    answers: list[Answered] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    """Pictures to delete: those of offers that will never be counted."""
    announcements: list[Announcement] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    """For this station's buzzer."""
    changed: bool = False
    """There is a new snapshot."""
    start_afresh: bool = False
    """What lies in the tray now is no roll."""
    bad_throws_over: set[int] = field(default_factory=set)
    """The tables at which no die is waited for any more."""
    refusals: dict[int, RefusedError] = field(default_factory=dict)
    """Of presses, by their ids."""
    refused: RefusedError | None = None
    """The one that answers this request."""
    forwarded: Future[Any] | None = None
    """The request has been sent to the head station, and this is done when that has answered."""
    tap_unused: bool = False
    """The station button was tapped, and nothing waited for it."""
