"""What people do with dice, and round them, that is no roll."""

import cmath
from collections.abc import Sequence

import numpy as np

from hardware.virtual.render.geometry import Vector, towards, up
from models.arrivals import ArrivalKind
from models.render.pose import flat, leaning
from stage.script import Script

_STILL = np.zeros(3)


def gather(script: Script, dice: Sequence[int]) -> None:
    """Pick them up, near ones together. The hand stays over the tray."""
    rng, places, left = script.rng, script.physics.places, list(dice)
    pinch = float(rng.choice([0, 0.5, 1]))
    while left:
        near = [die for die in left if np.linalg.norm(places[die] - places[left[0]]) < 4.5]
        pose = {"pinch": pinch, "roll_rad": rng.uniform(0, 0.6), "point": 0, "cup": 0}
        script.move(script.span_s(0.2, 0.55), places[near].mean(0), curl=0.2, **pose)
        script.move(script.span_s(0.05, 0.2), curl=0.9 - 0.45 * pinch)
        script.take(near, shut_in=pinch < 1)
        script.move(script.span_s(0.05, 0.2), script.pose.grip + up(rng.uniform(1, 4)))
        script.shut_in |= set(near)
        left = [die for die in left if die not in near]


def set_down(script: Script, dice: Sequence[int]) -> None:
    """From a closed hand or from the fingertips, together or one by one, gently or carelessly."""
    rng = script.rng
    pinch, drop = float(rng.choice([0, 0, 0.5, 1])), float(rng.choice([0, 0, 0, rng.uniform(0, 0.7)]))
    for some in [[die] for die in dice] if rng.random() < 0.25 else [list(dice)]:
        turns = [leaning(flat(int(rng.integers(1, 7)), rng.uniform(0, 7)), drop * 0.25, 0) for _ in some]
        script.fill(some, [np.float64(1) * pose for pose in turns], rng.uniform(1.35, 2.3), pinch < 1)
        place = _free_place(script) + up(script.room.edge / 2 + 1.2 * drop)
        pose = {"pinch": pinch, "roll_rad": rng.uniform(0, 0.9), "yaw_rad": rng.normal(0, 0.3)}
        if rng.random() < 0.6:
            script.move(
                script.span_s(0.25, 0.6), place + up(rng.uniform(2, 8)), curl=0.9 - 0.45 * pinch, **pose
            )
        script.move(script.span_s(0.2, 0.6), place, curl=0.9 - 0.45 * pinch, point=0, cup=0, **pose)
        script.wait(rng.exponential(0.1))
        for die in some:
            script.release(die, ArrivalKind.PUT_DOWN, rng.normal(0, 6 * drop, 3))
        script.move(
            script.span_s(0.05, 0.3), script.pose.grip + up(rng.uniform(0, 1)), curl=rng.uniform(0, 0.4)
        )
        script.wait(rng.exponential(0.12))
        if len(some) < len(dice):
            script.move(script.span_s(0.1, 0.3), script.pose.grip + up(3))
    script.leave()


def hand_on(script: Script) -> None:
    """The dice are gathered, and set down for the next player."""
    dice = script.lying[: script.room.dice]
    gather(script, dice)
    if script.rng.random() < 0.5:
        script.leave()
    set_down(script, dice)


def push(script: Script) -> None:
    """Each die in turn is slid a little way, with a finger or under the hand."""
    point = float(script.rng.random() < 0.6)
    for die in script.lying:
        _slide(script, die, script.rng.uniform(1, 6), point)
    script.leave()


def sweep(script: Script) -> None:
    """The dice are slid to the next player: each in turn, all under a flat hand, or with a shove."""
    rng, room, places, dice = script.rng, script.room, script.physics.places, script.lying
    target, how = room.inside(towards(rng.uniform(0, 7)) * 30, 4), rng.random()
    if how < 0.6:
        _slide_together(script, dice, target)
    for die in dice if how >= 0.6 else ():
        if np.linalg.norm((target - places[die])[:2]) < 4:
            continue
        near = [other for other in dice if np.linalg.norm(places[other] - places[die]) < 6]
        middle = places[near].mean(0)
        script.move(script.span_s(0.25, 0.55), middle, curl=0.2, pinch=0.3, point=0, roll_rad=0, cup=0)
        way, shove = (target + rng.normal(0, 1, 3) - middle) * (1, 1, 0), how > 0.8
        others = [other for other in dice if other not in near]
        ends = [places[each] + way * (0.4 if shove else 1) for each in near]
        crowded = any(
            np.linalg.norm(places[other] - end) < 1.5 * room.edge for other in others for end in ends
        )
        if crowded or not all(np.allclose(room.inside(end, room.edge), end) for end in ends):
            continue
        for each in near:
            script.drag(each)
        script.move(
            script.span_s(0.12, 0.2) if shove else script.span_s(0.3, 0.8), middle + ends[0] - places[near[0]]
        )
        for each in near:
            script.release(each, ArrivalKind.SHIFTED, way * 4 * shove, up(rng.normal(0, 3) * shove))
        script.move(script.span_s(0.1, 0.3), script.pose.grip + up(2))
    script.leave()
    script.settle()


