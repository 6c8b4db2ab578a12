"""Who is calling the API, by their token."""

from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from rest_framework.exceptions import AuthenticationFailed

from yonder.accounts.models import Suspension, User

HOLDS_TOKEN = "id = (SELECT user_id FROM knox_authtoken WHERE digest = %s)"


class Token(TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> tuple[User, str]:
        """The user, and the token's digest as `request.auth`. No token expires."""
        digest = hash_token(token.decode("latin-1"))
        if not (user := User.objects.one_where(HOLDS_TOKEN, digest)):
            raise AuthenticationFailed("Invalid token.")
        if not user.is_active:
            why = Suspension.objects.filter(user__in=[user, user.owner]).first()
            raise AuthenticationFailed(str(why or "User inactive or deleted."))
        return user, digest


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "yonder.accounts.authentication.Token"
