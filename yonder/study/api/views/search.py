"""Routes for finding the matches that reached a position, and for a member's names in files."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games import Game
from yonder.study.actions import indexing, other_names
from yonder.study.api.serializers.viewing import (
    FoundSerializer,
    KeySearchSerializer,
    OtherNameSerializer,
    SearchSerializer,
)
from yonder.study.models import OtherName
from yonder.study.queries import reaching
from yonder.web import limits
from yonder.web.api import ApiViewSet, SignedInViewSet, listing, page_of, route
from yonder.web.paging import newest
from yonder.web.serializers import game_of

FOUND = page_of(FoundSerializer)


class SearchViewSet(ApiViewSet):
    permission_classes = [AllowAny]
    counts_changes = False

    def found(self, game: Game[Any], key: str, asked: Mapping[str, Any]) -> Response:
        indexing.add_just_ended(game.slug)
        matches: QuerySet[Any] = reaching.matches(self.request.user.pk, game, key, asked)
        page, more = newest(matches.only("created_at").prefetch_related(None), self.request._request)
        # With the whole search in it, `next` can be followed as in any other list.
        for name, value in {"key": key, "player": asked.get("player"), "side": asked.get("side")}.items():
            if more and value is not None:
                more = replace_query_param(more, name, value)
        return listing(({"match": match.id, "seq": match.reached_at} for match in page), more)

    @route("POST", FOUND, body=SearchSerializer)
    def search_position(self, request: Request, slug: str) -> Response:
        """The matches in your archive that reached the position after these moves, the newest first."""
        body = self.body()
        limits.count_replay(request, body.get("moves"))
        game = game_of(slug, body.get("options"))
        _, key = reaching.follow(request.user.pk, game, body)
        return self.found(game, key, body)

    @route("GET", FOUND, query=KeySearchSerializer)
    def search_key(self, request: Request, slug: str) -> Response:
        """The same, for a position whose key is known."""
        query = self.query()
        limits.count_replay(request)
        return self.found(game_of(slug, None), query["key"], query)


def _shown(row: OtherName) -> dict[str, Any]:
    return {"id": row.pk, "name": row.name}


class OtherNameViewSet(SignedInViewSet):
    @route("GET", page_of(OtherNameSerializer))
    def list_other_names(self, request: Request) -> Response:
        """The names that you have in files."""
        return listing(map(_shown, OtherName.objects.filter(user=self.user)))

    @route("POST", OtherNameSerializer, 201, 200, body=OtherNameSerializer)
    def add_other_name(self, request: Request) -> Response:
        """From now on, a search by position for you also finds imports with this name. Again, it is a 200."""
        row, is_new = other_names.add(self.user, self.body()["name"])
        return Response(_shown(row), 201 if is_new else 200)

    @route("DELETE <int:name_id>/", None, 204)
    def remove_other_name(self, request: Request, name_id: int) -> Response:
        """Takes a name off your list, if it is there."""
        other_names.remove(self.user, name_id)
        return Response(status=204)
