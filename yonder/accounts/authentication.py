"""Who is calling: by API token, or by a browser's cookie."""

from collections.abc import Collection
from typing import Any, NamedTuple

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import InterfaceError, OperationalError
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from records.database import Database
from yonder.accounts.models import Suspension, User

LAPSED = """
SELECT held.key FROM unnest(%s::bigint[], %s::text[], %s::text[]) AS held (user_id, key, password)
WHERE NOT EXISTS (
    SELECT FROM accounts_user AS u WHERE u.id = held.user_id AND u.is_active AND (
        EXISTS (SELECT FROM knox_authtoken WHERE digest = held.key)
        OR u.password = held.password
        AND EXISTS (SELECT FROM django_session WHERE session_key = held.key AND expire_date > now())))
"""


class Token(TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # knox would crash on bytes that are not text
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)

    def validate_user(self, auth_token: Any) -> Any:
        user = auth_token.user
        if not user.is_active and (why := Suspension.objects.filter(user__in=[user, user.owner]).first()):
            raise AuthenticationFailed(str(why))
        return super().validate_user(auth_token)


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "yonder.accounts.authentication.Token"


class Ticket(NamedTuple):
    """What let a socket in."""

    user_id: int
    key: str  # a token's digest, or a session's key
    password: str  # its hash at the time, as a login ends when that changes


async def ticket_of(scope: Any) -> Ticket | None:
    """Raises AuthenticationFailed for a bad token. A cookie counts only from the site's own pages."""
    headers = dict(scope["headers"])
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"token":
        user, stored = await database_sync_to_async(Token().authenticate_credentials)(token.strip())
        key = stored.digest
    else:
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        own = {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME) if origin in own else None
        user = await get_user(scope | {"session": SessionStore(key)}) if key else None
    return Ticket(user.pk, key, user.password) if isinstance(user, User) else None


async def is_still_signed_in(scope: Any) -> bool:
    """False too if the database cannot say. The client then connects again, and is asked afresh."""
    try:
        return await ticket_of(scope) is not None
    except (AuthenticationFailed, OperationalError, InterfaceError):
        return False


async def lapsed(database: Database, tickets: Collection[Ticket]) -> set[str]:
    """The keys of those that no longer hold."""
    columns = [list(column) for column in zip(*tickets, strict=True)]
    return {key for (key,) in await database.rows(LAPSED, columns)} if tickets else set()
