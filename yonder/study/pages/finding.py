"""The archive, the list of studies, and the page for importing."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from games import catalog
from records.formats.pgn import dates
from records.match.refusal import Refusal
from records.models import ARCHIVED, Match
from yonder.accounts.actions import is_member
from yonder.accounts.models import User
from yonder.notices import preferences
from yonder.play import lists, presenting, search
from yonder.play.api.shapes import FILTERS
from yonder.study import access
from yonder.study.models import Chapter, Study
from yonder.web import sizes
from yonder.web.json import checked
from yonder.web.paging import newest
from yonder.web.zones import zones

MOST_OWN = 200


def _asked(request: HttpRequest) -> dict[str, Any]:
    """The filters in the address. Days are in the reader's zone, unless it names another."""
    zone = preferences.zone_of(request.user.pk).key if request.user.pk else "UTC"
    asked = {name: value for name, value in request.GET.items() if value}
    if asked.get("zone") not in zones():  # a browser may know a zone that the club does not
        asked["zone"] = zone
    return asked


def searched(request: HttpRequest) -> QuerySet[Match]:
    """What the archive lists for this request. Raises Refusal."""
    return search.find(request.user.pk, **checked(FILTERS, _asked(request))).filter(ARCHIVED)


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
        page, context["more"] = newest(searched(request), Request(request))
    except Refusal as refusal:
        return render(
            request,
            "study/archive.html",
            context | {"problem": refusal.detail.partition(": ")[2]},
            status=400,
        )
    context["rows"] = [_row(match) | {"game": names[match.game]} for match in page]
    context["member"] = User.objects.member_named(asked.get("player", "").strip())
    return render(request, "study/archive.html", context)


def _row(match: Match) -> dict[str, Any]:
    winners = match.outcome["winners"] if match.outcome else ()
    players = [
        (presenting.name_of(sitter), seat in winners) for seat, sitter in enumerate(lists.sitters(match))
    ]
    result = "No result"
    if match.outcome:
        sides = catalog.kit(match.game).rules.sides
        result = f"Won by {' and '.join(sides[seat] for seat in winners)}" if winners else "Draw"
    day = dates.text(dict(match.tags or ()))
    if match.played_on and not day:
        day = date_format(match.played_on, "j M Y")
    return {"match": match, "players": players, "result": result, "day": day}


@require_safe
@never_cache
def studies(request: HttpRequest) -> HttpResponse:
    own = access.own_studies(request.user.pk).select_related("owner").order_by("-created_at")[:MOST_OWN]
    public = Study.objects.filter(visibility="public").select_related("owner")
    page, more = newest(public, Request(request))
    chapters: dict[str, list[str]] = {}
    listed = Chapter.objects.filter(study__in=[study.pk for study in (*own, *page)])
    for study_id, title in listed.values_list("study_id", "title"):
        chapters.setdefault(study_id, []).append(title)
    shelves = [
        (heading, [(study, chapters.get(study.pk, [])) for study in found])
        for heading, found in (("Your studies", own), ("Public studies", page))
    ]
    return render(
        request, "study/studies.html", {"shelves": shelves, "more": more, "is_member": is_member(request)}
    )


@require_safe
@never_cache
def importing(request: HttpRequest) -> HttpResponse:
    context = {
        "is_member": is_member(request),
        "own_studies": access.editable_studies(request.user.pk).order_by("-created_at")[:MOST_OWN],
        "largest": sizes.UPLOAD,
    }
    return render(request, "study/import.html", context)
