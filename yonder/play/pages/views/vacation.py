"""The page only shows. Its forms call the API."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from records.models import BY_CORRESPONDENCE
from yonder.accounts.actions.checks import check_member
from yonder.play import allowance
from yonder.play.queries import lists, vacations
from yonder.web.pages import page_view, user_of
from yonder.web.wording import count, rules_in_lists, span

USUAL_DAYS = 7


@page_view
@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    check_member(user, "Sign up to take a vacation.")
    standing = vacations.vacation_standing(user)
    most = (standing.latest_return - standing.now).days
    exempt = lists.mine(user.pk).filter(lists.forbids_vacations(), BY_CORRESPONDENCE)
    context = {
        "standing": standing,
        "left": span(standing.left),
        "allowance": span(allowance.A_YEAR),
        "lengths": {days: count(days, "day") for days in range(1, most + 1)},
        "usual": min(most, USUAL_DAYS),
        "exempt": [(match, rules_in_lists(match.game).name) for match in exempt],
    }
    return render(request, "play/vacation.html", context)
