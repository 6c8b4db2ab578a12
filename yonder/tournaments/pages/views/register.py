"""The pages of the club's register of people."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yonder.tournaments import register
from yonder.web import sizes
from yonder.web.pages import page_view
from yonder.web.paging import numbered

PEOPLE_A_PAGE = 100


@login_required
@page_view
def people(request: HttpRequest) -> HttpResponse:
    register.check_may_read(request.user)
    found = register.search(words := request.GET.get("q", "").replace("\0", "")[: sizes.NAME])
    context = {"people": numbered(found, PEOPLE_A_PAGE, request), "words": words}
    return render(request, "tournaments/register.html", context)


@login_required
@page_view
def person(request: HttpRequest, person_id: int) -> HttpResponse:
    register.check_may_read(request.user)
    one = register.person_of(person_id)
    context = {
        "person": one,
        "entries": register.entries_of(one),
        "invitation": register.invitation_of(one),
        "lookalikes": register.lookalikes(one),
    }
    return render(request, "tournaments/person.html", context)
