"""Dice as rigid bodies in a walled tray, moved by MuJoCo."""

import mujoco
import numpy as np

from hardware.virtual.render.geometry import RIM, Vector
from stage.room import TICKS_PER_S, Room

_STEPS_A_TICK = 8
_STILL_SPEED, _STILL_SPIN, _STILL_TICKS = 0.25, 0.25, 10
_SLOW = 3.0


class Physics:
    """A die is loose, or held: then it stays where it is put and touches nothing."""

    def __init__(self, room: Room, dice: int) -> None:
        self._model = mujoco.MjModel.from_xml_string(_world(room, dice))
        self._data = mujoco.MjData(self._model)
        self._positions = self._data.qpos.reshape(dice, 7)
        self._speeds = self._data.qvel.reshape(dice, 6)
        self._damping = self._model.geom_solref[-dice:, 1]
        self._bouncy = self._damping.copy()
        self._still_ticks = _STILL_TICKS
        self.loose = np.zeros(dice, bool)
        self.places, self.turns = np.zeros((dice, 3)), np.tile(np.eye(3), (dice, 1, 1))
        for die in range(dice):
            self.hold(die, np.array([200.0, 0, 0]), np.eye(3))

    @property
    def is_still(self) -> bool:
        return self._still_ticks >= _STILL_TICKS

    @property
    def moving(self) -> list[int]:
        return np.flatnonzero(np.abs(self._speeds).max(1) > _SLOW).tolist()

    def hold(self, die: int, place: Vector, turn: Vector) -> None:
        self.loose[die], self.places[die], self.turns[die] = False, place, turn
        self._positions[die, :3], self._speeds[die] = (500 + 10 * die, 0, 500), 0

    def release(self, die: int) -> None:
        self.loose[die], self._positions[die, :3] = True, self.places[die]
        mujoco.mju_mat2Quat(self._positions[die, 3:], self.turns[die].ravel())
        self._speeds[die] = 0

    def kick(self, die: int, velocity: Vector, spin: Vector) -> None:
        self._speeds[die] += [*velocity, *spin @ self.turns[die]]
        self._still_ticks = 0

    def velocity(self, die: int) -> Vector:
        return np.array(self._speeds[die, :3])

    def tick(self) -> None:
        if self.is_still:
            return
        parked = self._positions[~self.loose]
        mujoco.mj_step(self._model, self._data, _STEPS_A_TICK)
        self._positions[~self.loose], self._speeds[~self.loose] = parked, 0
        for die in np.flatnonzero(self.loose):
            self.places[die] = self._positions[die, :3]
            mujoco.mju_quat2Mat(self.turns[die].reshape(9), self._positions[die, 3:])
        speeds = np.abs(self._speeds)
        # A springy contact would keep a die buzzing for ever.
        self._damping[:] = np.where(speeds.max(1) < _SLOW, 1, self._bouncy)
        still = speeds[:, :3].max() < _STILL_SPEED and speeds[:, 3:].max() < _STILL_SPIN
        self._still_ticks = self._still_ticks + 1 if still else 0


def _world(room: Room, dice: int) -> str:
    """From felt that deadens a die to wood that lets it skip and slide."""
    rng = room.rng(0)
    half, (x, y) = room.edge / 2, room.half_tray
    rounding = half * rng.uniform(0.1, 0.4)
    walls = [
        f'<geom type="box" pos="{side * (x + RIM / 2)} 0 0" size="{RIM / 2} {y + RIM} {room.wall}"/>'
        f'<geom type="box" pos="0 {side * (y + RIM / 2)} 0" size="{x + RIM} {RIM / 2} {room.wall}"/>'
        for side in (-1, 1)
    ]
    # A box that meets things a margin away from itself is a die with rounded edges.
    size = half - rounding
    joint = f'<joint type="free" damping="{rng.uniform(0.1, 2)}"/>'
    die = (
        f'<body>{joint}<geom type="box" size="{size} {size} {size}" margin="{rounding}" priority="1"/></body>'
    )
    return f"""
        <mujoco>
          <option gravity="0 0 -981" timestep="{1 / TICKS_PER_S / _STEPS_A_TICK}" cone="elliptic"/>
          <default>
            <geom density="{1.2 * (half / size) ** 3}" condim="4"
                  friction="{rng.uniform(0.25, 0.8)} {rng.uniform(0.004, 0.03)} 0"
                  solref="0.007 {rng.uniform(0.14, 0.4)}" solimp="0.9 0.95 0.05"/>
          </default>
          <worldbody><geom type="plane" size="0 0 1"/>{"".join(walls)}{die * dice}</worldbody>
        </mujoco>"""
