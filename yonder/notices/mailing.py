"""Sends the notices that are due. All that are due for one member go in one mail."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import QuerySet
from django.utils import timezone

from yonder.notices import letters
from yonder.notices.models import Notice

logger = logging.getLogger(__name__)

MAILS_A_CONNECTION = 20
TOGETHER = timedelta(seconds=5)  # what is due this soon joins a mail that is going anyway
SHORTEST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=2)
PERMANENT = 500  # SMTP's codes from here on


def send_some() -> bool:
    """False if there is no more to do for now. Only one caller may run at a time."""
    _drop_the_pointless()
    readers = list(_due().order_by("user").values_list("user", flat=True).distinct()[:MAILS_A_CONNECTION])
    if not readers:
        return False
    server = get_connection()
    try:
        server.open()
        for user_id in readers:
            _send(server, list(_due(TOGETHER).filter(user=user_id).select_related("user").order_by("id")))
    except OSError as error:  # which smtplib's own are, too
        logger.warning("Mail waits for its server: %s", error)
        _postpone(list(_due()))
        return False
    finally:
        with suppress(OSError):
            server.close()
    return True


def _due(within: timedelta = timedelta()) -> QuerySet[Notice]:
    """A match that has moved on may have made its notices old, so those wait until it has been followed."""
    due = Notice.objects.filter(mail_at__lte=timezone.now() + within)
    return due.exclude(match__has_news=True)


def _drop_the_pointless() -> None:
    now = timezone.now()
    due = Notice.objects.filter(mail_at__lte=now)
    if settings.SENDS_MAIL:
        wanted = due.filter(user__is_active=True, created_at__gt=now - GIVE_UP_AFTER).exclude(user__email="")
        due = due.exclude(id__in=wanted)
    due.update(mail_at=None)


def _send(server: BaseEmailBackend, notices: Sequence[Notice]) -> None:
    # Struck off first, so that a worker that dies here does not send it twice.
    if not Notice.objects.filter(id__in=[notice.id for notice in notices]).update(mail_at=None):
        return
    reader = notices[0].user
    try:
        server.send_messages([letters.write(reader, notices)])
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        logger.warning("The mail to %s was refused: %s", reader.username, error)
        code = error.smtp_code if isinstance(error, SMTPDataError) else min(error.recipients.values())[0]
        if code < PERMANENT:
            _postpone(notices)
    except OSError:
        _postpone(notices)
        raise
    except ValueError as error:
        logger.warning("The address of %s cannot be written to: %s", reader.username, error)


def _postpone(notices: Sequence[Notice]) -> None:
    """Each waits as long again as it has already."""
    now = timezone.now()
    for notice in notices:
        wait = min(max(now - notice.created_at, SHORTEST_WAIT), LONGEST_WAIT)
        Notice.objects.filter(id=notice.id, is_seen=False).update(mail_at=now + wait)
