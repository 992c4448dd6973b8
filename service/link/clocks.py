"""When a throw at a linked table came to rest, by the clock of the head station's game.

Only monotonic clocks take part, so a date that is wrong or jumps changes nothing. The head reads the game's
clock at some moment between a report and its reply, which fixes the difference to half that round trip.
"""

import secrets
from pathlib import Path

from service.link.messages import MessagePart, Reply

DRIFT = 200e-6
"""How fast two stations' clocks are taken to part: two crystals, each within 100 parts in a million."""
SLOWEST_TRIP_S = 1.0
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Moment(MessagePart):
    """A time on the game's clock, as it ran in one run of the head station."""

    run: str
    game_s: float
    error_s: float


class Stamp(MessagePart):
    """What a table knew of a moment when it happened. It is saved with the throw."""

    boot: str
    own_s: float
    reckoned: Moment | None


def this_boot(now_s: float) -> tuple[str, float]:
    """A name for the present count of the monotonic clock, and a time when all earlier ones had ended."""
    try:
        return BOOT_ID.read_text(encoding="ascii").strip(), 0.0
    except OSError:
        return secrets.token_hex(16), now_s


class Clocks:
    def __init__(self, boot: str, booted_s: float) -> None:
        self._boot, self._booted_s = boot, booted_s
        self._best: tuple[float, Moment] | None = None
        self._opened_s = 0.0

    @property
    def run(self) -> str | None:
        """The run whose clock is known."""
        return self._best[1].run if self._best else None

    def compare(self, reply: Reply, received_s: float) -> None:
        """Keep this round trip if it tells more than the best so far, or contradicts it."""
        trip_s = received_s - reply.sent_s
        if not 0 <= trip_s <= SLOWEST_TRIP_S:
            return
        own_s = reply.sent_s + trip_s / 2
        new, old = Moment(run=reply.run, game_s=reply.game_s, error_s=trip_s / 2), self._at(own_s)
        if old is None or old.run != new.run or not _agree(old, new) or new.error_s <= old.error_s:
            self._best, self._opened_s = (own_s, new), reply.opened_s

    def stamp(self, own_s: float, run: str | None) -> Stamp:
        """`run` is that of the game which the table shows."""
        return Stamp(boot=self._boot, own_s=own_s, reckoned=self._at(own_s) if run == self.run else None)

    def completed(self, stamp: Stamp) -> Stamp:
        """For one that was made before the game's clock was known, so that a reboot cannot hide its time."""
        if stamp.reckoned or self.run is None or stamp.boot != self._boot:
            return stamp
        return stamp.model_copy(update={"reckoned": self.moment_of(stamp)})

    def moment_of(self, stamp: Stamp) -> Moment:
        """Where reboots have hidden it, the latest that it can have been: no late roll counts by a guess."""
        same_boot, then = stamp.boot == self._boot, stamp.reckoned
        now = self._at(stamp.own_s if same_boot else self._booted_s)
        assert now is not None
        if then and then.run == now.run:
            return then if not same_boot or then.error_s <= now.error_s else now
        if same_boot and now.game_s >= self._opened_s:
            return now
        # The game's clock stands still while the head is off, so it cannot be read back past its start.
        latest = (
            now if now.game_s >= self._opened_s else Moment(run=now.run, game_s=self._opened_s, error_s=0)
        )
        return then if then and then.game_s < latest.game_s else latest

    def _at(self, own_s: float) -> Moment | None:
        if self._best is None:
            return None
        compared_s, found = self._best
        since_s = own_s - compared_s
        return Moment(
            run=found.run, game_s=found.game_s + since_s, error_s=found.error_s + DRIFT * abs(since_s)
        )


def _agree(one: Moment, other: Moment) -> bool:
    return abs(one.game_s - other.game_s) <= one.error_s + other.error_s
