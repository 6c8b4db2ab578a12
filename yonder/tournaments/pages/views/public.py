"""What anyone can see of a tournament. Each page keeps itself up to date."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from records.formats import forms
from yonder.pairing.crosstable import figure
from yonder.pairing.standings import TIEBREAKS
from yonder.play.queries.chat import read_by
from yonder.tournaments import access, queries
from yonder.tournaments.formats import FORMATS
from yonder.tournaments.formats.knockout import Knockout
from yonder.tournaments.meetings import meetings_of, open_meetings
from yonder.tournaments.models import Tournament
from yonder.tournaments.pages import brackets, preparing, rows
from yonder.tournaments.pages.own import byes_of, outlook, why_not_back
from yonder.tournaments.pairings import LegState, PairingState
from yonder.tournaments.progress import Progress
from yonder.tournaments.trf_export import has_trf
from yonder.web import wording
from yonder.web.pages import embeddable, is_member, page_view
from yonder.web.paging import newest
from yonder.web.wording import game_names

MOST_ON_THE_WALL, MOST_ON_A_ROUND = 60, 12


def draw(
    request: HttpRequest, progress: Progress, page: str, code: int = 200, **context: Any
) -> HttpResponse:
    """A page in the tournament's frame."""
    tournament, own = progress.tournament, progress.entry_of(request.user.pk)
    status = queries.status(progress)
    context |= {
        "t": tournament,
        "page": page,
        "route": f"tournaments/{tournament.id}/",
        "progress": progress,
        "status": status,
        "terms": _terms(progress),
        "next_start": status != "finished" and queries.next_start(progress),
        "own": own,
        "own_outlook": own and outlook(progress, own),
        "own_byes": own and byes_of(own),
        "why_not_back": own and why_not_back(progress, own),
        "own_match": _own_match(progress, request.user.pk),
        "game_names": ", ".join(dict.fromkeys(game.name for game in progress.games)),
        "is_member": is_member(request),
        "why_no_entries": queries.why_no_entries(progress),
        "rounds_ahead": range(progress.paired + 1, progress.planned + 1)
        if progress.format.has_asked_byes
        else (),
        "arbitrates": access.arbitrates(request.user, tournament),
        "organises": access.organises(request.user, tournament),
        "checks_in": tournament.check_in
        and (not progress.paired or progress.format.has_attendance)
        and progress.paired < progress.planned,
        "has_trf": has_trf(progress),
        "export_forms": forms.for_all_of([game.slug for game in progress.games]),
    }
    return render(request, f"tournaments/{page}.html", context, status=code)


def _terms(progress: Progress) -> str:
    """A match's "3 players" would be read here as the size of the field."""
    tournament = progress.tournament
    terms = wording.terms(tournament.game, tournament.options, tournament.clock, tournament.rated)
    return terms.replace(f"{progress.table_size} players", f"Tables of {progress.table_size}")


def _own_match(progress: Progress, user_id: int | None) -> str:
    """The one to which the page takes them. Where rounds overlap, correspondence games can wait."""
    for pairing in progress.pending:
        if user_id in pairing.users and (
            progress.is_live(pairing.round) or not progress.tournament.has_fixtures
        ):
            for meeting in meetings_of(progress, pairing):
                for leg in meeting.legs if meeting.side_of(user_id) else ():
                    if leg.status == "playing":
                        return leg.match_id
    return ""


@page_view
def tournament_list(request: HttpRequest) -> HttpResponse:
    alone = Tournament.objects.filter(is_managed=False)
    counted = alone.annotate(count=Count("entries", filter=Q(entries__status="active")))
    past, more = newest(counted.filter(status="finished"), request)
    current = list(counted.exclude(status="finished").order_by("-created_at")[:200])
    shelves = [
        (
            heading,
            [
                (one, wording.name_with(one.game, one.options), FORMATS[one.format].name)
                for one in (*current, *past)
                if one.status == status
            ],
        )
        for status, heading in [
            ("running", "In play"),
            ("registration", "Open for entries"),
            ("finished", "Finished"),
        ]
    ]
    context = {
        "shelves": shelves,
        "more": more,
        "games": game_names(),
        "listings": wording.listing_names(),
        "may_create": access.may_create(request.user),
    }
    return render(request, "tournaments/list.html", context | {"is_empty": not (current or past)})


@page_view
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    used = [TIEBREAKS[name] for name in progress.tournament.tiebreaks]
    has_ratings = any(entry.rating for entry in progress.entries.values())
    return draw(
        request,
        progress,
        "standings",
        rows=rows.standings(progress),
        tiebreaks=used,
        has_ratings=has_ratings,
        champions=queries.champions(progress),
    )


@page_view
def crosstable(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    columns, lines = rows.crosstable(progress)
    return draw(request, progress, "crosstable", columns=columns, rows=lines)


@page_view
def of_round(request: HttpRequest, tournament_id: str, number: int = 0) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    if number > progress.paired:
        raise Http404
    if not number and progress.tournament.has_fixtures:
        every = [rows.one_pairing(progress, pairing) for pairing in progress.published]
        return draw(request, progress, "fixtures", boards=every, numbers=range(1, progress.paired + 1))
    number = number or progress.paired
    pairings = rows.pairings(progress, number) if number else []
    return draw(
        request,
        progress,
        "round",
        number=number,
        boards=pairings,
        numbers=range(1, progress.paired + 1),
        deadlines=progress.rounds[number - 1] if number else None,
        playing=_playing(progress, progress.of_round(number))[:MOST_ON_A_ROUND],
        coming=sorted(
            (
                one
                for one in open_meetings(progress)
                if one.pairing.round == number and one.plan.starts_at and one.is_arrangeable
            ),
            key=lambda one: one.plan.starts_at or timezone.now(),
        ),
        preparations=[
            link
            for pairing in progress.of_round(number)
            for link in preparing.links(progress, pairing, request.user.pk)
        ],
    )


@page_view
def bracket(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    if not isinstance(progress.format, Knockout):
        raise Http404
    stages = brackets.stages(progress.format, queries.status(progress) == "finished")
    return draw(request, progress, "bracket", stages=stages, champions=queries.champions(progress))


def _playing(
    progress: Progress, pairings: Iterable[PairingState]
) -> list[tuple[PairingState, LegState, list[str]]]:
    """Each game in play, with the names of those in its seats."""
    return [
        (pairing, leg, list(map(meeting.name_of, pairing.seating(leg.number))))
        for pairing in pairings
        for meeting in meetings_of(progress, pairing)
        for leg in meeting.legs
        if leg.is_in_play
    ]


@page_view
def wall(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    playing = _playing(progress, progress.pending)
    return draw(request, progress, "wall", playing=playing[:MOST_ON_THE_WALL], count=len(playing))


@page_view
def decisions(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    return draw(request, progress, "decisions", trail=queries.trail(progress.tournament, request.user)[::-1])


@page_view
def player(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    if not (row := next((row for row in progress.standings() if row.player.number == number), None)):
        raise Http404
    return draw(
        request,
        progress,
        "player",
        entry=progress.by_number[number],
        rank=row.rank,
        points=figure(row.player.points),
        games=rows.card(progress, row),
        has_dummies=any(term.is_dummy for term in row.terms),
        figures=rows.explained(progress, row),
    )


@page_view
def news(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    return draw(request, progress, "news", posts=read_by(request.user.pk, progress.tournament.room))


@page_view
@embeddable
def embed(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    context = {"event": progress.tournament, "rows": rows.standings(progress)}
    return render(request, "tournaments/embed.html", context)
