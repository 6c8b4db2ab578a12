"""The page on which a player lays out conditional moves."""

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import catalog, pictures
from records import heartbeat, states
from records.match import plans
from records.match.refusal import Refusal
from yonder.play.queries import private, tables
from yonder.web import sizes
from yonder.web.pages import page_view


@page_view
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    table = tables.open_table(request.user.pk, match_id)
    seat, match = private.own_seat(table, request.user.pk), table.log.match
    if reason := plans.why_not(match.terms):
        raise Refusal("not_allowed", reason)
    setup = {"art": pictures.art(match.game), "state": states.state(table, seat), "now": heartbeat.now()}
    context = {
        "id": match_id,
        "game": catalog.listings()[match.game.listed_as],
        "setup": orjson.loads(orjson.dumps(setup)),
        "longest_move": sizes.MOVE,
    }
    return render(request, "play/plan.html", context)
