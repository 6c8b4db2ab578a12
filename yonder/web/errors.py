"""Every failure becomes a Refusal: `{"code", "detail"}` for programs, and a page for people."""

import sys
from typing import Any, TypeVar
from urllib.parse import urlsplit

import psycopg
from django.db import DataError, InterfaceError, OperationalError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException

from games.core.errors import MissingGame, MissingVersion
from records.database import UNAVAILABLE
from records.match.refusal import Refusal

Row = TypeVar("Row", bound=Model)

STATUSES = {
    "bad_request": 400,
    "not_authenticated": 401,
    "forbidden": 403,
    "no_seat": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "not_in_play": 409,
    "stale": 409,
    "key_reused": 409,
    "no_offer": 409,
    "seat_taken": 409,
    "cannot_pair": 409,
    "missing_game": 409,
    "too_large": 413,
    "illegal": 422,
    "out_of_turn": 422,
    "not_allowed": 422,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}
FRAMEWORK_CODES = {401: "not_authenticated", 403: "forbidden", 404: "not_found", 405: "method_not_allowed"}
FOR_PROGRAMS = ("/api/v1/", "/healthz", "/metrics")
NOT_FOUND = Refusal("not_found", "There is nothing at this address.")
SERVER_ERROR = Refusal("server_error", "Something went wrong on our side. It has been logged.")
MISSING_GAME = "The game {slug!r} is not installed in this club. Its matches are kept until it is back."
BUSY = "Someone else is changing this just now. Try again in a moment."


def as_refusal(error: BaseException) -> Refusal | None:
    """None for an error that is a bug."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, MissingVersion):
        return Refusal("missing_game", str(error))
    if isinstance(error, MissingGame):
        return Refusal("missing_game", MISSING_GAME, slug=error.slug)
    if isinstance(error, OperationalError | InterfaceError):
        is_held = isinstance(error.__cause__, psycopg.errors.LockNotAvailable)
        return Refusal("unavailable", BUSY if is_held else UNAVAILABLE)
    if isinstance(error, DataError | psycopg.DataError) or _is_no_number(error):
        return Refusal("bad_request", "The request holds a value that the database cannot take.")
    if isinstance(error, APIException):
        return Refusal(FRAMEWORK_CODES.get(error.status_code, "bad_request"), str(error.detail))
    return NOT_FOUND if isinstance(error, Http404) else None


def _is_no_number(error: BaseException) -> bool:
    """The ORM has no class for text where a key belongs, and Django's admin hands it any."""
    return isinstance(error, ValueError) and str(error).startswith("Field 'id' expected a number")


def _origin(request: HttpRequest) -> str:
    """The page on which a refused form was sent. Its own address may take nothing but a POST."""
    if request.method in ("GET", "HEAD"):
        return ""
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.headers.get("Host")):
        return "/"
    path = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
    return path if url_has_allowed_host_and_scheme(path, None) else "/"


def respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = STATUSES[refusal.code]
    if request.path.startswith(FOR_PROGRAMS):
        challenge = {"WWW-Authenticate": "Token"} if refusal.code == "not_authenticated" else {}
        return JsonResponse(refusal.as_json(), status=status, headers=challenge)
    # The frame of a page names the user, which takes the database.
    context = {"refusal": refusal, "status": status, "origin": _origin(request)}
    return HttpResponse(
        render_to_string("error.html", context, request if status < 500 else None), status=status
    )


def found(rows: QuerySet[Row], sentence: str) -> Row:
    """The first of the rows. Without one, the request is refused with this sentence."""
    if (row := rows.first()) is None:
        raise Refusal("not_found", sentence)
    return row


def api_error(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    return respond(context["request"], refusal) if (refusal := as_refusal(error)) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Refusal("bad_request", "The request is malformed, or names another host."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, Refusal("forbidden", "You may not do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return respond(request, Refusal("forbidden", "That form has expired. Go back, reload it and try again."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, NOT_FOUND)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    """Django would redirect to the address with a slash, and a client would follow that with a GET."""
    return respond(
        request, Refusal("not_found", "There is no such route. Each ends with a slash; see /api/.")
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Also gets what fails outside a view, such as a session that cannot be read or saved."""
    refusal = as_refusal(error) if (error := sys.exception()) else None
    return respond(request, refusal or SERVER_ERROR)
