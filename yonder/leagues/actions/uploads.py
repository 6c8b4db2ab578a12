"""Importing a roster or a history in the background, whole or not at all."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from django.db import transaction

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import uploads
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.models import HistoryUpload, League, RosterUpload

Kind = TypeVar("Kind", RosterUpload, HistoryUpload)
Report = Callable[[int], None]  # takes how many rows are done


def begin(kind: type[Kind], user: User, league_id: str, rows: Sequence[Any], **fields: Any) -> None:
    """A job does the rest."""
    with changing(league_id) as league:
        check_organiser(user, league)
        clear(kind, league)
        kind.objects.create(league=league, by=user, rows=rows, total=len(rows), **fields)


def clear(kind: type[Kind], league: League) -> None:
    """Forgets how the last one went."""
    if kind.objects.filter(league=league, status="running").exists():
        raise Refusal("not_in_play", "Another file is being imported. Let it end first.")
    kind.objects.filter(league=league).delete()


def run(kind: type[Kind], league_id: str, take: Callable[[League, Kind, Report], object]) -> None:
    with Lock(kind.__name__).held_if_free(league_id) as is_held:
        if is_held:  # or else it is under way, and the job has only been asked again
            _run(kind, league_id, take)


def _run(kind: type[Kind], league_id: str, take: Callable[[League, Kind, Report], object]) -> None:
    with changing(league_id) as league:
        if not (upload := kind.objects.filter(league=league, status="running").first()):
            return
        try:
            with transaction.atomic():
                take(league, upload, partial(uploads.report, upload))
            upload.status = "done"
        except Refusal as refusal:
            upload.status, upload.problem = "failed", refusal.detail
        upload.rows, upload.choices = [], []
        upload.save()
