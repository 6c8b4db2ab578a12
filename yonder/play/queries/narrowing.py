"""Narrowing a list of matches to those that have a row in another table, such as a seat with some name.

To fill a page, Postgres tries the newest matches in turn if it expects many to fit. But imports come by the
file, so ten thousand games of one player may all be old, and it would try every newer match first.
"""

from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import BooleanField, Exists, F, Func, OuterRef, Q, QuerySet

from records.models import Match, Seat

SAMPLE = 2000


def _is_in(field: str, ids: QuerySet[Any, Any]) -> Func:
    """Unlike `__in`, this has Postgres find the ids first, and then look each up."""
    return Func(
        F(field),
        ArraySubquery(ids),
        template="%(expressions)s)",
        arg_joiner=" = ANY (",
        output_field=BooleanField(),
    )


def to_matches_of(
    rows: QuerySet[Any], matches: QuerySet[Match], page: int, seats: QuerySet[Seat] | None = None
) -> Q:
    """Those that have one of the `rows`, and one of the `seats` too if they are given.

    If the newest of `matches` would not fill a page, the search starts from the seats, or else the rows.
    """
    rows, newest = rows.order_by(), matches.order_by("-created_at").values("id")[:SAMPLE]
    wanted = rows if seats is None else rows.filter(match__in=seats.values("match"))
    if wanted.filter(_is_in("match", newest))[page:].exists():
        return Q(Exists(wanted.filter(match=OuterRef("pk"))))
    if seats is not None:
        rows = rows.filter(_is_in("match", seats.values("match")))
    return Q(_is_in("pk", rows.values("match")))
