"""A member's zone, and which notices they want."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.notices.models import Notice, Preferences
from yonder.notices.phrases import KINDS


@transaction.atomic
def change(user: User, fields: Mapping[str, Any]) -> None:
    """Only the fields that are given change. What is turned off stops at once, even if it is due."""
    check_member(user, "Sign up to get notices.")
    Preferences.objects.update_or_create(user=user, defaults=fields)
    waiting = Notice.objects.filter(user=user, mail_at__isnull=False)
    waiting.filter(kind__in=fields.get("off_by_mail", ())).update(mail_at=None)
    unpushed = Notice.objects.filter(user=user).exclude(push_to=[])
    unpushed.filter(kind__in=fields.get("off_by_push", ())).update(push_to=[])


def stop_mail(user: User) -> None:
    change(user, {"off_by_mail": list(KINDS)})
