"""A member's own fixtures, as a page and as a calendar feed."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from yonder.accounts.queries import club_name
from yonder.leagues import agenda, calendar
from yonder.leagues.actions.calendar import secret_of
from yonder.leagues.models import CalendarKey
from yonder.web import links
from yonder.web.pages import MembersOnly, page_view, user_of


class FixturesPage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        user = user_of(request)
        address = links.to_share(request) + reverse("calendar", args=[secret_of(user)])
        context = {"fixtures": agenda.fixtures(user.pk, timezone.now()), "address": address}
        return render(
            request,
            "leagues/fixtures.html",
            context | {"subscription": "webcal:" + address.partition(":")[2]},
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        secret_of(user_of(request), anew=True)
        messages.success(request, "The old address no longer works.")
        return redirect("fixtures")


@page_view
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    if not (key := CalendarKey.objects.filter(secret=secret, user__is_active=True).first()):
        raise Http404
    content = calendar.feed(
        key.user, f"{club_name()}: {key.user.username}", links.to_share(request), timezone.now()
    )
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
