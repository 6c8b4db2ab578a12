"""Notices about matches. A job derives them from what is stored, so that no move waits for one."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from games import MissingGame
from records.followers import Follower
from records.match.clocks import is_correspondence
from records.match.state import MatchState
from records.models import Match
from records.seating import read_table
from yonder.live import news
from yonder.notices import match_news
from yonder.notices.actions import notices
from yonder.notices.models import Notice
from yonder.play.queries import lists

logger = logging.getLogger(__name__)

BATCH = 20


def _is_news(steps: Sequence[MatchState]) -> bool:
    """In a match that is played at one sitting, only a change of status is. So its moves give no job work."""
    terms = steps[-1].terms
    is_by_post = (
        is_correspondence(terms.clock) if terms.clock else terms.is_official and not terms.game.is_race
    )
    has_begun = any(step.event.kind in ("start", "resume") for step in steps)
    return is_by_post or has_begun or steps[-1].status != "playing"


FOLLOWER = Follower("notices", _is_news)


@transaction.atomic
def follow_some() -> bool:
    """False if no match was waiting. Only one caller may run at a time, or old news could follow new."""
    match_ids, now = FOLLOWER.take(BATCH), timezone.now()
    for row in lists.with_seats().filter(id__in=match_ids).order_by("created_at"):
        try:
            _follow(row, now)
        except (OperationalError, InterfaceError):
            raise
        except MissingGame:
            FOLLOWER.come_back(row.id, now + timedelta(hours=1))
        except Exception:
            logger.exception("The notices of match %s cannot be worked out.", row.id)
    return bool(match_ids)


@transaction.atomic
def _follow(row: Match, now: datetime) -> None:
    """Tells what holds now, and retires what no longer does."""
    items = list(match_news.of_status(row))
    if row.status == "playing" and match_news.is_by_post(row):
        items += match_news.of_turns(row, read_table(row.id).log)
    # With or without a notice, their pages count their turns, and take them to a game that has started.
    news.to_users({seat.user_id for seat in row.seats.all() if seat.user_id})
    ahead = [item for item in items if item.not_before and item.not_before > now]
    ripe, path = [item for item in items if item not in ahead], row.get_absolute_url()
    for item in ripe:
        notices.notify([item.user_id], item.kind, path + item.key, item.phrase, path, item.about, row.id)
    notices.retire(Notice.objects.filter(match=row).exclude(key__in=[path + item.key for item in ripe]))
    FOLLOWER.come_back(row.id, min(filter(None, (item.not_before for item in ahead)), default=None))
