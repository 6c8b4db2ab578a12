"""A member's own fixtures, as a page and as a calendar feed."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from yonder.accounts import club
from yonder.accounts.actions import player_for
from yonder.accounts.views import MembersOnly
from yonder.leagues import agenda, calendar
from yonder.leagues.models import CalendarKey
from yonder.web import links


@method_decorator(never_cache, name="dispatch")
class Fixtures(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        user = player_for(request)
        address = links.to_share(request) + reverse("calendar", args=[calendar.secret_of(user)])
        context = {"fixtures": agenda.fixtures(user.pk, timezone.now()), "address": address}
        return render(
            request,
            "leagues/fixtures.html",
            context | {"subscription": "webcal:" + address.partition(":")[2]},
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        calendar.secret_of(player_for(request), anew=True)
        messages.success(request, "The old address no longer works.")
        return redirect("fixtures")


@require_safe
@never_cache
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    if not (key := CalendarKey.objects.filter(secret=secret, user__is_active=True).first()):
        raise Http404
    content = calendar.feed(
        key.user, f"{club.name()}: {key.user.username}", links.to_share(request), timezone.now()
    )
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
