"""A seeded game of Farkle on the stage, whose players keep and bank by the dice that they really throw."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from models.render.paint import floats, pick
from models.render.pose import top_face
from scorer import new_game
from scorer.moves import Bank, Move, Roll
from stage import handling
from stage.game import Truth, lost_dice, turn
from stage.room import TICKS_PER_S, Room
from stage.script import Script

NAMES = ("Ada", "Bo", "Cy")
_WAYS = {"along": 4.0, "dropped": 2.0, "flicked": 1.5, "poured": 1.5, "one by one": 0.5}
_BETWEEN = {"nothing": 0.935, "hovering hand": 0.04, "bump": 0.02, "lights": 0.005}
_FORGETS_TO_PRESS = 0.1
_BANKS_FROM = {1: 300, 2: 300, 3: 400, 4: 1000, 5: 3000, 6: 15_000}
"""By the number of dice that would be thrown."""


class Press(NamedTuple):
    at_s: float
    seat: int


class Throw(NamedTuple):
    truth: Truth
    moves: tuple[Move, ...]
    """Of the game up to and with this throw. A bad throw is not among them."""


@dataclass(frozen=True)
class StagedGame:
    script: Script
    players: tuple[str, ...]
    target: int
    throws: list[Throw]
    presses: list[Press]
    moves: list[Move]
    scores: dict[str, int]


def play_farkle(room: Room, target: int, most_throws: int | None = None) -> StagedGame:
    """For two or three players, in a room with six dice."""
    script, rng, players = Script(room), room.rng(7), NAMES[: 2 + room.seed % 2]
    game: Any = new_game("farkle", players, {"target": target})
    throws: list[Throw] = []
    presses: list[Press] = []
    moves: list[Move] = []
    dice, fetched = list(range(room.dice)), list[int]()
    script.wait(0.6)
    while not game.finished and len(throws) != most_throws:
        seat = players.index(game.turn)
        script.next_player(seat)
        truth = turn(script, "along" if fetched else pick(rng, _WAYS), dice, fetched or dice, _BETWEEN)
        if not truth.bad:
            moves.append(Roll(truth.faces, by=game.turn))
            game = game.play(moves[-1])
        throws.append(Throw(truth, tuple(moves)))
        # One lost die is fetched. After any other bad throw, all are thrown again.
        fetched = lost if len(lost := lost_dice(script, dice)) == 1 and truth.bad else []
        if truth.bad:
            continue
        left = max(game.choices, key=lambda left: game.choices[left].points + 75 * left, default=room.dice)
        if _would_bank(game, left):
            moves.append(Bank(game.turn))
            hot_dice, game, left = room.dice in game.choices, game.play(moves[-1]), room.dice
            # Otherwise the next player's six dice tell of the BANK.
            if hot_dice or game.finished or rng.random() >= _FORGETS_TO_PRESS:
                presses.append(Press(script.now_s + rng.uniform(0.1, 0.5), seat + 1))
            script.wait(0.6)
        dice = (
            list(range(room.dice))
            if left == room.dice
            else _keep(script, truth, dice, game.choices[left].faces)
        )
    script.wait(2.5)
    return StagedGame(
        script, players, target, throws, presses, moves, {r.name: r.score for r in game.standings()}
    )


def _would_bank(game: Any, left: int) -> bool:
    if game.why_not_bank:
        return False
    if game.closer:
        return bool(game.score_of(game.turn) + game.pot > game.standings()[0].score)
    return bool(game.pot >= _BANKS_FROM[left])


def _keep(script: Script, truth: Truth, dice: list[int], faces: tuple[int, ...]) -> list[int]:
    """Keeps the dice that came to rest with these faces, and gives the others."""
    turns, rest = script.scenes[round(truth.until_s * TICKS_PER_S) - 1].turns, list(dice)
    for face in faces:
        rest.remove(next(die for die in rest if top_face(floats(turns[die])) == face))
    handling.keep(script, [die for die in dice if die not in rest])
    return rest
