"""How much anyone may ask of the station."""

import math
from collections import OrderedDict
from dataclasses import dataclass

from scorer.record import MOST_BYTES
from service.schema.denial import Cause, DeniedError
from service.store import backup_file
from service.voice.sound import BYTES_A_SECOND

STREAMS = 300
STREAMS_AN_ADDRESS = 12
REMEMBERED_ADDRESSES = 4096


@dataclass(frozen=True)
class Body:
    """What a request may carry. No form on another site can send either of the types that are used."""

    most_bytes: int
    within_s: float = 10
    media_type: str = "application/json"
    streamed: bool = False
    """The route reads it, and keeps these limits. `within_s` is then for each piece."""


BODY = Body(65_536)
RECORD = Body(MOST_BYTES, within_s=30)
PHOTO = Body(40_000_000, within_s=60, media_type="application/octet-stream")
BACKUP = Body(backup_file.MOST_BYTES, within_s=30, media_type=PHOTO.media_type, streamed=True)
RECORDING = Body(4 * BYTES_A_SECOND, media_type=PHOTO.media_type)
CAMERA = Body(1_000_000, media_type=PHOTO.media_type)


@dataclass(frozen=True)
class Rate:
    """`burst` at once, and then one every `every_s`."""

    what: str
    burst: int
    every_s: float


READS = Rate("requests", burst=900, every_s=1 / 50)
"""Each load of the page asks for all its files, and a phone camera loads it twice in a row."""
CHANGES = Rate("changes", burst=60, every_s=1 / 10)
CAMERA_REQUESTS = Rate("pictures", burst=120, every_s=1 / 30)
AIM_CHECKS = Rate("checks of the aim", burst=3, every_s=1)
BUTTON_REQUESTS = Rate("requests to become host", burst=3, every_s=60)
WRONG_PINS = Rate("wrong PINs", burst=5, every_s=60)
WRONG_PINS_IN_ALL = Rate("wrong PINs on this network", burst=20, every_s=60)


class Allowance:
    """A rate, kept for each address."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._whole_again_s: OrderedDict[str, float] = OrderedDict()

    def check(self, address: str, now_s: float) -> None:
        owed_s = self._whole_again_s.get(address, now_s) - now_s
        wait_s = math.ceil(owed_s - (self._rate.burst - 1) * self._rate.every_s - 1e-6)
        if wait_s > 0:
            raise DeniedError(Cause.TOO_MANY, f"Too many {self._rate.what}. Try again in {wait_s} s.", wait_s)

    def spend(self, address: str, now_s: float) -> None:
        self.check(address, now_s)
        self._whole_again_s[address] = (
            max(self._whole_again_s.pop(address, now_s), now_s) + self._rate.every_s
        )
        if len(self._whole_again_s) > REMEMBERED_ADDRESSES:
            self._whole_again_s.popitem(last=False)
