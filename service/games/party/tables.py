"""A party's tables: adding and closing them, how each scores, and the We/They counter."""

from collections.abc import Sequence

from scorer.games.bunco.party_moves import AddTable, CloseTable, TeamRoll
from service.games.party import placing, rounds
from service.play import lobby
from service.play.journal.entries import SetWays
from service.play.match import Match
from service.schema.values import RefusedError, ScoredBy, refusing_what_is_illegal


def add(match: Match, players: Sequence[str]) -> None:
    match.play(AddTable(tuple(lobby.as_known(match, name) for name in players)))


def close_last(match: Match, table: int) -> None:
    if table != match.game.table_count:
        raise RefusedError(f"only the last table can close, and that is table {match.game.table_count}")
    match.play(CloseTable())


def set_way(match: Match, table: int, way: ScoredBy) -> None:
    ways = [ScoredBy.PHONE if old is way is ScoredBy.CAMERA else old for old in match.ways]
    ways[table - 1] = way
    if tuple(ways) != match.ways:
        match.effects.start_afresh = way is ScoredBy.CAMERA
        by = "a linked station" if way is ScoredBy.LINKED else way.value
        match.write("ruling", [SetWays(tuple(ways)), match.note(f"Table {table} scores by {by}")])
        rounds.close_if_ready(match)


def count(match: Match, roll: TeamRoll) -> None:
    """A tap of the counter goes where a typed roll would."""
    if match.journal.paused:
        raise RefusedError("the game is paused")
    rounds.check_no_doubt(match, roll.table)
    where = placing.place_typed(match, roll.table)
    with refusing_what_is_illegal():
        match.playthrough.game_at(where.round, where.before).play(roll)
    match.make(match.line(roll, at_s=where.at_s), where.before)
