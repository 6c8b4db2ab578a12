"""The games that reached a position, and the names under which a member is found in them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from records.match.refusal import Refusal
from yonder.accounts.queries import signed_in
from yonder.study import addresses
from yonder.study.actions import indexing
from yonder.study.api.serializers.viewing import KeySearchSerializer
from yonder.study.models import OtherName
from yonder.study.pages import days, rows
from yonder.study.queries import reaching
from yonder.web import limits, sizes
from yonder.web.pages import MembersOnly, listing_of, page_view
from yonder.web.paging import newest
from yonder.web.serializers import checked


@page_view
def by_position(request: HttpRequest, slug: str) -> HttpResponse:
    """The address has the game's options, and then `moves` between spaces or a position's `key`."""
    listing, asked = listing_of(slug), {name: value for name, value in request.GET.items() if value}
    moves = request.GET.get("moves", "").split()
    limits.count_replay(request, moves)
    game = addresses.game_in(listing, asked)
    whose = {name: asked[name] for name in ("player", "side") if name in asked}
    context: dict[str, Any] = {
        "name": listing.name,
        "asked": asked,
        "kept": {name: value for name, value in asked.items() if name not in (*whose, "cursor")},
        "sides": {str(seat): side for seat, side in enumerate(game.sides[: game.seats])},
        "explorer": addresses.of_game("explorer", game, **whose),
    }
    try:
        steps, key = reaching.follow(None if "key" in asked else request.user.pk, game, {"moves": moves})
        context["explorer"] += addresses.of_line(steps)
        query = checked(KeySearchSerializer, {"key": key} | asked)
        indexing.add_just_ended(game.slug)
        found = reaching.matches(request.user.pk, game, query["key"], query)
        page, context["more"] = newest(found, request)
    except Refusal as refusal:
        return render(request, "study/search.html", context | {"problem": refusal.message}, status=400)
    zone = days.zone_of(request.user.pk)
    return render(
        request,
        "study/search.html",
        context | {"rows": [rows.of_match(one, zone, signed_in(request)) for one in page]},
    )


class OtherNamesPage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        context = {"names": OtherName.objects.filter(user=self.user), "longest": sizes.NAME}
        return render(request, "study/other_names.html", context)
