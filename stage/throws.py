"""The ways in which people roll. Each begins with the dice in hand, and ends as the last one is let go."""

from collections.abc import Callable, Sequence

import numpy as np

from hardware.virtual.render.geometry import Vector, towards, up
from hardware.virtual.render.hand import Capsules
from models.arrivals import ArrivalKind
from models.render.paint import colour
from models.render.pose import turn
from stage.handling import gather
from stage.script import Script

ThrowScript = Callable[[Script, Sequence[int]], None]


def along(script: Script, dice: Sequence[int]) -> None:
    """Rolled across the tray from its near side."""
    rng = script.rng
    start = script.room.inside(-script.player.forward * rng.uniform(3, 16) + script.anywhere(7), 2.5)
    _bring(script, dice, start + up(rng.uniform(3, 8)), float(rng.choice([0, 0, 1.4, 2.9])))
    _let_go(script, dice, speed=rng.uniform(25, 95), spin=25)


def dropped(script: Script, dice: Sequence[int]) -> None:
    rng = script.rng
    height = rng.uniform(5, min(16, script.room.lens.place[2] / 2))
    _bring(script, dice, script.anywhere(6) + up(height), float(rng.choice([0, 0, 0, 1.2])))
    _let_go(script, dice, speed=rng.uniform(0, 15), spin=rng.uniform(4, 20))


def flicked(script: Script, dice: Sequence[int]) -> None:
    """Spun off the fingertips, or tossed in from outside the picture."""
    rng = script.rng
    start = script.room.inside(-script.player.forward * 30, rng.uniform(-3, 2))
    _bring(script, dice, start + up(script.room.wall + rng.uniform(2, 5)), rng.uniform(0, 3), pinch=1)
    _let_go(script, dice, speed=rng.uniform(55, 100), spin=35, twirl=rng.uniform(0, 90))


def feeble(script: Script, dice: Sequence[int]) -> None:
    """As a small child does: low, slow, and half under the hand."""
    rng = script.rng
    _bring(
        script, dice, script.anywhere(6) + up(rng.uniform(2.5, 4.5)), float(rng.choice([0, 0.7, 1.5, 2.6]))
    )
    _let_go(script, dice, speed=rng.uniform(12, 35), spin=rng.uniform(5, 14))


def one_by_one(script: Script, dice: Sequence[int]) -> None:
    start = script.room.inside(-script.player.forward * 9, 3) + up(script.rng.uniform(4, 8))
    _bring(script, dice, start, script.rng.uniform(0, 1.5))
    for die in dice[:-1]:
        _let_go(script, [die], speed=script.rng.uniform(30, 80), spin=25)
        script.move(script.span_s(0.25, 1.1), start, curl=0.8)
    _let_go(script, dice[-1:], speed=script.rng.uniform(30, 80), spin=25)


def poured(script: Script, dice: Sequence[int]) -> None:
    rng = script.rng
    _fill_cup(script, dice)
    way = towards(script.player.seat_rad + script.player.side * 1.2)
    place = script.room.inside(script.anywhere(7) - way * rng.uniform(0, 8), 3)
    script.move(script.span_s(0.3, 0.6), place + up(rng.uniform(9, 13)), tip_rad=0.3)
    _shake(script, 0.5)
    script.move(script.span_s(0.15, 0.4), place + up(rng.uniform(3, 7)), tip_rad=2.0)
    for die in dice:
        velocity = way * rng.uniform(15, 60) + rng.normal(0, 7, 3)
        script.release(die, ArrivalKind.THROWN, velocity, rng.normal(0, 15, 3))
        script.wait(rng.uniform(0, 0.08))


def under_cup(script: Script, dice: Sequence[int]) -> None:
    """The cup is turned over on to the tray, and lifted when the dice are still."""
    rng, place = script.rng, script.anywhere(5)
    _fill_cup(script, dice)
    script.move(script.span_s(0.3, 0.6), place + up(10), tip_rad=rng.uniform(0.3, 2))
    _shake(script, 0.5)
    script.move(script.span_s(0.15, 0.35), place + up(1.6), tip_rad=np.pi)
    script.under_cup = list(dice)
    for die in dice:
        script.release(die, ArrivalKind.PUT_DOWN, rng.normal(0, 10, 3), rng.normal(0, 12, 3))
    script.shut_in |= set(dice)
    script.wait(script.span_s(0.5, 1.3))
    script.under_cup, script.shut_in = [], script.shut_in - set(dice)
    lifted = place + up(rng.uniform(4, 10)) - script.player.forward * rng.uniform(0, 6)
    script.move(script.span_s(0.15, 0.5), lifted, tip_rad=rng.uniform(2.4, np.pi))


