"""The arbiters' page for getting a TRF file ready for a rating officer."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from yonder.pairing.trf.writing import ISO_DATE
from yonder.tournaments import queries, report_gaps
from yonder.tournaments.actions import particulars
from yonder.tournaments.actions.base import check_arbiter
from yonder.tournaments.pages.views.public import draw
from yonder.tournaments.progress import Progress
from yonder.tournaments.report import RatingReport
from yonder.tournaments.report_fields import ParticularsSerializer
from yonder.web import sizes
from yonder.web.forms import ChangesOnly, showing_refusals
from yonder.web.pages import form_view, user_of
from yonder.web.serializers import checked


def _text(label: str, help_text: str = "", **more: Any) -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, required=False, **more)


def _day(label: str) -> forms.CharField:
    return _text(label, widget=forms.TextInput({"type": "date"}))


class ParticularsForm(ChangesOnly, forms.Form):
    city = _text("City")
    federation = _text("Federation", "Three letters, such as SUI.")
    start = _day("First day")
    end = _day("Last day")
    time_control = _text("Time control", "Such as 90 minutes, and 30 seconds a move.")
    chief_arbiter = _text("Chief arbiter", "With their FIDE id, if they have one.")
    deputy_arbiters = _text("Deputy arbiters", "One on each line.", widget=forms.Textarea({"rows": 2}))

    def __init__(self, progress: Progress, data: Any) -> None:
        known = RatingReport.of(progress.tournament).particulars
        super().__init__(data, initial=asdict(known) | {"deputy_arbiters": "\n".join(known.deputy_arbiters)})
        self.rounds = [f"round-{number}" for number in range(1, min(progress.planned, sizes.ROUNDS) + 1)]
        for number, name in enumerate(self.rounds, start=1):
            self.fields[name] = _day(f"Round {number}")
        self.initial.update(zip(self.rounds, known.round_dates, strict=False))
        for name in "start", "end":
            if self.initial[name] and not ISO_DATE.fullmatch(self.initial[name]):
                self.fields[name] = _text(str(self.fields[name].label), "Such as 2026-09-01.")

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            ("The event", [self[name] for name in self.base_fields]),
            ("Dates of the rounds", [self[name] for name in self.rounds]),
        ]

    def body(self) -> dict[str, Any]:
        given, changed = self.cleaned_data, set(self.changed_data)
        body = {name: given[name] for name in changed & self.base_fields.keys()}
        if "deputy_arbiters" in body:
            body["deputy_arbiters"] = list(filter(str.strip, given["deputy_arbiters"].splitlines()))
        if changed.intersection(self.rounds):
            body["round_dates"] = [given[name] for name in self.rounds]
        return body


@login_required
@form_view
def rating_report(request: HttpRequest, tournament_id: str) -> HttpResponse:
    progress, user = queries.progress_of(tournament_id), user_of(request)
    check_arbiter(user, progress.tournament)
    gaps, form = report_gaps.gaps(progress), ParticularsForm(progress, request.POST or None)
    if form.is_valid():
        with showing_refusals(form):
            particulars.change(user, tournament_id, checked(ParticularsSerializer, form.body()))
            return redirect(request.path)
    return draw(request, progress, "rating_report", 400 if form.is_bound else 200, form=form, gaps=gaps)
