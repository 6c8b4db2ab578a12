from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request

from records.match.refusal import Refusal

Row = TypeVar("Row", bound=Model)


class Newest(CursorPagination):
    ordering = "-created_at"
    page_size = 50


def newest(rows: QuerySet[Row], request: HttpRequest) -> tuple[list[Row], str | None]:
    """A page, and the address of the next."""
    pages = Newest()
    try:
        return pages.paginate_queryset(rows, Request(request)) or [], pages.get_next_link()
    except (NotFound, ValidationError):
        raise Refusal("bad_request", "Follow `next` as it is given.", field="cursor") from None


def numbered(items: Any, size: int, request: HttpRequest, usual: int = 1) -> "Page[Any]":
    """Of a list or a query, for `parts/pager.html`. `?page=all` has them all, for printing or searching."""
    if (number := request.GET.get("page", usual)) == "all":
        size, number = max(len(items), 1), 1
    return Paginator(items, size).get_page(number)
