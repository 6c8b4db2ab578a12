from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import catalog
from records.match.refusal import Refusal
from yonder.accounts.models import Block, User
from yonder.play.api.replies import page_of
from yonder.play.api.shapes import Shape
from yonder.play.api.views import Route, described
from yonder.play.pages.game import facts, rules_of
from yonder.ratings import profiles, skills
from yonder.ratings.models import PROVISIONAL_ABOVE, Rating

LEADERS = 100


def _player(name: str) -> User:
    if not (player := User.objects.member_named(name)):
        raise Refusal("not_found", f"Nobody here is called {name!r}.")
    return player


def _leaders(slug: str) -> list[Rating]:
    """Those whose rating is settled come first."""
    best: QuerySet[Rating] = Rating.objects.filter(game=rules_of(slug).slug, user__is_active=True)
    best = best.select_related("user").order_by("-mu")
    return [
        *best.filter(sigma__lte=PROVISIONAL_ABOVE)[:LEADERS],
        *best.filter(sigma__gt=PROVISIONAL_ABOVE)[:LEADERS],
    ]


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, names = _player(name), {slug: kit.rules.name for slug, kit in catalog.kits().items()}
    by_game, by_opponent = profiles.tallies(player.pk, request.user.pk)
    current, histories = Rating.objects.filter(user=player), profiles.histories(player.pk)
    ratings = [
        {"game": names[now.game], "now": now, "chart": mark_safe(profiles.chart(history, skills.START))}
        for now in current.order_by("-games", "game")
        if (history := histories.get(now.game))
    ]
    is_blocked = Block.objects.filter(blocker=request.user.pk or 0, blocked=player).exists()
    context = {"player": player, "ratings": ratings, "by_opponent": by_opponent, "is_blocked": is_blocked}
    return render(
        request,
        "ratings/profile.html",
        context | {"by_game": [(names[t.name], t) for t in by_game], "games": names.items()},
    )


@require_safe
def leaderboard(request: HttpRequest, slug: str = "") -> HttpResponse:
    games = [facts(kit.rules) for kit in catalog.kits().values()]
    rated = Rating.objects.filter(user__is_active=True).select_related("user")
    best = rated.annotate(is_unsure=Q(sigma__gt=PROVISIONAL_ABOVE)).order_by("game", "is_unsure", "-mu")
    tops = {rating.game: rating for rating in best.distinct("game")}
    context = {"games": [(game, tops.get(game["slug"])) for game in games]}
    chosen = {"game": facts(rules_of(slug)), "leaders": _leaders(slug)} if slug else {}
    return render(request, "ratings/leaderboard.html", {**context, **chosen})


class Leader(Shape):
    player = serializers.CharField()
    rating = serializers.IntegerField()
    games = serializers.IntegerField()
    provisional = serializers.BooleanField()


class Profile(Shape):
    name = serializers.CharField()
    owner = serializers.CharField(required=False, help_text="Only a bot has one.")
    ratings = serializers.DictField(help_text='By game: {"rating", "games", "provisional"}.')


class Player(Route):
    @described("get_player", Profile)
    def get(self, request: Request, name: str) -> Response:
        """A member's ratings. A result counts a moment after its match ends."""
        player = _player(name)
        ratings = {rating.game: profiles.shown(rating) for rating in Rating.objects.filter(user=player)}
        owner = {"owner": player.owner.username} if player.owner else {}
        return Response({"name": player.username, "ratings": ratings} | owner)


class Leaders(Route):
    @described("get_leaderboard", page_of(Leader))
    def get(self, request: Request, slug: str) -> Response:
        """The best 100 settled ratings, and then the best 100 provisional ones."""
        results = [{"player": rating.user.username} | profiles.shown(rating) for rating in _leaders(slug)]
        return Response({"results": results, "next": None})
