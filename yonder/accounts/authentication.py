"""Who is calling: by API token, or by a browser's cookie."""

from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from yonder.accounts.models import Suspension, User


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


async def socket_user(scope: Any) -> User | None:
    """Raises AuthenticationFailed for a bad token. A cookie counts only from the site's own pages."""
    headers = dict(scope["headers"])
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"token":
        user, _ = await database_sync_to_async(Token().authenticate_credentials)(token.strip())
    else:
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        own = {f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS}
        key = scope["cookies"].get(settings.SESSION_COOKIE_NAME) if origin in own else None
        user = await get_user(scope | {"session": SessionStore(key)}) if key else None
    return user if isinstance(user, User) else None


async def is_still_signed_in(scope: Any) -> bool:
    try:
        return await socket_user(scope) is not None
    except AuthenticationFailed:
        return False
