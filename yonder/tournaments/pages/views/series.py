"""The page of a series."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yonder.tournaments import series
from yonder.tournaments.models import Tournament
from yonder.web.pages import page_view

MOST_OFFERED = 100


@page_view
def table(request: HttpRequest, series_id: str) -> HttpResponse:
    one = series.series_of(series_id)
    own = Tournament.objects.filter(organiser=request.user.pk or 0, is_managed=False).exclude(series=one)
    context = {
        "series": one,
        "events": series.events_of(one),
        "rows": series.table(one),
        "organises": series.organises(request.user, one),
        "others": own.order_by("-created_at")[:MOST_OFFERED],
    }
    return render(request, "tournaments/series.html", context)
