"""The referee's lamps, sounds and calls in the hardware's terms."""

from collections.abc import Iterator, Sequence

from hardware import panel
from service.appliance.appliance import Appliance
from service.schema.snapshot import Announcement, GameView, Snapshot
from service.schema.values import LampMeaning, ScoredBy, Sound

_LAMPS = {
    LampMeaning.OFF: panel.LampMode.OFF,
    LampMeaning.TURN: panel.LampMode.BLINK,
    LampMeaning.BANKED: panel.LampMode.ON,
    LampMeaning.CLAIMED: panel.LampMode.ON,
    LampMeaning.WINNER: panel.LampMode.FLASH,
}

_SOUNDS = {
    Sound.SCORED: panel.Beep.SCORED,
    Sound.NOTHING: panel.Beep.NO_POINTS,
    Sound.DOUBLED: panel.Beep.DOUBLED,
    Sound.BUST: panel.Beep.BUST,
    Sound.BANKED: panel.Beep.BANKED,
    Sound.JACKPOT: panel.Beep.JACKPOT,
    Sound.REFUSED: panel.Beep.REFUSED,
    Sound.LOOK: panel.Beep.LOOK,
    Sound.BELL: panel.Beep.BELL,
    Sound.WON: panel.Beep.GAME_OVER,
    Sound.CLICK: panel.Beep.STARTED,
}


def lamps(meanings: Sequence[LampMeaning]) -> dict[int, panel.LampMode]:
    return {seat: _LAMPS[meaning] for seat, meaning in enumerate(meanings, 1)}


def sounds(meanings: Sequence[Sound]) -> list[panel.Beep]:
    """A buzzer has no soft sound, so an offer's click is left to the pages."""
    return [_SOUNDS[meaning] for meaning in meanings if meaning is not Sound.OFFER]


def names(snapshot: Snapshot) -> Iterator[str]:
    """Whatever people have typed that the caller may say: players, ghosts and prizes."""
    if game := snapshot.game:
        yield from (row.name for row in game.standings)
        yield from (seat.name for table in game.tables for seat in table.seats)
        yield from filter(None, game.prizes.values())
    if draft := snapshot.set_up:
        yield from (player.name for player in draft.players)
        yield from filter(None, (draft.prizes or {}).values())


def call(speaker: Appliance, game: GameView | None, announcements: Sequence[Announcement]) -> None:
    """Say what concerns this station's table."""
    here = next((table.number for table in (game.tables if game else ()) if table.way is ScoredBy.CAMERA), 1)
    ours = [each for each in announcements if each.table in (None, here) and each.spoken != "never"]
    if any(each.spoken == "at_once" for each in ours):
        speaker.hush()
    if ours:
        speaker.say(" ".join(each.text for each in ours))
