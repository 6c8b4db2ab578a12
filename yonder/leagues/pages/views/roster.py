"""The organisers' page of the roster, and its file."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from yonder.leagues import invitations, queries, terms, uploads
from yonder.leagues.actions.base import check_organiser
from yonder.leagues.models import League, RosterUpload
from yonder.leagues.pages.views.public import SIDES_A_PAGE, draw
from yonder.spreadsheets import writing
from yonder.web.links import to_share
from yonder.web.pages import page_view
from yonder.web.paging import numbered

COLUMNS = ("name", "email", "rating", "division", "team", "invitation")


def _hint(league: League) -> str:
    hint = "Each row has a name, and perhaps an email, a rating and a division."
    if league.boards:
        return f"{hint} It also has a team, whose first row is its captain." + (
            " Those without one are put into teams later." if league.takes_solo else ""
        )
    return (
        f"{hint} It also has a team, which is the same for two partners."
        if terms.is_for_pairs(league)
        else hint
    )


@login_required
@page_view
def roster(request: HttpRequest, league_id: str) -> HttpResponse:
    check_organiser(request.user, league := queries.league_of(league_id))
    upload, people = uploads.latest(RosterUpload, league), invitations.everyone(league, to_share(request))
    waiting = [one for one in people if one["invitation"]]
    return draw(
        request,
        league,
        "roster",
        pages=numbered(people, SIDES_A_PAGE, request),
        waiting=len(waiting),
        unmailed=sum(bool(one["email"] and not one["mailed_at"]) for one in waiting),
        sends_mail=settings.SENDS_MAIL,
        upload=upload,
        hint=_hint(league),
    )


@login_required
@page_view
def roster_file(request: HttpRequest, league_id: str) -> HttpResponse:
    """For a mail merge. It can be uploaded again."""
    check_organiser(request.user, league := queries.league_of(league_id))
    people = invitations.everyone(league, to_share(request))
    rows = [[name.title() for name in COLUMNS], *([one[name] or "" for name in COLUMNS] for one in people)]
    headers = {"Content-Disposition": 'attachment; filename="roster.csv"'}
    return HttpResponse(writing.write(rows), "text/csv; charset=utf-8", headers=headers)
