"""A seeded run of throws at one table, with the handling between them, and the truth about each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hardware.virtual.render.geometry import up
from models.render.paint import floats, pick
from models.render.pose import top_face
from stage import handling
from stage.room import TICKS_PER_S, Room
from stage.script import Script
from stage.throws import WAYS, along, build_tower

OWN_PAIRS, CUP_PLAY = "own pairs", "under a cup"
STYLES = (*WAYS, OWN_PAIRS)
_BY_HAND = ("along", "dropped", "flicked", "feeble", "one by one")
_BETWEEN: dict[str, Callable[[Script], None]] = {
    "nothing": lambda _: None,
    "handed on": handling.hand_on,
    "pushed": handling.push,
    "fidget": handling.fidget,
    "hovering hand": handling.hover,
    "bump": handling.bump,
    "tray shifted": handling.shift_tray,
    "lights": handling.change_light,
    "swept": handling.sweep,
}
_SHARES = {
    name: {"nothing": 2.0, "handed on": 7.0, "hovering hand": 1.0, "lights": 0.5}.get(name, 2.0)
    for name in _BETWEEN
    if name != "swept"
}
_FLAT, _COCKED = np.cos(np.radians(8)), np.cos(np.radians(25))
_MOVED_EDGES, _TURNED = 0.05, 0.06


@dataclass(frozen=True)
class Truth:
    style: str
    faces: tuple[int, ...]
    started_s: float
    let_go_s: float
    rested_s: float
    shown_s: float
    """When the last die was both at rest and out from under the hand."""
    until_s: float
    """When the dice were next disturbed."""
    bad: bool
    """A die is lost, cocked, behind the tower or beyond the picture's edge, so the station must ask."""
    tilted: bool
    """A die leans a little, so the station may ask."""
    then: str


def play(room: Room, style: str, throws: int) -> tuple[Script, list[Truth]]:
    script = Script(room, sets=2 if style == OWN_PAIRS else 1)
    if style == "down a tower":
        build_tower(script)
    script.wait(0.6)
    truths: list[Truth] = []
    for number in range(throws):
        first = number % 2 * room.dice if style == OWN_PAIRS else 0
        dice = range(first, first + room.dice)
        lost = lost_dice(script, dice)
        fetched = lost if truths and style in _BY_HAND and script.rng.random() < 0.6 else []
        script.next_player()
        # Cup play counts dice that are set down, so its players do not hand them on.
        between = {} if style in (CUP_PLAY, OWN_PAIRS) else _SHARES
        truths.append(turn(script, style, dice, fetched or dice, between))
    script.wait(2.5)
    return script, truths


def lost_dice(script: Script, dice: Sequence[int]) -> list[int]:
    return [die for die in dice if die in script.lying and not script.room.holds(script.physics.places[die])]


def turn(
    script: Script, style: str, dice: Sequence[int], thrown: Sequence[int], between: dict[str, float]
) -> Truth:
    """Stages a throw, and one of the things that happen `between` throws, picked by its share.

    Of the `dice` that make the roll, only a lost one may be fetched and `thrown` again.
    """
    rng = script.rng
    if style != "tossed" and (lying := [die for die in thrown if die in script.lying]):
        handling.gather(script, lying)
        if style not in _BY_HAND or rng.random() < 0.6:
            script.leave()
            script.wait(rng.exponential(0.25))
    started_s = script.now_s
    WAYS.get(style, along)(script, thrown)
    let_go_s = min(script.scenes[-1].let_go_s[die] for die in thrown)
    script.wait(rng.exponential(0.12) if rng.random() < 0.9 else rng.uniform(0.4, 1.2))
    script.leave()
    script.settle()
    inside = [die for die in dice if script.room.holds(script.physics.places[die])]
    rests = [_rest_tick(script, die) for die in inside]
    shown = max((_shown_tick(script, *pair) for pair in zip(inside, rests, strict=True)), default=0)
    turns = script.physics.turns[inside]
    level = np.abs(turns[:, 2]).max(1).min(initial=1)
    stacked = script.physics.places[inside, 2].max(initial=0) > script.room.edge
    hidden = any(script.covers(script.scenes[-1], die) or _is_cut_off(script, die) for die in inside)
    bad = bool(len(inside) < len(dice) or level < _COCKED or stacked or hidden)
    if rng.random() < 0.3:
        script.upsets.shakes.append((script.now_s + rng.uniform(-0.1, 0.2), complex(*rng.normal(0, 0.1, 2))))
    script.wait(shown / TICKS_PER_S + (2.6 if bad else 0.25 + rng.exponential(0.45)) - script.now_s)
    faces, until_s = tuple(sorted(top_face(floats(turn)) for turn in turns)), script.now_s
    then = "nothing" if bad or not between else pick(rng, between)
    _BETWEEN[then](script)
    script.wait(0 if then == "nothing" else rng.uniform(0.2, 0.9))
    rested_s, shown_s = max(rests, default=0) / TICKS_PER_S, shown / TICKS_PER_S
    return Truth(
        style, faces, started_s, let_go_s, rested_s, shown_s, until_s, bad, bool(level < _FLAT), then
    )


def _rest_tick(script: Script, die: int) -> int:
    """From when the die has stayed within a twentieth of an edge, and three degrees, of how it lies."""
    last = script.scenes[-1]
    for tick in reversed(range(len(script.scenes))):
        scene = script.scenes[tick]
        moved = np.abs(scene.places[die] - last.places[die]).max() > _MOVED_EDGES * script.room.edge
        if moved or np.abs(scene.turns[die] - last.turns[die]).max() > _TURNED:
            return tick + 1
    return 0


def _shown_tick(script: Script, die: int, rest_tick: int) -> int:
    """The first tick from which it lies bare for a tenth of a second."""
    shown = rest_tick
    for tick in range(rest_tick, len(script.scenes), 2):
        if script.covers(script.scenes[tick], die):
            shown = tick + 2
        elif tick - shown >= TICKS_PER_S / 10:
            break
    return shown


def _is_cut_off(script: Script, die: int) -> bool:
    """A tray that has been shifted a few times can lie partly out of view."""
    lens, edge = script.room.lens, script.room.edge
    place, scale = lens.project(script.physics.places[die] + up(edge / 2), lens.size_px[0])
    shift = sum(way for _, way in script.upsets.shifts) * lens.size_px[0] / lens.view_width
    from_middle = np.abs(place + np.array([shift.real, shift.imag]) - np.array(lens.size_px) / 2)
    return bool((from_middle + 0.4 * edge * scale > np.array(lens.size_px) / 2).any())
