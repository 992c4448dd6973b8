"""What is said and sounded when a move is made. Reading a journal never comes here."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from scorer import Game
from scorer.game import Call
from scorer.moves import Roll
from scorer.names import listed
from service.play import wording
from service.play.journal.playthrough import PlayedStep
from service.schema.snapshot import Announcement
from service.schema.values import ScoredBy, Sound

KEPT = 24
MOST_NAMES = 4
MOST_SOUNDS = 3
"""At once. When a queue is ruled on in one go, the buzzer plays only how it ends."""

G = TypeVar("G", bound=Game)
Templates = Mapping[str, tuple[str, Sound | None]]
"""A sentence and a sound for each kind of call. A sentence may name `who`, `points`, `table` and `game`."""

_SHARED: Templates = {
    "scored": ("{who} score{s} {points:,}.", Sound.SCORED),
    "nothing": ("Nothing for {who}.", Sound.NOTHING),
    "round_won": ("{who} win{s} the round.", Sound.WON),
    "round": ("Round {game.round}.", None),
    "game_over": ("Game over. {who} win{s}!", Sound.WON),
    "joined": ("{who} joins.", Sound.CLICK),
    "left": ("{who} leaves.", Sound.CLICK),
    "skipped": ("{who} is skipped.", Sound.CLICK),
    "last_round": ("This is the last round.", Sound.CLICK),
}


def announcement(kind: str, text: str, sound: Sound | None, **facts: Any) -> Announcement:
    """It gets its number when it goes out."""
    return Announcement(number=0, kind=kind, text=text, sound=sound, **facts)


class Sentences(Generic[G]):
    """A game's announcements. A subclass replaces what it says differently."""

    templates: ClassVar[Templates] = {}
    renamed: ClassVar[Mapping[str, str]] = {}
    """Calls that are announced as another kind."""

    events: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "scored": ("roll",),
        "nothing": ("roll",),
        "game_over": ("game_over",),
    }
    """The MQTT events that each kind of announcement is published as."""
    count_names: ClassVar[Mapping[str, str]] = {}
    """What the game's counts are called in a sentence, where that is not their name."""

    def fields(self, game: G) -> dict[str, object]:
        """More names for the templates."""
        return {}

    def opening(self, game: G) -> str:
        return f"{game.title}! {game.roller()} rolls first."

    def position(self, game: G) -> str:
        """Where an unfinished game stands, to say after a correction, an undo or a redo."""
        return f"Round {game.round}. {game.roller()} to roll."

    def turn_after(self, step: PlayedStep, game: G, ways: Sequence[ScoredBy]) -> str | None:
        """Whose roll it now is, if that move passed the dice or began a round."""
        table = step.table or 1
        passed = step.ends_round or step.after.roller(table) != step.before.roller(table)
        return self.to_roll(game, table) if passed else None

    def to_roll(self, game: G, table: int) -> str | None:
        """Whose roll it is at that table, if anyone's."""
        roller = None if game.awaits_start else game.roller(table)
        return roller and f"{roller} to roll."

    def instead_of_position(self, old: G, new: G, kind: str, word: str) -> Announcement | None:
        """Anything more urgent to say then. `word` is "Corrected.", "Undone." or "Redone."."""
        return None

    def announce(self, call: Call, step: PlayedStep) -> Announcement:
        game: Any = step.after
        kind = self.renamed.get(call.kind, call.kind)
        fallback = (f"{{who}}: {kind.replace('_', ' ')}.", Sound.SCORED)
        template, sound = self.templates.get(kind) or _SHARED.get(kind, fallback)
        if kind == "game_over" and not call.players:
            template, sound = "Game over, with no winner.", Sound.CLICK
        if call.award:
            return _award(call, call.award, game)
        text = template.format(
            who=listed(call.players) if call.players else "",
            s="s" * (len(call.players) == 1),
            points=call.points or 0,
            table=call.table,
            game=game,
            **self.fields(game),
        )
        return announcement(
            kind,
            text,
            sound,
            table=call.table,
            player=call.players[0] if call.players else None,
            faces=step.move.faces if isinstance(step.move, Roll) and call == step.calls[0] else None,
            points=call.points,
            pot=game.at_stake,
        )


def _award(call: Call, award: str, game: Game) -> Announcement:
    rule, prize, players = game.award_rules[award], game.prizes[award], call.players
    if len(players) > MOST_NAMES:
        players = (*players[: MOST_NAMES - 1], f"{len(players) - MOST_NAMES + 1} more")
    who = listed(players) if players else "the host will say"
    count = f", with {call.points:,}" if rule.goes_to == "most" and call.points else ""
    text = f"{rule.title}: {who}{count}." + (f" The prize: {wording.sentence(prize)}" if prize else "")
    return announcement("award", text, None, player=next(iter(call.players), None), award=award)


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
