"""The one way in which a notice comes to be."""

from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from yonder.accounts.models import User
from yonder.notices.models import KINDS, Notice, Preferences


def tell(
    user_ids: Iterable[int], kind: str, key: str, text: str, path: str, about: datetime | None = None
) -> None:
    """Only writes rows, in the caller's transaction. Whoever was told of `key` before is not told again.

    `about` is a moment to show after the text, in the reader's zone.
    """
    if kind not in KINDS:
        raise ValueError(f"There is no kind of notice called {kind!r}.")
    readers = list(User.objects.filter(pk__in=list(user_ids), is_active=True).order_by("pk"))
    chosen = Preferences.objects.in_bulk([reader.pk for reader in readers])
    notices = []
    for reader in readers:
        wishes = chosen.get(reader.pk) or Preferences()
        by_mail = settings.SENDS_MAIL and reader.email and kind not in wishes.off_by_mail
        notice = Notice(user=reader, kind=kind, key=key, text=text, path=path, about=about)
        notice.in_page, notice.mail_at = kind not in wishes.off_in_page, timezone.now() if by_mail else None
        notices.append(notice)
    Notice.objects.bulk_create(notices, ignore_conflicts=True)
