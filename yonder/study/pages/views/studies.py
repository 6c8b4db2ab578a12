"""The list of studies, the matches that they would show, and the page for importing."""

from collections import defaultdict

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import catalog
from games.core.kit import Listing
from games.core.letters import LANGUAGES
from records.formats import preview
from records.formats.forms import forms
from records.formats.reading import LIST
from yonder.study import access, visibility, withholding
from yonder.study.models import Chapter, Study
from yonder.study.queries.exercises import titles_for_solvers
from yonder.study.queries.studies import consents_of, shown_consent
from yonder.web import sizes
from yonder.web.game_forms import open_options, option_field
from yonder.web.pages import is_member, page_view
from yonder.web.paging import newest
from yonder.web.wording import rules_in_lists

MOST_OWN = 200
READERS = {"private": "its members", "unlisted": "whoever has its link", "public": "everyone"}
# Suggestions. The field takes any other name too.
ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic, from Unix",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1257": "Baltic",
    "cp850": "Western European, from DOS",
    "mac-roman": "Western European, from an old Mac",
    "gb18030": "Chinese",
    "shift_jis": "Japanese",
}


@page_view
def studies(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    own = access.own_studies(user_id).select_related("owner").order_by("-created_at")[:MOST_OWN]
    page, more = newest(Study.objects.filter(visibility="public").select_related("owner"), request)
    exposures = {study.pk: "public" for study in page} | {study.pk: "private" for study in own}
    chapters = Chapter.objects.filter(study__in=list(exposures))
    gate, titles = visibility.Gate(chapters), defaultdict[str, list[str]](list)
    masked = titles_for_solvers(list(withholding.unfinished(chapters, user_id)))
    for chapter in chapters:
        if gate.shows(chapter, exposures[chapter.study_id], user_id):
            titles[chapter.study_id].append(masked.get(chapter.pk, chapter.title))
    shelves = [
        (heading, [(study, titles[study.pk]) for study in found])
        for heading, found in (("Your studies", own), ("Public studies", page))
    ]
    context = {"shelves": shelves, "more": more, "is_member": is_member(request)}
    return render(
        request, "study/studies.html", context | {"has_consents": consents_of(user_id or 0).exists()}
    )


@page_view
def own_consents(request: HttpRequest) -> HttpResponse:
    page, more = newest(consents_of(request.user.pk or 0), request)
    rows = [
        shown_consent(consent)
        | {
            "game": rules_in_lists(consent.match.game).name,
            "readers": READERS[consent.study.visibility],
            "agreed": READERS.get(consent.visibility),
            "is_enough": consent.visibility in visibility.at_least(consent.study.visibility),
        }
        for consent in page
    ]
    return render(request, "study/consents.html", {"rows": rows, "more": more})


@page_view
def importing(request: HttpRequest) -> HttpResponse:
    listings = sorted(catalog.listings().values(), key=lambda listing: listing.name)
    context = {
        "is_member": is_member(request),
        "own_studies": access.editable_studies(request.user.pk).order_by("-created_at")[:MOST_OWN],
        "largest": sizes.UPLOAD,
        "preview_size": preview.SIZE,
        "encodings": ENCODINGS,
        "languages": LANGUAGES,
        "formats": {name: form.label for name, form in forms().items()} | {LIST: "a list of moves"},
        "games": [(listing, _options_form(listing)) for listing in listings],
    }
    return render(request, "study/import.html", context)


def _options_form(listing: Listing) -> Form:
    form = Form(auto_id=f"{listing.slug}-%s")
    form.fields = {f"option-{option.name}": option_field(option) for option in open_options(listing)}
    return form
