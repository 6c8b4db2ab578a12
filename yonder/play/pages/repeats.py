"""A form that is sent twice acts once. Each page puts a random `key` into its forms, by which to tell."""

import logging
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar, cast

from django.contrib.auth import login
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest
from redis import RedisError

from records.locks import Lock
from yonder.accounts.actions import members
from yonder.accounts.models import User
from yonder.accounts.queries import signed_in
from yonder.web.forms import KEY_LENGTH

logger = logging.getLogger(__name__)

LOCK = Lock("form")
REMEMBERED = 10  # seconds; after that, someone has gone back to the page and means it

Result = TypeVar("Result")


def once(request: HttpRequest, purpose: str, work: Callable[[], Result]) -> Result:
    """What `work` gives, or what it gave for the same form a moment ago."""
    if len(request.POST.get("key", "")) != KEY_LENGTH:
        return work()
    sent = (purpose, request.get_full_path(), request.POST.urlencode())
    name = "form:" + sha256(repr(sent).encode()).hexdigest()
    with transaction.atomic():
        LOCK.take(name)
        try:
            if (earlier := cache.get(name)) is not None:
                return cast(Result, earlier)
        except RedisError as error:
            logger.warning("A repeated form cannot be told until Redis is back: %s", error)
        result = work()
        try:
            cache.set(name, result, REMEMBERED)
        except RedisError as error:
            logger.warning("A repeated form cannot be told until Redis is back: %s", error)
        return result


def user_or_guest(request: HttpRequest) -> User:
    """A visitor's browser keeps the cookie of the last reply, so both replies must be for one guest."""
    if user := signed_in(request):
        return user
    guest_id = once(request, "guest", lambda: members.user_or_guest(request).pk)
    if not signed_in(request) and (guest := User.objects.filter(pk=guest_id, is_guest=True).first()):
        login(request, guest)
    return members.user_or_guest(request)
