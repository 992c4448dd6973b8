"""The caller: what is said and sounded when a move is made. Replaying a journal never comes here."""

from collections.abc import Sequence
from typing import Any

from scorer import Game
from scorer.bank import BankGame
from scorer.bunco import BuncoGame
from scorer.bunco_scoring import target_of
from scorer.game import Call
from scorer.moves import Roll
from scorer.party import Party
from service.play.journal.course import Step
from service.play.snapshot import Announcement
from service.play.wording import listed
from service.play.words import Sound

_TARGETS = ("ones", "twos", "threes", "fours", "fives", "sixes")
_CALLS: dict[str, tuple[str, Sound | None]] = {
    "scored": ("{who} scores {points:,}.", Sound.SCORED),
    "nothing": ("Nothing for {who}.", Sound.NOTHING),
    "triple": ("Three of a kind for {who}!", Sound.DOUBLED),
    "bunco": ("Bunco for {who}!", Sound.BUNCO),
    "doubled": ("Doubles! The pot is {pot:,}.", Sound.DOUBLED),
    "bust": ("Seven! The round is over.", Sound.BUST),
    "banked": ("{who} banks {points:,}.", Sound.BANKED),
    "danger": ("No more safe rolls.", None),
    "round_won": ("{who} win{s} the round.", Sound.WON),
    "round": ("Round {round}.{target}", None),
    "started": ("Round {round}.{target}", Sound.CLICK),
    "change_tables": ("The round is over. Change tables.", Sound.LOOK),
    "bell": ("The bell! Every table stops.", Sound.BELL),
    "confirmed": ("Table {table} has confirmed.", Sound.CLICK),
    "roll_off": ("Table {table} is tied. Roll off!", Sound.LOOK),
    "game_over": ("Game over. {who} win{s}!", Sound.WON),
    "joined": ("{who} joins.", Sound.CLICK),
    "left": ("{who} leaves.", Sound.CLICK),
    "skipped": ("{who} is skipped.", Sound.CLICK),
    "last_round": ("This is the last round.", Sound.CLICK),
}


def announcement(kind: str, text: str, sound: Sound | None, **facts: Any) -> Announcement:
    """It gets its number when it goes out."""
    return Announcement(number=0, kind=kind, text=text, sound=sound, **facts)


def announce(call: Call, step: Step) -> Announcement:
    game = step.after
    kind = "change_tables" if call.kind == "round" and isinstance(game, Party) else call.kind
    template, sound = _CALLS.get(kind, (f"{{who}}: {kind.replace('_', ' ')}.", Sound.SCORED))
    pot = game.pot if isinstance(game, BankGame) else None
    if kind == "scored" and pot is not None:
        template = "{points:,}. The pot is {pot:,}."
    text = template.format(
        who=listed(call.players) if call.players else "",
        s="s" * (len(call.players) == 1),
        points=call.points or 0,
        pot=pot or 0,
        round=game.round,
        table=call.table,
        target=_target(game),
    )
    rolled = step.move.faces if isinstance(step.move, Roll) and call is game.calls[0] else None
    player = call.players[0] if call.players else None
    return announcement(
        kind, text, sound, table=call.table, player=player, faces=rolled, points=call.points, pot=pot
    )


def present_state(game: Game) -> str:
    """Where play stands, to say after anything that rewrites the past."""
    if game.finished:
        return "The game is over."
    if isinstance(game, Party):
        return f"Round {game.round}."
    pot = f" The pot is {game.pot:,}." if isinstance(game, BankGame) else ""
    return f"Round {game.round}.{pot} {game.roller()} to roll."


def _target(game: Game) -> str:
    return f" Roll for {_TARGETS[target_of(game.round) - 1]}." if isinstance(game, BuncoGame | Party) else ""


def opening(game: Game) -> str:
    if isinstance(game, Party):
        return f"{game.title}! Find your tables."
    return f"{game.title}!{_target(game)} {game.roller()} rolls first."


def sounds(announcements: Sequence[Announcement], most: int) -> list[Sound]:
    """What a buzzer plays for these: the last few sounds, each once, and the bell whatever follows it."""
    distinct = list(dict.fromkeys(a.sound for a in reversed(announcements) if a.sound))[::-1]
    return [
        sound for place, sound in enumerate(distinct) if place >= len(distinct) - most or sound is Sound.BELL
    ]
