"""What anyone can see of a league. Each page keeps itself up to date."""

from functools import lru_cache
from typing import Any

from django.core.paginator import Page
from django.db.models import Count, Exists, Max, Min, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from records.formats import forms
from records.match.clocks import is_live
from yonder.leagues import access, agenda, conduct, queries, terms
from yonder.leagues.availability import takes_absences
from yonder.leagues.history.export import has_games
from yonder.leagues.history.plan import takes_history
from yonder.leagues.models import League, Place, Season, Side
from yonder.leagues.pages.presets import PRESETS
from yonder.leagues.sides import Sides, by_name, running_place
from yonder.play.queries.chat import read_by
from yonder.study import markup
from yonder.tournaments.access import arbitrates, may_create
from yonder.web import wording
from yonder.web.pages import embeddable, is_member, page_view
from yonder.web.paging import newest, numbered
from yonder.web.wording import rules_in_lists

DIVISIONS_A_PAGE, SIDES_A_PAGE = 6, 50


def _game_names(league: League) -> str:
    return ", ".join(dict.fromkeys(rules_in_lists(one["game"]).name for one in league.games))


def _listed_names(league: League) -> str:
    return ", ".join(dict.fromkeys(wording.name_with(one["game"], one["options"]) for one in league.games))


def draw(request: HttpRequest, league: League, page: str, code: int = 200, **context: Any) -> HttpResponse:
    """A page in the league's frame."""
    sides = Sides(league, Side.has_user(request.user.pk or 0))
    own = sides.of(request.user.pk)
    latest, place = league.latest_season(), own and running_place(own)
    context |= {
        "league": league,
        "page": page,
        "route": f"leagues/{league.id}/",
        "game_names": _game_names(league),
        "terms": wording.terms(league.game, league.options, league.clock, league.rated),
        "latest": latest,
        "next_number": league.number_after(latest),
        "own": own,
        "own_place": place if place and not place.has_left_season else None,
        "annuls": latest and latest.divisions.filter(tournament__leaver_rule="annul").exists(),
        "speaks": own and (not own.team or own.captain_user == request.user.pk),
        "may_return": own and access.may_return_unasked(own),
        "obstacle": own and sides.obstacle(own),
        "is_member": is_member(request),
        "is_for_pairs": terms.is_for_pairs(league),
        "is_applicant": league.takes_applicants
        and league.applicants.filter(player__user=request.user.pk or 0).exclude(status="placed").exists(),
        "arbitrates": arbitrates(request.user, league),
        "has_sanctions": is_member(request) and conduct.seen_by(request.user, league).exists(),
        "takes_absences": takes_absences(league),
        "takes_history": takes_history(league),
        "organises": access.organises(request.user, league),
    }
    return render(request, f"leagues/{page}.html", context, status=code)


@page_view
def listing(request: HttpRequest) -> HttpResponse:
    counted = League.objects.annotate(
        count=Count("sides", filter=Q(sides__status="in"), distinct=True), season=Max("seasons__number")
    )
    page, more = newest(counted, request)
    context = {
        "leagues": [(league, _listed_names(league)) for league in page],
        "more": more,
        "games": wording.listing_names(),
        "presets": PRESETS,
        "may_create": may_create(request.user),
        "is_member": is_member(request),
    }
    return render(request, "leagues/list.html", context)


@page_view
def tables(request: HttpRequest, league_id: str, number: int | None = None) -> HttpResponse:
    league = queries.league_of(league_id)
    if not (season := league.latest_season() if number is None else queries.season_of(league, number)):
        page = numbered(league.sides.filter(status="in"), SIDES_A_PAGE, request)
        shown: dict[str, Any] = {"entered": Side.with_players(page)}
    else:
        page = _divisions_shown(request, season)
        is_own = request.user.pk and not season.closed_at
        shown = {
            "season": queries.season(season, list(page)),
            "fixtures": agenda.fixtures(request.user.pk or 0, timezone.now(), league) if is_own else [],
        }
    posts = read_by(request.user.pk, league.room, 1) if number is None else []
    return draw(request, league, "tables", posts=posts, pages=page, **shown)


