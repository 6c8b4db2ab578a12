"""The club's name, and who may come in."""

from threading import Lock

from cachetools import TTLCache, cached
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


def change(club: Club) -> None:
    club.save()
    shown.cache_clear()


def check_guests_may_play() -> None:
    if not stored().is_open:
        raise Refusal("forbidden", "Only members play in this club. Log in first.")
