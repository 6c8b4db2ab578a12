"""The secret address of a member's calendar feed, and what it last said."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.db import transaction

from yonder.accounts.models import User
from yonder.leagues.models import CalendarKey


def secret_of(user: User, anew: bool = False) -> str:
    store = CalendarKey.objects.update_or_create if anew else CalendarKey.objects.get_or_create
    return store(user=user, defaults={"secret": secrets.token_urlsafe(24)})[0].secret


@transaction.atomic
def revisions(user: User, items: Mapping[str, object], now: datetime) -> dict[str, int]:
    """By key, the second in which the feed first had each as it is now. A change always gets a later one."""
    key = CalendarKey.objects.select_for_update().get(user=user)
    second = max(int(now.timestamp()), key.revised + 1)
    served: dict[str, list[Any]] = {}
    for name, item in items.items():
        digest, known = sha256(repr(item).encode()).hexdigest()[:16], key.served.get(name)
        served[name] = known if known and known[0] == digest else [digest, second]
    if served != key.served:
        key.served, key.revised = served, second
        key.save(update_fields=["served", "revised"])
    return {name: since for name, (_, since) in served.items()}
