"""The archive, the list of studies, and the page for importing."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from games import catalog
from records.match.refusal import Refusal
from records.models import ARCHIVED, Match
from yonder.accounts.actions import is_member
from yonder.accounts.models import User
from yonder.play import lists, presenting, search
from yonder.play.api.shapes import FILTERS
from yonder.study import access
from yonder.study.models import Chapter, Study
from yonder.web import sizes
from yonder.web.json import checked
from yonder.web.paging import newest

MOST_OWN = 200


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    asked = {name: value for name, value in request.GET.items() if value}
    names = {slug: kit.rules.name for slug, kit in catalog.kits().items()}
    context: dict[str, Any] = {
        "asked": asked,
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
    context["rows"] = [_row(match) | {"game": names[match.game]} for match in page]
    context["member"] = User.objects.member_named(filters.get("player", ""))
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
    return {"match": match, "players": players, "result": result}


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
