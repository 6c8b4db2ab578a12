from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings

from yonder.accounts.models import User


def may_push_privately(user: User, endpoint: str) -> bool:
    """As with a webhook, an admin may name any address. So may anyone, on a host that the operator lists."""
    with suppress(ValueError):
        return user.is_staff or urlsplit(endpoint).hostname in settings.PUSH_HOSTS
    return False
