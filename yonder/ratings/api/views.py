from rest_framework.request import Request
from rest_framework.response import Response

from yonder.accounts.queries import member_named
from yonder.ratings import queries
from yonder.ratings.api.serializers import LeaderSerializer, PlayerResultsSerializer, ProfileSerializer
from yonder.ratings.models import Rating
from yonder.ratings.queries import leaders
from yonder.web.api import ApiViewSet, listing, page_of, route
from yonder.web.pages import listing_of


class RatingViewSet(ApiViewSet):
    @route("GET players/<str:name>/", ProfileSerializer)
    def get_player(self, request: Request, name: str) -> Response:
        """A member's ratings. A result counts a moment after its match ends."""
        member = member_named(name, "not_found", request.user.pk)
        ratings = {
            rating.game: queries.shown(rating) for rating in Rating.objects.filter(player__user=member)
        }
        owner = {"owner": member.owner.username} if member.owner else {}
        return Response({"name": member.username, "ratings": ratings} | owner)

    @route("GET players/<str:name>/results/", PlayerResultsSerializer)
    def get_player_results(self, request: Request, name: str) -> Response:
        """How a member does by game, side and opponent, in the matches that you could list."""
        asked = member_named(name, "not_found", request.user.pk).player.pk, request.user.pk
        (by_game, by_opponent), sides = queries.tallies(*asked), queries.by_side(*asked)
        return Response(
            {
                "games": [{"game": one.name} | one.figures for one in by_game],
                "sides": [
                    {"game": game, "side": one.name or None} | one.figures
                    for game, tallies in sides.items()
                    for one in tallies
                ],
                "opponents": [{"player": one.name} | one.figures for one in by_opponent],
            }
        )

    @route("GET games/<slug:slug>/leaderboard/", page_of(LeaderSerializer))
    def get_leaderboard(self, request: Request, slug: str) -> Response:
        """The best 100 settled ratings, and then the best 100 provisional ones."""
        return listing(
            {"player": one.player.name} | queries.shown(one) for one in leaders(listing_of(slug).slug)
        )
