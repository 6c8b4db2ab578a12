"""Notices about matches. A job derives them from what is stored, so that no move waits for one."""

import logging
from datetime import datetime

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone

from records.models import Match
from records.seating import read_table
from yonder.notices import news, telling
from yonder.notices.models import Notice
from yonder.play import lists, own_news

logger = logging.getLogger(__name__)

AT_ONCE = 100


def follow_some() -> bool:
    """False if no match was waiting. Only one caller may run at a time, or old news could follow new."""
    now = timezone.now()
    rows = list(
        lists.with_seats().filter(Q(has_news=True) | Q(remind_at__lte=now)).order_by("created_at")[:AT_ONCE]
    )
    for row in rows:
        try:
            remind_at = _follow(row, now)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("The notices of match %s cannot be worked out.", row.id)
            remind_at = None
        # On its own, after the commit: a move would wait for a transaction that held this row.
        Match.objects.filter(id=row.id).update(told_status=row.status, told_seq=row.seq, remind_at=remind_at)
    return bool(rows)


def _follow(row: Match, now: datetime) -> datetime | None:
    """Tells what holds now, and retires what no longer does. Returns when there will be more to tell."""
    items = list(news.of_status(row))
    if row.status == "playing" and news.is_by_post(row):
        items += news.of_turns(row, read_table(row.id).log)
    elif row.status == "playing":  # guests get no notice, but their pages take them to the game too
        own_news.announce(seat.user_id for seat in row.seats.all() if seat.user_id)
    ahead = [item for item in items if item.not_before and item.not_before > now]
    ripe, path = [item for item in items if item not in ahead], row.get_absolute_url()
    with transaction.atomic():
        for item in ripe:
            telling.tell([item.user_id], item.kind, path + item.key, item.text, path, item.about, row.id)
        telling.retire(Notice.objects.filter(match=row).exclude(key__in=[path + item.key for item in ripe]))
    return min(filter(None, (item.not_before for item in ahead)), default=None)
