"""The named features by which an explanation is weighed.

A name in capitals is a case. Any other is evidence, and its value is positive if it speaks in favour.
"""

import math
from itertools import combinations, permutations

from vision.tracker.explanation import STRUCK_S, Explanation, Situation
from vision.tracker.parameters import PRIOR, Features
from vision.tracker.tracks import Track

LAIN_S = 0.4
"""A die that a hand holds seldom keeps still for so long."""
_LEAST_CHANCE = 1e-3
"""The networks are not trusted further."""


def of_new_die(track: Track, situation: Situation) -> Features:
    larger = track.place.size_px / (situation.die_px or math.inf)
    # Dice on an open palm are nearer the camera.
    return {"new: larger than the others": -min(max(larger - 1.1, 0), 0.2) * 10}


def of_other_thing(track: Track, situation: Situation) -> Features:
    """That it is a fingertip, a pattern, a die in a hand, or a die of an act that is over."""
    kind = "unread" if track.sighting is None else "die" if track.is_surely_a_die else "unclear"
    presence = track.sighting.presence if track.sighting else 0.5
    return {
        f"OTHER: {kind.upper()}": 1,
        f"other: {kind}, seems not thrown": _log(1 - track.arrival.thrown),
        f"other: {kind}, free of the hand": -track.was_free,
        f"other: {kind}, lain": -(min(track.left_s, situation.view.at_s) - track.rested_s > LAIN_S),
        f"other: {kind}, gone": track.left_s < situation.arrivals[-1].rested_s,
        f"other: {kind}, missed": track.missed_s < math.inf,
        "other: of another size": _misfit(track, situation.die_px or track.place.size_px),
        "other: looks like no die": _log(1 - presence) - _log(presence),
    }


def of_move(origin: Track, track: Track, how: str, situation: Situation) -> Features:
    """`how` is "stayed", "struck" or "pushed"."""
    seems = track.arrival
    face = "SAME FACE" if track.face == origin.face else "OTHER FACE"
    face = face if track.is_readable and origin.is_readable else f"PERHAPS {face}"
    hidden_s, earlier = track.rested_s - origin.left_s, origin not in situation.arrivals
    edges = track.place.sizes_from(origin.place.centre)
    speck_s = 0 if origin.is_a_die else min(origin.left_s - origin.rested_s, 20)
    return {
        face: 1,
        f"{face}, NEARBY": edges < 0.7,
        f"{how.upper()}: {face}": 1,
        "STRUCK: WHILE HIDDEN": how == "struck" and hidden_s >= STRUCK_S,
        f"{how.upper()}: IN THIS EPISODE": not earlier,
        f"{how}: seems shifted": _log(seems.shifted),
        f"{how}: seems not thrown": _log(1 - seems.thrown) * (hidden_s > 0.1),
        f"{how}: seems not put down": _log(1 - seems.put_down),
        f"{how}: seconds": -min(max(hidden_s, 0), 1.5),
        f"{how}: more seconds": -max(hidden_s - 1.5, 0),
        f"{how}: edges": -math.log1p(min(edges, 4)),
        f"{how}: too fast": -max(math.log1p(edges) - math.log1p(1 + 15 * max(hidden_s, 0)), 0),
        f"{how}: in two places at once": -(hidden_s < 0),
        f"{how.upper()}: UNREAD": track.sighting is None,
        f"{how}: under a hand": origin.covered if how == "pushed" else -origin.covered,
        "a readable die from a speck": -track.is_readable * math.log1p(max(speck_s, 0)),
        "another size": -_misfit(track, origin.place.size_px),
        "nearby and at once": how != "stayed" and edges < 1.5 and hidden_s < 0.4,
        f"{how}: past a clear tray": -(track.clear_s > origin.left_s + 0.1),
    }


