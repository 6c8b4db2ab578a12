"""The archive."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from records.formats.forms import JSON, forms
from records.match.refusal import Refusal
from records.models import ARCHIVED
from yonder.accounts.queries import signed_in
from yonder.play.queries import search
from yonder.play.queries.search import FiltersSerializer
from yonder.study.pages import days, rows
from yonder.web.pages import page_view
from yonder.web.paging import newest
from yonder.web.serializers import checked, zones
from yonder.web.wording import game_names, listing_names


def _asked(request: HttpRequest) -> dict[str, Any]:
    """The filters in the address. Days are in the reader's zone, unless it names another."""
    asked = {name: value for name, value in request.GET.items() if value}
    if asked.get("zone") not in zones():  # a browser may know a zone that the club does not
        asked["zone"] = days.zone_of(request.user.pk).key
    return asked


@page_view
def archive(request: HttpRequest) -> HttpResponse:
    asked = _asked(request)
    context: dict[str, Any] = {
        "asked": asked,
        "is_filtered": len(asked) > 1,
        "games": game_names(),
        "listings": listing_names(),
        "results": search.RESULTS,
        "origins": search.ORIGINS,
    }
    try:
        filters = checked(FiltersSerializer, asked)
        found = search.find(request.user.pk, **filters).filter(ARCHIVED)
        page, context["more"] = newest(found, request)
    except Refusal as refusal:
        return render(
            request,
            "study/archive.html",
            context | {"problem": refusal.message},
            status=400,
        )
    context["rows"] = [rows.of_match(match, ZoneInfo(asked["zone"]), signed_in(request)) for match in page]
    if not page and (player := filters.get("player")):
        origin = filters.get("origin")
        context["skips_imports"] = origin == "club" or (
            not origin and search.member_called(player, request.user.pk)
        )
    context["other_forms"] = [
        form
        for form in forms().values()
        if form.name != JSON and (context["more"] or any(match.game in form.slugs for match in page))
    ]
    return render(request, "study/archive.html", context)
