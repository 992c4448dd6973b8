"""Announcements on their way out: their numbers, their sounds, and which of them wait for which."""

from collections.abc import Sequence
from typing import Any

from service.schema.snapshot import Announcement, Spoken
from service.schema.values import Sound

KEPT = 24
MOST_SOUNDS = 3
"""At once. When a queue is ruled on in one go, the buzzer plays only how it ends."""

_SPOKEN: dict[str, Spoken] = {
    # Some groups set the dice down after every roll, and a question is asked only once.
    **dict.fromkeys(("offer", "reminder"), "never"),
    **dict.fromkeys(("corrected", "undone", "redone", "started", "paused", "doubt", "bell"), "at_once"),
}


def announcement(
    kind: str, text: str, sound: Sound | None, *, is_roll: bool = False, **facts: Any
) -> Announcement:
    """It gets its number when it goes out."""
    spoken: Spoken = "at_once" if is_roll else _SPOKEN.get(kind, "in_turn")
    return Announcement(number=0, kind=kind, text=text, sound=sound, spoken=spoken, **facts)


class Recent:
    """Numbers the announcements as they go out, and keeps the latest for the snapshot."""

    def __init__(self) -> None:
        self.latest: tuple[Announcement, ...] = ()
        self._count = 0

    def add(self, news: Sequence[Announcement]) -> list[Announcement]:
        numbered = [each.model_copy(update={"number": n}) for n, each in enumerate(news, self._count + 1)]
        self._count += len(news)
        self.latest = (*self.latest, *numbered)[-KEPT:]
        return numbered


def sounds(announcements: Sequence[Announcement]) -> list[Sound]:
    """What a buzzer plays for these: the last few sounds, each once, and the bell whatever follows it."""
    distinct = list(dict.fromkeys(a.sound for a in reversed(announcements) if a.sound))[::-1]
    return [sound for sound in distinct if sound in distinct[-MOST_SOUNDS:] or sound is Sound.BELL]
