"""Checks on the JSON values in a game record. Each raises `RecordError`."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorer import names
from scorer.errors import RecordError, quoted, unknown
from scorer.standings import Tally

_MOST_DIGITS = 4000


@dataclass(frozen=True, slots=True)
class Fields:
    """The keys and values of one written move, and the counts and outcomes that it may name."""

    given: Mapping[str, Any]
    counts: Sequence[str]
    outcomes: Sequence[str]

    def needed(self, key: str, by: str) -> Any:
        if key not in self.given:
            raise RecordError(f"'{by}' needs '{key}'")
        return self.given[key]

    def name(self, key: str) -> str:
        return read_name(self.given[key])

    def number(self, key: str, what: str) -> int:
        return read_number(self.given[key], what)

    def outcome(self, key: str) -> str:
        if self.given[key] not in self.outcomes:
            raise RecordError(unknown("outcome", self.given[key], self.outcomes))
        return sys.intern(self.given[key])  # one string for a party's thousands of rolls

    def tallies(self, key: str) -> dict[str, Tally]:
        written = self.given[key]
        if not isinstance(written, Mapping):
            raise RecordError(f'totals are an object such as {{"Ada": 12}}, not {quoted(written)}')
        tallies = {}
        for name, value in written.items():
            counts = value if isinstance(value, Mapping) else {"score": value}
            for count in counts.keys() - self.counts:
                raise RecordError(unknown("count", count, self.counts))
            if read_name(name) in tallies:
                raise RecordError(f"{quoted(name)} has two totals")
            tallies[read_name(name)] = Tally(
                **{k: _count(v, f"{quoted(name)}: {k}") for k, v in counts.items()}
            )
        return tallies


def write_tallies(tallies: Mapping[str, Tally]) -> dict[str, Any]:
    return {
        name: tally.score if tally == Tally(tally.score) else dict(tally.counts)
        for name, tally in tallies.items()
    }


def read_name(value: object) -> str:
    if not isinstance(value, str):
        raise RecordError(f"a name is text in double quotes, not {quoted(value)}")
    return names.tidy(value)


def read_list(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise RecordError(f"'{what}' is a list in square brackets, not {quoted(value)}")
    return list(value)


def read_number(value: object, what: str, lowest: int = 1, highest: int = 1000) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise RecordError(f"{what} is a whole number from {lowest} to {highest}, not {quoted(value)}")
    return value


def _count(value: object, what: str) -> int:
    """Scores may be written as strings of digits, for writers whose numbers would lose some."""
    if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) <= _MOST_DIGITS:
        return int(value)
    if type(value) is not int or not 0 <= value < 10**_MOST_DIGITS:
        raise RecordError(f"{what} is a whole number from 0 up, not {quoted(value)}")
    return value
