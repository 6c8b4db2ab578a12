"""The organiser's pages. Their buttons call the API."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import catalog
from records.match.refusal import Refusal
from yonder.accounts.actions import player_for
from yonder.leagues import access, presenting, seasons, setting_up
from yonder.leagues.api import shapes
from yonder.leagues.draft import Draft
from yonder.leagues.pages.forms import LeagueForm
from yonder.leagues.pages.public import draw, opened
from yonder.play.pages.game import rules_of
from yonder.tournaments.access import may_create
from yonder.tournaments.pages.desk import saved
from yonder.web.json import checked


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if not may_create(user := player_for(request)):
        raise Refusal("forbidden", setting_up.NOT_AN_ORGANISER)
    rules = rules_of(request.GET.get("game", ""))
    form = LeagueForm(rules, None, data=request.POST or None)
    done = saved(
        form, lambda body: setting_up.create(user, checked(shapes.NewLeague(), body)).id, "league-desk"
    )
    context = {"form": form, "game_name": rules.name}
    return done or render(request, "leagues/new.html", context, status=400 if form.is_bound else 200)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, league_id: str) -> HttpResponse:
    sides, user = opened(league_id), player_for(request)
    access.check_organiser(user, league := sides.league)
    form = LeagueForm(catalog.kit(league.game).rules, league, data=request.POST or None)

    def save(body: dict[str, Any]) -> str:
        setting_up.change(user, league_id, checked(shapes.LeagueChange(), body))
        return league_id

    return saved(form, save, "league-desk") or draw(
        request, sides, "settings", 400 if form.is_bound else 200, form=form
    )


@login_required
@require_safe
@never_cache
def desk(request: HttpRequest, league_id: str) -> HttpResponse:
    access.check_organiser(request.user, league := access.find(league_id))
    draft, season = Draft(league), league.latest_season()
    return draw(
        request,
        draft.sides,
        "desk",
        draft=presenting.draft(draft),
        levels=range(1, len(draft.drawn) + 2),
        running=presenting.season(season) if season and not season.closed_at else None,
        last_agreed=seasons.last_agreed_time(season) if season else None,
        everyone=[draft.sides.name(side) for side in draft.sides.all if side.status != "disqualified"],
    )
