"""House rules are the fields of one frozen object, each with a label and the values that it allows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self, TypeVar

from scorer.errors import SetUpError, quoted, unknown

Value = bool | int | str
V = TypeVar("V", bound=Value)


class Option(NamedTuple):
    name: str
    label: str
    default: Value
    choices: tuple[Value, ...]


def rule(label: str, default: V, choices: Iterable[Value] = (False, True)) -> V:
    """Declare a field of a `HouseRules` class."""
    return field(default=default, metadata={"label": label, "default": default, "choices": tuple(choices)})


@dataclass(frozen=True)
class HouseRules:
    def __post_init__(self) -> None:
        for option in self.options():
            value = getattr(self, option.name)
            # The type matters because True == 1.
            if value not in option.choices or type(value) not in {*map(type, option.choices)}:
                raise SetUpError(f"house rule {option.name} must be {_allowed(option)}, not {quoted(value)}")

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return tuple(Option(name=declared.name, **declared.metadata) for declared in fields(cls))

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        known = [option.name for option in cls.options()]
        for name in values:
            if name not in known:
                raise SetUpError(unknown("house rule", name, known))
        return cls(**values)

    def values(self) -> dict[str, Value]:
        return {declared.name: getattr(self, declared.name) for declared in fields(self)}


def _allowed(option: Option) -> str:
    numbers = [choice for choice in option.choices if type(choice) is int]
    words = [str(choice).lower() for choice in option.choices]
    if len(numbers) > 3:
        step = numbers[1] - numbers[0]
        kind = "whole number" if step == 1 else f"multiple of {step}"
        words[: len(numbers)] = [f"a {kind} from {numbers[0]} to {numbers[-1]}"]
    return " or ".join(words)
