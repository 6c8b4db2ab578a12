"""The pages of an event over the board."""

import segno
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from records.match.refusal import Refusal
from yonder.tournaments import marks, prizes, queries, slips
from yonder.tournaments.actions import slips as reporting
from yonder.tournaments.actions.base import check_arbiter
from yonder.tournaments.pages import rows, sheets
from yonder.tournaments.pages.views.public import draw
from yonder.tournaments.progress import Progress
from yonder.web import links
from yonder.web.pages import form_view, page_view

KEYS = {"1-0": "1", "1/2-1/2": "5 = d", "0-1": "0", "+-": "+", "-+": "-", "--": "x"}


def _at_desk(request: HttpRequest, tournament_id: str) -> Progress:
    check_arbiter(request.user, tournament := queries.tournament_of(tournament_id))
    return Progress(tournament)


def _check_round(progress: Progress, number: int) -> None:
    if not 1 <= number <= progress.paired:
        raise Http404


@login_required
@page_view
def check_in(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _at_desk(request, tournament_id)
    number = progress.paired + 1
    return draw(
        request,
        progress,
        "check_in",
        is_for_arbiters=True,
        number=number,
        lines=[
            (one, str(number) in one.byes)
            for one in sorted(progress.active, key=lambda one: one.name.casefold())
        ],
        count=sum(one.checked_in for one in progress.active),
    )


@login_required
@page_view
def results(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    tournament = (progress := _at_desk(request, tournament_id)).tournament
    if number == progress.paired + 1 and (tournament.pairing_since or tournament.trouble):
        return redirect("tournament-desk", tournament_id)  # which shows how its pairing goes
    _check_round(progress, number)
    boards = sheets.boards(progress, number)
    return draw(
        request,
        progress,
        "results",
        is_for_arbiters=True,
        number=number,
        numbers=range(1, progress.paired + 1),
        boards=boards,
        missing=sum(not one["pairing"].result for one in boards),
        earlier=sorted({pairing.round for pairing in progress.pending if pairing.round < number}),
        choices=[
            {
                "mark": mark,
                "label": marks.PRINTED[mark],
                "keys": KEYS[mark],
                "kind": result.kind,
                "winner": "".join(map(str, result.winners)),
            }
            for mark, result in marks.MARKS.items()
        ],
    )


@page_view
def by_name(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    _check_round(progress := queries.progress_of(tournament_id), number)
    return draw(request, progress, "by_name", number=number, lines=sheets.by_name(progress, number))


@login_required
@page_view
def result_slips(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    _check_round(progress := _at_desk(request, tournament_id), number)
    boards = sheets.boards(progress, number)
    for board in boards:
        if progress.tournament.players_report and board["takes_mark"]:
            board["link"] = links.to_share(request, slips.path_of(board["pairing"].id))
            picture = segno.make_qr(board["link"]).svg_inline(omitsize=True, light="#fff")
            board["code"] = mark_safe(picture)
    is_local = links.is_local(links.to_share(request))
    return draw(
        request, progress, "slips", is_for_arbiters=True, number=number, boards=boards, is_local=is_local
    )


@never_cache
@form_view
def slip(request: HttpRequest, code: str) -> HttpResponse:
    progress, pairing = queries.pairing_of(slips.pairing_id_of(code))
    if request.method == "POST":
        if (mark := request.POST.get("mark")) not in marks.PLAYED:
            raise Refusal("bad_request", "Choose one of the three results.")
        if not pairing.result:
            reporting.report(code, mark)
        return redirect(request.path)
    choices = [(mark, marks.PRINTED[mark], pairing.verdict(marks.MARKS[mark])) for mark in marks.PLAYED]
    return draw(request, progress, "slip", board=sheets.board(progress, pairing), choices=choices)


@page_view
def projector(request: HttpRequest, tournament_id: str) -> HttpResponse:
    number = (progress := queries.progress_of(tournament_id)).paired
    return draw(
        request,
        progress,
        "projector",
        number=number,
        lines=sheets.by_name(progress, number) if number else [],
        boards=sheets.boards(progress, number),
        rows=rows.standings(progress),
    )


@login_required
@page_view
def prize_list(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = _at_desk(request, tournament_id)
    return draw(request, progress, "prizes", is_for_arbiters=True, prizes=prizes.awarded(progress))
