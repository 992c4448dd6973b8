"""Decides, from the chances of an episode's accounts, whether to score new dice, ask, or offer them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from vision.tracker.association import Account
from vision.tracker.explanation import Explanation
from vision.tracker.habits import USUAL
from vision.tracker.parameters import Parameters
from vision.tracker.tracks import Track

_WORTH_A_WORD = 0.15
"""The chance of a roll from which even too few dice, or things that are not read, are mentioned."""
_HARDLY_THROWN = 0.3
"""The arrival network's chance below which it takes dice for slid or set down."""
_A_DIE_LOST, _NO_FAIR_THROW = 0.1, 0.02
"""What a rival counts if it has too few dice, and if it has too many or they never lay there together."""
_WRONGLY_KEPT = 0.05
"""The same for each further die that it leaves lying against the rules."""


class Action(Enum):
    SCORE = auto()
    ASK = auto()
    OFFER = auto()
    IGNORE = auto()


@dataclass(frozen=True)
class Decision:
    action: Action
    explanation: Explanation
    dice: list[Track]
    """The dice to read."""
    chance_rolled: float = 0
    """That there was a roll, of any faces."""
    chance_set_down: float = 0
    chance_slid: float = 0
    chance_of_a_wrong_die: float = 0
    """If there was a roll, that one of these dice was no part of it."""


def decide(accounts: Sequence[Account], parameters: Parameters) -> Decision:
    chosen = _choose(accounts, parameters)
    explanation = chosen[0].explanation
    dice, situation = explanation.dice, explanation.situation
    rolled = _chance(each for each in accounts if each.thrown)
    this_roll = _chance(each for each in chosen if each.thrown)
    others = [(each, each.explanation) for each in accounts if not each.thrown]
    slid = _chance(each for each, it in others if it.keeps_faces or (it.slid and not it.new))
    set_down = _chance(each for each, it in others if it.new and not it.keeps_faces)
    # The reader's own doubt guards against a die that is none, but not against the wrong one of several.
    rivals = sum(a.chance * _weight_as_a_rival(a.explanation, explanation) for a in accounts if a.thrown)
    faces = this_roll / max(rivals, this_roll, 1e-9)
    seen = any(track.is_a_die and track.was_free for track in dice)
    sure = parameters.sure_in_cup_play if situation.cup else parameters.sure_of_roll
    if not dice or (rolled < _WORTH_A_WORD and not any(track.is_readable for track in dice)):
        action = Action.IGNORE
    elif rolled >= sure and faces >= parameters.sure_of_faces and _is_whole(explanation):
        action = Action.SCORE
    elif seen and explanation.is_part_of_a_set:
        # A die may have been played with, or a toss may have left the rest of a scored roll as it lay.
        action, dice = Action.OFFER if rolled > _WORTH_A_WORD else Action.IGNORE, dice + explanation.stayed
    elif explanation.is_short:
        least = parameters.ask_if_too_few_from if seen else parameters.ask_if_unseen_from
        action = Action.ASK if rolled >= least else Action.IGNORE
    else:
        action = Action.ASK if rolled >= parameters.ask_from else Action.OFFER
    read = Counter(track.face for track in dice if track.is_readable)
    without = (each for each in accounts if each.thrown and read - Counter(each.explanation.faces))
    wrong = sum(each.chance * _weight_by_its_keepers(each.explanation, explanation) for each in without)
    return Decision(action, explanation, dice, rolled, set_down, slid, wrong / max(rolled, 1e-9))


def _weight_as_a_rival(rival: Explanation, chosen: Explanation) -> float:
    apart = any(t.left_s < rival.rested_s and t.missed_s < math.inf for t in rival.dice)
    too_many = not rival.is_full and len(rival.dice) > len(chosen.dice)
    weight = _NO_FAIR_THROW if apart or too_many else 1 if rival.is_full else _A_DIE_LOST
    return weight * (1 if rival.faces == chosen.faces else _weight_by_its_keepers(rival, chosen))


def _weight_by_its_keepers(rival: Explanation, chosen: Explanation) -> float:
    """The rules can only weaken a rival. If they chose the account, a forgotten die would seem thrown."""
    return _WRONGLY_KEPT ** max(rival.wrongly_kept - chosen.wrongly_kept, 0)


def _is_whole(explanation: Explanation) -> bool:
    """Whether its dice can be scored as one roll, where the pictures alone cannot tell."""
    situation = explanation.situation
    # Dice that are shoved along roll just as thrown ones do.
    if explanation.keeps_faces and (
        situation.habits.slides >= USUAL or (explanation.seems_thrown < _HARDLY_THROWN and not situation.cup)
    ):
        return False
    if explanation.may_hold_an_old_die or (len(situation.counts) > 1 and explanation.may_lack_dice):
        return False
    # A die that seems to complete a bad throw may be the first of several that were picked up.
    lay_s = min(track.rested_s for track in explanation.dice)
    picked_up = sum(track.left_s > lay_s for track in explanation.lost)
    if len(explanation.new) < min(len(explanation.dice), picked_up):
        return False
    return explanation.is_full and explanation.is_together


def _choose(accounts: Sequence[Account], parameters: Parameters) -> list[Account]:
    """The accounts to act on, which all give the same faces."""
    by_faces = defaultdict[tuple[int, ...], list[Account]](list)
    for each in accounts:
        by_faces[each.explanation.faces].append(each)
    best = max(by_faces.values(), key=_chance)
    full = max((some for some in by_faces.values() if some[0].explanation.is_full), key=_chance, default=best)
    # To keep silent about a roll is the worst mistake, so a full set that may have come is preferred.
    if best[0].explanation.new:
        seen = all(track.sighting for track in full[0].explanation.dice)
        offered = best[0].explanation.is_part_of_a_set
        return full if seen and not offered and _chance(full) >= 0.2 * _chance(best) else best
    roll = max(([each for each in some if each.thrown] for some in by_faces.values()), key=_chance)
    if _chance(each for each in full if each.thrown) >= parameters.offer_from:
        return full
    return roll if _chance(roll) > _WORTH_A_WORD else best


def _chance(accounts: Iterable[Account]) -> float:
    return sum(each.chance for each in accounts)
