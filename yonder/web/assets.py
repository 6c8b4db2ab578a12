"""Static files have the build in their address, so no cache can give a page the code of another release.

Modules import each other by relative addresses, and so they all get it.
"""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

import django
from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

Responder = Callable[[HttpRequest], HttpResponseBase]

BUILD_PATH = f"{settings.STATIC_URL}build.txt"  # open pages ask for it, to learn of an upgrade
WITH_BUILD = re.compile(rf"{settings.STATIC_URL}([0-9a-f]{{12}})/(.*)")
FOR_EVER = "public, max-age=31536000, immutable"


@cache
def build() -> str:
    """A digest of all that makes a page. It goes by content, so all of a club's machines agree."""
    digest = sha256(django.__version__.encode())  # for the admin's files
    templates = cast(list[Path], settings.TEMPLATES[0]["DIRS"])
    for folder in *settings.STATICFILES_DIRS, *templates:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(bytes(path.relative_to(folder)) + sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


class BuildStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{build()}/{name}")


def for_templates(request: HttpRequest) -> dict[str, Any]:
    return {"build": build}


def static_files(get_response: Responder) -> Responder:
    """ServeStatic's middleware is asynchronous, so other requests go round it."""
    files = async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def respond(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(settings.STATIC_URL):
            return get_response(request)
        caching = "no-cache"
        if found := WITH_BUILD.fullmatch(request.path_info):
            # A page of another build gets today's file, and then finds out that it must load again.
            caching = FOR_EVER if found[1] == build() else "no-store"
            request.path_info = settings.STATIC_URL + found[2]
        response: HttpResponseBase
        if request.path == BUILD_PATH:
            response = HttpResponse(build(), "text/plain", headers={"ETag": f'"{build()}"'})
        else:
            response = files(request)
        if response.status_code < 400:
            response["Cache-Control"] = caching
        return response

    return respond