def _divisions_shown(request: HttpRequest, season: Season) -> "Page[Any]":
    """Their ids. Unless a page is asked for, it is the one with the reader's own division."""
    ids = list(season.divisions.values_list("id", flat=True))
    own = Place.objects.filter(
        division__in=ids, side__in=Side.objects.filter(Side.has_user(request.user.pk or 0))
    )
    place = min(map(ids.index, own.values_list("division", flat=True)), default=0)
    return numbered(ids, DIVISIONS_A_PAGE, request, place // DIVISIONS_A_PAGE + 1)


@page_view
def history(request: HttpRequest, league_id: str) -> HttpResponse:
    league = queries.league_of(league_id)
    with_rule_books = set(league.seasons.exclude(rule_book="").values_list("number", flat=True))
    return draw(
        request,
        league,
        "history",
        seasons=queries.history(league)[::-1],
        with_rule_books=with_rule_books,
        export_forms=forms.for_all_of([one["game"] for one in league.games]) if has_games(league) else (),
    )


@page_view
def members(request: HttpRequest, league_id: str) -> HttpResponse:
    league = queries.league_of(league_id)
    listed = league.sides.filter(Q(status="in") | Exists(Place.objects.filter(side=OuterRef("pk"))))
    sides = Side.with_players(page := numbered(by_name(listed), SIDES_A_PAGE, request))
    is_title = Q(is_champion=True, division__season__closed_at__isnull=False)
    careers = Place.objects.filter(side__in=sides).values("side").order_by()
    careers = careers.annotate(
        seasons=Count("division__season", distinct=True),
        best=Min("division__level"),
        titles=Count("id", filter=is_title),
    )
    by_side = {career["side"]: career for career in careers}
    rows = [queries.side(side) | by_side.get(side.pk, {}) for side in sides]
    return draw(request, league, "members", rows=rows, pages=page)


@page_view
def member(request: HttpRequest, league_id: str, side_id: int) -> HttpResponse:
    league = queries.league_of(league_id)
    path = queries.path(side := Sides(league, Q(pk=side_id)).with_id(side_id))
    return draw(
        request,
        league,
        "member",
        side=queries.side(side),
        seasons=list(dict.fromkeys(step["season"] for step in path)),
        players=side.players,
        has_invited=not all(player.user_id for player in side.players),
        levels=_by_level(path),
        imported={step["season"] for step in path if step["imported"]},
        manages=side.team
        and (side.captain_user == request.user.pk or access.organises(request.user, league)),
    )


def _by_level(path: list[dict[str, Any]]) -> list[tuple[str, list[dict[str, Any] | None]]]:
    """Each level's name, with its step of each season."""
    steps = {(step["level"], step["season"]): step for step in path}
    seasons, rows = dict.fromkeys(step["season"] for step in path), []
    for level in range(1, max((step["level"] for step in path), default=0) + 1):
        own = [steps.get((level, season)) for season in seasons]
        names = ", ".join(dict.fromkeys(step["division"] for step in own if step))
        if names or all(step["division"] == f"Division {step['level']}" for step in path):
            rows.append((names or f"Division {level}", own))
    return rows


@lru_cache(maxsize=32)
def _as_html(rule_book: str) -> SafeString:
    return mark_safe(markup.as_markdown(rule_book, most_steps=len(rule_book) // 2 + markup.MOST_STEPS))


@page_view
def rules(request: HttpRequest, league_id: str, number: int | None = None) -> HttpResponse:
    """The rule book is a season's, or else the running one's, or the next one's."""
    league = queries.league_of(league_id)
    season = (
        league.seasons.filter(closed_at=None).last() if number is None else queries.season_of(league, number)
    )
    is_changed = season and season.rule_book != league.rule_book
    return draw(
        request,
        league,
        "rules",
        days=terms.stage_lengths(league),
        games=terms.games_of(league),
        tiebreaks=terms.tiebreak_names(league),
        is_live=is_live(league.clock) or terms.games_of(league)[0].is_race,
        season=season,
        is_past=number is not None and season != league.latest_season(),
        rule_book=_as_html((season or league).rule_book),
        next_rule_book=_as_html(league.rule_book) if is_changed and number is None else "",
    )


@page_view
@embeddable
def embed(request: HttpRequest, league_id: str) -> HttpResponse:
    """The latest season's tables."""
    season = (league := queries.league_of(league_id)).latest_season()
    return render(
        request,
        "leagues/embed.html",
        {"event": league, "league": league, "season": season and queries.season(season)},
    )
