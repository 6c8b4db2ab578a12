"""The quizzes that someone without an account has finished. A signed cookie keeps them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

COOKIE = "quizzes"
MOST = 200


def finished_quizzes(request: HttpRequest) -> list[int]:
    if request.user.is_authenticated:
        return []
    return [int(pk) for pk in (request.get_signed_cookie(COOKIE, "") or "").split(".") if pk]


def remember(request: HttpRequest, response: HttpResponseBase, chapter_id: int) -> None:
    finished = list(dict.fromkeys([*finished_quizzes(request), chapter_id]))[-MOST:]
    response.set_signed_cookie(
        COOKIE,
        ".".join(map(str, finished)),
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
    )
