"""A stored game's result and its log."""

from collections.abc import Iterable

from pydantic import ValidationError

from scorer.games import COUNTS, GAMES
from service.games import plugin_for
from service.play.journal.entries import Json, read_setup
from service.play.journal.match_state import MatchState
from service.play.journal.playthrough import Playthrough
from service.schema.history import Result
from service.views.result import summed_up


def playthrough_of(setup: Json, entries: Iterable[Json]) -> Playthrough:
    return MatchState.load(read_setup(setup), entries).playthrough


def result_of(setup: Json, entries: Iterable[Json]) -> Result:
    return result_in(playthrough_of(setup, entries))


def result_in(playthrough: Playthrough) -> Result:
    return summed_up(playthrough, plugin_for(playthrough.game.name).presenter)


def stored_result(stored: Json | None) -> Result | None:
    """None if the game must be played through for it."""
    if stored is None:
        return None
    try:
        result = Result.model_validate({"winners": (), **_with_named_counts(stored)})
    except (ValidationError, LookupError, TypeError):
        return None
    if "winners" in stored:
        return result
    # The first release named no winners, and could list a party's last round twice.
    twice = any(len({row.round for row in sheet.rounds}) < len(sheet.rounds) for sheet in result.sheets)
    if twice or result.rounds < 2 or not result.standings[0].score:
        return None
    return result.model_copy(update={"winners": tuple(row.name for row in result.standings if row.rank == 1)})


def _with_named_counts(stored: Json) -> Json:
    """Earlier releases stored other games' counts in every row, and some of its own under `other_counts`."""
    unwanted = {*COUNTS, "other_counts"} - {*GAMES[stored["game"]].counts}

    def rows(old: Iterable[Json]) -> list[Json]:
        flat = (row | row.get("other_counts", {}) for row in old)
        return [{key: value for key, value in row.items() if key not in unwanted} for row in flat]

    sheets = [sheet | {"rounds": rows(sheet["rounds"])} for sheet in stored["sheets"]]
    return stored | {"standings": rows(stored["standings"]), "sheets": sheets}
