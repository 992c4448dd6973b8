"""A group's roster and saved rules, and the changes that a host can make to them."""

import unicodedata
from collections.abc import Iterable

from scorer import awards, names
from scorer.errors import unknown
from scorer.games import GAMES
from service.schema import groups
from service.schema.groups import MOST_MEMBERS, MOST_SAVED_RULES, Group, GroupChange, SavedRules
from service.schema.requests import SetUp
from service.schema.values import RefusedError, refusing_what_is_illegal


def same_name(one: str, other: str) -> bool:
    return names.key(one) == names.key(other)


def alphabetical(name: str) -> str:
    """A sorting key that puts Émile among the Es."""
    return unicodedata.normalize("NFD", name.casefold())


def changed(group: Group, change: GroupChange) -> Group:
    match change:
        case groups.RenameGroup():
            return group.model_copy(update={"name": change.name})
        case groups.AddMembers():
            return with_members(group, change.names)
        case groups.RemoveMember():
            roster = tuple(member for member in group.roster if not same_name(member, change.name))
            return group.model_copy(update={"roster": roster})
    kept = tuple(saved for saved in group.saved_rules if not same_name(saved.name, change.name))
    if isinstance(change, groups.SaveRules):
        if len(kept) >= MOST_SAVED_RULES:
            raise RefusedError(f"a group can save rules under {MOST_SAVED_RULES} names: delete some first")
        kept = (SavedRules(name=change.name, set_up=_without_people(change.set_up)), *kept)
    return group.model_copy(update={"saved_rules": kept})


def with_members(group: Group, new: Iterable[str]) -> Group:
    members: dict[str, str] = {}
    for name in (*group.roster, *new):
        members.setdefault(names.key(name), name)
    if len(members) > MOST_MEMBERS:
        raise RefusedError(f"a roster takes at most {MOST_MEMBERS} names")
    return group.model_copy(update={"roster": tuple(sorted(members.values(), key=alphabetical))})


def _without_people(set_up: SetUp) -> SetUp:
    if set_up.game not in GAMES:
        raise RefusedError(unknown("game", set_up.game, GAMES))
    with refusing_what_is_illegal():
        GAMES[set_up.game].rules_type.of(set_up.rules)
        awards.checked(set_up.prizes or {}, GAMES[set_up.game].award_rules)
    return set_up.model_copy(update={"players": (), "group": None, "substitutes": ()})
