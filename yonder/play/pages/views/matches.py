from typing import Any

import orjson
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from games import catalog, guides, pictures
from games.core.guide import Tip
from games.core.marks import COLOURS
from games.core.rolling import RollingGame
from records import disclosure, heartbeat, states
from records.match import plans
from records.match.refusal import Refusal
from records.models import Match
from records.table import Table
from yonder.live.runtime import run
from yonder.play import access
from yonder.play.actions import matchmaking, moves
from yonder.play.pages import repeats
from yonder.play.pages.views.games import rules_of_match
from yonder.play.queries import lists, private, tables
from yonder.web import links, sizes, wording
from yonder.web.forms import new_key
from yonder.web.pages import SVG, is_member, page_view, user_of


def _open(request: HttpRequest, match_id: str) -> Table:
    return tables.open_table(request.user.pk, match_id, request.GET.get("invite", ""))


def _tips(table: Table, user_id: int | None, own: list[int]) -> list[Tip]:
    game = table.log.match.game
    if not (user_id and own) or lists.finished_by(user_id).filter(game=game.slug).exists():
        return []
    return guides.tips(game, own[0])


@page_view
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    table, user_id = _open(request, match_id), request.user.pk
    match, own = table.log.match, table.seats_of(user_id)
    context: dict[str, Any] = {
        "id": match_id,
        "game": catalog.listings()[match.game.listed_as],
        "terms": wording.terms_of(table),
    }
    if match.terms.is_official:
        context["event"] = Match.objects.values("event", "event_round", "event_path").get(id=match_id)
    elif matchmaking.seats_to_take(table, user_id, invite=request.GET.get("invite", "")):
        return render(request, "play/invitation.html", context | _invitation(request, table))

    member, invite = is_member(request), access.invitation(table, user_id)
    if user_id and own and not match.terms.is_live:
        context["others_waiting"] = lists.next_for(user_id, after=match_id)[1]
    setup = {
        "art": pictures.art(match.game),
        "state": states.state(table, table.viewing_seat(user_id)),
        "own": own,
        "colours": COLOURS,
        "tips": _tips(table, user_id, own),
        "is_race": match.game.is_race,
        "is_unaided": match.terms.unaided,
        "has_secrets": match.game.has_secrets,
        "rolls_each_turn": isinstance(match.game, RollingGame),
        "event_path": context.get("event", {}).get("event_path"),
        "now": heartbeat.now(),
    }
    context |= {
        "setup": orjson.loads(orjson.dumps(setup)),  # json_script cannot write dataclasses
        "link": links.to_share(request, reverse("match", args=[match_id], query=invite)),
        "sections": rules_of_match(match.game),
        "may_be_invited": match.status == "waiting" and not member and not own,
        "has_hints": bool(own) and table.is_practice,
        "may_plan": len(own) == 1 and not plans.why_not(match.terms),
        "notepad": private.notepad(table, user_id) if own else None,
        "longest_notepad": sizes.NOTEPAD,
        "may_chat": bool(own) or (member and not user_of(request).is_managed),
    }
    return render(request, "play/match.html", context)


def _invitation(request: HttpRequest, table: Table) -> dict[str, Any]:
    """Others may have the same page open, so it names every seat that this one could come to."""
    match, user_id, invite = table.log.match, request.user.pk, request.GET.get("invite", "")
    own = table.seats_of(user_id)
    possible = [
        side
        for seat, side in enumerate(match.game.sides[: match.game.seats])
        if (seat in own or not own) and matchmaking.seats_to_take(table, user_id, seat, invite)
    ]
    return {
        "hosts": list(dict.fromkeys(seat.display_name for seat in table.seats if seat.joined)),
        "sides": possible,
        "by_name": bool(own),
        "needs_account": match.terms.rated and not is_member(request),
        "key": new_key(),
    }


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    _open(request, match_id)
    matchmaking.join(repeats.user_or_guest(request), match_id, invite=request.GET.get("invite", ""))
    return redirect("match", match_id)


@require_POST
def decline(request: HttpRequest, match_id: str) -> HttpResponse:
    try:
        run(moves.act(request.user.pk, _open(request, match_id), {"action": "turn_down"}))
    except Refusal as refusal:
        if refusal.code not in ("stale", "not_in_play"):
            raise
        messages.info(request, refusal.detail)
        return redirect("match", match_id)
    return redirect("lobby")


@require_safe
@cache_control(private=True, max_age=60)
def picture(request: HttpRequest, match_id: str) -> HttpResponse:
    log = _open(request, match_id).log
    return HttpResponse(
        pictures.picture(log.match.game, disclosure.view(log, log.match, None)), content_type=SVG
    )
