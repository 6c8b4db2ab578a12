"""Who is calling the API, by their token."""

from typing import Any

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from yonder.accounts.models import Suspension


class Token(TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # knox would crash on bytes that are not text
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)

    def _cleanup_token(self, auth_token: Any) -> bool:
        return False  # no token expires, so knox need not read all the user's others

    def validate_user(self, auth_token: Any) -> Any:
        user = auth_token.user
        if not user.is_active and (why := Suspension.objects.filter(user__in=[user, user.owner]).first()):
            raise AuthenticationFailed(str(why))
        return super().validate_user(auth_token)


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "yonder.accounts.authentication.Token"
