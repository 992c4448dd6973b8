"""Says which die is which: each arrival in the tray is a new die, a die that has moved, or neither."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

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
    choices = [list(_links(track, situation, parameters)) for track in situation.arrivals]
    scores = {link: parameters.score(link.features) for links in choices for link in links}

    def weighed(explanations: Iterable[Explanation]) -> Iterator[tuple[float, Account]]:
        for each in explanations:
            whole = features.of_whole(each)
            score = sum(scores[link] for link in each.links) + parameters.score(whole)
            for thrown, act in features.of_acts(each).items():
                yield score + parameters.score(act), Account(each, thrown, (whole, act))

    tried = _search(choices, scores)
    explanations = [Explanation(situation, links) for links in tried]
    found = list(weighed([each for each in explanations if each.is_possible] or explanations))
    # The beam knows nothing of the whole, so it can miss the closest rivals of the best.
    while True:
        found.sort(key=lambda pair: -pair[0])
        rivals = [
            each for each in _rivals(found[0][1].explanation.links, choices, scores) if each not in tried
        ]
        if not rivals:
            break
        tried += rivals
        explanations = [Explanation(situation, links) for links in rivals]
        found += weighed(each for each in explanations if each.is_possible)
    odds = [math.exp(score - found[0][0]) for score, _ in found]
    total = sum(odds)
    return [each._replace(chance=share / total) for (_, each), share in zip(found, odds, strict=True)]


def _search(choices: Sequence[Sequence[Link]], scores: Mapping[Link, float]) -> list[tuple[Link, ...]]:
    """A beam search for the explanations whose links score best."""
    beam: list[tuple[float, tuple[Link, ...]]] = [(0, ())]
    for links in choices:
        beam = [
            (score + scores[link], (*chosen, link))
            for score, chosen in beam
            for link in links
            if link.origin is None or all(link.origin is not other.origin for other in chosen)
        ]
        beam.sort(key=lambda pair: -pair[0])
        beam = [pair for pair in beam[:_MOST_EXPLANATIONS] if pair[0] > beam[0][0] - _HOPELESS]
    return [links for _, links in beam]


def _rivals(
    best: Sequence[Link], choices: Sequence[Sequence[Link]], scores: Mapping[Link, float]
) -> Iterator[tuple[Link, ...]]:
    """The same without its unreadable dice, and each way in which one of its new dice is a moved one."""
    as_other, as_new = ({links[0].track: links[index] for links in choices} for index in (0, 1))
    yield tuple(as_other[link.track] if link.new and not link.track.is_readable else link for link in best)
    for old, links in zip(best, choices, strict=True):
        for move in links if old.new else ():
            if move.origin and scores[move] > -_HOPELESS:
                yield tuple(
                    move if link is old else as_new[link.track] if link.origin is move.origin else link
                    for link in best
                )


def _links(track: Track, situation: Situation, parameters: Parameters) -> Iterator[Link]:
    """As something else, as a new die, and then as each die that it may have been."""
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
