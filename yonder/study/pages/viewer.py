"""One viewer serves a match's replay, a study's chapter, an embed and the explorer."""

from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from games import Game, pictures
from games.core.marks import COLOURS
from games.core.options import Number, Switch
from records import disclosure
from records.formats.pgn.tags import scoresheets
from records.match.refusal import Refusal
from records.models import Match
from records.notes.glyphs import SIGNS
from yonder.accounts.actions import is_member
from yonder.play import presenting
from yonder.play.pages import wording
from yonder.play.pages.game import SVG, facts, rules_of
from yonder.study import access, viewing, visibility
from yonder.study.access import Desk, Visit
from yonder.study.api import shapes, studies
from yonder.study.pages import days, withheld
from yonder.web import limits
from yonder.web.json import checked
from yonder.web.middleware import POLICY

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
        "has_pgn": game.slug in scoresheets(),
    }
    return render(request, "study/viewer.html", context)


def _about_study(visit: Visit, chapter_id: int | None) -> dict[str, Any]:
    shown = studies.shown(visit)
    return withheld.chapters(shown, chapter_id) | {
        "shown": shown,
        "study": visit.study,
        "is_owner": visit.is_owner,
        "members": [("contributor", shown["contributors"]), ("reader", shown["readers"])],
        "study_has_pgn": all(chapter["game"] in scoresheets() for chapter in shown["chapters"]),
    }


def _at_desk(request: HttpRequest, desk: Desk, is_embedded: bool = False) -> HttpResponse:
    limits.count_replay(request)
    table, visit, member = desk.table, desk.visit, is_member(request) and not is_embedded
    chapter_id = desk.chapter.pk if desk.chapter else None
    about_study = _about_study(visit, chapter_id) if visit else {}
    match, own = table.log.match, table.seats_of(desk.user_id)
    setup = {
        "match": table.id,
        "chapter": chapter_id,
        "study": about_study.pop("shown", None),
        "user": request.user.get_username() if member else None,
        "may_write": member and (not visit or visit.may_edit),
        "is_embedded": is_embedded,
        "seat": own[0] if own else 0,
        "own": own,
        "tree": viewing.tree(desk, {}),
    }
    is_quizzed = desk.chapter and desk.chapter.is_quiz and not setup["may_write"]
    row = Match.objects.get(id=table.id)
    date = days.played_on(row, days.zone_of(desk.user_id))
    return _render(
        request,
        match.game,
        setup,
        players=" – ".join(map(presenting.name_of, table.seats)),
        terms=" · ".join(part for part in (wording.terms_of(table), row.event, date) if part),
        is_over=match.over,
        is_race=match.game.is_race,
        has_engine=match.over and not is_embedded and not is_quizzed,
        is_open=disclosure.is_open(table.log),
        is_private=(visit.study if visit else table).visibility == "private",
        may_delete=table.is_import and member and table.creator_id == desk.user_id and not visit,
        visibility=visibility.narrowest(table.visibility, visit.study.visibility if visit else "public"),
        chapter=desk.chapter,
        own_studies=access.editable_studies(desk.user_id).order_by("-created_at")[:100] if member else (),
        **about_study,
        **(withheld.notes(desk) if visit and visit.may_edit else {}),
    )


@require_safe
@never_cache
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    return _at_desk(request, access.open_desk(request.user.pk, match_id))


@require_safe
@never_cache
def study(request: HttpRequest, study_id: str, chapter_id: int | None = None) -> HttpResponse:
    visit = access.visit(request.user.pk, study_id)
    if chapter_id is None:
        if chapters := visit.chapters():
            return redirect(chapters[0])
    elif (chapter := visit.study.chapters.filter(pk=chapter_id).first()) and visit.sees(chapter):
        return _at_desk(request, access.open_desk(request.user.pk, chapter.match_id, chapter.pk))
    context = _about_study(visit, chapter_id)
    if chapter_id is None:
        return render(request, "study/empty.html", context | {"setup": {"study": context["shown"]}})
    return render(request, "study/gone.html", context | {"chapter_id": chapter_id}, status=404)


@require_safe
@never_cache
@xframe_options_exempt
def embed(request: HttpRequest, match_id: str) -> HttpResponse:
    """As a visitor sees it, whoever is logged in: another site's frame must be able to do nothing."""
    chapter = checked(shapes.IN_CHAPTER, request.GET.dict()).get("chapter")
    response = _at_desk(request, access.open_desk(None, match_id, chapter), is_embedded=True)
    response["Content-Security-Policy"] = EMBEDDABLE
    return response


@require_safe
@never_cache
def picture(request: HttpRequest, match_id: str) -> HttpResponse:
    query = checked(shapes.PICTURE, {name: value for name, value in request.GET.items() if value})
    limits.count_replay(request, query.get("moves", "").split())
    desk = access.open_desk(request.user.pk, match_id, query.get("chapter"))
    return HttpResponse(
        viewing.picture(desk, query, limits.caller(request)), content_type=f"{SVG}; charset=utf-8"
    )


@require_safe
@never_cache
def explorer(request: HttpRequest, slug: str) -> HttpResponse:
    rules = rules_of(slug)
    declared = [option for option in rules.declared_options if isinstance(option, Number | Switch)]
    try:
        game = rules({o.name: orjson.loads(given) for o in declared if (given := request.GET.get(o.name))})
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None
    choices = [
        {
            "option": option,
            "chosen": game.options.get(option.name),
            "values": option.values if isinstance(option, Number) else (False, True),
        }
        for option in declared
    ]
    seats = [{"alias": side, "side": ""} for side in game.sides[: game.seats]]
    tree = {
        "state": {"status": "unfinished", "seats": seats, "retired": [], "outcome": None},
        "nodes": [{"id": "1", "parent": None, "seq": 1, "main": True, "comments": [], "leads": []}],
    }
    tree |= {"is_open": True, "line": [], "first_number": 1, "notes": []}  # type: ignore[dict-item]
    return _render(request, game, {"seat": 0, "tree": tree}, choices=choices, is_open=True, is_over=True)
