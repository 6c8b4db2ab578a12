from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from knox.models import AuthToken

from records.models import Seat
from yonder.accounts.models import Letter
from yonder.notices.models import Device, Notice, Preferences
from yonder.play.queries import lists
from yonder.web.serializers import zones

MOST_SHOWN = 50
FAILED, WAITING = Q(mail_failed_at__isnull=False), Q(mail_at__isnull=False)


def shown_to(user_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user_id, in_page=True).order_by("-created_at")


def count_unseen(user_id: int) -> int:
    return shown_to(user_id).filter(is_seen=False).count()


def count_turns(user_id: int) -> int:
    """For the badge on the app's icon. An untimed game against the club's bots can wait for ever."""
    others = Seat.objects.filter(match=OuterRef("match"), bot=None).exclude(user=user_id)
    turns = lists.turns_of(user_id).filter(Q(match__due_at__isnull=False) | Q(Exists(others)))
    return turns.values("match").distinct().count()


def with_logins() -> QuerySet[Device]:
    """With what `has_ended` reads."""
    session = Session.objects.filter(session_key=OuterRef("session_key"), expire_date__gt=timezone.now())
    token = AuthToken.objects.filter(digest=OuterRef("token_digest"))
    return Device.objects.select_related("user").annotate(has_login=Exists(session) | Exists(token))


def has_ended(device: Device) -> bool:
    """A login can end in many ways, so this is asked before each push."""
    is_same_password = device.password_mark == device.user.get_session_auth_hash()
    return not (vars(device)["has_login"] and device.user.is_active and is_same_password)


def devices_of(user_id: int) -> list[Device]:
    return [device for device in with_logins().filter(user=user_id).order_by("id") if not has_ended(device)]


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
