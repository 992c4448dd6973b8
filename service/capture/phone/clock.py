"""A phone's clock against the station's.

No message arrives before it is sent. So each request bounds the difference from above, and each answer from
below. The tightest bounds are kept, which makes one quick round trip enough, however slow the others are.
"""

import math

DRIFT = 200e-6
"""How fast the clocks are taken to part: two crystals, each within 100 parts in a million."""


class PhoneClock:
    def __init__(self) -> None:
        self._least_s, self._most_s = -math.inf, math.inf
        self._compared_s = 0.0

    @property
    def offset_s(self) -> float:
        """Add it to a time of the phone's."""
        return (self._least_s + self._most_s) / 2 if math.isfinite(self._least_s) else self._most_s

    @property
    def error_s(self) -> float:
        """The most by which the offset is out. Infinite until a round trip is complete."""
        return (self._most_s - self._least_s) / 2

    def compare(self, sent_s: float, arrived_s: float, answered: tuple[float, float] | None) -> None:
        """`answered` is the station's time in an answer, and the phone's when it heard that."""
        most_s = arrived_s - sent_s
        least_s = answered[0] - answered[1] if answered else -math.inf
        drift_s, self._compared_s = DRIFT * abs(arrived_s - self._compared_s), arrived_s
        known = max(least_s, self._least_s - drift_s), min(most_s, self._most_s + drift_s)
        # Bounds that contradict each other mean that a clock has jumped, so the older ones are dropped.
        self._least_s, self._most_s = next(
            (bounds for bounds in (known, (least_s, most_s)) if bounds[0] <= bounds[1]), (-math.inf, most_s)
        )
