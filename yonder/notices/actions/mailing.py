"""Sends the mail that is due: letters about accounts, and notices, of which a member's go in one mail.

A mail is struck off only after the server has taken it. A stop in between sends it again, with the same
Message-ID, by which mailboxes know a repeat.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from yonder.accounts.actions import letters
from yonder.accounts.models import Letter, Outgoing
from yonder.notices import mails
from yonder.notices.actions import following
from yonder.notices.models import Notice
from yonder.notices.queries import FAILED, WAITING, undelivered_rows

logger = logging.getLogger(__name__)

MAILS_A_CONNECTION = 20
TOGETHER = timedelta(seconds=5)  # what is due this soon joins a mail that is going anyway
SHORTEST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=2)
NO_SUCH_MAILBOX = {550, 551, 553}  # in answer to a recipient; any other refusal may be the relay's own fault
LONGEST_REASON = 300


def send_some() -> bool:
    """False if there is no more to do for now. Only one caller may run at a time."""
    _drop_the_pointless()
    if not (_due_letters().exists() or _due_notices().exists()):
        return False
    if not settings.SENDS_MAIL:
        _note_failure([*_due_letters(), *_due_notices()], "The club has no mail server.", is_final=True)
        return False
    server = get_connection()
    try:
        server.open()
        for rows, write in _mails():
            try:
                server.send_messages([write()])
            except (OSError, ValueError) as error:  # smtplib's are the first, and a bad address the second
                _note_failure(rows, _reason(error), is_final=_is_final(error))
                break  # the connection may be broken
            _strike_off(rows)
    except OSError as error:
        _note_failure([*_due_letters(), *_due_notices()], _reason(error), is_final=False)
        return False
    finally:
        with suppress(OSError):
            server.close()
    return True


def _mails() -> Iterator[tuple[Sequence[Outgoing], Callable[[], EmailMessage]]]:
    """The rows of each, and how to write it. Letters come first, as someone is waiting for them."""
    # A roster's many invitations must not hold up a new password.
    in_turn = _due_letters().order_by(F("claim").asc(nulls_first=True), "id")
    for letter in in_turn.select_related("user", "claim__player")[:MAILS_A_CONNECTION]:
        yield [letter], partial(mails.about_account, letter)
    readers = _due_notices().order_by("user").values_list("user", flat=True).distinct()
    for user_id in readers[:MAILS_A_CONNECTION]:
        if notices := list(_due_notices(TOGETHER).filter(user=user_id).select_related("user").order_by("id")):
            yield notices, partial(mails.write, notices[0].user, notices)


def _due_letters() -> QuerySet[Letter]:
    return Letter.objects.filter(mail_at__lte=timezone.now())


def _due_notices(within: timedelta = timedelta()) -> QuerySet[Notice]:
    """A match that has moved on may have made its notices old, so those wait until it has been followed."""
    due = Notice.objects.filter(mail_at__lte=timezone.now() + within)
    return due.exclude(Exists(following.FOLLOWER.due().filter(match=OuterRef("match"))))


def _drop_the_pointless() -> None:
    due = Notice.objects.filter(mail_at__lte=timezone.now())
    due.filter(Q(user__is_active=False) | Q(user__email="")).update(mail_at=None)
    letters.drop_pointless()


def _strike_off(rows: Sequence[Outgoing]) -> None:
    ids = [row.pk for row in rows]
    if isinstance(rows[0], Letter):
        letters.drop(Letter.objects.filter(pk__in=ids))
    else:
        Notice.objects.filter(pk__in=ids).update(mail_at=None, mail_error="")


def _is_final(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code in NO_SUCH_MAILBOX for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


def _reason(error: Exception) -> str:
    if isinstance(error, SMTPRecipientsRefused):
        error = SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, SMTPResponseException):
        said = error.smtp_error
        words = said.decode(errors="replace") if isinstance(said, bytes) else said
        return f"The mail server answered: {error.smtp_code} {words}"
    if isinstance(error, OSError):
        return f"The mail server cannot be reached: {error}"
    return f"The mail cannot be written: {error}"


def _note_failure(rows: Sequence[Outgoing], reason: str, is_final: bool) -> None:
    """Each waits as long again as it has already, until it is given up."""
    now, reason = timezone.now(), reason.replace("\0", "")[:LONGEST_REASON]
    logger.warning("Mail was not sent. %s", reason)
    for row in rows:
        age = now - row.created_at
        still_wanted = type(row)._default_manager.filter(pk=row.pk, mail_at__isnull=False)
        if is_final or age > GIVE_UP_AFTER:
            still_wanted.update(mail_error=reason, mail_at=None, mail_failed_at=now)
        else:
            still_wanted.update(mail_error=reason, mail_at=now + min(max(age, SHORTEST_WAIT), LONGEST_WAIT))


@transaction.atomic
def try_again() -> None:
    """All of it, at once, but for notices that their readers have seen since."""
    unsent, notices = undelivered_rows(FAILED | WAITING)
    notices.filter(is_seen=True).update(mail_error="", mail_failed_at=None)
    for rows in unsent, notices:
        rows.update(mail_at=timezone.now(), mail_failed_at=None)


@transaction.atomic
def discard(failed_by: datetime) -> None:
    unsent, notices = undelivered_rows(Q(mail_failed_at__lte=failed_by))
    letters.drop(unsent)
    notices.update(mail_error="", mail_failed_at=None)
