"""Notices and decisions store facts, not sentences. They are put into words when they are read.

People are stored by id, so a new name or an erasure shows in all of them at once.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

from django.db import models

from yonder.accounts.models import Player, User

Row = TypeVar("Row", bound="WithFacts")

PEOPLE: dict[str, type[Player | User]] = {"player": Player, "user": User}

KINDS: dict[str, type["Phrases"]] = {}


class Phrases(Enum):
    """Each member is a text with a `{name}` for each fact. A list takes its separator, as in `{names:, }`.

    The class's and the members' names are stored, so a released one can be reworded but not renamed.
    """

    def __init_subclass__(cls) -> None:
        KINDS[cls.__name__] = cls

    def __call__(self, **facts: Any) -> "Phrase":
        """A fact is text, a number, a person, a phrase, anything with a `label`, or a list of these."""
        return Phrase(self, {name: _labelled(fact) for name, fact in facts.items()})


class Common(Phrases):
    JOINED = "{parts}"
    PAIR = "{players: & }"
    NAMESAKE = "{name} ({number})"
    IN_EVENT = "{event}: {what}"


class _Listed(list[Any]):
    def __format__(self, separator: str) -> str:
        return separator.join(map(str, self))


@dataclass(frozen=True)
class Phrase:
    kind: Phrases
    facts: dict[str, Any]

    def __str__(self) -> str:
        facts = {name: _Listed(fact) if isinstance(fact, list) else fact for name, fact in self.facts.items()}
        return str(self.kind.value).format_map(facts)


def _labelled(fact: Any) -> Any:
    return list(map(_labelled, fact)) if isinstance(fact, list) else getattr(fact, "label", fact)


def as_json(fact: Any) -> Any:
    if isinstance(fact, Phrase):
        kind = f"{type(fact.kind).__name__}.{fact.kind.name}"
        return {"kind": kind} | {name: as_json(one) for name, one in fact.facts.items()}
    if isinstance(fact, Player | User):
        return {"player" if isinstance(fact, Player) else "user": fact.pk}
    return list(map(as_json, fact)) if isinstance(fact, list) else fact


def people_in(stored: Any) -> Iterator[tuple[str, int]]:
    if isinstance(stored, dict) and "kind" not in stored:
        yield from stored.items()
    elif isinstance(stored, dict | list):
        for inner in stored.values() if isinstance(stored, dict) else stored:
            yield from people_in(inner)


def from_json(stored: list[Any], viewer: User | None = None) -> list[Phrase]:
    """In at most two queries, and two more for each player who has been claimed."""
    named = set(people_in(stored))
    people = {
        key: model.objects.in_bulk([pk for one, pk in named if one == key]) for key, model in PEOPLE.items()
    }

    def read(fact: Any) -> Any:
        if not isinstance(fact, dict):
            return list(map(read, fact)) if isinstance(fact, list) else fact
        if "kind" not in fact:
            [(key, pk)] = fact.items()
            person = people[key].get(pk, "a removed player")
            return viewer.known_name(person.username) if viewer and isinstance(person, User) else person
        kinds, _, kind = fact["kind"].partition(".")
        return Phrase(KINDS[kinds][kind], {name: read(one) for name, one in fact.items() if name != "kind"})

    return list(map(read, stored))


class WithFacts(models.Model):
    facts = models.JSONField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text

    @cached_property
    def phrase(self) -> Phrase:
        return from_json([self.facts])[0]

    @property
    def text(self) -> str:
        return str(self.phrase)


def in_words(rows: Iterable[Row], viewer: User | None = None) -> list[Row]:
    """The rows, with the people of all of them read at once, and named as a `viewer` knows them."""
    rows = list(rows)
    for row, phrase in zip(rows, from_json([row.facts for row in rows], viewer), strict=True):
        row.phrase = phrase
    return rows
