"""The base of every API view, and how a view describes itself."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from yonder.web import admission, limits
from yonder.web.errors import STATUSES
from yonder.web.paging import newest
from yonder.web.serializers import Serializer, checked

if TYPE_CHECKING:
    from yonder.accounts.models import User

Method = TypeVar("Method", bound=Callable[..., HttpResponseBase])


class ErrorSerializer(Serializer):
    code = s.ChoiceField(list(STATUSES))
    detail = s.CharField(help_text="If one field is at fault, this begins with its name and a colon.")


@cache
def page_of(item: type[Serializer]) -> Serializer:
    fields: dict[str, Any] = {"results": item(many=True), "next": s.URLField(allow_null=True)}
    return inline_serializer(f"{item.__name__.removesuffix('Serializer')}List", fields)


def listing(results: Iterable[Any], more: str | None = None) -> Response:
    return Response({"results": list(results), "next": more})


def route(
    request: str, reply: Any, *statuses: int, body: Any = None, query: Any = None
) -> Callable[[Method], Method]:
    """Has a method answer a request such as "POST join/", and describes it in the OpenAPI schema.

    Its name is the operation's id. `self.body()` and `self.query()` check by the same serializers.
    """
    verb, _, address = request.partition(" ")
    responses = dict.fromkeys(statuses or [200], reply) | {"4XX": ErrorSerializer}

    def describe(method: Method) -> Method:
        vars(method).update(verb=verb.lower(), address=address, body=body, query=query)
        return extend_schema(method.__name__, [query] if query else [], request=body, responses=responses)(
            method
        )

    return describe


class ApiViewSet(ViewSet):
    counts_changes = True

    @classmethod
    def urls(cls) -> list[URLPattern]:
        """A pattern for each address of its routes."""
        actions: dict[str, dict[str, Any]] = {}
        for name, method in vars(cls).items():
            if hasattr(method, "verb"):
                actions.setdefault(method.address, {})[method.verb] = name
        return [path(address, cls.as_view(by_verb)) for address, by_verb in actions.items()]

    def perform_authentication(self, request: Request) -> None:
        super().perform_authentication(request)
        admission.admit(request._request)

    def check_throttles(self, request: Request) -> None:
        """One limit for all that a member can store or set going. Organisers enter results in bulk."""
        if self.counts_changes and request.method not in SAFE_METHODS and not self.user.runs_events:
            limits.CHANGES.hit(self.user.pk)

    @property
    def user(self) -> "User":
        """The permission class lets only a signed-in user write."""
        return cast("User", self.request.user)

    def query(self, serializer: type[Serializer] | None = None) -> dict[str, Any]:
        given = {name: value for name, value in self.request.query_params.items() if value}
        return checked(serializer or getattr(self, self.action).query, given)

    def body(self) -> dict[str, Any]:
        seat = {"seat": self.request.query_params["seat"]} if "seat" in self.request.query_params else {}
        return checked(
            getattr(self, self.action).body, seat | dict(cast(Mapping[str, Any], self.request.data).items())
        )

    def page(self, rows: QuerySet[Any], show: Callable[[Any], Any]) -> Response:
        page, more = newest(rows, self.request._request)
        return listing(map(show, page), more)


class SignedInViewSet(ApiViewSet):
    """About the caller, so that even reading needs one."""

    permission_classes = [IsAuthenticated]
