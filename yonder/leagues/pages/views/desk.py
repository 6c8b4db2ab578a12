"""The organiser's pages. Their buttons call the API."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import catalog
from yonder.leagues import queries
from yonder.leagues.actions import settings as league_settings
from yonder.leagues.actions.base import check_may_create, check_organiser
from yonder.leagues.api import serializers
from yonder.leagues.draft import SeasonDraft
from yonder.leagues.history import queries as history
from yonder.leagues.history.plan import check_takes_history
from yonder.leagues.models import WebhookFormat
from yonder.leagues.pages.forms import LeagueForm
from yonder.leagues.pages.presets import PRESETS
from yonder.leagues.pages.views.public import DIVISIONS_A_PAGE, draw
from yonder.leagues.sides import Sides, people_of
from yonder.web import sizes
from yonder.web.game_forms import options_in
from yonder.web.pages import form_view, listing_of, page_view, user_of
from yonder.web.paging import numbered
from yonder.web.serializers import checked


@login_required
@form_view
def new(request: HttpRequest) -> HttpResponse:
    check_may_create(user := user_of(request))
    listing = listing_of(request.GET.get("game", ""))
    preset = PRESETS.get(request.GET.get("preset", ""))
    rules = listing.kit.rules
    initial = {**(preset.fields if preset else {}), **options_in(request, listing)}
    form = LeagueForm(rules, None, data=request.POST or None, initial=initial)
    done = form.saved(
        lambda body: league_settings.create(user, checked(serializers.NewLeagueSerializer, body)).id,
        "league-desk",
    )
    context = {"form": form, "game_name": rules.name}
    return done or render(request, "leagues/new.html", context, status=400 if form.is_bound else 200)


@login_required
@form_view
def settings(request: HttpRequest, league_id: str) -> HttpResponse:
    check_organiser(user := user_of(request), league := queries.league_of(league_id))
    form = LeagueForm(catalog.kit(league.game).rules, league, data=request.POST or None)

    def save(body: dict[str, Any]) -> str:
        league_settings.change(user, league_id, checked(serializers.LeagueChangeSerializer, body))
        return league_id

    return form.saved(save, "league-desk") or draw(
        request,
        league,
        "settings",
        400 if form.is_bound else 200,
        form=form,
        webhook_formats=WebhookFormat.choices,
    )


@login_required
@page_view
def desk(request: HttpRequest, league_id: str) -> HttpResponse:
    check_organiser(request.user, league := queries.league_of(league_id))
    season = (draft := SeasonDraft(league)).latest
    return draw(
        request,
        league,
        "desk",
        draft=(shown := queries.draft(draft)),
        pages=numbered(shown["divisions"], DIVISIONS_A_PAGE, request),
        levels=range(1, len(draft.drawn) + 2),
        running=queries.season(season, []) if season and not season.closed_at else None,
        divisions=season.divisions.defer("posted") if season else (),
        last_agreed=queries.last_agreed_time(season) if season else None,
        everyone=[side.name for side in draft.sides.all if side.status != "disqualified"],
    )


@login_required
@page_view
def rule_book(request: HttpRequest, league_id: str) -> HttpResponse:
    league = queries.league_of(league_id)
    check_organiser(request.user, league)
    return draw(request, league, "rule_book", book=queries.rule_book(league), longest=sizes.RULE_BOOK)


@login_required
@page_view
def past(request: HttpRequest, league_id: str) -> HttpResponse:
    check_organiser(request.user, league := queries.league_of(league_id))
    check_takes_history(league)
    sides = Sides(league)
    known = {one.player.name for one in people_of(sides).values()} | {side.team for side in sides.all}
    who = "two teams, perhaps a board's two players," if league.boards else "two players"
    hint = f"Each row has a season, a division, a round, {who} and a result such as 1-0."
    return draw(
        request, league, "past", hint=hint, known=sorted(filter(None, known)), **history.whole(league)
    )
