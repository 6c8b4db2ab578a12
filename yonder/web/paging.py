from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request

from records.match.refusal import Refusal

Row = TypeVar("Row", bound=Model)


class Newest(CursorPagination):
    ordering = "-created_at"
    page_size = 50


def newest(rows: QuerySet[Row], request: Request) -> tuple[list[Row], str | None]:
    """A page, and the address of the next."""
    pages = Newest()
    try:
        return pages.paginate_queryset(rows, request) or [], pages.get_next_link()
    except (NotFound, ValidationError):
        raise Refusal("bad_request", "cursor: Follow `next` as it is given.") from None
