"""Labelled clips for the arrival network, filmed straight from a script.

No tracker runs and few frames are painted, so these cost a third as much as those of `samples.py`.
Most plain throws are left out, since the network has little to learn from them.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hardware.virtual.render.geometry import Vector, up
from models.arrivals import MOMENTS_S, ArrivalKind, Clip
from stage.camera import StageCamera
from stage.room import TICKS_PER_S
from stage.script import Script
from stage.tables import training_script
from vision.tracker import Observation
from vision.tracker.arrival import cut_clip
from vision.tracker.change import Sketch
from vision.tracker.rest import STILL_S, Place
from vision.tracker.watcher import CALM_S

_PLAIN_SHARE, _DECOY_SHARE = 0.2, 0.25
_MOVED_EDGES, _TURNED = 0.04, 0.06
_LONG_AGO_S, _COARSE_TICKS = -0.4, 16
"""Earlier moments are taken from fewer frames, which the dice of one throw can share."""
UNKNOWN, HELD, ROLLING, LYING = range(-1, 3)


class _Rest(NamedTuple):
    die: int
    tick: int
    """When the tracker would date it."""


def write_clips(folder: Path, seed: int, throws: int = 8) -> None:
    script = training_script(seed, throws)[0]
    rng, camera = script.room.rng(7), StageCamera(script)
    rests = [rest for die in range(len(script.arrivals)) for rest in _rests(script, die, rng)]
    ticks = {tick for rest in rests for tick in (_calm_tick(script, rest), *_ticks(script, rest))}
    seen = [
        Observation(frame.at_s, 0, 0, sketch := Sketch.of(frame.small), sketch, 0, None)
        for frame in camera.frames(sorted(ticks))
    ]
    clips: list[Clip] = []
    labels: list[list[float]] = []
    for rest in rests:
        calm, first = (
            int(np.argmin([abs(each.at_s - tick / TICKS_PER_S) for each in seen]))
            for tick in (_calm_tick(script, rest), rest.tick)
        )
        history = [replace(each, backdrop=seen[calm].sketch) for each in seen[calm : first + 4]]
        dice = camera.places(script.scenes[rest.tick].places + up(script.room.edge / 2), rest.tick)
        clips.append(cut_clip(history, dice[rest.die], first - calm))
        labels.append(_label(script, rest))
        (decoy,) = camera.places(_decoy(script, rest, rng), rest.tick)
        if rng.random() < _DECOY_SHARE and not any(decoy.is_at(die, 1.5) for die in dice):
            clips.append(cut_clip(history, Place(decoy.centre, dice[0].size_px), first - calm))
            labels.append([ArrivalKind.PUT_DOWN, 0, *[UNKNOWN] * len(MOMENTS_S)])
    if clips:
        np.savez(folder / f"{seed}.npz", clips=clips, labels=labels)


def _decoy(script: Script, rest: _Rest, rng: np.random.Generator) -> Vector:
    """Where the scanner may take something for a die: at a fingertip or a knuckle, or on the bare tray."""
    joint = rng.choice(script.capsules(script.scenes[rest.tick]).ends[:, 1])
    return np.array([joint if script.room.holds(joint) else script.anywhere(0)])


def _rests(script: Script, die: int, rng: np.random.Generator) -> Iterator[_Rest]:
    room, step = script.room, TICKS_PER_S // script.room.frames_per_s
    scenes, margin = script.scenes[::step], rng.uniform(0.3, 0.8)
    places, turns = (np.array([getattr(each, name)[die] for each in scenes]) for name in ("places", "turns"))
    moved = np.abs(np.diff(places, axis=0)).max(1) > _MOVED_EDGES * room.edge * step / 4
    moved |= np.abs(np.diff(turns, axis=0)).max((1, 2)) > _TURNED
    moved |= [die in scene.shut_in for scene in scenes[1:]]
    starts: list[int] = (np.flatnonzero(moved) + 1).tolist()
    needed = round(STILL_S * room.frames_per_s) + 1
    for start, end in zip(starts, [*starts[1:], len(scenes)], strict=False):
        held = scenes[start].landed_s[die] is None
        in_palm = held and scenes[start].pose.roll_rad > 2
        bare = (n for n in range(start, end - needed) if in_palm or not script.covers(scenes[n], die, margin))
        if (shown := next(bare, None)) is None or not room.holds(places[start]):
            continue
        thrown = scenes[shown].arrivals[die] is ArrivalKind.THROWN
        plain = thrown and not script.covers(scenes[max(0, start - room.frames_per_s // 8)], die, 0.5)
        # A shadow or a last wobble makes the tracker date some rests late.
        late_s = rng.uniform(0, 0.3) * (rng.random() < 0.15)
        late: int = int(rng.integers(0, 2)) + round(late_s * room.frames_per_s)
        if not plain or rng.random() < _PLAIN_SHARE:
            yield _Rest(die, min(shown + late, end - needed) * step)


def _ticks(script: Script, rest: _Rest) -> list[int]:
    step = TICKS_PER_S // script.room.frames_per_s
    grids = [step * round(_COARSE_TICKS / step) if moment_s < _LONG_AGO_S else step for moment_s in MOMENTS_S]
    ticks = (rest.tick + np.array(MOMENTS_S) * TICKS_PER_S) / grids
    return list((ticks.round() * grids).clip(0, len(script.scenes) - 1).astype(int).tolist())


def _calm_tick(script: Script, rest: _Rest) -> int:
    """The last before the clip at which the tray had been calm."""
    scenes, span = script.scenes, round(CALM_S * TICKS_PER_S)
    earlier = range(_ticks(script, rest)[0], span, -1)
    return next((tick for tick in earlier if scenes[tick] is scenes[tick - span]), 0)


def _label(script: Script, rest: _Rest) -> list[float]:
    """The arrival, the length of the flight, and what the die did at each moment."""

    def doing(tick: int) -> int:
        now, before = script.scenes[tick], script.scenes[max(0, tick - 2)]
        rolling = np.abs(now.turns[rest.die] - before.turns[rest.die]).max() > _TURNED / 2
        lying = np.abs(now.places[rest.die] - before.places[rest.die]).max() < 0.01
        return HELD if now.landed_s[rest.die] is None else ROLLING if rolling else LYING if lying else HELD

    scene = script.scenes[rest.tick]
    flight_s = rest.tick / TICKS_PER_S - scene.let_go_s[rest.die]
    return [scene.arrivals[rest.die], flight_s, *map(doing, _ticks(script, rest))]
