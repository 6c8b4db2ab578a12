"""Setting what a rating officer asks about an event: where and when it was, and who ran it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.pairing.trf.writing import ISO_DATE
from yonder.tournaments.actions.base import changing, check_arbiter
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.report import RatingReport
from yonder.tournaments.trf_export import check_has_trf


def change(user: User, tournament_id: str, given: Mapping[str, Any]) -> None:
    with changing(tournament_id) as progress:
        check_arbiter(user, progress.tournament)
        check_has_trf(progress)
        report = RatingReport.of(progress.tournament)
        report.particulars = replace(report.particulars, **given)
        start, end = report.particulars.start, report.particulars.end
        if ISO_DATE.fullmatch(start) and ISO_DATE.fullmatch(end) and end < start:
            raise Refusal("bad_request", "The last day is before the first.", field="end")
        if len(given.get("round_dates", ())) > progress.planned:
            raise Refusal(
                "bad_request", "There are only {rounds} rounds.", field="round_dates", rounds=progress.planned
            )
        progress.tournament.report = report.as_json()


def forget(entries: Iterable[Entry]) -> None:
    """For an account that is erased: what imported files said of it."""
    for entry in entries:
        tournament = Tournament.objects.select_for_update(no_key=True).get(pk=entry.tournament_id)
        report = RatingReport.of(tournament)
        report.forget(entry)
        tournament.report = report.as_json()
        tournament.save(update_fields=["report"])
