"""Plays a staged game of Farkle through the tracker and the referee, from its pixels and presses alone.

The players answer each question truly. If the station's moves still differ from theirs by the next throw,
that is a fault. They put it right by hand, so that it does not spoil the figures for the rest of the game.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from models.frame import Frame
from scorer.moves import Move, Roll, SeatMove
from service.games import open_match
from service.play.controller import Controller
from service.play.effects import Effects
from service.schema import requests
from service.schema.snapshot import GameView
from service.schema.values import RefusedError
from stage.camera import StageCamera
from stage.farkle import StagedGame, Throw
from stage.timeline import Speed, Timeline
from vision.events import CaughtUp, Thrown
from vision.tracker import DiceReader

FAULT = "put right by hand"
_LATE_S = 0.3


@dataclass
class Outcome:
    touches: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    reading_s: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By the number of dice: the processor time of all reading from a throw's release to its report."""


class Trial:
    def __init__(self, staged: StagedGame, reader: DiceReader) -> None:
        room = staged.script.room
        self._staged, self._outcome = staged, Outcome()
        self._timeline = Timeline(reader, room.dice, room.tray, cup=False, speed=Speed())
        self._controller, self._now_s = Controller(open_match), 0.0
        self._told = 0
        """How many of the tracker's events the referee has had."""
        self._reports: list[Thrown] = []
        """Since the moves were last compared."""
        players = tuple(requests.Player(name=name) for name in staged.players)
        start = requests.StartGame(game="farkle", players=players, rules={"target": staged.target})
        self._controller.open(1, self._controller.request(start, 0).new_game or {}, [], 0)

    def play(self) -> Outcome:
        self._timeline.play(self._playing_along(StageCamera(self._staged.script).frames()))
        self._compare(self._staged.throws[-1], self._staged.moves)
        self._outcome.scores = {row.name: row.score for row in self._game.standings}
        return self._outcome

    @property
    def _game(self) -> GameView:
        game = self._controller.snapshot().game
        assert game is not None
        return game

    def _playing_along(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Between frames, the referee hears from tracker and buttons, and says what to look for."""
        presses, throws = self._staged.presses[::-1], self._staged.throws[::-1]

        def compare_up_to(known_s: float) -> None:
            while len(throws) > 1 and throws[-2].truth.let_go_s <= known_s:
                last = throws.pop()
                self._compare(last, last.moves, next_faces=throws[-1].truth.faces)

        for frame in frames:
            self._now_s, news = frame.at_s, self._timeline.heard[self._told :]
            self._told += len(news)
            for _, event in news:
                if isinstance(event, Thrown):
                    compare_up_to(event.rested_s)
                self._pass_on(self._controller.see(event, self._now_s))
                if isinstance(event, Thrown):
                    self._reports.append(event)
                    self._answer(event, throws[-1])
            while presses and presses[-1].at_s <= self._now_s:
                at_s, seat = presses.pop()
                self._pass_on(self._controller.seat_button(seat, at_s))
            self._pass_on(self._controller.tick(self._now_s))
            # A quick player can throw again before the tracker has reported.
            compare_up_to(max((e.up_to_s for _, e in news if isinstance(e, CaughtUp)), default=0))
            yield frame

    def _pass_on(self, effects: Effects) -> None:
        detector = self._timeline.detector
        if effects.start_afresh:
            detector.start_afresh()
        if effects.bad_throws_over:
            detector.end_bad_throw()
        for answer in effects.answers:
            detector.hear_answer(answer.rested_s, answer.was_roll)
        detector.expect(self._controller.expected_at(1))

    def _answer(self, report: Thrown, throw: Throw) -> None:
        truth, table = throw.truth, self._game.tables[0]
        timely = truth.let_go_s <= report.rested_s <= truth.until_s + _LATE_S
        if timely and report.reading.sure and report.reading.faces == truth.faces:
            during = (s for at_s, s in self._timeline.readings if truth.let_go_s <= at_s <= report.decided_s)
            self._outcome.reading_s[len(truth.faces)].append(sum(during))
        if timely and not truth.bad:
            detector, key = self._timeline.detector, (round(1000 * report.rested_s),)
            detector.memory = detector.memory.learn(key, report.reading, truth.faces)
        due = timely and not truth.bad and self._moves()[: len(throw.moves)] != [*throw.moves]
        dice = requests.Dice(faces=truth.faces) if due else None
        while doubt := self._game.tables[0].doubt:
            if doubt.kind == "bad_throw" and truth.bad and not doubt.throws_behind:
                return  # it is thrown again
            self._touch(f"asked ({doubt.reason})" if due else f"needless question ({doubt.reason})", throw)
            settled = (
                due and not doubt.throws_behind and self._ask(requests.Settle, doubt=doubt.id, dice=dice)
            )
            if not settled:
                self._ask(requests.Dismiss, doubt=doubt.id)
        if due and table.offer and not table.doubt:
            self._touch("offered", throw)
            self._ask(requests.CountOffer, offer=table.offer.id, dice=dice)

    def _compare(self, throw: Throw, moves: Sequence[Move], next_faces: Sequence[int] = ()) -> None:
        """A BANK after the throw may not be known yet, so it is checked with the next one."""
        truth, made = throw.truth, self._moves()
        banks = [move for move in self._staged.moves[len(moves) :][:1] if isinstance(move, SeatMove)]
        lost_die_follows = truth.bad and len(next_faces) > len(truth.faces)
        # A BANK with no press is known only from the next player's first good throw.
        untold = truth.bad and made == [*moves[:-1]] and isinstance(moves[-1] if moves else None, SeatMove)
        if made not in ([*moves], [*moves, *banks]) and not (lost_die_follows or untold):
            rightly_read = truth.bad and any(getattr(move, "faces", ()) == truth.faces for move in made[-1:])
            self._touch("bad throw taken back" if rightly_read else FAULT, throw)
            self._put_right([*moves, *banks])
        self._reports = []

    def _put_right(self, moves: list[Move]) -> None:
        while (made := self._moves()) != moves[: len(made)] and self._ask(requests.Undo):
            pass
        for move in moves[len(made) :]:
            addition: requests.Correction
            if isinstance(move, SeatMove):
                addition = requests.AddBank(round=self._game.round, player=move.player)
            elif isinstance(move, Roll):
                addition = requests.AddRoll(round=self._game.round, dice=requests.Dice(faces=move.faces))
            self._ask(requests.Correct, correction=addition)

    def _ask(self, kind: type[requests.InGame], **fields: Any) -> bool:
        with suppress(RefusedError):
            self._pass_on(self._controller.request(kind(game_id=1, **fields), self._now_s))
            return True
        return False

    def _touch(self, kind: str, throw: Throw) -> None:
        truth = throw.truth
        said = [
            (round(e.rested_s, 2), e.reading.faces, e.stayed, str(e.reading.reason)) for e in self._reports
        ]
        self._outcome.touches[kind] += 1
        self._outcome.notes.append(
            f"{kind}: throw {self._staged.throws.index(throw)} ({truth.style}{', bad' * truth.bad}),"
            f" {truth.faces} at {truth.rested_s:.2f} s: {said}"
        )

    def _moves(self) -> list[Move]:
        assert self._controller.open_game is not None
        return list(self._controller.open_game[1].moves())
