"""The archive."""

from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from games import catalog
from records.formats.pgn.tags import scoresheets
from records.match.refusal import Refusal
from records.models import ARCHIVED, Match
from yonder.play import lists, presenting, search
from yonder.play.api.shapes import FILTERS
from yonder.study.pages import days
from yonder.web.json import checked
from yonder.web.paging import newest
from yonder.web.zones import zones


def _asked(request: HttpRequest) -> dict[str, Any]:
    """The filters in the address. Days are in the reader's zone, unless it names another."""
    asked = {name: value for name, value in request.GET.items() if value}
    if asked.get("zone") not in zones():  # a browser may know a zone that the club does not
        asked["zone"] = days.zone_of(request.user.pk).key
    return asked


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    asked = _asked(request)
    names = {slug: kit.rules.name for slug, kit in catalog.kits().items()}
    context: dict[str, Any] = {
        "asked": asked,
        "is_filtered": len(asked) > 1,
        "games": names,
        "results": search.RESULTS,
        "origins": search.ORIGINS,
    }
    try:
        filters = checked(FILTERS, asked)
        found = search.find(request.user.pk, **filters).filter(ARCHIVED)
        page, context["more"] = newest(found, Request(request))
    except Refusal as refusal:
        return render(
            request,
            "study/archive.html",
            context | {"problem": refusal.detail.partition(": ")[2]},
            status=400,
        )
    context["rows"] = [_row(match, ZoneInfo(asked["zone"])) | {"game": names[match.game]} for match in page]
    if not page and (player := filters.get("player")):
        origin = filters.get("origin")
        context["skips_imports"] = origin == "club" or (not origin and search.member_called(player))
    context["may_have_pgn"] = context["more"] or any(match.game in scoresheets() for match in page)
    return render(request, "study/archive.html", context)


def _row(match: Match, zone: ZoneInfo) -> dict[str, Any]:
    winners = match.outcome["winners"] if match.outcome else ()
    players = [
        (presenting.name_of(sitter), seat in winners) for seat, sitter in enumerate(lists.sitters(match))
    ]
    result = "No result"
    if match.outcome:
        sides = catalog.kit(match.game).rules.sides
        result = f"Won by {' and '.join(sides[seat] for seat in winners)}" if winners else "Draw"
    return {"match": match, "players": players, "result": result, "day": days.played_on(match, zone)}
