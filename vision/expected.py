"""What a game tells the tracker about the next throw."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Expected:
    counts: frozenset[int] = frozenset()
    """The numbers of dice that may make a throw. With none, nothing is read."""
    cup: bool = False
    """Dice that are uncovered or set down anew are a roll."""
    keepers: tuple[int, ...] | None = None
    """The faces of all the dice that a player may leave in the tray. None if the game does not say."""
