"""Past games: results, records across evenings, fairness, import and export. All are pure functions."""

from service.play.history.figures import fairness, player_records
from service.play.history.results import log_of, result_of
from service.play.history.spreadsheet import games_csv, log_csv
from service.play.history.transfer import Stored, export_record, import_record, paper_game
from service.play.lobby import catalogue

__all__ = [
    "Stored",
    "catalogue",
    "export_record",
    "fairness",
    "games_csv",
    "import_record",
    "log_csv",
    "log_of",
    "paper_game",
    "player_records",
    "result_of",
]
