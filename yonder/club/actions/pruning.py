"""Deleting, once a day, the rows that would otherwise only grow."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet

from records.models import StoredPlan
from yonder.accounts.models import Invitation, Letter
from yonder.club.models import Pruning
from yonder.exercises.models import Mistake, MistakeSearch, TrainingCard
from yonder.leagues.models import Season, Vacancy
from yonder.lobby.models import Seek
from yonder.notices.actions import devices
from yonder.notices.models import Notice
from yonder.play.queries.lists import UNFINISHED
from yonder.study.models import Import

KEPT, EVERY = timedelta(days=90), timedelta(days=1)
BATCH = 2000  # rows to a transaction


def _stale(now: datetime) -> list[QuerySet[Any]]:
    old = now - KEPT
    long_over = Season.objects.filter(closed_at__lt=old)
    return [
        # One about a match in play is what keeps it from being sent again.
        Notice.objects.filter(created_at__lt=old, mail_at=None).exclude(match__status__in=UNFINISHED),
        Letter.objects.filter(mail_failed_at__lt=old),
        Import.objects.filter(updated_at__lt=old).exclude(
            status="running"
        ),  # the reports, and not their games
        Vacancy.objects.filter(season__in=long_over),
        StoredPlan.objects.exclude(seat__match__status__in=UNFINISHED),
        Seek.objects.filter(Q(present_until__lt=old) | Q(match__created_at__lt=old)),
        Session.objects.filter(expire_date__lt=now),
        MistakeSearch.objects.filter(served_at__lt=old),
        # No search covers their games any more, so nothing is proposed or added again.
        Mistake.objects.filter(created_at__lt=old).exclude(proposals__created_at__gte=old),
        TrainingCard.objects.filter(dropped_at__lt=old),
        Invitation.objects.filter(expires_at__lt=now),
    ]


def prune(now: datetime) -> None:
    for rows in _stale(now):
        while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
            rows.model._default_manager.filter(pk__in=batch).delete()
    devices.drop_ended()
    Pruning.objects.update_or_create(pk=1, defaults={"due_at": now + EVERY})
