"""Decides what is said of a game, for the speaker and the pages alike. Replaying a journal never comes here.

The words are in the game's catalogue, in `service/calls/`.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, Generic, TypeVar, cast

from scorer import Game
from scorer.game import Call
from scorer.moves import Roll
from service.calls.catalogue import catalogue
from service.play import wording
from service.play.announcements import announcement
from service.play.journal.playthrough import PlayedStep, Playthrough
from service.schema.snapshot import Announcement
from service.schema.values import ScoredBy, Sound

MOST_NAMES = 4

G = TypeVar("G", bound=Game)


@dataclass
class Audience:
    """What the caller knows beyond the game."""

    lively: bool = True
    record_pot: int | None = None
    """The biggest in this group's earlier games of this kind."""


@dataclass(frozen=True)
class Moment(Generic[G]):
    """One of the things that a move has brought about."""

    call: Call
    step: PlayedStep
    playthrough: Playthrough

    @property
    def before(self) -> G:
        return cast(G, self.step.before)

    @property
    def after(self) -> G:
        return cast(G, self.step.after)


class Caller(Generic[G]):
    """A game's own subclass chooses its sentences and its remarks."""

    sounds: ClassVar[Mapping[str, Sound | None]] = {
        "nothing": Sound.NOTHING,
        "banked": Sound.BANKED,
        **dict.fromkeys(("round_won", "game_over"), Sound.WON),
        **dict.fromkeys(("joined", "left", "skipped", "last_round"), Sound.CLICK),
        **dict.fromkeys(("round", "award")),
    }
    """Any other kind of call sounds like a score."""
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

    def __init__(self, game: str) -> None:
        self.audience = Audience()
        self._catalogue = catalogue(game)
        self._longest_unsaid: dict[tuple[str, int | None], list[str]] = {}
        """By key and table, since each table of a party hears only its own calls."""
        self._chance = random.Random(0)

    # Words

    def sentence(self, key: str, **facts: Any) -> str:
        """A lively caller takes one of the wordings that it has not used for longest."""
        who, wordings = facts.get("who"), self._catalogue.wordings
        if isinstance(who, tuple) and len(who) != 1:
            variant = f"{key}_several" if who else f"{key}_nobody"
            key = variant if variant in wordings else key
        if not self.audience.lively:
            return self._catalogue.sentence(key, **facts)
        heard = key, facts.get("table")
        choices = len(wordings[key]) // 2 if heard in self._longest_unsaid else 1
        waiting = self._longest_unsaid.setdefault(heard, list(wordings[key]))
        waiting.append(waiting.pop(self._chance.randrange(max(1, choices))))
        return self._catalogue.fill(waiting[-1], facts)

    def remark(self, key: str, **facts: Any) -> str:
        """Nothing, from a brief caller."""
        return self.sentence(f"remark.{key}", **facts) if self.audience.lively else ""

    def facts(self, game: G) -> dict[str, Any]:
        """What any sentence about this game may name."""
        return {"round": game.round, "pot": game.at_stake or 0}

    def about(self, moment: Moment[G], key: str, **more: Any) -> str:
        call = moment.call
        own = {"who": call.players, "points": call.points or 0, "table": call.table}
        return self.sentence(key, **(self.facts(moment.after) | own | more))

    # What a game may say differently

    def opening(self, game: G) -> str:
        return self.sentence("opening", who=game.roller(), **self.facts(game))

    def position(self, game: G) -> str:
        """Where an unfinished game stands, to say after a correction, an undo or a redo."""
        return self.sentence("position", who=game.roller(), **self.facts(game))

    def instead_of_position(self, old: G, new: G, kind: str) -> Announcement | None:
        """Anything more urgent to say then. `kind` is `corrected`, `undone` or `redone`."""
        return None

    def news(self, moment: Moment[G], kind: str) -> str:
        """What has happened."""
        game = moment.after
        if kind == "round" and game.round == game.rounds:
            return self.about(moment, "final_round")
        if kind in self._catalogue.wordings:
            return self.about(moment, kind)
        return self.about(moment, "other", what=kind.replace("_", " "))

    def remarks(self, moment: Moment[G], kind: str) -> Iterator[str]:
        """What it means for the game. Asked only of the latest move."""
        game = moment.after
        if game.at_stake and _sets_record(moment, self.audience.record_pot):
            yield self.remark("record")
        if kind == "banked" and not game.finished:
            yield self.change_of_lead(moment.before, game, moment.call.players)
        if kind in ("round", "last_round") and game.round == game.rounds:
            yield self.state_of_race(game)
        if kind == "game_over" and len(moment.call.players) == 1 and (gap := self._lead_in_points(game)):
            yield self.remark("won_by", points=gap, score=game.standings()[0].score)

    def turn_after(self, step: PlayedStep, game: G, ways: Sequence[ScoredBy]) -> str:
        """Whose roll it now is, if that move passed the dice or began a round."""
        table = step.table or 1
        passed = step.ends_round or step.after.roller(table) != step.before.roller(table)
        roller = game.roller(table) if passed and not game.awaits_start else None
        return self.to_roll(step, game, roller) if roller else ""

    def to_roll(self, step: PlayedStep, game: G, roller: str) -> str:
        return self.sentence("to_roll", who=roller, table=step.table)

    def is_won_on_points(self, game: G) -> bool:
        return True

    # Remarks that the games share

    def change_of_lead(self, before: G, after: G, just_named: tuple[str, ...] = ()) -> str:
        """The first to score has overtaken nobody."""
        old, new = leaders(before), leaders(after)
        if not new or new == old or not (old or before.standings()[0].score):
            return ""
        if len(new) == 1:
            return self.remark("takes_lead" if new == just_named else "new_leader", who=new)
        return self.remark("level") if old and {*new} > {*old} else ""

    def state_of_race(self, game: G) -> str:
        ahead, playing = leaders(game), {name for seats in game.seating() for name in seats}
        if gap := self._lead_in_points(game):
            _, second, *rest = game.standings()
            chasers = tuple(row.name for row in (second, *rest) if row.rank == 2 and row.name in playing)
            if chasers:
                return self.remark("must_gain", who=self._few(chasers), points=gap, leader=ahead)
        return self.remark("leads", who=ahead) if 0 < len(ahead) <= MOST_NAMES else ""

    def _lead_in_points(self, game: G) -> int:
        rows = game.standings()
        return rows[0].score - rows[1].score if len(rows) > 1 and self.is_won_on_points(game) else 0

    # Announcing

    def announce(
        self,
        step: PlayedStep,
        calls: Sequence[Call],
        playthrough: Playthrough,
        ways: Sequence[ScoredBy] | None,
    ) -> list[Announcement]:
        """Without `ways`, something else says where the game stands and whose roll it is."""
        latest = playthrough.last_move()
        is_latest = ways is not None and latest is not None and latest.line.id == step.line.id
        said = []
        for call in calls:
            moment, kind = Moment[G](call, step, playthrough), self.renamed.get(call.kind, call.kind)
            parts = [self._award(moment, call.award) if call.award else self.news(moment, kind)]
            if is_latest:
                parts += self.remarks(moment, kind)
            if ways is not None and call is calls[-1]:
                parts.append(self.turn_after(step, cast(G, playthrough.game), ways))
            said.append(self._announcement(moment, kind, " ".join(filter(None, parts))))
        return said

    def _announcement(self, moment: Moment[G], kind: str, text: str) -> Announcement:
        call, step = moment.call, moment.step
        is_first, has_no_winner = call == step.calls[0], kind == "game_over" and not call.players
        return announcement(
            kind,
            text,
            Sound.CLICK if has_no_winner else self.sounds.get(kind, Sound.SCORED),
            is_roll=is_first and "roll" in self.events.get(kind, ()),
            table=call.table,
            player=next(iter(call.players), None),
            faces=step.move.faces if isinstance(step.move, Roll) and is_first else None,
            points=None if call.award else call.points,
            pot=None if call.award else step.after.at_stake,
            award=call.award,
        )

    def _award(self, moment: Moment[G], award: str) -> str:
        call, rule, prize = moment.call, moment.after.award_rules[award], moment.after.prizes[award]
        (title,) = self._catalogue.wordings.get(f"title.{award}", (rule.title,))
        key = "award_count" if rule.goes_to == "most" and call.points and call.players else "award"
        text = self.about(moment, key, title=title, who=self._few(call.players))
        return f"{text} {self.sentence('prize', prize=wording.sentence(prize))}" if prize else text

    def _few(self, names: tuple[str, ...]) -> tuple[str, ...]:
        if len(names) <= MOST_NAMES:
            return names
        return (*names[: MOST_NAMES - 1], self.sentence("more", count=len(names) - MOST_NAMES + 1))


def leaders(game: Game) -> tuple[str, ...]:
    """Nobody while all are level."""
    rows = game.standings()
    return tuple(row.name for row in rows if row.rank == 1) if rows and rows[-1].rank > 1 else ()


def _sets_record(moment: Moment[Any], record: int | None) -> bool:
    """Whether this roll is the first to take the present pot past every earlier one."""
    pot = moment.after.at_stake
    if (
        record is None
        or pot <= record
        or pot <= moment.before.at_stake
        or moment.call != moment.step.calls[0]
    ):
        return False
    steps = (step for step in moment.playthrough.backwards() if step.move)
    pots = [step.after.at_stake or 0 for step in steps][1:]
    so_far = list(takewhile(bool, pots))
    return bool(max(so_far, default=0) <= max([record, *pots[len(so_far) :]]) < pot)
