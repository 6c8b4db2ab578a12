from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from yonder.accounts.models import Letter
from yonder.notices.models import Notice, Preferences
from yonder.web.serializers import zones

MOST_SHOWN = 50
FAILED, WAITING = Q(mail_failed_at__isnull=False), Q(mail_at__isnull=False)


def shown_to(user_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user_id, in_page=True).order_by("-created_at")


def count_unseen(user_id: int) -> int:
    return shown_to(user_id).filter(is_seen=False).count()


def preferences_of(user_id: int) -> Preferences:
    return Preferences.objects.filter(user=user_id).first() or Preferences(user_id=user_id)


def zone_of(user_id: int) -> ZoneInfo:
    chosen = preferences_of(user_id)
    return ZoneInfo(next(name for name in (chosen.zone, chosen.browser_zone, "UTC") if name in zones()))


class Undelivered(NamedTuple):
    total: int
    latest: list[Letter | Notice]


def undelivered_rows(state: Q) -> tuple[QuerySet[Letter], QuerySet[Notice]]:
    tried = state & ~Q(mail_error="")
    return Letter.objects.filter(tried), Notice.objects.filter(tried)


def count_undelivered() -> int:
    return sum(rows.count() for rows in undelivered_rows(FAILED | WAITING))


def list_undelivered(state: Q) -> Undelivered:
    unsent, notices = (
        rows.select_related("user").order_by("-created_at") for rows in undelivered_rows(state)
    )
    found: list[Letter | Notice] = [*unsent[:MOST_SHOWN], *notices[:MOST_SHOWN]]
    found.sort(key=lambda row: row.created_at, reverse=True)
    return Undelivered(unsent.count() + notices.count(), found[:MOST_SHOWN])
