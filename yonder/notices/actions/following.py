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
from records.models import Match
from records.seating import read_table
from yonder.live import news
from yonder.notices import match_news
from yonder.notices.actions import notices
from yonder.notices.models import Notice
from yonder.play.queries import lists

logger = logging.getLogger(__name__)

BATCH = 20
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
    is_at_leisure = match_news.is_at_leisure(row)
    if row.status == "playing" and is_at_leisure and now < row.updated_at + STILL_FOR:
        FOLLOWER.come_back(row.id, row.updated_at + STILL_FOR)
        return
    items = list(match_news.of_status(row))
    if row.status == "playing" and match_news.is_by_post(row):
        items += match_news.of_turns(row, read_table(row.id).log)
    # With or without a notice, their pages count their turns, and take them to a game that has started.
    news.to_users({seat.user_id for seat in row.seats.all() if seat.user_id})
    ahead = [item for item in items if item.not_before and item.not_before > now]
    ripe, path = [item for item in items if item not in ahead], row.get_absolute_url()
    for item in ripe:
        notices.notify([item.user_id], item.kind, path + item.key, item.phrase, path, item.about, row.id)
    outdated = Notice.objects.filter(match=row).exclude(key__in=[path + item.key for item in ripe])
    notices.retire(outdated)
    if is_at_leisure:  # or one sitting would fill the list
        outdated.filter(key__startswith=f"{path}turn/").delete()
    FOLLOWER.come_back(row.id, min(filter(None, (item.not_before for item in ahead)), default=None))
