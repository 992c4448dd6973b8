"""A replay: the end of a throw as the camera saw it, to be shown slowly."""

from pydantic import Field

from service.schema.values import View


class ReplayCue(View):
    """The last roll deserves a replay. It is withdrawn as soon as play goes on."""

    picture: int
    title: str


class ReplayFrame(View):
    at_s: float
    url: str = Field(description="A JPEG as a `data:` address. All but the tray is black.")


class ReplayPress(View):
    player: str
    at_s: float
    margin_s: float = Field(description="From the replay's `cutoff_s`.")
    before_roll: bool = Field(description="As the referee ruled.")
    counts: bool


class Replay(View):
    """Times are from the moment at which the dice came to rest."""

    from_s: float
    to_s: float
    cutoff_s: float | None = Field(description="Until when a press is in time, in a game that has presses.")
    frames: tuple[ReplayFrame, ...] = Field(description="In order. The last is a close-up of the dice.")
    presses: tuple[ReplayPress, ...]
