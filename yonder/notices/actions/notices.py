"""The one way in which a notice comes to be, and those in which it stops being new."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import orjson
from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import connection
from django.db.models import BigIntegerField, F, Func, Q, QuerySet, Value
from django.db.models.functions import Cast
from django.utils import timezone

from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase, as_json
from yonder.live import news
from yonder.notices.models import Device, Notice, Preferences
from yonder.notices.phrases import KINDS
from yonder.notices.queries import shown_to

MAIL_DELAY = timedelta(seconds=15)  # so that whoever is at the club sees it there, and gets no mail
# A season's start makes thousands, and `bulk_create` takes longer over them than Postgres does.
INSERT = """INSERT INTO notices_notice ({0})
SELECT {0} FROM jsonb_populate_recordset(NULL::notices_notice, %s::jsonb) ON CONFLICT DO NOTHING"""


class NoticeOrder(NamedTuple):
    """The arguments of `notify`."""

    user_ids: Sequence[int | None]
    kind: str
    key: str
    phrase: Phrase
    path: str
    about: datetime | None = None
    match_id: str | None = None
    message_id: int | None = None


def notify(
    user_ids: Iterable[int | None],
    kind: str,
    key: str,
    phrase: Phrase,
    path: str,
    about: datetime | None = None,
    match_id: str | None = None,
    message_id: int | None = None,
) -> None:
    """Sends at most one notice for each user and key. It only writes rows, in the caller's transaction.

    `about` is a moment to show after the text, in the reader's zone. Only `following` gives a `match_id`.
    A notice that quotes a message has its id, and so is deleted with it.
    """
    notify_all([NoticeOrder(list(user_ids), kind, key, phrase, path, about, match_id, message_id)])


def notify_all(orders: Sequence[NoticeOrder]) -> None:
    """In a fixed number of queries."""
    if unknown := {order.kind for order in orders} - KINDS.keys():
        raise ValueError(f"There is no kind of notice called {unknown.pop()!r}.")
    user_ids = {user_id for order in orders for user_id in order.user_ids if user_id}
    readers = User.objects.filter(pk__in=user_ids, is_active=True, is_guest=False, owner=None)
    addresses = dict(readers.values_list("pk", "email"))
    chosen, usual, notices = Preferences.objects.in_bulk(addresses), Preferences(), []
    devices = defaultdict(list)
    for device_id, user_id in Device.objects.filter(user__in=addresses).values_list("id", "user"):
        devices[user_id].append(device_id)
    now = timezone.now()
    for order in orders:
        kind, common = order.kind, _columns(order, now)
        for user_id in sorted(filter(None, addresses.keys() & order.user_ids)):
            wishes = chosen.get(user_id, usual)
            is_mailed = settings.SENDS_MAIL and addresses[user_id] and kind not in wishes.off_by_mail
            own: dict[str, Any] = {
                "user_id": user_id,
                "in_page": kind not in wishes.off_in_page,
                "mail_at": now + MAIL_DELAY if is_mailed else None,
                "push_to": [] if kind in wishes.off_by_push else devices[user_id],
            }
            notices.append(common | own)
    if notices:
        with connection.cursor() as cursor:
            cursor.execute(INSERT.format(", ".join(notices[0])), [orjson.dumps(notices).decode()])
    news.to_users({notice["user_id"] for notice in notices if notice["in_page"]})


def _columns(order: NoticeOrder, now: datetime) -> dict[str, Any]:
    """Those that are the same for all its readers."""
    given = {
        name: getattr(order, name) for name in ("kind", "key", "path", "about", "match_id", "message_id")
    }
    return given | {"facts": as_json(order.phrase), "created_at": now, "is_seen": False, "mail_error": ""}


def see(user_id: int, path: str | None = None, up_to: int | None = None) -> None:
    """The user has looked at a page to which notices lead, or at the list as far as one of them."""
    if path is not None:
        leads_there = Q(path=path) | Q(path__startswith=f"{path}#") | Q(path__startswith=f"{path}?")
        retire(Notice.objects.filter(leads_there, user=user_id))
    if up_to is not None:
        retire(shown_to(user_id).filter(id__lte=up_to))


def retire(notices: QuerySet[Notice]) -> None:
    """They stay in the list, but are not counted, mailed or pushed."""
    if readers := dict(notices.filter(is_seen=False).values_list("id", "user")):
        Notice.objects.filter(id__in=readers).update(is_seen=True, mail_at=None, push_to=[])
        news.to_users(set(readers.values()))


def stop_pushes(notices: QuerySet[Notice], device_id: int) -> None:
    the_rest = Func(
        F("push_to"),
        Cast(Value(device_id), BigIntegerField()),
        function="array_remove",
        output_field=ArrayField(BigIntegerField()),
    )
    notices.filter(push_to__contains=[device_id]).update(push_to=the_rest)
