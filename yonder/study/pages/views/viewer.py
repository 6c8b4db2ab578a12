"""One viewer serves a match's replay, a study's chapter, an embed and the explorer."""

from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.clickjacking import xframe_options_exempt

from games import Game, pictures
from games.core.marks import COLOURS
from games.core.options import Choice, Number, Switch, Text
from records import disclosure
from records.formats import forms
from records.models import Match
from records.notes.glyphs import SIGNS
from yonder.study import access, addresses, visibility
from yonder.study.access import Reading, Visit
from yonder.study.api import serializers
from yonder.study.pages import days, withheld
from yonder.study.queries import readings, studies, viewing
from yonder.web import limits, wording
from yonder.web.game_forms import open_options
from yonder.web.middleware import POLICY
from yonder.web.pages import SVG, facts, is_member, listing_of, page_view
from yonder.web.serializers import InChapterSerializer, checked

EMBEDDABLE = POLICY.replace("frame-ancestors 'none'", "frame-ancestors *")


def _for_script(value: object) -> SafeString:
    """As Django's `json_script` has it, but that would parse and write a large tree again at each view."""
    written = orjson.dumps(value)
    for sign in b"<>&":
        written = written.replace(bytes([sign]), b"\\u%04X" % sign)
    return mark_safe(written.decode())


def _render(request: HttpRequest, game: Game[Any], setup: dict[str, Any], **context: Any) -> HttpResponse:
    setup |= {"game": game.slug, "options": game.options, "art": pictures.art(game), "colours": COLOURS}
    setup |= {"has_secrets": game.has_secrets, "sides": game.sides[: game.seats]}
    context |= {
        "setup": setup,
        "setup_json": _for_script(setup),
        "game": facts(type(game)),
        "glyphs": SIGNS.values(),
        "export_forms": forms.for_all_of([game.slug]),
        "search_path": addresses.of_game("position-search", game),
    }
    return render(request, "study/viewer.html", context)


def _about_study(visit: Visit, chapter_id: int | None) -> dict[str, Any]:
    shown = studies.shown_study(visit)
    return withheld.chapters(shown, chapter_id) | {
        "shown": shown,
        "study": visit.study,
        "is_owner": visit.is_owner,
        "members": [("contributor", shown["contributors"]), ("reader", shown["readers"])],
        "study_export_forms": forms.for_all_of([chapter["game"] for chapter in shown["chapters"]]),
    }


def _at_reading(request: HttpRequest, reading: Reading, is_embedded: bool = False) -> HttpResponse:
    limits.count_replay(request)
    table, visit, member = reading.table, reading.visit, is_member(request) and not is_embedded
    chapter_id = reading.chapter.pk if reading.chapter else None
    about_study = _about_study(visit, chapter_id) if visit else {}
    match, own = table.log.match, table.seats_of(reading.user_id)
    seat = own[0] if own else 0
    if reading.chapter and reading.chapter.seat is not None:
        seat = reading.chapter.seat
    setup = {
        "match": table.id,
        "chapter": chapter_id,
        "study": about_study.pop("shown", None),
        "user": request.user.get_username() if member else None,
        "may_write": member and (not visit or visit.may_edit),
        "is_embedded": is_embedded,
        "seat": seat,
        "own": own,
        "tree": viewing.tree(reading, {}),
    }
    is_quizzed = reading.chapter and reading.chapter.is_quiz and not setup["may_write"]
    row = Match.objects.get(id=table.id)
    date = days.played_on(row, days.zone_of(reading.user_id))
    return _render(
        request,
        match.game,
        setup,
        players=" – ".join(table.names),
        terms=" · ".join(part for part in (wording.terms_of(table), row.event, date) if part),
        is_over=match.over,
        is_race=match.game.is_race,
        has_engine=match.over and not is_embedded and not is_quizzed,
        is_open=disclosure.is_open(table.log),
        is_private=(visit.study if visit else table).visibility == "private",
        may_delete=table.is_import and member and table.creator_id == reading.user_id and not visit,
        visibility=visibility.narrowest(table.visibility, visit.study.visibility if visit else "public"),
        chapter=reading.chapter,
        own_studies=access.editable_studies(reading.user_id).order_by("-created_at")[:100] if member else (),
        **about_study,
        **(withheld.notes(reading) if visit and visit.may_edit else {}),
    )


@page_view
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    return _at_reading(request, readings.open_reading(request.user.pk, match_id))


@page_view
def study(request: HttpRequest, study_id: str, chapter_id: int | None = None) -> HttpResponse:
    visit = readings.visit_study(request.user.pk, study_id)
    if chapter_id is None:
        if chapters := visit.chapters():
            return redirect(chapters[0])
    elif (chapter := visit.study.chapters.filter(pk=chapter_id).first()) and visit.sees(chapter):
        return _at_reading(request, readings.open_reading(request.user.pk, chapter.match_id, chapter.pk))
    context = _about_study(visit, chapter_id)
    if chapter_id is None:
        return render(request, "study/empty.html", context | {"setup": {"study": context["shown"]}})
    return render(request, "study/gone.html", context | {"chapter_id": chapter_id}, status=404)


@page_view
@xframe_options_exempt
def embed(request: HttpRequest, match_id: str) -> HttpResponse:
    """As a visitor sees it, whoever is logged in: another site's frame must be able to do nothing."""
    chapter = checked(InChapterSerializer, request.GET.dict()).get("chapter")
    response = _at_reading(request, readings.open_reading(None, match_id, chapter), is_embedded=True)
    response["Content-Security-Policy"] = EMBEDDABLE
    return response


@page_view
def picture(request: HttpRequest, match_id: str) -> HttpResponse:
    query = checked(
        serializers.PictureRequestSerializer, {name: value for name, value in request.GET.items() if value}
    )
    limits.count_replay(request, query.get("moves", "").split())
    reading = readings.open_reading(request.user.pk, match_id, query.get("chapter"))
    return HttpResponse(
        viewing.picture(reading, query, limits.caller(request)), content_type=f"{SVG}; charset=utf-8"
    )


def _labels(option: Number | Switch | Choice) -> list[tuple[object, object]]:
    if isinstance(option, Switch):
        return [(False, "No"), (True, "Yes")]
    return [*option.values.items()] if isinstance(option, Choice) else [(one, one) for one in option.values]


@page_view
def explorer(request: HttpRequest, slug: str) -> HttpResponse:
    listing = listing_of(slug)
    game = addresses.game_in(listing, request.GET)
    choices = [
        {"option": one, "chosen": game.options.get(one.name), "values": _labels(one)}
        for one in open_options(listing)
        if not isinstance(one, Text) and (one.name in game.options or not one.only_if)
    ]
    seats = [{"alias": side, "side": ""} for side in game.sides[: game.seats]]
    tree = {
        "state": {"status": "unfinished", "seats": seats, "retired": [], "outcome": None},
        "nodes": [{"id": "1", "parent": None, "seq": 1, "main": True, "comments": [], "leads": []}],
    }
    tree |= {"is_open": True, "line": [], "notes": []}  # type: ignore[dict-item]
    tree |= {"first_number": game.move_number(game.start())}  # type: ignore[dict-item]
    return _render(request, game, {"seat": 0, "tree": tree}, choices=choices, is_open=True, is_over=True)
