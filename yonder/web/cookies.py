"""A club's cookies have names of their own, because a browser sends a host's cookies to all its ports.

Django knows them by their usual names. The middleware here translates on the way in and out.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

SESSION, CSRF, MESSAGES = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, CookieStorage.cookie_name
MOST_KEYS_TRIED = 8


def own_name(name: str, host: str) -> str:
    """The address counts too, as a restored copy of a club has the same secret key."""
    return f"{name}_{salted_hmac('cookies', settings.CLUB_URL or host, algorithm='sha256').hexdigest()[:8]}"


def session_keys(cookies: Mapping[str, str], host: str) -> list[str]:
    """Those to try, in order. A login may date from when the club had another port or cookie name."""
    names = [own_name(SESSION, host), SESSION, *(name for name in cookies if name.startswith(f"{SESSION}_"))]
    keys = dict.fromkeys(cookies[name] for name in names if cookies.get(name, "").isalnum())
    return list(keys)[:MOST_KEYS_TRIED]


class SessionStore(db.SessionStore):
    """Loads the first of several keys that this club knows. Django signs sessions with the class's name."""

    def __init__(self, keys: Sequence[str] = ()) -> None:
        super().__init__(keys[0] if keys else None)
        self.untried = list(keys[1:])

    def load(self) -> dict[str, Any]:
        data = super().load()
        while not self.session_key and self.untried:
            self._session_key = self.untried.pop(0)
            data = super().load()
        return data


class SessionMiddleware(middleware.SessionMiddleware):
    """It must come before the middleware of CSRF and of messages."""

    def process_request(self, request: HttpRequest) -> None:
        host, sent = request.headers.get("Host", ""), request.COOKIES
        request.session = SessionStore(session_keys(sent, host))
        # Without a session cookie in sight, Django never deletes one. A late reply to an old key would
        # delete the key that a login in another tab has just set.
        request.COOKIES = {name: value for name, value in sent.items() if name not in (SESSION, MESSAGES)}
        for name in CSRF, MESSAGES:
            if value := sent.get(own_name(name, host)):
                request.COOKIES[name] = value

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        host = request.headers.get("Host", "")
        key = request.session.session_key if request.session.accessed else None
        if key and key != request.COOKIES.get(own_name(SESSION, host)) and response.status_code < 500:
            _set_session_cookie(response, key)
        response = super().process_response(request, response)
        for name in SESSION, CSRF, MESSAGES:
            if (cookie := response.cookies.pop(name, None)) is not None:
                cookie.set(own_name(name, host), cookie.value, cookie.coded_value)
                response.cookies[cookie.key] = cookie
        return response


def _set_session_cookie(response: HttpResponse, key: str) -> None:
    response.set_cookie(
        SESSION,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=settings.SESSION_COOKIE_HTTPONLY,
        samesite=settings.SESSION_COOKIE_SAMESITE,
    )
