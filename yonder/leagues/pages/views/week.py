"""A league's announcements, a player's absences, and the record of conduct."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from yonder.leagues import availability, conduct, queries
from yonder.leagues.actions.absences import subject
from yonder.leagues.models import SanctionKind
from yonder.leagues.pages.views.public import draw
from yonder.leagues.sides import Sides, member_names, people_of
from yonder.play.queries.chat import read_by
from yonder.tournaments.access import arbitrates, organises
from yonder.web.pages import page_view, user_of


@page_view
def news(request: HttpRequest, league_id: str) -> HttpResponse:
    league = queries.league_of(league_id)
    return draw(request, league, "news", posts=read_by(request.user.pk, league.room))


@login_required
@page_view
def absences(request: HttpRequest, league_id: str) -> HttpResponse:
    league, user = queries.league_of(league_id), user_of(request)
    sides = Sides(league, Q(captain__user=user))
    player = subject(user, league, request.GET.get("player"))
    others = [
        one.name for side in sides.all if side.team and side.captain_user == user.pk for one in side.players
    ]
    if organises(user, league):
        others = [one.player.name for one in people_of(Sides(league)).values()]
    return draw(
        request,
        league,
        "absences",
        player=player,
        seasons=availability.shown(league, player),
        others=sorted(set(others)),
    )


@login_required
@page_view
def sanctions(request: HttpRequest, league_id: str) -> HttpResponse:
    league = queries.league_of(league_id)
    return draw(
        request,
        league,
        "conduct",
        sanctions=conduct.shown(conduct.seen_by(request.user, league)),
        kinds=SanctionKind.choices,
        names=member_names(league) if arbitrates(request.user, league) else [],
    )
