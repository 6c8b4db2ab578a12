"""The club's name, and who may come in."""

from collections.abc import Mapping
from threading import Lock

from cachetools import TTLCache, cached
from django.db import transaction
from django.http import HttpRequest

from records.match.refusal import Refusal
from yonder.accounts.models import Club

REMEMBERED_FOR = 2  # seconds; so another process shows a change at most this late


def stored() -> Club:
    """For decisions, which must not lag."""
    return Club.objects.first() or Club(pk=1)


@cached(TTLCache(1, REMEMBERED_FOR), lock=Lock())
def shown() -> Club:
    return stored()


def name() -> str:
    return shown().name


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {"club": shown}


def change(fields: Mapping[str, object]) -> None:
    Club.objects.update_or_create(pk=1, defaults=fields)
    shown.cache_clear()


def raised_limits() -> dict[str, int]:
    return dict(stored().limits)


@transaction.atomic
def raise_limits(figures: Mapping[str, int | None]) -> None:
    """None puts a limit back to its usual figure. Those that are not named stay as they are."""
    club, _ = Club.objects.select_for_update().get_or_create(pk=1)
    change({"limits": {name: most for name, most in {**club.limits, **figures}.items() if most}})


def check_guests_may_play() -> None:
    if not stored().is_open:
        raise Refusal("forbidden", "Only members play in this club. Log in first.")
