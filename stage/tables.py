"""The seeded tables that the tracker learns from, with where each die truly lay in each frame."""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from hardware.virtual.render.geometry import up
from hardware.virtual.scene import WIDTH
from hardware.virtual.untidy import Untidy, untidy_table
from models.arrivals import ArrivalKind
from models.frame import SMALL_PX, Frame
from models.render.paint import pick
from stage.camera import StageCamera
from stage.evening import Family, play_evening
from stage.game import CUP_PLAY, STYLES, Truth, play
from stage.room import TICKS_PER_S, UPSETS, Room
from stage.script import Script
from stage.trial import Recording, virtual_truth

_STYLE_SHARES = {"dropped": 3.0, "feeble": 3.0, "own pairs": 3.0, "tossed": 2.0}
_HANDLING = {"handed on": 4.0, "swept": 3.0, "nothing": 2.0}
_FAMILIES = (
    *[Family(keeps_dice=True)] * 3,
    *[Family(own_pairs=True)] * 2,
    Family("handed on"),
    Family("swept"),
)


@dataclass(frozen=True)
class TrueDie:
    number: int
    centre: complex
    """In the small picture."""
    arrival: ArrivalKind
    let_go_s: float
    landed_s: float | None
    """When it was last thrown or set down. None while it is held."""


@dataclass(frozen=True)
class Table:
    recording: Recording
    dice_at: Callable[[float], list[TrueDie]]
    counts: frozenset[int]
    cup: bool = False


def training_script(seed: int, throws: int) -> tuple[Script, list[Truth], frozenset[int]]:
    """With the numbers of dice that make a throw there."""
    room = Room.of(seed, handheld=seed % 11 == 1)
    rng = room.rng(4)
    room = replace(Room.as_built(seed), dice=min(room.dice, 3)) if seed % 3 == 1 else room
    room = replace(room, dice=2) if room.dice > 3 and rng.random() < 0.7 else room
    room = replace(room, upsets=room.upsets | {name for name in UPSETS if rng.random() < 0.1})
    family = Family(pick(rng, _HANDLING), child=rng.random() < 0.6, own_pairs=seed % 10 == 3)
    counts = {room.dice}
    if seed % 10 in (5, 9):
        room, counts = replace(room, dice=6), set(range(1, 7))
        script, truths = play_evening(room, Family(child=family.child, keeps_dice=True), throws)
    elif seed % 2:
        script, truths = play_evening(room, family, throws)
    else:
        script, truths = play(room, pick(rng, {name: _STYLE_SHARES.get(name, 1) for name in STYLES}), throws)
    return script, truths, frozenset(counts)


def training_table(seed: int, throws: int) -> Table:
    """Every tenth is the virtual tray, on which the demo and the tests play."""
    return _virtual(seed, throws) if seed % 10 == 0 else filmed(*training_script(seed, throws))


def family_table(seed: int, throws: int) -> Table:
    """At the build guide's tray, with the habits that leave dice hardest to tell apart."""
    room, family = Room.as_built(seed), replace(_FAMILIES[seed % len(_FAMILIES)], child=seed % 5 == 0)
    room = replace(room, dice=6) if family.keeps_dice else room
    counts = range(1, 7) if family.keeps_dice else [room.dice]
    return filmed(*play_evening(room, family, throws), frozenset(counts))


def filmed(script: Script, truths: list[Truth], counts: frozenset[int]) -> Table:
    room, camera = script.room, StageCamera(script)

    def dice_at(at_s: float) -> list[TrueDie]:
        scene = script.scenes[tick := round(at_s * TICKS_PER_S)]
        tops = [top.centre for top in camera.places(scene.places + up(room.edge / 2), tick)]
        dice = zip(range(len(tops)), tops, scene.arrivals, scene.let_go_s, scene.landed_s, strict=True)
        return [TrueDie(*die) for die in dice if die[0] not in scene.shut_in]

    recording = Recording(
        f"table {room.seed}", camera.frames(), truths, room.dice, room.frames_per_s, room.tray
    )
    return Table(recording, dice_at, counts, truths[0].style == CUP_PLAY)


def _virtual(seed: int, throws: int) -> Table:
    table = untidy_table(seed)
    table.frames_per_s = min(table.frames_per_s, 30)
    untidy, acts = Untidy(table, seed), [(0.0, ArrivalKind.PUT_DOWN)]
    truths: list[Truth] = []
    for _ in range(throws):
        truths.append(truth := virtual_truth(table, untidy))
        after = ArrivalKind.PUT_DOWN if truth.then == "put down" else ArrivalKind.SHIFTED
        acts += [(truth.started_s, ArrivalKind.THROWN), (truth.until_s, after)]
    table.wait(1.5)
    landed_s: dict[int, float] = {}

    def frames() -> Iterable[Frame]:
        for frame in table.frames():
            lying = [cube.number for cube in table.scene(frame.at_s).cubes if not cube.in_palm]
            now = {number: landed_s.get(number, frame.at_s) for number in lying}
            landed_s.clear()
            landed_s.update(now)
            yield frame

    def dice_at(at_s: float) -> list[TrueDie]:
        from_s, arrival = acts[bisect(acts, at_s, key=lambda act: act[0]) - 1]
        return [
            TrueDie(cube.number, cube.place * SMALL_PX / WIDTH, arrival, from_s, landed_s.get(cube.number))
            for cube in table.scene(at_s).cubes
        ]

    recording = Recording(f"virtual table {seed}", frames(), truths, table.dice, table.frames_per_s)
    return Table(recording, dice_at, frozenset({table.dice}))
