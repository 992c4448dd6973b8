"""Says which die is which: each arrival in the tray is a new die, a die that has moved, or neither."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vision.tracker import features
from vision.tracker.explanation import STRUCK_S, Explanation, Link, Situation
from vision.tracker.parameters import Features, Parameters
from vision.tracker.tracks import SAME_PLACE, Track

_MOST_EXPLANATIONS, _HOPELESS = 32, 10.0


class Account(NamedTuple):
    """An explanation, with whether its new dice were thrown or set down."""

    explanation: Explanation
    thrown: bool
    features: tuple[Features, ...]
    chance: float = 0


def accounts(situation: Situation, parameters: Parameters) -> list[Account]:
    """The likeliest accounts of the arrivals, each with its chance."""
    found, scores = [], []
    for score, explanation in _search(situation, parameters):
        whole = features.of_whole(explanation)
        for thrown, act in features.of_acts(explanation).items():
            found.append(Account(explanation, thrown, (whole, act)))
            scores.append(score + parameters.score(whole) + parameters.score(act))
    odds = np.exp(np.subtract(scores, max(scores)))
    chances = (odds / odds.sum()).tolist()
    found = [each._replace(chance=chance) for each, chance in zip(found, chances, strict=True)]
    return sorted(found, key=lambda each: -each.chance)


def _search(situation: Situation, parameters: Parameters) -> list[tuple[float, Explanation]]:
    """A beam search for the explanations whose links score best."""
    beam: list[tuple[float, tuple[Link, ...]]] = [(0, ())]
    for track in situation.arrivals:
        links = _links(track, situation, parameters)
        scored = [(parameters.score(link.features), link) for link in links]
        beam = [
            (score + more, (*chosen, link))
            for score, chosen in beam
            for more, link in scored
            if link.origin is None or all(link.origin is not other.origin for other in chosen)
        ]
        beam.sort(key=lambda pair: -pair[0])
        beam = [pair for pair in beam[:_MOST_EXPLANATIONS] if pair[0] > beam[0][0] - _HOPELESS]
    found = [(score, Explanation(situation, links)) for score, links in beam]
    return [(score, each) for score, each in found if each.is_possible] or found


def _links(track: Track, situation: Situation, parameters: Parameters) -> Iterator[Link]:
    yield Link(track, None, False, features.of_other_thing(track, situation))
    yield Link(track, None, True, features.of_new_die(track, situation))
    for origin in (*situation.earlier, *situation.arrivals):
        bare = origin.left_s < track.freed_s < track.rested_s - features.LAIN_S
        there = track.place.is_at(origin.place, 2 * SAME_PLACE)
        if there and bare and track.arrival.thrown > 0.9:
            continue  # Its place was seen empty, and then a die rolled in.
        stayed = there and not bare
        hidden_s = track.rested_s - origin.left_s
        moved = -0.2 < hidden_s < parameters.longest_hidden_s and origin.left_s >= situation.since_s
        if origin.number < track.number and not origin.present and (stayed or moved):
            ways = ["stayed"] if stayed else ["pushed", "struck"] if hidden_s < STRUCK_S else ["pushed"]
            each_way = (features.of_move(origin, track, how, situation) for how in ways)
            yield Link(track, origin, False, max(each_way, key=parameters.score))
