"""Past games: results, records across evenings, fairness, import and export. All are pure functions."""

from service.history.figures import fairness, player_records
from service.history.results import playthrough_of, result_of, stored_result
from service.history.spreadsheet import games_csv, log_csv
from service.history.transfer import (
    Stored,
    export_record,
    import_record,
    in_place_of,
    is_same_game,
    paper_game,
)

__all__ = [
    "Stored",
    "export_record",
    "fairness",
    "games_csv",
    "import_record",
    "in_place_of",
    "is_same_game",
    "log_csv",
    "paper_game",
    "player_records",
    "playthrough_of",
    "result_of",
    "stored_result",
]
