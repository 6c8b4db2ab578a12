"""Changing the club's name, door and limits."""

from collections.abc import Mapping

from django.db import transaction

from yonder.accounts.models import Club
from yonder.accounts.queries import cached_club


def change(fields: Mapping[str, object]) -> None:
    Club.objects.update_or_create(pk=1, defaults=fields)
    cached_club.cache_clear()


@transaction.atomic
def raise_limits(figures: Mapping[str, int | None]) -> None:
    """None puts a limit back to its usual figure. Those that are not named stay as they are."""
    club, _ = Club.objects.select_for_update().get_or_create(pk=1)
    change({"limits": {name: most for name, most in {**club.limits, **figures}.items() if most}})
