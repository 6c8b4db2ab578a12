"""One viewer serves a match's replay, a study's chapter, an embed and the explorer."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games import Game, catalog, pictures
from games.bots import LEVELS
from games.core.marks import COLOURS
from records import disclosure
from records.formats import forms
from records.models import Match
from records.notes.glyphs import SIGNS
from yonder.study import access, addresses, visibility, visitors
from yonder.study.access import Reading, Visit
from yonder.study.api.serializers.viewing import PictureRequestSerializer
from yonder.study.models import Chapter
from yonder.study.pages import days, withheld
from yonder.study.pages.parts import for_script, option_choices
from yonder.study.pages.views.solving import render_exercise
from yonder.study.queries import readings, studies, viewing
from yonder.web import limits, wording
from yonder.web.pages import SVG, embeddable, is_member, listing_of, page_view, user_of
from yonder.web.serializers import InChapterSerializer, checked


def _render(request: HttpRequest, game: Game[Any], setup: dict[str, Any], **context: Any) -> HttpResponse:
    setup |= {"game": game.slug, "options": game.options, "art": pictures.art(game), "colours": COLOURS}
    setup |= {"has_secrets": game.has_secrets, "sides": game.sides[: game.seats]}
    context |= {
        "setup": setup,
        "setup_json": for_script(setup),
        "game": catalog.listings()[game.listed_as],
        "glyphs": SIGNS.values(),
        "export_forms": forms.for_all_of([game.slug]),
        "editor_path": addresses.of_game("editor", game) if game.notation else None,
        "search_path": addresses.of_game("position-search", game),
    }
    return render(request, "study/viewer.html", context)


def _about_study(visit: Visit, chapter_id: int | None) -> dict[str, Any]:
    shown = studies.shown_study(visit)
    return withheld.chapters(shown, chapter_id) | {
        "shown": shown,
        "study": visit.study,
        "is_owner": visit.is_owner,
        "listings": catalog.listings().values(),
        "members": [("contributor", shown["contributors"]), ("reader", shown["readers"])],
        "study_export_forms": forms.for_all_of(
            [one["game"] for one in shown["chapters"] if not one["closed"]]
        ),
        "closed_count": sum(bool(one["closed"]) for one in shown["chapters"]),
    }


def _addresses(reading: Reading) -> dict[str, str]:
    """Where its routes of the API begin, and where the addresses of its embed and picture do."""
    if (chapter := reading.chapter) and not reading.match_id:
        return {
            "route": f"studies/{chapter.study_id}/chapters/{chapter.pk}/",
            "path": chapter.get_absolute_url(),
        }
    # The embed of a chapter must not name its match, as the chapter may be an exercise.
    path = chapter.get_absolute_url() if chapter else reverse("match", args=[reading.match_id])
    return {"route": f"matches/{reading.match_id}/", "path": path}


def _terms(reading: Reading) -> str:
    if not reading.match_id:
        return "From a position" if reading.table.log.match.game.is_set_up else "From the start"
    row = Match.objects.get(id=reading.match_id)
    date = days.played_on(row, days.zone_of(reading.user_id))
    return " · ".join(part for part in (wording.terms_of(reading.table), row.event, date) if part)


def _opened(request: HttpRequest, address: dict[str, Any], chapter_id: int | None) -> Reading:
    user_id, finished = request.user.pk, visitors.finished_quizzes(request)
    if "match_id" in address:
        return readings.open_reading(user_id, address["match_id"], chapter_id, finished)
    return readings.open_chapter(user_id, finished=finished, **address)


def _at_chapter(
    request: HttpRequest, visit: Visit, chapter: Chapter, is_embedded: bool = False
) -> HttpResponse:
    if chapter.pk in visit.closed():
        return render_exercise(request, visit, chapter, is_embedded)
    return _at_reading(request, readings.reading_for(visit, chapter), is_embedded)


def _at_reading(request: HttpRequest, reading: Reading, is_embedded: bool = False) -> HttpResponse:
    limits.count_replay(request)
    table, visit, member = reading.table, reading.visit, is_member(request) and not is_embedded
    chapter_id = reading.chapter.pk if reading.chapter else None
    about_study = _about_study(visit, chapter_id) if visit else {}
    if visit and member:
        about_study["may_present"] = access.may_present(user_of(request), visit)
    match, own = table.log.match, table.seats_of(reading.user_id)
    seat = own[0] if own else 0
    if reading.chapter and reading.chapter.seat is not None:
        seat = reading.chapter.seat
    setup = {
        "match": reading.match_id,
        **_addresses(reading),
        "chapter": chapter_id,
        "study": about_study.pop("shown", None),
        "user": request.user.get_username() if member else None,
        "may_write": member and (not visit or visit.may_edit),
        "is_embedded": is_embedded,
        "seat": seat,
        "own": own,
        "tree": viewing.tree(reading, {}),
    }
    has_adviser = match.over and not is_embedded
    return _render(
        request,
        match.game,
        setup,
        players=" – ".join(table.names),
        terms=_terms(reading),
        is_over=match.over,
        is_race=match.game.is_race,
        has_adviser=has_adviser,
        has_engine=has_adviser and bool(reading.match_id),
        is_open=disclosure.is_open(table.log),
        is_private=(visit.study if visit else table).visibility == "private",
        may_delete=table.is_import and member and table.creator_id == reading.user_id and not visit,
        visibility=visibility.narrowest(table.visibility, visit.study.visibility if visit else "public"),
        chapter=reading.chapter,
        levels=LEVELS,
        own_studies=access.editable_studies(reading.user_id).order_by("-created_at")[:100] if member else (),
        **about_study,
        **(withheld.notes(reading) if visit and visit.may_edit else {}),
    )


@page_view
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    return _at_reading(request, readings.open_reading(request.user.pk, match_id))


@page_view
def study(request: HttpRequest, study_id: str, chapter_id: int | None = None) -> HttpResponse:
    visit = readings.visit_study(request.user.pk, study_id, visitors.finished_quizzes(request))
    if chapter_id is None:
        if chapters := visit.chapters():
            return redirect(chapters[0])
    elif (chapter := visit.study.chapters.filter(pk=chapter_id).first()) and visit.sees(chapter):
        return _at_chapter(request, visit, chapter)
    context = _about_study(visit, chapter_id)
    if chapter_id is None:
        return render(request, "study/empty.html", context | {"setup": {"study": context["shown"]}})
    return render(request, "study/gone.html", context | {"chapter_id": chapter_id}, status=404)


@page_view
@embeddable
def embed(request: HttpRequest, **address: Any) -> HttpResponse:
    """As a visitor sees it, whoever is logged in: another site's frame must be able to do nothing."""
    chapter = checked(InChapterSerializer, request.GET.dict()).get("chapter")
    if "chapter_id" in address:
        return _at_chapter(request, *readings.find_chapter(None, **address), is_embedded=True)
    if chapter is not None:
        found = readings.find_chapter(None, chapter, analysis__match=address["match_id"])
        return _at_chapter(request, *found, is_embedded=True)
    return _at_reading(request, readings.open_reading(None, address["match_id"]), is_embedded=True)


