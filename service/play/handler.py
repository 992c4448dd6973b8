"""The interface through which a station passes on its inputs."""

from collections.abc import Set
from typing import NamedTuple, Protocol

from service.play.effects import Effects
from service.schema import requests
from service.schema.snapshot import Preview, Snapshot
from vision.events import Event
from vision.expected import Expected

TAKE_BACK_S = 10.0
"""For this long after the dice rest, a double tap of the station button takes their roll back."""


class Origin(NamedTuple):
    """Where a tracker's event comes from."""

    table: int | None = None
    """None for the station's own camera, whichever table that reads."""
    linked: bool = False
    round: int | None = None
    """The round that a linked table took it to be."""
    pictured: bool = False
    """A linked table has sent a picture of the dice with it."""


OWN_CAMERA = Origin()


class InputHandler(Protocol):
    """The station's own `Controller`, or at a linked table the `Follower`. Times are the station's."""

    @property
    def game_id(self) -> int | None: ...

    @property
    def camera_table(self) -> int | None:
        """The table at which the station's camera, lamps and buzzer are."""

    def expected_at(self, table: int | None) -> Expected:
        """It has no counts if no camera of this station is to read that table."""

    def snapshot(self) -> Snapshot: ...

    def rolls(self, ids: Set[int]) -> dict[int, tuple[int, ...]]:
        """The faces of these lines of the open game, as far as known here. One set aside has none."""

    def see(self, event: Event, now_s: float, origin: Origin = OWN_CAMERA) -> Effects: ...

    def set_in_touch(self, table: int, in_touch: bool, now_s: float) -> Effects:
        """A round does not close by itself while a table is out of touch."""

    def request(
        self, request: requests.Request, now_s: float, request_id: str | None = None, by: str | None = None
    ) -> Effects:
        """`by` names the sender for the log. Raises `RefusedError` or `DeniedError`, with nothing changed."""

    def preview(self, request: requests.Correct | requests.Undo | requests.Redo, now_s: float) -> Preview: ...

    def note_seat(self, text: str, player: str, now_s: float) -> Effects:
        """Tell the table and the log that a phone has taken a seat."""

    def seat_button(self, seat: int, at_s: float) -> Effects: ...

    def station_tap(self, at_s: float) -> Effects: ...

    def request_for_double_tap(self, at_s: float) -> requests.Request | None: ...

    def station_hold(self, at_s: float) -> Effects: ...

    def tick(self, now_s: float) -> Effects: ...
