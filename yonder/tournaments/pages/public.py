"""What anyone can see of a tournament. Each page keeps itself up to date."""

from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from rest_framework.request import Request

from games import catalog
from records.formats.pgn.tags import scoresheets
from yonder.accounts.actions import is_member
from yonder.pairing.crosstable import figure
from yonder.pairing.standings import TIEBREAKS
from yonder.play.pages import wording
from yonder.tournaments import access, entering, exporting, presenting, tasks
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.pages import brackets, rows
from yonder.tournaments.pages.own import byes_of, outlook, why_not_back
from yonder.tournaments.progress import Progress
from yonder.web.paging import newest

MOST_ON_THE_WALL = 60


def draw(
    request: HttpRequest, progress: Progress, page: str, code: int = 200, **context: Any
) -> HttpResponse:
    """A page in the tournament's frame."""
    tournament, own = progress.tournament, progress.entry_of(request.user.pk)
    status = presenting.status(progress)
    context |= {
        "t": tournament,
        "page": page,
        "route": f"tournaments/{tournament.id}/",
        "progress": progress,
        "status": status,
        "terms": _terms(progress),
        "next_start": status != "finished" and tasks.next_start(progress),
        "own": own,
        "own_outlook": own and outlook(progress, own),
        "own_byes": own and byes_of(own),
        "why_not_back": own and why_not_back(progress, own),
        "own_match": _own_match(progress, own, request.user.pk),
        "game_names": ", ".join(dict.fromkeys(game.name for game in progress.games)),
        "is_member": is_member(request),
        "why_no_entries": entering.why_no_entries(progress),
        "rounds_ahead": range(progress.paired + 1, progress.planned + 1)
        if progress.format == "swiss"
        else (),
        "arbitrates": access.arbitrates(request.user, tournament),
        "organises": access.organises(request.user, tournament),
        "has_trf": exporting.has_trf(progress),
        "has_pgn": all(game.slug in scoresheets() for game in progress.games),
    }
    return render(request, f"tournaments/{page}.html", context, status=code)


def _terms(progress: Progress) -> str:
    """A match's "3 players" would be read here as the size of the field."""
    tournament = progress.tournament
    terms = wording.terms(tournament.game, tournament.options, tournament.clock, tournament.rated)
    return terms.replace(f"{progress.table_size} players", f"Tables of {progress.table_size}")


def _own_match(progress: Progress, own: Entry | None, user_id: int | None) -> str:
    """The one to which the page takes them. A division's correspondence games can wait."""
    is_division = progress.tournament.is_division
    boards = (
        b for b in progress.pending if own in b.entries and (progress.is_live(b.round) or not is_division)
    )
    playing = (
        leg.match_id
        for board in boards
        for leg in board.legs
        if leg.status == "playing"
        and not (own and progress.tournament.has_teams and progress.lineup(board, own)[leg.number] != user_id)
    )
    return next(playing, "")


def _open(tournament_id: str) -> Progress:
    return Progress(access.find(tournament_id))


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    alone = Tournament.objects.filter(is_division=False)
    counted = alone.annotate(count=Count("entries", filter=Q(entries__status="active")))
    past, more = newest(counted.filter(status="finished"), Request(request))
    current = list(counted.exclude(status="finished").order_by("-created_at")[:200])
    names = {slug: kit.rules.name for slug, kit in catalog.kits().items()}
    shelves = [
        (heading, [(one, names[one.game]) for one in (*current, *past) if one.status == status])
        for status, heading in [
            ("running", "In play"),
            ("registration", "Open for entries"),
            ("finished", "Finished"),
        ]
    ]
    context = {
        "shelves": shelves,
        "more": more,
        "games": names,
        "may_create": access.may_create(request.user),
    }
    return render(request, "tournaments/list.html", context | {"is_empty": not (current or past)})


@require_safe
@never_cache
def standings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _open(tournament_id)
    used = [TIEBREAKS[name] for name in progress.tournament.tiebreaks]
    has_ratings = any(entry.rating for entry in progress.entries.values())
    return draw(
        request,
        progress,
        "standings",
        rows=rows.standings(progress),
        tiebreaks=used,
        has_ratings=has_ratings,
        champions=presenting.champions(progress),
    )


@require_safe
@never_cache
def crosstable(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _open(tournament_id)
    columns, lines = rows.crosstable(progress)
    return draw(request, progress, "crosstable", columns=columns, rows=lines)


@require_safe
@never_cache
def pairings(request: HttpRequest, tournament_id: str, number: int = 0) -> HttpResponse:
    progress = _open(tournament_id)
    if number > progress.paired:
        raise Http404
    if not number and progress.tournament.is_division:
        every = [rows.one_board(progress, board) for board in progress.published]
        return draw(request, progress, "fixtures", boards=every)
    number = number or progress.paired
    boards = rows.boards(progress, number) if number else []
    return draw(
        request, progress, "round", number=number, boards=boards, numbers=range(1, progress.paired + 1)
    )


@require_safe
@never_cache
def bracket(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _open(tournament_id)
    if progress.format != "knockout":
        raise Http404
    stages = brackets.stages(progress, presenting.status(progress) == "finished")
    return draw(request, progress, "bracket", stages=stages, champions=presenting.champions(progress))


@require_safe
@never_cache
def wall(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _open(tournament_id)
    playing = [
        (b, leg, b.seating(leg.number)) for b in progress.pending for leg in b.legs if leg.status == "playing"
    ]
    return draw(request, progress, "wall", playing=playing[:MOST_ON_THE_WALL], count=len(playing))


@require_safe
@never_cache
def decisions(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _open(tournament_id)
    return draw(
        request, progress, "decisions", trail=progress.tournament.decisions.select_related("by").reverse()
    )


@require_safe
@never_cache
def player(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    progress = _open(tournament_id)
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