@page_view
def picture(request: HttpRequest, **address: Any) -> HttpResponse:
    query = checked(PictureRequestSerializer, {name: value for name, value in request.GET.items() if value})
    limits.count_replay(request, query.get("moves", "").split())
    reading = _opened(request, address, query.get("chapter"))
    return HttpResponse(
        viewing.picture(reading, query, limits.caller(request)), content_type=f"{SVG}; charset=utf-8"
    )


@page_view
def explorer(request: HttpRequest, slug: str) -> HttpResponse:
    listing = listing_of(slug)
    game = addresses.game_in(listing, request.GET)
    choices = [] if game.is_set_up else option_choices(listing, game)
    seats = [{"alias": side, "side": ""} for side in game.sides[: game.seats]]
    tree = {
        "state": {"status": "unfinished", "seats": seats, "retired": [], "outcome": None},
        "nodes": [{"id": "1", "parent": None, "seq": 1, "main": True, "comments": [], "leads": []}],
    }
    tree |= {"is_open": True, "line": [], "notes": []}  # type: ignore[dict-item]
    tree |= {"first_number": game.move_number(game.start())}  # type: ignore[dict-item]
    return _render(
        request,
        game,
        {"seat": 0, "tree": tree},
        choices=choices,
        is_open=True,
        is_over=True,
        has_adviser=not game.is_race,
    )
