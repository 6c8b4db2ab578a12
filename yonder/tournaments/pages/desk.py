"""The organiser's and the arbiters' pages. Their buttons call the API."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from records.match.refusal import Refusal
from yonder.accounts.actions import player_for
from yonder.pairing.crosstable import figure
from yonder.play.pages.game import facts, rules_of
from yonder.tournaments import access, corrections, entering, rounds, setting_up
from yonder.tournaments.api import shapes
from yonder.tournaments.boards import Board
from yonder.tournaments.pages import rows
from yonder.tournaments.pages.forms import SettingsForm, TermsForm
from yonder.tournaments.pages.own import byes_of
from yonder.tournaments.pages.public import draw
from yonder.tournaments.progress import Progress
from yonder.web.json import checked


def saved(
    form: TermsForm, save: Callable[[dict[str, Any]], str], then: str = "tournament-desk"
) -> HttpResponse | None:
    if not form.is_valid():
        return None
    try:
        return redirect(then, save(form.body()))
    except Refusal as refusal:
        name, _, detail = refusal.detail.partition(": ")
        form.add_error(*(name, detail) if name in form.fields else (None, refusal.detail))
        return None


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    access.check_may_create(user := player_for(request))
    rules = rules_of(request.GET.get("game", ""))
    form = SettingsForm(rules, None, False, data=request.POST or None)
    done = saved(form, lambda body: setting_up.create(user, checked(shapes.NewTournament(), body)).id)
    return done or render(
        request,
        "tournaments/new.html",
        {"form": form, "game": facts(rules)},
        status=400 if form.is_bound else 200,
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress, user = Progress(tournament := access.find(tournament_id)), player_for(request)
    access.check_organiser(user, tournament)
    if tournament.is_division:
        raise Refusal("not_found", "A division has its league's settings.")
    form = SettingsForm(type(progress.game), tournament, bool(progress.rounds), data=request.POST or None)

    def save(body: dict[str, Any]) -> str:
        setting_up.change(user, tournament_id, checked(shapes.TournamentChange(), body))
        return tournament_id

    return saved(form, save) or draw(
        request,
        progress,
        "settings",
        400 if form.is_bound else 200,
        form=form,
        may_delete=setting_up.may_delete(progress),
    )


@login_required
@require_safe
@never_cache
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = Progress(tournament := access.find(tournament_id))
    access.check_arbiter(request.user, tournament)
    number = len(progress.rounds)
    return draw(
        request,
        progress,
        "desk",
        number=number,
        next_number=progress.paired + 1,
        boards=[rows.one_board(progress, board) for board in progress.pending]
        if tournament.is_division
        else rows.boards(progress, number),
        warnings=setting_up.warnings(progress),
        broken=rounds.warnings(progress, number),
        entries=progress.entries.values(),
        lines=[
            (
                entry,
                byes_of(entry),
                entry.status == "withdrawn" and not entering.why_no_return(progress, entry),
            )
            for entry in progress.entries.values()
        ],
        may_unpair=not any(b.result and b.result.kind == "played" for b in progress.of_round(number)),
        forbidden=[[progress.entries[pk] for pk in pair] for pair in tournament.forbidden],
    )


@login_required
@require_safe
@never_cache
def pairing(request: HttpRequest, tournament_id: str, pairing_id: int) -> HttpResponse:
    progress = Progress(tournament := access.find(tournament_id))
    access.check_arbiter(request.user, tournament)
    if (board := progress.boards.get(pairing_id)) not in progress.published or not board:
        raise Http404
    return draw(
        request,
        progress,
        "pairing",
        row=rows.one_board(progress, board),
        version=progress.version_of(board),
        present=_present(progress, board),
        playing=[leg for leg in board.legs if leg.status == "playing"],
        trail=tournament.decisions.filter(pairing_number=pairing_id).select_related("by").reverse(),
    )


def _present(progress: Progress, board: Board) -> list[dict[str, Any]]:
    """Each player's part in the result as it stands, for the form to open with."""
    result = board.result
    is_played = result and result.kind == "played"
    scores = progress.board_scores(board) if is_played and progress.tournament.has_teams else ()
    return [
        {
            "name": entry.name,
            "has_won": result and place in result.winners,
            "rank": int(result.ranks[place]) if result and is_played else "",
            "score": figure(scores[place]) if scores else "",
        }
        for place, entry in enumerate(board.entries)
    ]


@login_required
@require_safe
@never_cache
def entry(request: HttpRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    progress = Progress(access.find(tournament_id))
    found = corrections.entry_for(request.user, progress, entry_id)
    return draw(request, progress, "entry", entry=found, is_paired=corrections.is_paired(progress, found))