def build_tower(script: Script) -> None:
    foot = np.array([-script.room.half_tray[0] - 3.5, 0, 0])
    paint = colour(script.rng, value=(0.1, 0.8))
    script.furniture = Capsules.of([(foot + up(z), foot + up(z + 3), 3.2, paint) for z in (1, 4, 7)])


def down_tower(script: Script, dice: Sequence[int]) -> None:
    """Dropped in at the top of the tower, they come down its last ramp one after another."""
    rng, foot = script.rng, np.array([-script.room.half_tray[0], 0, 0])
    _bring(script, dice, np.add(foot, (-2, 0, 16)), 0)
    script.move(0.1, curl=0.2)
    script.wait(rng.uniform(0.2, 0.5))
    for die in dice:
        script.physics.places[die] = np.add(foot, (1.6, rng.uniform(-1.5, 1.5), rng.uniform(1.5, 2.5)))
        velocity = towards(rng.normal(0, 0.25)) * rng.uniform(30, 75) - up(15)
        script.release(die, ArrivalKind.THROWN, velocity, rng.normal((0, 25, 0), 12))
        script.wait(rng.uniform(0.05, 0.2))


def tossed(script: Script, dice: Sequence[int]) -> None:
    """The tray is jerked, so that the dice jump where they lie."""
    rng = script.rng
    if not all(die in script.lying and script.room.holds(script.physics.places[die]) for die in dice):
        gather(script, [die for die in dice if die in script.lying])
        along(script, dice)
        return
    script.upsets.shakes.append((script.now_s, complex(*rng.normal(0, 0.3, 2))))
    for die in dice:
        script.kick(die, ArrivalKind.THROWN, rng.normal((0, 0, 75), 10), rng.normal(0, 18, 3))
    script.wait(0.1)


WAYS: dict[str, ThrowScript] = {
    "along": along,
    "dropped": dropped,
    "flicked": flicked,
    "feeble": feeble,
    "one by one": one_by_one,
    "poured": poured,
    "under a cup": under_cup,
    "down a tower": down_tower,
    "tossed": tossed,
}


def _any_turns(script: Script, dice: Sequence[int]) -> list[Vector]:
    return [np.float64(1) * turn(*script.rng.normal(0, 3, 3)) for _ in dice]


def _bring(script: Script, dice: Sequence[int], start: Vector, roll_rad: float, pinch: float = 0) -> None:
    open_palm = roll_rad > 2 and not pinch
    script.fill(dice, _any_turns(script, dice), 1.5, shut_in=not open_palm)
    pose = {"curl": 0.35 if open_palm else 0.9, "roll_rad": roll_rad, "pinch": pinch, "point": 0, "cup": 0}
    script.move(script.span_s(0.25, 0.7), start, yaw_rad=script.rng.normal(0, 0.3), **pose)
    _shake(script, 0.3)
    script.wait(script.rng.exponential(0.08))


def _fill_cup(script: Script, dice: Sequence[int]) -> None:
    script.fill(dice, _any_turns(script, dice), 1.5, shut_in=True)
    script.move(0, cup=1, tip_rad=0, roll_rad=script.rng.uniform(0.3, 1.5), curl=0.45, pinch=0, point=0)


def _shake(script: Script, chance: float) -> None:
    middle, way = script.pose.grip, script.rng.normal(0, 1.1, 3) * (1, 1, 0.5)
    for stroke in range(script.rng.integers(2, 9) if script.rng.random() < chance else 0):
        script.rattle()
        script.move(script.span_s(0.07, 0.12), middle + way * (-1) ** stroke)


def _let_go(script: Script, dice: Sequence[int], speed: float, spin: float, twirl: float = 0) -> None:
    rng = script.rng
    way = towards(script.player.seat_rad + rng.normal(0, 0.45))
    if script.pose.roll_rad > 2 or not script.room.holds(script.pose.grip + way * 8):
        way = towards(np.arctan2(-script.pose.y, -script.pose.x) + rng.normal(0, 0.3))
    opening_s, roll_rad = script.span_s(0.06, 0.15), min(script.pose.roll_rad, 1.9)
    script.move(opening_s, script.pose.grip + way * speed * 0.025, curl=0.45, roll_rad=roll_rad)
    for die in dice:
        velocity = way * speed * rng.uniform(0.7, 1.15) + rng.normal(0, 3 + 0.1 * speed, 3) * (1, 1, 0.5)
        script.release(die, ArrivalKind.THROWN, velocity, rng.normal(0, spin, 3) + up(twirl * rng.random()))
    script.move(opening_s, script.pose.grip + way * speed * 0.02, curl=rng.uniform(0, 0.3))
