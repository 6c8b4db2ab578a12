"""A member's own pages across all leagues: their week, its calendar feed, their hours and their inbox."""

from calendar import day_name

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from yonder.accounts.models import User
from yonder.accounts.queries import club_name
from yonder.leagues import agenda, calendar, inbox
from yonder.leagues.actions.calendar import secret_of
from yonder.leagues.availability import takes_absences
from yonder.leagues.models import CalendarKey, League, Side
from yonder.notices.queries import preferences_of, zone_of
from yonder.tournaments.models import FreeHours
from yonder.web import links
from yonder.web.pages import MembersOnly, page_view, user_of
from yonder.web.serializers import zones


def _with_absences(user: User) -> list[League]:
    """Their leagues in which a round can be missed."""
    sides = Side.objects.filter(Side.has_user(user.pk))
    own = Q(
        sides__in=sides.filter(
            Q(status="in") | Q(places__division__season__closed_at=None, places__isnull=False)
        )
    )
    own |= Q(applicants__player__user=user, applicants__status="approved")
    return list(filter(takes_absences, League.objects.filter(own).distinct().order_by("name")))


class FixturesPage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        user = user_of(request)
        address = links.to_share(request) + reverse("calendar", args=[secret_of(user)])
        context: dict[str, object] = {
            "fixtures": agenda.fixtures(user.pk, timezone.now()),
            "address": address,
        }
        context |= {"requests": agenda.requests(user.pk), "leagues": _with_absences(user)}
        return render(
            request,
            "leagues/fixtures.html",
            context | {"subscription": "webcal:" + address.partition(":")[2]},
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        secret_of(user_of(request), anew=True)
        messages.success(request, "The old address no longer works.")
        return redirect("fixtures")


class FreeHoursPage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        user, then = user_of(request), request.GET.get("next", "")
        own = FreeHours.objects.filter(user=user).first()
        marked, days = set(own.hours if own else ()), list(day_name)
        grid = [
            (hour, [(name, day * 24 + hour, day * 24 + hour in marked) for day, name in enumerate(days)])
            for hour in range(24)
        ]
        context = {
            "grid": grid,
            "days": days,
            "zones": sorted(zones()),
            "zone": own.zone if own else str(zone_of(user.pk)),
            "is_marked": bool(own or preferences_of(user.pk).zone),
            "next": then if url_has_allowed_host_and_scheme(then, None) else reverse("fixtures"),
        }
        return render(request, "leagues/free_hours.html", context)


class InboxPage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, "leagues/inbox.html", {"items": inbox.items(user_of(request), timezone.now())})


@page_view
def feed(request: HttpRequest, secret: str) -> HttpResponse:
    if not (key := CalendarKey.objects.filter(secret=secret, user__is_active=True).first()):
        raise Http404
    content = calendar.feed(
        key.user, f"{club_name()}: {key.user.username}", links.to_share(request), timezone.now()
    )
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
