"""Says which die is which: each arrival in the tray is a new die, a die that has moved, or neither."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vision.tracker import features
from vision.tracker.explanation import STRUCK_S, Explanation, Link, Situation
from vision.tracker.parameters import Features, Parameters
from vision.tracker.tracks import SAME_PLACE, Track

_MOST_EXPLANATIONS, _HOPELESS = 32, 10.0

Links = tuple[Link, ...]
"""One for each arrival."""


class Account(NamedTuple):
    """An explanation, with whether its new dice were thrown or set down."""

    explanation: Explanation
    thrown: bool
    features: tuple[Features, ...]
    chance: float = 0


class _Options(NamedTuple):
    """What one arrival may be."""

    other: Link
    new: Link
    moves: list[Link]


def accounts(situation: Situation, parameters: Parameters) -> list[Account]:
    """The likeliest accounts of the arrivals, each with its chance."""
    options = {track: _options(track, situation, parameters) for track in situation.arrivals}
    untried, tried, found = _search(options), set[Links](), list[tuple[float, Account]]()
    while untried:
        tried.update(untried)
        explanations = [Explanation(situation, links) for links in untried]
        possible = [each for each in explanations if each.is_possible]
        for explanation in possible if possible or found else explanations:
            found += _weigh(explanation, parameters)
        found.sort(key=lambda pair: -pair[0])
        # The search knows nothing of the whole, so it can miss the closest rivals of the best.
        untried = [each for each in _rivals(found[0][1].explanation.links, options) if each not in tried]
    odds = [math.exp(score - found[0][0]) for score, _ in found]
    total = sum(odds)
    return [each._replace(chance=share / total) for (_, each), share in zip(found, odds, strict=True)]


def _weigh(explanation: Explanation, parameters: Parameters) -> Iterator[tuple[float, Account]]:
    whole = features.of_whole(explanation)
    score = sum(link.score for link in explanation.links) + parameters.score(whole)
    for thrown, act in features.of_acts(explanation).items():
        yield score + parameters.score(act), Account(explanation, thrown, (whole, act))


def _search(options: Mapping[Track, _Options]) -> list[Links]:
    """A beam search for the explanations whose links score best."""
    beam: list[tuple[float, Links]] = [(0, ())]
    for other, new, moves in options.values():
        beam = [
            (score + link.score, (*chosen, link))
            for score, chosen in beam
            for link in (other, new, *moves)
            if link.origin is None or all(link.origin is not each.origin for each in chosen)
        ]
        beam.sort(key=lambda pair: -pair[0])
        beam = [pair for pair in beam[:_MOST_EXPLANATIONS] if pair[0] > beam[0][0] - _HOPELESS]
    return [links for _, links in beam]


def _rivals(best: Links, options: Mapping[Track, _Options]) -> Iterator[Links]:
    """The same without its unreadable dice, and each way in which one of its new dice is a moved one."""
    yield tuple(options[k.track].other if k.new and not k.track.is_readable else k for k in best)
    moves = (move for link in best if link.new for move in options[link.track].moves)
    for move in (each for each in moves if each.score > -_HOPELESS):
        yield tuple(
            move if k.track is move.track else options[k.track].new if k.origin is move.origin else k
            for k in best
        )


def _options(track: Track, situation: Situation, parameters: Parameters) -> _Options:
    def link(origin: Track | None, new: bool, evidence: Features) -> Link:
        return Link(track, origin, new, evidence, parameters.score(evidence))

    moves = []
    for origin in (*situation.earlier, *situation.arrivals):
        ways = _ways(origin, track, situation.since_s, parameters)
        if links := [link(origin, False, features.of_move(origin, track, how, situation)) for how in ways]:
            moves.append(max(links, key=lambda each: each.score))
    other, new = features.of_other_thing(track, situation), features.of_new_die(track, situation)
    return _Options(link(None, False, other), link(None, True, new), moves)


def _ways(origin: Track, track: Track, since_s: float, parameters: Parameters) -> list[str]:
    """How a die may have got from the one track to the other."""
    if origin.present or origin.number >= track.number or origin.left_s > track.left_s:
        return []
    if track.place.is_at(origin.place, 2 * SAME_PLACE):
        if not origin.left_s < track.freed_s < track.rested_s - features.LAIN_S:
            return ["stayed"]
        if track.arrival.thrown > 0.9:
            return []  # Its place was seen empty, and then a die rolled in.
    if origin.left_s < since_s or not -0.2 < track.rested_s - origin.left_s < parameters.longest_hidden_s:
        return []
    # Under a hand, it may have lain in its place until it was missed.
    return ["pushed", "struck"] if track.rested_s - origin.missed_s < STRUCK_S else ["pushed"]
