"""The page only shows. Its forms call the API."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import catalog
from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.play import allowance, lists, vacations
from yonder.play.pages.wording import count, span

USUAL_DAYS = 7


@require_safe
@never_cache
@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    check_member(user, "take a vacation")
    standing = vacations.standing(user)
    most = (standing.latest_return - standing.now).days
    exempt = lists.mine(user.pk).filter(lists.forbids_vacations(), clock__has_key="days")
    context = {
        "standing": standing,
        "left": span(standing.left),
        "allowance": span(allowance.A_YEAR),
        "lengths": {days: count(days, "day") for days in range(1, most + 1)},
        "usual": min(most, USUAL_DAYS),
        "exempt": [(match, catalog.kit(match.game).rules.name) for match in exempt],
    }
    return render(request, "play/vacation.html", context)
