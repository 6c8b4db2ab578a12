"""Imports that a later app keeps from a user whatever their visibility, such as the game behind a quiz."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet

from records.match.refusal import Refusal
from records.models import Match
from records.store import NO_SUCH_MATCH
from records.table import Table

SOURCES: list[Callable[[int | None], QuerySet[Any]]] = []  # each gives ids of matches


def closed_to(user_id: int | None) -> Q:
    return Q(*(Q(pk__in=source(user_id)) for source in SOURCES), _connector=Q.OR)


def may_be_closed(table: Table, user_id: int | None) -> bool:
    """It needs no query."""
    return bool(SOURCES) and table.is_import and table.creator_id != user_id


def check_open(table: Table, user_id: int | None) -> None:
    if may_be_closed(table, user_id) and Match.objects.filter(closed_to(user_id), pk=table.id).exists():
        raise Refusal("not_found", NO_SUCH_MATCH)
