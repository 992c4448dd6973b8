"""A player's hand, arm and cup, as capsules: rods with round ends."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hardware.virtual.render.geometry import Lens, Vector, towards, up
from models.render.paint import Colour, colour
from models.render.pose import turn

# A finger's knuckle across the hand, and its length.
_FINGERS = ((-2.9, 7.6), (-1.0, 8.4), (0.9, 7.8), (2.7, 6.2))
_JOINTS = ((0.45, 1.2), (0.3, 2.7), (0.25, 3.7))
"""Each bone's share of a finger's length, and how far it has bent in a fist, in radians."""
_ARM = np.array([0, 5, 12, 22])
"""Where each part of the arm begins, from the wrist."""
CUP_RADIUS, CUP_HEIGHT = 3.8, 9.0


@dataclass(frozen=True)
class Thrower:
    seat_rad: float
    """The way in which the player faces."""
    size: float
    """1 is a grown-up's hand, 19 cm long."""
    side: int
    skin: Colour
    sleeve: Colour
    bare_arm: float
    pace: float

    @classmethod
    def of(cls, rng: Generator) -> "Thrower":
        tan = rng.uniform(0, 1)
        blue, green, red = np.array([0.68, 0.76, 0.93]) * (1 - tan) + np.array([0.11, 0.16, 0.27]) * tan
        return cls(
            seat_rad=rng.uniform(0, 2 * np.pi),
            size=rng.uniform(0.65, 1.1),
            side=int(rng.choice([1, 1, -1])),
            skin=(blue, green, red),
            sleeve=colour(rng),
            bare_arm=float(rng.choice([1.5, 5, 12, 40])),
            pace=rng.uniform(0.7, 1.4),
        )

    @property
    def forward(self) -> Vector:
        return towards(self.seat_rad)

    def away(self, lens: Lens) -> Vector:
        """Where the hand is out of sight."""
        return -self.forward * (lens.view_width * 0.58 + 12) + up(8)


@dataclass(frozen=True)
class Pose:
    """A hand, placed by its grip: the point at which it holds dice."""

    x: float
    y: float
    z: float
    curl: float = 0.5
    """From 0, flat, to 1, a fist."""
    roll_rad: float = 0
    """From 0, palm down, to pi, palm up."""
    yaw_rad: float = 0
    pinch: float = 0
    """From 0, the grip in the palm, to 1, the grip at the fingertips."""
    point: float = 0
    cup: float = 0
    """Above a half, the hand holds the cup, with the grip at its mouth."""
    tip_rad: float = 0
    """Of the cup: from 0, upright, to pi, upside down."""

    @property
    def grip(self) -> Vector:
        return np.array([self.x, self.y, self.z])

    def blend(self, other: "Pose", share: float) -> "Pose":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Pose(*(mine + (theirs - mine) * share for mine, theirs in pairs))


@dataclass(frozen=True)
class Capsules:
    ends: Vector
    """(capsules, 2, 3)"""
    radii: Vector
    colours: Vector

    @classmethod
    def of(cls, rods: list[tuple[Vector, Vector, float, Colour]]) -> "Capsules":
        return cls(
            np.array([rod[:2] for rod in rods]).reshape(-1, 2, 3),
            np.array([rod[2] for rod in rods]),
            np.array([rod[3] for rod in rods]).reshape(-1, 3),
        )

    def __add__(self, other: "Capsules") -> "Capsules":
        return Capsules(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))


def capsules(player: Thrower, pose: Pose, cup_colour: Colour) -> Capsules:
    heading = player.seat_rad + pose.yaw_rad
    axes = turn(0, 0, heading) @ turn(0, 0.55 * pose.pinch, 0) @ turn(player.side * pose.roll_rad, 0, 0)
    bones = _bones(pose)
    grip = np.array([2.5, 0, -2.4]) * (1 - pose.pinch) + np.array([7.6, -2.4, -5.2]) * pose.pinch
    grip += (np.array([12.2, -2.9, 0]) - grip) * pose.point
    origin, cup = pose.grip, None
    if pose.cup > 0.5:
        mouth = towards(heading + player.side * 1.2) * np.sin(pose.tip_rad) + up(np.cos(pose.tip_rad))
        base, origin = pose.grip - mouth * (CUP_HEIGHT - 2), pose.grip - mouth * 5 - towards(heading) * 3
        cup = Capsules.of([(pose.grip - mouth, base, CUP_RADIUS, cup_colour)])
    scale = np.array([1, player.side, 1]) * player.size
    ends = (np.array([bone[:2] for bone in bones]) - grip) * scale @ axes.T + origin
    ends[..., 2] = np.maximum(ends[..., 2], 0.7)
    clothed = player.bare_arm <= _ARM
    along = np.array([_ARM + 2 * clothed, 1.6 * _ARM + 6]).T[..., None]
    arm = ends[0, 0] + (up(0.16) - towards(player.seat_rad + pose.yaw_rad / 3)) * along
    limb = Capsules(
        np.concatenate([ends, arm]),
        np.concatenate([[bone[2] for bone in bones], 2.7 + 0.06 * _ARM + 0.9 * clothed]) * player.size,
        np.array([player.skin, player.sleeve])[[0] * len(bones) + clothed.astype(int).tolist()],
    )
    return cup + limb if cup else limb


def _bones(pose: Pose) -> list[tuple[list[float], list[float], float]]:
    """In the hand's own axes: x along the fingers, y from the thumb, z out of its back."""
    bones = [([-5.0, 0.0, 0.0], [1.5, 0.0, 0.0], 2.7)]
    bones += [([-3.5, side * 1.2, 0], [2.4, side * 2.0, 0], 1.9) for side in (-1, 1)]
    for number, (across, length) in enumerate(_FINGERS):
        curl = pose.curl * (1 - pose.point) if number == 0 else max(pose.curl, pose.point)
        joint, splay = [4.0, across, 0.0], 0.085 * across * (1 - curl) ** 2
        for share, bent_rad in _JOINTS:
            run, drop = share * length * math.cos(curl * bent_rad), share * length * math.sin(curl * bent_rad)
            start, joint = joint, [joint[0] + run, joint[1] + run * splay, joint[2] - drop]
            bones.append((start, joint, 0.72 + 0.5 * share))
    knuckle = [0.5, -5.6 + 1.4 * pose.curl, -1.5]
    tip = [4 + 2.5 * pose.pinch, -7.8 + 5 * pose.curl + pose.pinch, -2 - 2.5 * pose.pinch]
    return [*bones, ([-3.5, -2.0, -0.5], knuckle, 1.4), (knuckle, tip, 1.05)]
