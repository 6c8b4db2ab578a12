"""Signing up without a team, and the organisers' page of those who have."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from yonder.leagues import queries
from yonder.leagues.actions.base import check_organiser
from yonder.leagues.actions.solo import check_takes_solo
from yonder.leagues.models import ApplicantRole
from yonder.leagues.pages.views.public import draw
from yonder.leagues.pool import ApplicantPool, shown
from yonder.web.pages import page_view


@login_required
@page_view
def sign_up(request: HttpRequest, league_id: str) -> HttpResponse:
    check_takes_solo(league := queries.league_of(league_id))
    everyone = ApplicantPool(league)
    own = shown(everyone, request.user.pk, organises=False)["own"]
    if own and own["status"] == "placed":  # for an earlier season, unless the page says that they have a team
        own = None
    answers = own["answers"] if own else dict.fromkeys(league.questions, "")
    return draw(request, league, "solo", mine=own, answers=list(answers.items()), roles=ApplicantRole.choices)


@login_required
@page_view
def pool(request: HttpRequest, league_id: str) -> HttpResponse:
    check_organiser(request.user, league := queries.league_of(league_id))
    everyone = ApplicantPool(league)
    whole = shown(everyone, request.user.pk, organises=True)
    headings = {
        "pending": "To approve",
        "approved": "Approved",
        "waiting": "Waiting list",
        "declined": "Declined",
        "placed": "In a team",
    }
    people = [one | {"answers": list(one["answers"].items())} for one in whole["applicants"]]
    by_status = {status: [one for one in people if one["status"] == status] for status in headings}
    return draw(
        request,
        league,
        "pool",
        pool=whole,
        lists=[(status, headings[status], some) for status, some in by_status.items() if some],
        waiting=by_status["waiting"],
        approved=len(everyone.approved),
    )
