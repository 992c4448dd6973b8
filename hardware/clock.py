"""Estimates the difference between two clocks from the times of messages between them."""

import math

DRIFT = 200e-6
"""How fast clocks are taken to part: two crystals, each within 100 parts in a million."""


class ClockOffset:
    """The difference between two clocks. No message arrives before it is sent, so each gives one bound.

    The tightest bounds are kept, which makes one quick round trip enough, however slow the others are.
    """

    def __init__(self, drift: float = DRIFT) -> None:
        self._drift = drift
        self._least_s, self._most_s = -math.inf, math.inf
        self._narrowed_s = 0.0

    @property
    def offset_s(self) -> float:
        """With only an upper bound, the quickest message is taken to have come at once."""
        return (self._least_s + self._most_s) / 2 if math.isfinite(self._least_s) else self._most_s

    @property
    def error_s(self) -> float:
        """The most by which the offset was out at the last message. Infinite before a round trip."""
        return (self._most_s - self._least_s) / 2

    def error_at(self, at_s: float) -> float:
        return self.error_s + self._drift * abs(at_s - self._narrowed_s)

    def narrow(self, least_s: float, most_s: float, at_s: float) -> None:
        """Take in that the difference lay between these bounds at that time."""
        drift_s, self._narrowed_s = self._drift * abs(at_s - self._narrowed_s), at_s
        known = max(least_s, self._least_s - drift_s), min(most_s, self._most_s + drift_s)
        # Bounds that contradict each other mean that a clock has jumped, so the older ones are dropped.
        self._least_s, self._most_s = next(
            (bounds for bounds in (known, (least_s, most_s)) if bounds[0] <= bounds[1]), (-math.inf, most_s)
        )
