"""A member's zone, and which notices they want."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction

from yonder.accounts.members import check_member
from yonder.accounts.models import User
from yonder.notices.models import KINDS, Notice, Preferences
from yonder.web.zones import zones


def of(user_id: int) -> Preferences:
    return Preferences.objects.filter(user=user_id).first() or Preferences(user_id=user_id)


def zone_of(user_id: int) -> ZoneInfo:
    chosen = of(user_id)
    return ZoneInfo(next(name for name in (chosen.zone, chosen.browser_zone, "UTC") if name in zones()))


@transaction.atomic
def change(user: User, fields: Mapping[str, Any]) -> None:
    """Only the fields that are given change. Mail that is turned off stops at once, even if it is due."""
    check_member(user, "get notices")
    Preferences.objects.update_or_create(user=user, defaults=fields)
    waiting = Notice.objects.filter(user=user, mail_at__isnull=False)
    waiting.filter(kind__in=fields.get("off_by_mail", ())).update(mail_at=None)


def stop_mail(user: User) -> None:
    change(user, {"off_by_mail": list(KINDS)})
