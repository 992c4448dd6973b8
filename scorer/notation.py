"""Reads the moves of the game record: those that all games share, and those that each declares."""

from collections.abc import Mapping

from scorer.errors import RecordError, quoted, unknown
from scorer.fields import Fields
from scorer.games import COUNTS, GAMES, OUTCOMES
from scorer.moves import SHARED_MOVES, Move

_KINDS = (*SHARED_MOVES, *(kind for game in GAMES.values() for kind in game.own_moves))
_FORMS = {key: (kind, extras) for kind in _KINDS for key, extras in kind.forms().items()}
_KEYS = dict.fromkeys((*_FORMS, *(extra for _, extras in _FORMS.values() for extra in extras)))


def read_move(written: object) -> Move:
    """A move from its JSON value. Raises `RecordError` if it is malformed; games check if it is legal."""
    if not isinstance(written, Mapping):
        raise RecordError(f'a move is an object such as {{"roll": [3, 4]}}, not {quoted(written)}')
    for key in written:
        if key not in _KEYS:
            raise RecordError(unknown("key", key, _KEYS))
    given = {key: value for key, value in written.items() if value is not None}
    for first, (kind, extras) in _FORMS.items():
        if first in given:
            for key in given.keys() - {first, *extras}:
                raise RecordError(f"'{key}' does not go with '{first}'")
            return kind.read(Fields(given, COUNTS, OUTCOMES))
    raise RecordError(f"a move needs one of {', '.join(_FORMS)}")
