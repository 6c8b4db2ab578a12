from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from games import catalog
from yonder.accounts.models import Block
from yonder.accounts.queries import member_named
from yonder.ratings import queries, skills
from yonder.ratings.models import PROVISIONAL_ABOVE, Rating, StartingRating
from yonder.ratings.pages import chart
from yonder.ratings.queries import leaders
from yonder.web.pages import listing_of
from yonder.web.wording import game_names, listed_name, rules_in_lists


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    member, names = member_named(name, "not_found", request.user.pk), game_names()
    by_game, by_opponent = queries.tallies(member.player.pk, request.user.pk)
    current, histories = Rating.objects.filter(player__user=member), queries.histories(member.player.pk)
    starts = dict(StartingRating.objects.filter(player__user=member).values_list("game", "rating"))
    ratings = [
        {
            "game": listed_name(now.game),
            "now": now,
            "chart": mark_safe(chart.chart(histories[now.game], starts.get(now.game, skills.START)))
            if now.game in histories
            else "",
        }
        for now in current.order_by("-games", "game")
    ]
    is_blocked = Block.objects.filter(blocker=request.user.pk or 0, blocked=member).exists()
    context = {"player": member, "ratings": ratings, "by_opponent": by_opponent, "is_blocked": is_blocked}
    sides = queries.by_side(member.player.pk, request.user.pk)
    games = [(rules_in_lists(tally.name).name, tally, sides.get(tally.name, [])) for tally in by_game]
    return render(request, "ratings/profile.html", context | {"by_game": games, "games": names.items()})


@require_safe
def leaderboard(request: HttpRequest, slug: str = "") -> HttpResponse:
    games = catalog.listings().values()
    rated = Rating.objects.filter(games__gt=0, player__user__is_active=True).select_related("player__user")
    best = rated.annotate(is_unsure=Q(sigma__gt=PROVISIONAL_ABOVE)).order_by("game", "is_unsure", "-mu")
    tops = {rating.game: rating for rating in best.distinct("game")}
    context = {"games": [(game, tops.get(game.slug)) for game in games]}
    chosen = {"game": listing_of(slug), "leaders": leaders(slug)} if slug else {}
    return render(request, "ratings/leaderboard.html", {**context, **chosen})
