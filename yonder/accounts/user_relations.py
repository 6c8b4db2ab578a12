"""How an app says what it holds about a member, in its `personal_data.py`.

Its RELATIONS list every relation to a user or a player: what a download gives of it, and what erasure does to
it. A test fails if one is missing. Its `mentions` yields the text in which a member's name can stand.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from yonder.accounts.models import User
from yonder.web.apps import modules_of_apps

Rows = QuerySet[Any]
Mentions = Iterator[tuple[Rows, str]]  # rows, and their columns between spaces


def delete(rows: Rows) -> None:
    rows.delete()


def blank(*columns: str) -> Callable[[Rows], None]:
    """The rows stay, without that text."""

    def clear(rows: Rows) -> None:
        rows.update(**dict.fromkeys(columns, ""))

    return clear


def keep(rows: Rows) -> None:
    """They point at the erased account from now on."""


class UserRelation(NamedTuple):
    model: type[Model]
    lookup: str  # from the model to the user
    on_erasure: Callable[[Rows], None]
    file: str = ""  # in the download, if it is there
    columns: str = ""  # as `values` takes them, between spaces
    properties: tuple[tuple[str, str], ...] = ()  # further keys of the download, each with its attribute

    def of(self, user: User) -> Rows:
        return self.model._default_manager.filter(**{self.lookup: user})


def ids(rows: Rows, column: str) -> set[Any]:
    return set(rows.values_list(column, flat=True))


def relations() -> list[UserRelation]:
    return [relation for app in modules_of_apps("personal_data") for relation in app.RELATIONS]
