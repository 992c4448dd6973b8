"""What a station needs of whoever decides its inputs, and of its link to other stations."""

from collections.abc import Sequence, Set
from concurrent.futures import Future
from typing import Any, Protocol

from service.play.effects import Effects
from service.schema import requests
from service.schema.snapshot import Announcement, Preview, Snapshot
from service.schema.state import LinkView, State
from vision.events import Event


class InputHandler(Protocol):
    """The station's own `Controller`, or at a linked table the follower."""

    @property
    def game_id(self) -> int | None: ...

    @property
    def dice(self) -> int | None: ...

    @property
    def cup(self) -> bool: ...

    def snapshot(self) -> Snapshot: ...

    def rolls(self, ids: Set[int]) -> dict[int, tuple[int, ...]]:
        """The faces of these lines of the open game, as far as known here. One set aside has none."""

    def see(self, event: Event, now_s: float) -> Effects: ...

    def seat_button(self, seat: int, at_s: float) -> Effects: ...

    def station_tap(self, at_s: float) -> Effects: ...

    def station_hold(self, at_s: float) -> Effects: ...

    def tick(self, now_s: float) -> Effects: ...

    def preview(self, request: requests.Correct | requests.Undo | requests.Redo, now_s: float) -> Preview: ...


class Forwarder(InputHandler, Protocol):
    def forward(self, request: requests.Request, at_s: float, request_id: str | None) -> Future[Any]:
        """Send a request to the head station. The future is done when that has answered."""


class LinkPort(Protocol):
    @property
    def follower(self) -> Forwarder | None:
        """Set while this station is a table at another's party."""

    def view(self) -> LinkView: ...

    def publish(self, state: State, news: Sequence[Announcement]) -> None: ...
