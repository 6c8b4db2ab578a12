"""The organiser's and the arbiters' pages. Their buttons call the API."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from records.match.refusal import Refusal
from yonder.pairing.crosstable import figure
from yonder.tournaments import queries
from yonder.tournaments.actions import boards, corrections
from yonder.tournaments.actions import settings as tournament_settings
from yonder.tournaments.actions.base import check_arbiter, check_may_create, check_organiser
from yonder.tournaments.api import serializers
from yonder.tournaments.meetings import meetings_of
from yonder.tournaments.pages import rewinds, rows
from yonder.tournaments.pages.forms import SettingsForm
from yonder.tournaments.pages.own import byes_of
from yonder.tournaments.pages.views.public import draw
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress
from yonder.web.game_forms import options_in
from yonder.web.pages import facts, form_view, listing_of, page_view, user_of
from yonder.web.serializers import checked


@login_required
@form_view
def new(request: HttpRequest) -> HttpResponse:
    check_may_create(user := user_of(request))
    listing = listing_of(request.GET.get("game", ""))
    rules = listing.kit.rules
    form = SettingsForm(rules, None, False, data=request.POST or None, initial=options_in(request, listing))
    done = form.saved(
        lambda body: tournament_settings.create(user, checked(serializers.NewTournamentSerializer, body)).id,
        "tournament-desk",
    )
    return done or render(
        request,
        "tournaments/new.html",
        {"form": form, "game": facts(rules)},
        status=400 if form.is_bound else 200,
    )


@login_required
@form_view
def settings(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress, user = Progress(tournament := queries.tournament_of(tournament_id)), user_of(request)
    check_organiser(user, tournament)
    if tournament.is_managed:
        raise Refusal("not_found", "A division has its league's settings.")
    form = SettingsForm(type(progress.game), tournament, bool(progress.rounds), data=request.POST or None)

    def save(body: dict[str, Any]) -> str:
        tournament_settings.change(user, tournament_id, checked(serializers.TournamentChangeSerializer, body))
        return tournament_id

    return form.saved(save, "tournament-desk") or draw(
        request,
        progress,
        "settings",
        400 if form.is_bound else 200,
        form=form,
        may_delete=queries.may_delete(progress),
    )


@login_required
@page_view
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress = Progress(tournament := queries.tournament_of(tournament_id))
    check_arbiter(request.user, tournament)
    number = len(progress.rounds)
    return draw(
        request,
        progress,
        "desk",
        number=number,
        next_number=progress.paired + 1,
        under_way=queries.pairing_progress(progress),
        boards=[rows.one_pairing(progress, pairing) for pairing in progress.pending]
        if tournament.rounds_overlap
        else rows.pairings(progress, number),
        warnings=queries.warnings(progress),
        broken=queries.round_warnings(progress, number),
        entries=progress.entries.values(),
        lines=[
            (
                entry,
                byes_of(entry),
                entry.status == "withdrawn" and not queries.why_no_return(progress, entry),
            )
            for entry in progress.entries.values()
        ],
        may_change_boards=not progress.has_preview and not boards.why_not(progress, number),
        unpaired=[
            one for one in progress.active if not any(one in b.entries for b in progress.of_round(number))
        ],
        may_unpair=not any(b.result and b.result.kind == "played" for b in progress.of_round(number)),
        forbidden=[[progress.entries[pk] for pk in pair] for pair in tournament.forbidden],
    )


@login_required
@page_view
def result(request: HttpRequest, tournament_id: str, pairing_id: int) -> HttpResponse:
    progress = Progress(tournament := queries.tournament_of(tournament_id))
    check_arbiter(request.user, tournament)
    if (pairing := progress.pairings.get(pairing_id)) not in progress.published or not pairing:
        raise Http404
    return draw(
        request,
        progress,
        "pairing",
        row=rows.one_pairing(progress, pairing),
        version=progress.version_of(pairing),
        present=_present(progress, pairing),
        meetings=[one for one in meetings_of(progress, pairing) if one.board is not None],
        has_scores=_has_scores(progress, pairing),
        playing=[leg for leg in pairing.legs if leg.is_in_play],
        rewinds=rewinds.of_pairing(progress, pairing),
        trail=queries.trail(tournament, request.user, pairing_number=pairing_id)[::-1],
    )


def _has_scores(progress: Progress, pairing: PairingState) -> bool:
    """Whether an arbiter gives the result as a score, such as 2½ to 1½."""
    return progress.tournament.has_teams or (
        progress.tournament.worth.games > 1 and len(pairing.entries) == 2
    )


def _present(progress: Progress, pairing: PairingState) -> list[dict[str, Any]]:
    """Each player's part in the result as it stands, for the form to open with."""
    result = pairing.result
    is_played = result and result.kind == "played"
    scores = progress.board_scores(pairing) if is_played and _has_scores(progress, pairing) else ()
    return [
        {
            "name": entry.name,
            "has_won": result and place in result.winners,
            "rank": int(result.ranks[place]) if result and is_played else "",
            "score": figure(scores[place]) if scores else "",
        }
        for place, entry in enumerate(pairing.entries)
    ]


@login_required
@page_view
def entry(request: HttpRequest, tournament_id: str, entry_id: int) -> HttpResponse:
    progress = queries.progress_of(tournament_id)
    found = corrections.entry_for(request.user, progress, entry_id)
    return draw(request, progress, "entry", entry=found, is_paired=queries.is_paired(progress, found))
