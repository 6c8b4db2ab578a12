"""The mail that the server has not taken, for the admins."""

from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from yonder.accounts.models import Letter
from yonder.notices.models import Notice

MOST_SHOWN = 50
FAILED, WAITING = Q(mail_failed_at__isnull=False), Q(mail_at__isnull=False)


class Listing(NamedTuple):
    total: int
    latest: list[Letter | Notice]


def _rows(state: Q) -> tuple[QuerySet[Letter], QuerySet[Notice]]:
    tried = state & ~Q(mail_error="")
    return Letter.objects.filter(tried), Notice.objects.filter(tried)


def count() -> int:
    return sum(rows.count() for rows in _rows(FAILED | WAITING))


def listing(state: Q) -> Listing:
    letters, notices = (rows.select_related("user").order_by("-created_at") for rows in _rows(state))
    found: list[Letter | Notice] = [*letters[:MOST_SHOWN], *notices[:MOST_SHOWN]]
    found.sort(key=lambda row: row.created_at, reverse=True)
    return Listing(letters.count() + notices.count(), found[:MOST_SHOWN])


@transaction.atomic
def try_again() -> None:
    """All of it, at once, but for notices that their readers have seen since."""
    letters, notices = _rows(FAILED | WAITING)
    notices.filter(is_seen=True).update(mail_error="", mail_failed_at=None)
    for rows in letters, notices:
        rows.update(mail_at=timezone.now(), mail_failed_at=None)


@transaction.atomic
def discard(failed_by: datetime) -> None:
    letters, notices = _rows(Q(mail_failed_at__lte=failed_by))
    letters.delete()
    notices.update(mail_error="", mail_failed_at=None)