def keep(script: Script, dice: Sequence[int]) -> None:
    """Keepers are slid aside, taken out, or left where they lie."""
    how = script.rng.random()
    if how < 0.4:
        _slide_together(script, dice, script.room.inside(towards(script.rng.uniform(0, 7)) * 30, 3))
    elif how < 0.7:
        gather(script, dice)
    script.leave()


def fidget(script: Script) -> None:
    """One die is nudged, or tipped on to another face."""
    rng, die = script.rng, int(script.rng.choice(script.lying))
    if rng.random() < 0.6:
        _slide(script, die, rng.uniform(0.3, 2), 1)
    else:
        way = script.player.forward
        script.move(
            script.span_s(0.3, 0.6), script.physics.places[die] - way * 1.5, point=1, pinch=0.7, cup=0
        )
        script.kick(die, ArrivalKind.SHIFTED, way * 9 + up(9), np.cross(up(1), way) * rng.uniform(14, 22))
        script.move(0.12, script.pose.grip + way + up(1))
    script.leave()


def hover(script: Script) -> None:
    rng = script.rng
    for _ in range(rng.integers(1, 3)):
        pose = {"curl": rng.random(), "point": float(rng.random() < 0.4), "roll_rad": rng.uniform(0, 2)}
        script.move(script.span_s(0.3, 0.6), script.anywhere(0) + up(rng.uniform(2, 12)), cup=0, **pose)
        script.wait(rng.uniform(0, 0.8))
    script.leave()


def bump(script: Script) -> None:
    rng = script.rng
    angle_rad, force = rng.uniform(0, 7), rng.uniform(8, 35)
    script.upsets.shakes.append((script.now_s, cmath.rect(force / 90, angle_rad)))
    for die in script.lying:
        script.kick(
            die, ArrivalKind.SHIFTED, towards(angle_rad) * force * rng.uniform(0.5, 0.8), up(rng.normal(0, 4))
        )
    script.settle()


def shift_tray(script: Script) -> None:
    reach = script.rng.choice([0.3, 0.8, 1.5])
    script.upsets.shifts.append((script.now_s, complex(*script.rng.normal(0, reach, 2))))
    for die in script.lying:
        script.kick(die, ArrivalKind.SHIFTED, _STILL, _STILL)
    script.wait(0.4)


def change_light(script: Script) -> None:
    script.upsets.lights.append((script.now_s, script.rng.uniform(0.6, 1.15)))
    script.wait(0.4)


def _slide(script: Script, die: int, distance: float, point: float) -> None:
    way = towards(script.player.seat_rad + script.rng.normal(0, 0.7))
    _slide_to(script, die, script.physics.places[die] + way * distance, point)


def _slide_to(script: Script, die: int, end: Vector, point: float, speed: float = 0) -> None:
    """With a `speed`, it is let go with a shove, and may tumble on."""
    place = script.physics.places[die].copy()
    way = (end - place) / np.linalg.norm(end - place)
    behind = way * script.room.edge * point
    script.move(script.span_s(0.3, 0.6), place - behind, point=point, pinch=0.7, curl=0.4, roll_rad=0, cup=0)
    end = script.room.inside(end, script.room.edge)
    script.drag(die)
    if _room_at(script, end) > 1.5 * script.room.edge:
        script.move(script.span_s(0.15, 0.45) * max(1, np.linalg.norm(end - place) / 8), end - behind)
    script.release(die, ArrivalKind.SHIFTED, (way + up(0.25)) * speed, np.cross(up(1), way) * speed * 0.6)
    script.move(script.span_s(0.1, 0.3), script.pose.grip + up(2) - way)


def _slide_together(script: Script, dice: Sequence[int], place: Vector) -> None:
    """Into a row, one after the other. Now and then one is shoved."""
    rng = script.rng
    row, point = towards(rng.uniform(0, 7)) * script.room.edge * 1.6, float(rng.random() < 0.3)
    for number, die in enumerate(dice):
        end = place + row * (number - (len(dice) - 1) / 2) + up(script.physics.places[die, 2])
        _slide_to(script, die, end, point, speed=rng.uniform(8, 45) * (rng.random() < 0.3))


def _free_place(script: Script) -> Vector:
    places = [script.anywhere(4.5) for _ in range(12)]
    return max(places, key=lambda place: min(_room_at(script, place), 5))


def _room_at(script: Script, place: Vector) -> float:
    return float(np.linalg.norm((script.physics.places[script.lying] - place)[:, :2], axis=1).min(initial=99))
