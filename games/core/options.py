"""A game's options as data. Forms, the API schema and validation are all made from these.

An option with `is_setup` only chooses the starting position, so it does not make the game another variant.
One with `only_if` applies only while other options have those values. Otherwise it is left out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Number:
    """A whole number from a range or a short list. With no default it may be left out."""

    name: str
    label: str
    values: Sequence[int]
    default: int | None = None
    hint: str = ""
    is_setup: bool = False
    only_if: Mapping[str, object] = field(default_factory=dict, hash=False)

    def schema(self) -> dict[str, Any]:
        if isinstance(self.values, range):
            return {"type": "integer", "minimum": self.values[0], "maximum": self.values[-1]}
        return {"type": "integer", "enum": list(self.values)}

    def check(self, value: object) -> None:
        if type(value) is not int or value not in self.values:
            if isinstance(self.values, range):
                raise ValueError(f"it must be a whole number from {self.values[0]} to {self.values[-1]}")
            raise ValueError(f"it must be one of {', '.join(map(str, self.values))}")


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    default: bool = False
    is_setup: bool = False
    only_if: Mapping[str, object] = field(default_factory=dict, hash=False)

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}

    def check(self, value: object) -> None:
        if not isinstance(value, bool):
            raise ValueError("it must be true or false")


@dataclass(frozen=True)
class Text:
    """Optional text. The game checks what it says, and raises `bad_option` if it will not do."""

    name: str
    label: str
    hint: str = ""
    max_length: int = 200
    default: None = None
    is_setup: bool = False
    only_if: Mapping[str, object] = field(default_factory=dict, hash=False)

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.max_length}

    def check(self, value: object) -> None:
        if not isinstance(value, str) or len(value) > self.max_length:
            raise ValueError(f"it must be text of at most {self.max_length} characters")


@dataclass(frozen=True)
class Choice:
    """One of a few named values."""

    name: str
    label: str
    values: Mapping[str, str] = field(hash=False)  # each with its label
    default: str
    hint: str = ""
    is_setup: bool = False
    only_if: Mapping[str, object] = field(default_factory=dict, hash=False)

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "enum": list(self.values), "x-labels": dict(self.values)}

    def check(self, value: object) -> None:
        if not isinstance(value, str) or value not in self.values:
            raise ValueError(f"it must be one of {', '.join(self.values)}")


Option = Number | Switch | Text | Choice


class BadOption(ValueError):
    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"Bad option {self.name!r}: {self.reason}."


def bad_option(name: str, reason: str) -> ValueError:
    return BadOption(name, reason)


def players(counts: Sequence[int]) -> Number:
    return Number("players", "Players", counts, default=2)


def resolve(declared: Sequence[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """Checks the given options and fills in the defaults."""
    if not isinstance(given, Mapping):
        raise ValueError("The options must be an object of names and values.")
    names = [option.name for option in declared]
    for name in given:
        if name not in names:
            raise ValueError(f"There is no option {name!r}. This game has: {', '.join(names) or 'none'}.")
    resolved = {}
    for option in declared:
        value = given.get(option.name, option.default)
        if value is None and option.default is None:
            continue
        try:
            option.check(value)
        except ValueError as error:
            raise bad_option(option.name, str(error)) from None
        resolved[option.name] = value
    return applicable(declared, resolved)


def applicable(declared: Sequence[Option], chosen: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the chosen options that apply."""
    values = {option.name: chosen.get(option.name, option.default) for option in declared}
    idle = {
        option.name for option in declared if any(values[name] != one for name, one in option.only_if.items())
    }
    return {name: value for name, value in chosen.items() if name not in idle}


def canonical(declared: Sequence[Option], given: Mapping[str, object]) -> dict[str, Any]:
    """The options that differ from their defaults, by name. Declaring a new option does not change them."""
    defaults = {option.name: option.default for option in declared}
    resolved = sorted(resolve(declared, given).items())
    return {name: value for name, value in resolved if value != defaults[name]}