def of_whole(whole: Explanation) -> Features:
    """Of an explanation as a whole, beside those of its links."""
    situation, habits, moves = whole.situation, whole.situation.habits, whole.moves
    has_slid = any(old in situation.earlier for old in whole.slid)
    slid = {"SLID": has_slid, PRIOR: has_slid * math.log(habits.slides)}
    if not whole.new:
        bumped = [
            old for old, new in moves.items() if old.is_readable and not old.covered and old.face != new.face
        ]
        # One may have been struck by a die that is still in the air.
        return {**slid, "turned over by nothing": -len(bumped), "several turned over": -(len(bumped) > 1)}
    tossed, struck = whole.is_tossed, whole.struck
    first = min((path[0] for path in whole.new), key=lambda track: track.rested_s)
    left_s = max((track.left_s for track in whole.lost if not tossed), default=-math.inf)
    vanished = [track for track in whole.lost if track.left_s > first.started_s and not tossed]
    taken = [track for track in vanished if track.covered and track.left_s >= first.rested_s]
    back = [old for old, new in moves.items() if old.missed_s < first.started_s < new.rested_s]
    several, most = len(situation.counts) > 1, max(situation.counts)
    count = "full set" if whole.is_full else "too few" if whole.is_short else "too many"
    count = "one of several counts" if whole.is_full and several else count
    return {
        **slid,
        count.upper(): 1,
        f"{count.upper()}, IN A CALM TRAY": situation.view.calm,
        f"{count.upper()}, WHILE A DIE LANDS": situation.view.landing,
        f"{count.upper()}, ALL SURELY DICE": all(track.is_surely_a_die for track in whole.dice),
        "MENDED": len(whole.dice) > len(whole.new),
        "more dice than there are": -(several and len(whole.dice) + len(whole.stayed) > most),
        "more dice than went": -(several and 0 < len(whole.lost) < len(whole.dice) < most),
        "a clear tray between the dice": -(several and any(p[0].clear_s > first.rested_s for p in whole.new)),
        "an unread die among read ones": -(0 < sum(t.sighting is None for t in whole.dice) < len(whole.dice)),
        "two dice in one place": -sum(a.place.is_at(b.place, 0.9) for a, b in combinations(whole.dice, 2)),
        "an unclear die beside another": -sum(
            not a.is_surely_a_die and a.place.is_at(b.place, 1.5) for a, b in permutations(whole.dice, 2)
        ),
        "missed before the throw, and back with it: edges": -sum(
            min(t.place.sizes_from(moves[t].place.centre), 2) for t in back
        ),
        "struck by the throw: no new die near": -sum(
            math.log1p(min(die.place.sizes_from(t.place.centre) for die in whole.dice)) for t in struck
        ),
        "a die was missed only after the throw": -sum(
            first.started_s < t.missed_s < math.inf for t in whole.lost if not (tossed or situation.cup)
        ),
        "soon after a die went": -min(max(2 + left_s - first.rested_s, 0), 2),
        "STRUCK BY THE THROW": len(struck),
        "struck by the throw: edges": -sum(
            math.log1p(moves[t].place.sizes_from(t.place.centre)) for t in struck
        ),
        "struck by the throw: gone before": -sum(
            min(max(first.started_s - t.left_s, 0), 1.5) for t in struck
        ),
        f"{count}, just after a die went": -min(max(1 + left_s - first.rested_s, 0), 1),
        f"{count}, beside other dice": -bool(whole.stayed or vanished) * (1 - habits.leaves_lying),
        f"{count}, not seen together": -(not whole.is_together),
        "a die was taken after the first had landed": -len(taken) * (1 - habits.leaves_lying),
        "a die that has gone again": -sum(not path[-1].present for path in whole.new),
        "a die is left out": -sum(t.is_surely_a_die and t.left_s >= whole.rested_s for t in whole.others),
        f"{count}, with a die slid afterwards": -sum(
            moves[old].rested_s > first.started_s for old in whole.slid
        ),
    }


def of_acts(explanation: Explanation) -> dict[bool, Features]:
    """By whether there was a roll: that its new dice were thrown, and that they were set down."""
    if not explanation.new:
        return {False: {}}
    if explanation.situation.cup:
        shifted = (path[0].arrival.shifted for path in explanation.new)
        return {True: {"CUP": 1, "cup: seems so": sum(_log(1 - each) for each in shifted)}}
    dice = [max(path, key=lambda track: track.arrival.thrown) for path in explanation.new]
    rests_s, tossed = [track.rested_s for track in dice], explanation.is_tossed
    together = max(rests_s) - min(rests_s) < 0.6 and len(dice) > 1
    apart = max((a.place.sizes_from(b.place.centre) for a, b in combinations(dice, 2)), default=1)
    scatter = together * math.log(min(apart, 6) + 0.1)
    thrown, put_down = [_log(t.arrival.thrown) for t in dice], [_log(t.arrival.put_down) for t in dice]
    witnesses = math.sqrt(len(dice))  # Dice of one throw are only partly separate witnesses.
    habits = explanation.situation.habits
    roll = {
        PRIOR: math.log((1 - habits.sets_down) * (habits.tosses if tossed else 1)),
        "ROLL": 1,
        "ROLL: TOGETHER": together,
        "ROLL: TOSSED": tossed,
        "roll: seems so": sum(thrown) / witnesses,
        "roll: seems so, at best": -_log(1 - max(track.arrival.thrown for track in dice)),
        "roll: seems not set down": (sum(thrown) - sum(put_down)) / witnesses,
        "roll: scattered": scatter,
    }
    set_down = {
        PRIOR: math.log(habits.sets_down),
        "SET DOWN": 1,
        "SET DOWN: TOSSED": tossed,
        "set down: seems so, at worst": min(put_down),
        "set down: stopped by the hand": -sum(track.stopped_free for track in dice) / len(dice),
        "set down: close together": -max(scatter - math.log(2), 0),
    }
    return {True: roll, False: set_down}


def _misfit(track: Track, size_px: float) -> float:
    return min(abs(math.log(track.place.size_px / size_px)), 0.4) * 5


def _log(chance: float) -> float:
    return math.log(chance + _LEAST_CHANCE)
