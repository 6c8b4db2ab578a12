"""Sends the pushes that are due, many at once, and one at a time to each device.

A device is struck off a notice only after its push service has taken the push. A stop in between sends it
again, with the same tag, by which the device shows it once.
"""

import logging
from collections import Counter
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone
from django.utils.text import Truncator

from yonder.accounts.queries import club_name
from yonder.jobs.registry import stopping
from yonder.notices import access, queries, web_push
from yonder.notices.actions import devices, following
from yonder.notices.actions.notices import stop_pushes
from yonder.notices.models import Device, Notice
from yonder.notices.web_push import PushMessage, PushSubscription
from yonder.web.outbound import PostResult

logger = logging.getLogger(__name__)

DELAY = timedelta(seconds=3)  # so that whoever is looking at the match sees it there, and gets no push
WORTH_SENDING_FOR = timedelta(days=1)
SHORTEST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(hours=1)
DROP_AFTER = timedelta(days=7)  # of nothing but failures
GONE = {404, 410}
AT_ONCE, AT_ONCE_A_MEMBER = 64, 3
AT_ONCE_IF_FAILING = AT_ONCE // 2  # so that a push service that hangs leaves room for the others
LOOK_EVERY = 0.25  # seconds
LONGEST_TEXT = 500  # characters; a push holds 4 KB

# A match that has moved on may have made its notices old, so those wait until it has been followed.
DUE = f"""
SELECT device.id AS device, notice.id AS notice
FROM notices_notice AS notice JOIN notices_device AS device ON device.id = ANY(notice.push_to)
WHERE notice.push_to <> '{{}}' AND device.ready_at <= now()
    AND notice.created_at <= now() - interval '{DELAY.seconds} seconds'
    AND NOT EXISTS (
        SELECT FROM records_backlog
        WHERE follower = '{following.FOLLOWER.name}' AND match_id = notice.match_id AND due_at <= now())
UNION ALL SELECT id, 0 FROM notices_device WHERE wants_test"""
WAITING = f"SELECT '', min(notice) FROM ({DUE}) AS due HAVING count(*) > 0"
OLDEST = f"SELECT device, min(notice) FROM ({DUE}) AS due GROUP BY device".replace("now()", "%(now)s")


class Push(NamedTuple):
    device: Device
    notice_id: int  # 0 for a test


def send_all() -> bool:
    """Only one caller may run at a time. It alone uses the database, and threads wait for the network."""
    under_way: dict[Future[PostResult], Push] = {}
    with ThreadPoolExecutor(AT_ONCE, "push") as senders:
        while True:
            chosen = [] if stopping.is_set() else _next_pushes(under_way.values())
            for push in chosen:
                if message := _message(push):
                    under_way[senders.submit(_send, push.device, message)] = push
            if not chosen and not under_way:
                return False
            for answered in wait(under_way, LOOK_EVERY, FIRST_COMPLETED).done:
                _note_result(under_way.pop(answered), answered.result())


def _next_pushes(under_way: Collection[Push]) -> list[Push]:
    """The oldest for each device that has room."""
    with connection.cursor() as cursor:
        cursor.execute(OLDEST, {"now": timezone.now()})
        oldest = dict(cursor.fetchall())
    busy = [push.device for push in under_way]
    of_member = Counter(device.user_id for device in busy)
    chosen: list[Push] = []
    idle = queries.with_logins().filter(pk__in=oldest.keys() - {device.pk for device in busy})
    for device in sorted(idle, key=lambda one: (bool(one.failing_since), oldest[one.pk])):
        room = AT_ONCE_IF_FAILING if device.failing_since else AT_ONCE
        if len(busy) + len(chosen) < room and of_member[device.user_id] < AT_ONCE_A_MEMBER:
            of_member[device.user_id] += 1
            chosen.append(Push(device, oldest[device.pk]))
    return chosen


def _message(push: Push) -> PushMessage | None:
    """None, and the push is struck off, if there is no longer any point in it."""
    device, now = push.device, timezone.now()
    if queries.has_ended(device):
        devices.drop([device])
        return None
    content = {"title": club_name(), "turns": queries.count_turns(device.user_id)}
    if not push.notice_id:
        test = {"kind": "test", "text": "Pushes reach this device.", "path": "/notices/preferences/"}
        return PushMessage(content | test, "test", 60)
    notice = Notice.objects.filter(pk=push.notice_id, push_to__contains=[device.pk]).first()
    if not notice or (seconds := int((_last_moment(notice) - now).total_seconds())) <= 0:
        _strike_off(push)
        return None
    content |= {"id": notice.pk, "kind": notice.kind, "path": notice.path, "about": notice.about}
    return PushMessage(content | {"text": Truncator(notice.text).chars(LONGEST_TEXT)}, notice.path, seconds)


def _last_moment(notice: Notice) -> datetime:
    """What tells of a time to come is of no use after it."""
    last = notice.created_at + WORTH_SENDING_FOR
    is_of_the_future = notice.about and notice.about > notice.created_at + SHORTEST_WAIT
    return min(last, notice.about) if notice.about and is_of_the_future else last


def _send(device: Device, message: PushMessage) -> PostResult:
    subscription = PushSubscription(device.endpoint, device.p256dh, device.auth)
    try:
        return web_push.send(subscription, message, access.may_push_privately(device.user, device.endpoint))
    except Exception:  # or one device would stop the pushes of all
        logger.exception("The push to device %s cannot be made.", device.pk)
        return PostResult(None, "The club could not make the push.")


def _strike_off(push: Push) -> None:
    if push.notice_id:
        stop_pushes(Notice.objects.filter(pk=push.notice_id), push.device.pk)
    else:
        Device.objects.filter(pk=push.device.pk).update(wants_test=False)


def _note_result(push: Push, result: PostResult) -> None:
    """A device that fails waits as long again as it has already, until it is dropped."""
    row, now = Device.objects.filter(pk=push.device.pk), timezone.now()
    if not result.trouble:
        _strike_off(push)
        row.update(pushed_at=now, failing_since=None, trouble="")
        return
    since = push.device.failing_since or now
    # One failure, and another after a quiet week, may both be bad luck.
    was_tried_lately = push.device.ready_at > now - DROP_AFTER
    if result.status in GONE or (now - since > DROP_AFTER and was_tried_lately):
        devices.drop([push.device])
        return
    logger.warning("A push to %s was not sent. %s", push.device.service, result.trouble)
    pause = min(max(now - since, SHORTEST_WAIT, timedelta(seconds=result.retry_after)), LONGEST_WAIT)
    row.update(failing_since=since, trouble=result.trouble, ready_at=now + pause)
    if not push.notice_id:
        _strike_off(push)
