"""Renames are laid over games as they are read, so the journal keeps the names that were played under."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from pydantic import BaseModel

from service.history.groups import has_member, same_name, with_members, without_member
from service.schema.groups import Group, Rename
from service.schema.history import Result

Shown = TypeVar("Shown", bound=BaseModel)


def new_names(game: int, players: Iterable[str], renames: Iterable[Rename]) -> dict[str, str]:
    """What the players of a game are called now, by the names that they played under, where these differ."""
    names = {name: name for name in players}
    for rename in renames:
        if game > rename.last_game:
            continue
        now = {name.casefold(): played for played, name in names.items()}
        player = now.pop(rename.old.casefold(), None)
        # Someone of the new name may have joined the game since, and two players never become one.
        if player is not None and rename.new.casefold() not in now:
            names[player] = rename.new
    return {played: name for played, name in names.items() if name != played}


def renamed(result: Result, names: Mapping[str, str]) -> Result:
    def each(played: Iterable[str]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in played)

    if not names:
        return result
    sheets = (
        _with(
            sheet,
            name=names.get(sheet.name, sheet.name),
            rounds=tuple(_with(row, partners=each(row.partners)) for row in sheet.rounds),
        )
        for sheet in result.sheets
    )
    return _with(
        result,
        standings=tuple(_with(row, name=names.get(row.name, row.name)) for row in result.standings),
        winners=each(result.winners),
        awards=tuple(
            _with(award, names=each(award.names), among=each(award.among)) for award in result.awards
        ),
        sheets=tuple(sheets),
    )


def are_two_players(result: Result, one: str, other: str) -> bool:
    return sum(same_name(row.name, one) or same_name(row.name, other) for row in result.standings) > 1


def builds_on(later: Rename, earlier: Rename) -> bool:
    return any(
        same_name(one, other) for one in (later.old, later.new) for other in (earlier.old, earlier.new)
    )


def roster_changes(groups: Iterable[Group], old: str, new: str) -> dict[int, Literal["renamed", "merged"]]:
    return {
        group.id: "merged" if has_member(without_member(group, old), new) else "renamed"
        for group in groups
        if has_member(group, old)
    }


def roster_after(group: Group, rename: Rename) -> Group:
    return with_members(without_member(without_member(group, rename.old), rename.new), [rename.new])


def roster_before(group: Group, rename: Rename) -> Group:
    """Someone who has been taken off the roster since stays off it."""
    if not has_member(group, rename.new):
        return group
    if rename.rosters[group.id] == "renamed":
        group = without_member(group, rename.new)
    return with_members(group, [rename.old])


def _with(shown: Shown, **fields: object) -> Shown:
    return shown.model_copy(update=fields)
