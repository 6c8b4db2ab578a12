"""Notices about matches. A job derives them from what is stored, so that no move waits for one."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games import MissingGame
from records.followers import Follower
from records.match.clocks import SECOND, is_correspondence
from records.match.state import MatchState
from records.models import Event, Match
from records.seating import read_tables
from yonder.live import news
from yonder.notices import match_news
from yonder.notices.actions import notices
from yonder.notices.models import Notice

logger = logging.getLogger(__name__)

BATCH = 100
# Without a clock, a casual match is read once it has been still for a moment. Until then the job comes back
# to it by itself, so a move that follows at once on another need not ask. Programs at play thus cost little.
STILL_FOR, AT_ONCE = timedelta(seconds=3), SECOND


def _is_news(steps: Sequence[MatchState]) -> bool:
    """In a live match, only a change of status is. So its moves give no job work."""
    terms, first = steps[-1].terms, steps[0]
    if steps[-1].status != "playing" or any(step.event.kind in ("start", "resume") for step in steps):
        return True
    if terms.clock or terms.game.is_race:
        return is_correspondence(terms.clock)
    follows_at_once = first.before is not None and first.event.at - first.before.event.at < AT_ONCE
    return terms.is_official or (terms.bots.count(None) > 1 and not follows_at_once)


FOLLOWER = Follower("notices", _is_news)


@transaction.atomic
def follow_some() -> bool:
    """False if no match was waiting. Only one caller may run at a time, or old news could follow new."""
    match_ids, now = FOLLOWER.take(BATCH), timezone.now()
    rows = Match.objects.filter(id__in=match_ids).defer("seed", "tags").order_by("created_at", "id")
    _follow_safely(list(rows.prefetch_related("seats__user")), now)
    return bool(match_ids)


def _follow_safely(rows: Sequence[Match], now: datetime) -> None:
    """If they fail together they are tried one by one, so that no match holds up another's notices."""
    try:
        if rows:
            _follow(rows, now)
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        if rows[1:]:
            for row in rows:
                _follow_safely([row], now)
        elif isinstance(error, MissingGame):
            FOLLOWER.come_back({rows[0].id: now + timedelta(hours=1)})
        else:
            logger.exception("The notices of match %s cannot be worked out.", rows[0].id)


@transaction.atomic
def _follow(rows: Sequence[Match], now: datetime) -> None:
    """Tells what holds now, and retires what no longer does."""
    at_leisure = {row.id for row in rows if match_news.is_at_leisure(row)}
    later: dict[str, datetime | None] = {
        row.id: row.updated_at + STILL_FOR
        for row in rows
        if row.status == "playing" and row.id in at_leisure and now < row.updated_at + STILL_FOR
    }
    rows = [row for row in rows if row.id not in later]
    tables = read_tables([row.id for row in rows if row.status == "playing" and match_news.is_by_post(row)])
    ended = [row.id for row in rows if row.event_path and row.status != "playing"]
    put_back = set(Event.objects.filter(match__in=ended, kind="rewind").values_list("match", flat=True))
    orders = []
    for row in rows:
        items, path = list(match_news.of_status(row, row.id in put_back)), row.get_absolute_url()
        if row.id in tables:
            items += match_news.of_turns(row, tables[row.id].log)
        ahead = [item for item in items if item.not_before and item.not_before > now]
        later[row.id] = min(filter(None, (item.not_before for item in ahead)), default=None)
        orders += [
            notices.NoticeOrder([one.user_id], one.kind, path + one.key, one.phrase, path, one.about, row.id)
            for one in items
            if one not in ahead
        ]
    # With or without a notice, their pages count their turns, and take them to a game that has started.
    news.to_users({seat.user_id for row in rows for seat in row.seats.all() if seat.user_id})
    notices.notify_all(orders)
    outdated = Notice.objects.filter(match__in=rows).exclude(key__in=[order.key for order in orders])
    notices.retire(outdated)
    if at_leisure:  # or one sitting would fill the list
        outdated.filter(match__in=at_leisure, key__contains="/turn/").delete()
    FOLLOWER.come_back(later)
