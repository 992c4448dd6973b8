"""The game record: the format of `dicestation score`, of export and of import."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from scorer.errors import RecordError, ScorerError, quoted, unknown
from scorer.fields import read_list, read_name
from scorer.game import Game
from scorer.games import GAMES, new_game
from scorer.moves import Move
from scorer.notation import read_move

VERSION = 1
MOST_BYTES = 10_000_000
MOST_MOVES = 100_000
_KEYS = ("version", "started", "game", "players", "rules", "prizes", "lineup", "moves")


@dataclass(frozen=True)
class Record:
    start: Game
    moves: tuple[Move, ...]
    started: str | None = None
    """When it was played, in ISO 8601. Scoring has no use for it."""
    lineup: Any = None
    """Who the players are to a station's history. Scoring has no use for this either."""

    @classmethod
    def parse(cls, data: str | bytes) -> Self:
        """Raises `RecordError` for anything but a well-formed record. `play_through` finds illegal moves."""
        written = _load(data)
        _check_outline(written)
        rules = written.get("rules")
        if not isinstance(rules, Mapping | None):
            raise RecordError(f"'rules' is an object such as {{\"rounds\": 10}}, not {quoted(rules)}")
        try:
            players = list(map(read_name, read_list(written.get("players", []), "players")))
            start = new_game(written["game"], players, rules, _read_prizes(written.get("prizes")))
        except ScorerError as error:
            raise RecordError(str(error)) from error
        moves = tuple(_read_moves(read_list(written["moves"], "moves")))
        return cls(start, moves, written.get("started"), written.get("lineup"))

    def dump(self) -> str:
        """One move a line, and every house rule spelled out, so that no default can change its meaning."""
        start = self.start
        head = {
            "version": VERSION,
            **({"started": self.started} if self.started else {}),
            "game": start.name,
            "players": list(start.totals),
            "rules": start.rules.values(),
            **({"prizes": start.prizes} if start.prizes != start.usual_prizes else {}),
            **({"lineup": self.lineup} if self.lineup else {}),
        }
        lines = [f' "{key}": {_json(value)},' for key, value in head.items()]
        moves = ",".join(f"\n  {_json(move.write())}" for move in self.moves)
        return "\n".join(["{", *lines, f' "moves": [{moves}', " ]", "}", ""])

    def play_through(self) -> Iterator[Game]:
        """The game before the first move, and after each."""
        game = self.start
        yield game
        for number, move in enumerate(self.moves, 1):
            try:
                game = game.play(move)
            except ScorerError as error:
                raise RecordError(f"move {number}: {error}") from error
            yield game


def score(record: str | bytes) -> Game:
    """The game after a record's last move. Raises `RecordError`, which names a bad move by its number."""
    for game in Record.parse(record).play_through():  # noqa: B007 (only the last is wanted)
        pass
    return game


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _load(data: str | bytes) -> Any:
    if len(data) > MOST_BYTES:
        raise RecordError(f"larger than the {MOST_BYTES // 10**6} MB that a game record may have")
    if not data.strip():
        raise RecordError("the file is empty")
    try:
        text = data.removeprefix("\ufeff") if isinstance(data, str) else data
        return json.loads(text, object_pairs_hook=_object, parse_float=_float)
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start} is not UTF-8: save the record as UTF-8 text") from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"not a game record, or cut short or damaged at {where}") from error
    except RecursionError as error:
        raise RecordError("nested too deeply to be a game record") from error
    except RecordError:
        raise
    except ValueError as error:
        raise RecordError("a number has too many digits") from error


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"the key {quoted(key)} is given twice in one object")
        found[key] = value
    return found


def _float(text: str) -> float | int:
    """Some programs write every number with a point."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def _check_outline(written: Any) -> None:
    if not isinstance(written, dict):
        raise RecordError("a game record is one JSON object, with 'game', 'players' and 'moves'")
    version = written.get("version")
    if version is not None and (type(version) is not int or version != VERSION):
        raise RecordError(
            f"this is a version {quoted(version)} record, and only version {VERSION} can be read"
        )
    for key in written:
        if key not in _KEYS:
            raise RecordError(unknown("key", key, _KEYS))
    playerless = written.get("game") in [name for name, game in GAMES.items() if not game.player_counts[-1]]
    for key in ("game", "moves") if playerless else ("game", "players", "moves"):
        if key not in written:
            raise RecordError(f"'{key}' is missing")
    if not isinstance(written.get("started"), str | None):
        raise RecordError(f"'started' is a date such as \"2026-12-24\", not {quoted(written['started'])}")
    if not isinstance(written["game"], str):
        raise RecordError(f"'game' is a name such as \"bank\", not {quoted(written['game'])}")


def _read_prizes(written: object) -> dict[str, str] | None:
    if written is None:
        return None
    if not isinstance(written, Mapping):
        raise RecordError(
            f'\'prizes\' is an object such as {{"most_wins": "A candle"}}, not {quoted(written)}'
        )
    return {award: read_name(prize) for award, prize in written.items()}


def _read_moves(moves: list[Any]) -> Iterator[Move]:
    if len(moves) > MOST_MOVES:
        raise RecordError(f"more than the {MOST_MOVES} moves that a game record may have")
    for number, written in enumerate(moves, 1):
        try:
            yield read_move(written)
        except RecordError as error:
            raise RecordError(f"move {number}: {error}") from error
